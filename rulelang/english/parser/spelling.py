"""The known words that an unknown one may be a slip for."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby

from rulelang.english.parser.vocabulary import Vocabulary

_LONGEST = 24
_MOST_OFFERED = 5
# A message names a word only if at most this share of the two words' letters differ.
_MOST_UNLIKE = 0.3
_ALIKE, _ALIKE_OR_SILENT = str.maketrans("cz", "ks"), str.maketrans("cz", "ks", "aeiouy'")


class Speller:
    """Finds words by what is left of them with a letter or two dropped, and by their consonants."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = {word for word in known if word.replace("'", "").isalpha()}
        self._marks = [(word, frozenset(word), _consonants(word)) for word in self._known]

    def near(self, typed: str) -> list[tuple[float, str]]:
        """Each word that it looks or sounds like, with its number of slips, the nearest first."""
        scored = sorted((_slips(typed, word), word) for word in self._candidates(typed))
        most = 1.1 if len(typed) < 4 else 1.6 if len(typed) < 6 else 2.6
        return [(slips, word) for slips, word in scored[:_MOST_OFFERED] if slips <= most]

    def corrections(self, typed: str) -> list[str]:
        """The words to offer in a message, the best first. Each keeps most of the letters typed."""
        unlike = {
            word: _edits(typed, word, wrong_letter=1.9) / len(typed + word)
            for word in sorted(filter(str.isalpha, self._candidates(typed)), reverse=True)
        }
        ranked = sorted(unlike, key=unlike.__getitem__)[:_MOST_OFFERED]
        return [word for word in ranked if unlike[word] <= _MOST_UNLIKE]

    def halves(self, typed: str) -> Iterator[tuple[str, str]]:
        """The ways in which it is two words, or a word and a number, with the space left out."""
        for at in range(1, len(typed) if len(typed) <= _LONGEST else 0):
            cut = typed[:at], typed[at:]
            if all(h.isdigit() or (len(h) > 1 and h in self._known) for h in cut):
                yield cut

    def _candidates(self, typed: str) -> set[str]:
        if not 3 <= len(typed) <= _LONGEST:
            return set()
        letters, sounds, stumps = frozenset(typed), _consonants(typed), _stumps(typed)
        sizes = range(len(typed) - 2, len(typed) + 3)
        return {
            word
            for word, its_letters, its_sounds in self._marks
            if its_sounds == sounds
            # The two cheap tests leave few words to take apart.
            or (len(word) in sizes and len(letters ^ its_letters) < 5 and stumps & _stumps(word))
        } - {typed}


@cache
def speller(vocabulary: Vocabulary) -> Speller:
    return Speller(vocabulary.parts)


@lru_cache(maxsize=4096)
def _stumps(word: str) -> frozenset[str]:
    stumps = {word}
    for _ in range(2 if len(word) > 5 else 1):
        stumps |= {stump[:at] + stump[at + 1 :] for stump in stumps for at in range(len(stump))}
    return frozenset(stumps)


def _consonants(word: str) -> str:
    sounds = word[0].translate(_ALIKE) + word[1:].translate(_ALIKE_OR_SILENT)
    return "".join([letter for letter, _ in groupby(sounds)])


def _slips(typed: str, word: str) -> float:
    """People seldom miss the first letter, and often spell by ear."""
    slips = _edits(typed, word, wrong_letter=1.1) + 0.4 * (typed[0] != word[0])
    return min(slips, 1.1 + slips / 10) if _consonants(typed) == _consonants(word) else slips


def _edits(typed: str, word: str, wrong_letter: float) -> float:
    """The edit distance, where a swap is one slip and a wrong letter is worse than a lost one."""
    rows = [[float(at) for at in range(len(word) + 1)]]
    for i, letter in enumerate(typed, 1):
        row = [float(i)]
        for j, other in enumerate(word, 1):
            replaced = rows[-1][j - 1] + wrong_letter * (letter != other)
            best = min(rows[-1][j] + 1, row[-1] + 0.9, replaced)
            if i > 1 and j > 1 and (letter, typed[i - 2]) == (word[j - 2], other):
                best = min(best, rows[-2][j - 2] + 0.8)
            row.append(best)
        rows.append(row)
    return rows[-1][-1]
