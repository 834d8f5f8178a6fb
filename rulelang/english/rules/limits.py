"""How long a rule set may be, and how much more of a text is read once it is refused."""

import re
from collections.abc import Sequence

from rulelang.english.parser.vocabulary import pieces
from rulelang.english.rules.splitting import Sentence, runs
from rulelang.errors import RuleError
from rulelang.language.ruleset import MOST_RULES, MOST_WORDS

STOPPED = "Reading stopped here. Mend the problems above, and try again."
# As much as four of the longest sentences, or hundreds of ordinary ones.
MOST_WORK = 16_000
_SHORTEST = 4
# Some sentences add no rule, so a few more than the limit on rules are still read.
_MOST_SENTENCES = 2 * MOST_RULES
_MOST_SIGNS = 3 * MOST_WORDS
# A respelling is parsed before it is offered, which for a long sentence is too slow to repeat.
LONG_SENTENCE, _MOST_RESPELLINGS = 25, 6


def require_short(sentences: Sequence[Sentence]) -> None:
    if len(sentences) > _MOST_SENTENCES:
        message = f"That is {len(sentences):,} sentences, and the limit is {MOST_RULES} rules."
        raise RuleError([sentences[MOST_RULES].problem(message)])
    for run in runs(sentences):
        typed = " ".join(sentence.text for sentence in run)
        words = [word for word in re.split(r"[\s,]+", typed) if word]
        if len(words) > MOST_WORDS or len(re.findall(r"\w+|\S", typed)) > _MOST_SIGNS:
            message = f"This sentence is over the limit of {MOST_WORDS} words."
            raise RuleError([run[0].problem(message)])


def most_respellings(text: str) -> int:
    return 1 if len(pieces(text)) > LONG_SENTENCE else _MOST_RESPELLINGS


def work_of(sentences: Sequence[Sentence]) -> int:
    """At worst, a sentence takes about as long as the square of its words."""
    return sum(max(len(sentence.text.split()), _SHORTEST) ** 2 for sentence in sentences)


class Budget:
    """Work is counted only from the first problem on, so no sound text is ever refused."""

    def __init__(self) -> None:
        self._work = 0
        self.has_stopped = False

    def start(self) -> None:
        self._work = max(self._work, 1)

    def refused(self, sentences: Sequence[Sentence]) -> None:
        """They were parsed again for each respelling."""
        self._work += sum(work_of([s]) * most_respellings(s.text) for s in sentences)

    def allows(self, sentences: Sequence[Sentence]) -> bool:
        self.has_stopped = self._work > MOST_WORK
        self._work += work_of(sentences) if self._work else 0
        return not self.has_stopped
