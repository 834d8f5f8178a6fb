"""Several secrets, asked for as the generator's options ask."""

import itertools
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulelang.generator.generate import unlike_secrets
from rulelang.language.ruleset import RuleSet


@dataclass(frozen=True, kw_only=True)
class Batch:
    difficulty: int
    seed: int
    count: int = 1
    players: int = 4
    style: str = "classic"
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    avoid: Sequence[str] = ()

    def secrets(self) -> Iterator[tuple[int, RuleSet]]:
        """Each with the seed that gives it again. There are fewer if no more exist."""
        wishes = self.style, self.include, self.exclude, self.avoid
        drawn = unlike_secrets(self.difficulty, self.seed, self.players, *wishes)
        return itertools.islice(drawn, min(self.count, sys.maxsize))

    def shortfall(self, found: int) -> str:
        end = "no more exist" if self.difficulty == 1 else "no more turned up"
        which = f"{'fresh ' * bool(self.avoid)}{self.style} secrets of difficulty {self.difficulty}"
        topics = " with those topics" if self.include or self.exclude else ""
        return f"Those are all {found:,} {which}{topics}: {end}."
