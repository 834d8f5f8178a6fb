"""What an "if" can ask about the printed cards of a round."""

from dataclasses import dataclass
from typing import Literal

from rulelang.language import costs
from rulelang.language.node import Node, Number, same_bound
from rulelang.language.sets import CardSet


@dataclass(frozen=True)
class Played(Node):
    """Any, none or most of the round's cards are in the set."""

    cards: CardSet
    share: Literal["any", "no", "most"]

    reads_round = True
    own_numbers = ()
    bound = same_bound

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return (self.cards,)

    @property
    def complexity(self) -> int:
        return self.cards.complexity

    @property
    def effort(self) -> float:
        return self.cards.effort


@dataclass(frozen=True)
class AtLeast(Node):
    cards: CardSet
    number: int

    reads_round = True
    bound = same_bound

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return (self.cards,)

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        return (Number(self.number, lambda by: at_least(self.number + by, self.cards)),)

    @property
    def complexity(self) -> int:
        return 1 + self.cards.complexity

    @property
    def effort(self) -> float:
        return self.cards.effort + costs.by_size(costs.ADDED, self.number)


@dataclass(frozen=True)
class More(Node):
    cards: CardSet
    than: CardSet

    reads_round = True
    own_numbers = ()
    bound = same_bound

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return self.cards, self.than

    @property
    def complexity(self) -> int:
        return self.cards.complexity + self.than.complexity

    @property
    def effort(self) -> float:
        return self.cards.effort + self.than.effort


@dataclass(frozen=True)
class Total(Node):
    kind: Literal["odd", "even", "above", "below"]
    number: int | None = None

    reads_round = True
    sets = ()
    complexity = 1
    bound = same_bound

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        if (total := self.number) is None:
            return ()
        return (Number(total, lambda by: Total(self.kind, total + by), step=4),)

    @property
    def effort(self) -> float:
        return costs.TOTAL + (self.number is not None) * costs.OTHER_NUMBER


Condition = Played | AtLeast | More | Total


def at_least(number: int, cards: CardSet) -> Condition | None:
    """None if every round has so many."""
    if number < 1:
        return None
    return AtLeast(cards, number) if number > 1 else Played(cards, "any")
