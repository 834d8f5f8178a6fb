"""What to try instead of a refused sentence: a respelling, another wording, or a `#`."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rulelang.english.parser.spelling import speller
from rulelang.english.parser.vocabulary import Word, pieces
from rulelang.english.rules.grammar import GRAMMAR
from rulelang.english.rules.idle import acting
from rulelang.english.rules.limits import most_respellings
from rulelang.english.rules.messages import EXAMPLES, NO_SENSE, forbidden
from rulelang.english.rules.one_sentence import TwoReadings, UnreadWord, read_as_typed
from rulelang.english.rules.small_talk import without_small_talk
from rulelang.english.rules.splitting import Sentence
from rulelang.english.rules.unfinished import asking, unfinished
from rulelang.english.rules.whole_set import rule_set_of
from rulelang.errors import Problem, RuleError, Senseless
from rulelang.language.ruleset import rules_of

_TITLE = "If this line is a title or a note, start it with #."
_MOST_SLIPS = 3
# Looking for blanks takes as long as a suggestion, which is too long for each line of a file.
_FEW_SENTENCES = 4
# What to say instead, by the sort of thing that was said. The first that fits is given.
_HINTS = {
    r"\b(don'?t (think|believe)|doubt|isn'?t|it'?s not|(is|are) not|n'?t always|so much for)\b": (
        'Say what the rule is, not what it is not, as in "clubs cannot win".'
    ),
    r"\b(usually|sometimes|often|mostly (win|lose)s?|almost|tends?|generally|rarely|likely)\b": (
        'A rule holds every time. Say when, as in "if a king is played, lowest wins".'
    ),
    r"%|\bper ?cent\b": 'Give a whole number, as in "hearts get +2" or "hearts count double".',
    r"\b(wild|special|magic|lucky)\b": (
        'Say what the cards do, as in "twos always win" or "twos are worth 15".'
    ),
    r"\b(worth (a (bit|lot) )?(more|less|extra)|bonus|penalty|boost|some (points|extra))$"
    r"|\b(add|subtract) (to|from|points|something|some)\b|\bgets? (more|extra|at least|about)\b": (
        'Say exactly how much, as in "hearts are worth 2 more".'
    ),
    r"\b(to do with|something|somehow|depends|about the)\b": (
        'Say which cards, and what they do, as in "hearts always win".'
    ),
    r"\b(next to|either side of|beside)\b": (
        'Name the ranks, as in "queens get +3", or say "cards next to another card".'
    ),
    r"^(those|these|they|that one)\b": 'Name the cards, as in "hearts cannot win".',
    r"\b(either|or maybe|or was it|or is it|wait|hang on|i mean)\b": (
        'Give one guess, from the start, as in "add 2 to hearts".'
    ),
}


def with_advice(
    error: RuleError, run: Sequence[Sentence], sentences: Sequence[Sentence]
) -> Problem:
    """The problem with the best help there is: a reason, a respelling, or a word on titles."""
    (problem,) = error.problems
    text = ", ".join(sentence.text for sentence in run)
    if reason := forbidden(without_small_talk(text)):
        return run[0].problem(reason)
    if len(run) == 1 and not isinstance(error, TwoReadings):
        for attempt in _respellings(text):
            with suppress(RuleError, Senseless):
                mended = replace(run[0], text=attempt)
                rules = rules_of(rule_set_of([(mended, read_as_typed([mended]))], [mended]))
                if acting(rules) == rules:
                    return replace(problem, suggestion=attempt)
    is_vague = isinstance(error, UnreadWord) or problem.message == NO_SENSE
    if is_vague and len(sentences) <= _FEW_SENTENCES and (rules := unfinished(text)):
        return replace(problem, message=asking(rules))
    if isinstance(error, UnreadWord) and (hint := _hint(text)):
        return replace(problem, message=f"{problem.message} {hint}")
    is_first_line = run[0] == sentences[0] and sentences[1:] and not run[0].shares_line(sentences)
    if is_first_line or (sentences[1:] and _looks_like_title(text)):
        return replace(problem, message=f"{problem.message} {_TITLE}")
    if isinstance(error, UnreadWord) and "such as" not in problem.message:
        return replace(problem, message=f"{problem.message} {EXAMPLES}")
    return problem


def _hint(text: str) -> str | None:
    return next((say for sort, say in _HINTS.items() if re.search(sort, text.lower())), None)


def _unknown(text: str) -> list[Word]:
    known = GRAMMAR.vocabulary.parts
    return [w for w in pieces(text) if w.text.isalpha() and w.text.lower() not in known]


def _looks_like_title(text: str) -> bool:
    words = [word for word in pieces(text) if word.text.isalpha()]
    return text.endswith(":") or (len(words) > 1 and 2 * len(_unknown(text)) >= len(words))


def _respellings(text: str) -> Iterator[str]:
    """The text with its unknown words respelled, or cut in two; the likeliest first."""
    slips = [word for word in _unknown(text) if len(word.text) > 2]
    if not 0 < len(slips) <= _MOST_SLIPS:
        return
    choices = [_meant(slip.text.lower()) for slip in slips]
    for words in itertools.islice(itertools.product(*choices), most_respellings(text)):
        attempt = text
        for slip, word in reversed(list(zip(slips, words, strict=True))):
            attempt = attempt[: slip.start] + word + attempt[slip.end :]
        yield attempt


def _meant(typed: str) -> list[str]:
    """What an unknown word may have been. Shorter halves than these are there by chance."""
    spelling = speller(GRAMMAR.vocabulary)
    cuts = [" ".join(cut) for cut in spelling.halves(typed) if min(map(len, cut)) > 2]
    return [*cuts, *spelling.corrections(typed)]
