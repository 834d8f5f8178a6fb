"""How much more of a text is read, for the sake of its other problems, once it is refused."""

from collections.abc import Sequence

from rulelang.english.rules import diagnosis
from rulelang.english.rules.text import Sentence

STOPPED = "Reading stopped here. Mend the problems above, and try again."
# As much as four of the longest sentences, or hundreds of ordinary ones.
PATIENCE = 16_000
_SHORTEST = 4


def work_of(sentences: Sequence[Sentence]) -> int:
    """At worst, a sentence takes about as long as the square of its words."""
    return sum(max(len(sentence.text.split()), _SHORTEST) ** 2 for sentence in sentences)


class Patience:
    """Nothing is counted until the first problem, so no sound text is ever refused."""

    def __init__(self) -> None:
        self._work = 0
        self.has_stopped = False

    def start(self) -> None:
        self._work = max(self._work, 1)

    def refused(self, sentences: Sequence[Sentence]) -> None:
        """They were parsed again for each respelling."""
        self._work += sum(work_of([s]) * diagnosis.attempts(s.text) for s in sentences)

    def allows(self, sentences: Sequence[Sentence]) -> bool:
        self.has_stopped = self._work > PATIENCE
        self._work += work_of(sentences) if self._work else 0
        return not self.has_stopped
