"""What every rule that changes a card's value must state."""

from abc import abstractmethod

from rulelang.kept import kept_property
from rulelang.language.node import RuleNode
from rulelang.language.sets import ALL, CardSet


class ChangesValue(RuleNode):
    cards: CardSet

    @abstractmethod
    def bound(self, before: int, cards_in_round: int) -> int: ...

    @abstractmethod
    def outcomes(self, value: int) -> tuple[int, ...]:
        """What it can make of a value; if more than the value decides, the least and the most."""

    def outcomes_for(self, rank: int, value: int) -> tuple[int, ...]:
        """Its outcomes for a card whose printed rank is known."""
        return self.outcomes(value)


class UsuallyOfAll(ChangesValue):
    """A change that people expect to reach every card, so that "all cards" needs no guessing."""

    @kept_property
    def complexity(self) -> int:
        return self.own_complexity + sum(part.complexity for part in self.parts if part != ALL)
