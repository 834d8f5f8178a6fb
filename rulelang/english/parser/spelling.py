"""The known words that an unknown one may be a slip for."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from rulelang.english.parser.vocabulary import Vocabulary

_LONGEST = 24
_MOST_OFFERED = 5


class Speller:
    """Finds words by what is left of them with a letter or two dropped, and by their consonants."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = {word for word in known if word.replace("'", "").isalpha()}
        self._index: dict[str, list[str]] = {}
        for word in sorted(self._known):
            for key in _keys(word):
                self._index.setdefault(key, []).append(word)

    def near(self, typed: str) -> list[tuple[float, str]]:
        """Each likely word with its number of slips, the nearest first."""
        if not 3 <= len(typed) <= _LONGEST:
            return []
        found = {word for key in _keys(typed) for word in self._index.get(key, ())} - {typed}
        scored = sorted((_slips(typed, word), word) for word in found)
        most = 1.1 if len(typed) < 4 else 1.6 if len(typed) < 6 else 2.6
        return [(slips, word) for slips, word in scored[:_MOST_OFFERED] if slips <= most]

    def halves(self, typed: str) -> Iterator[tuple[str, str]]:
        """The ways in which it is two words, or a word and a number, with the space left out."""
        for at in range(1, len(typed) if len(typed) <= _LONGEST else 0):
            cut = typed[:at], typed[at:]
            if all(h.isdigit() or (len(h) > 1 and h in self._known) for h in cut):
                yield cut


@cache
def speller(vocabulary: Vocabulary) -> Speller:
    return Speller(vocabulary.parts)


def _keys(word: str) -> set[str]:
    keys = {word}
    for _ in range(2 if len(word) > 5 else 1):
        keys |= {key[:at] + key[at + 1 :] for key in keys for at in range(len(key))}
    return keys | {"=" + _consonants(word)}


def _consonants(word: str) -> str:
    sounds = (word[0] + re.sub("[aeiouy']", "", word[1:])).translate(str.maketrans("cz", "ks"))
    return re.sub(r"(.)\1+", r"\1", sounds)


def _slips(typed: str, word: str) -> float:
    """The edit distance, where a swap is one slip and a wrong letter is worse than a lost one."""
    rows = [[float(at) for at in range(len(word) + 1)]]
    for i, letter in enumerate(typed, 1):
        row = [float(i)]
        for j, other in enumerate(word, 1):
            best = min(rows[-1][j] + 1, row[-1] + 0.9, rows[-1][j - 1] + 1.1 * (letter != other))
            if i > 1 and j > 1 and (letter, typed[i - 2]) == (word[j - 2], other):
                best = min(best, rows[-2][j - 2] + 0.8)
            row.append(best)
        rows.append(row)
    slips = rows[-1][-1] + 0.4 * (typed[0] != word[0])
    return min(slips, 1.1 + slips / 10) if _consonants(typed) == _consonants(word) else slips
