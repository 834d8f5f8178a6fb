"""A theory, tried on stacks that a player has seen. Nothing here knows the secret."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rulelang.cards import Card
from rulelang.impossible.story import parse_saved
from rulelang.language.ruleset import RuleSet
from rulelang.ranking.compiler import Ranker
from rulelang.ranking.stacks import Stack, cards_of


@dataclass(frozen=True)
class Trial:
    """`instead` has, for each stack, how the theory would have stacked it, or None if it fits."""

    text: str
    instead: tuple[Stack | None, ...]

    @property
    def rules(self) -> RuleSet:
        return parse_saved(self.text)

    @property
    def misses(self) -> int:
        return sum(stack is not None for stack in self.instead)


def trial(canonical: str, stacks: Iterable[Stack]) -> Trial:
    return Trial(canonical, tuple(_instead(canonical, stack) for stack in stacks))


# Each change at a table draws every page again, with all of its stacks.
@lru_cache(maxsize=4096)
def _instead(canonical: str, stack: Stack) -> Stack | None:
    own = Ranker(parse_saved(canonical))(cards_of(stack)).tiers
    return None if list(map(set, own)) == list(map(set, stack)) else own


def surprises(stack: Stack) -> set[Card]:
    """The cards on both sides of each place where the stack departs from high-card order."""
    found = {card for tier in stack if len({card.rank for card in tier}) > 1 for card in tier}
    for upper, lower in itertools.pairwise(stack):
        for above, below in itertools.product(upper, lower):
            if above.rank <= below.rank:
                found |= {above, below}
    return found
