"""The rules that change a card's value."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from rulelang.cards import ACE, KING
from rulelang.language import costs
from rulelang.language.measures import (
    Alphabetical,
    DigitSum,
    GroupTotal,
    Halved,
    LastDigit,
    Letters,
    RankOrder,
    Remainder,
    Squared,
    Wrapped,
)
from rulelang.language.node import ChangesValue, Number
from rulelang.language.sets import ALL, FACE, CardSet, Rank, Trait

REVERSED, UPSIDE_DOWN = 12, 14
_MOST_OTHERS_ALIKE = {"rank": 3, "suit": 12, "colour": 25}


class Linear(ChangesValue):
    @property
    @abstractmethod
    def line(self) -> tuple[int, int]:
        """The scale and the shift that it gives a value."""

    def outcomes(self, value: int) -> tuple[int, ...]:
        scale, shift = self.line
        return (value * scale + shift,)

    def bound(self, before: int, cards_in_round: int) -> int:
        scale, shift = self.line
        return max(before, before * abs(scale) + abs(shift))


@dataclass(frozen=True)
class Add(Linear):
    cards: CardSet
    number: int

    @property
    def reads_round(self) -> bool:
        return self.cards.reads_round

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return (self.cards,)

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        # "Subtract 3" has no minus sign.
        return (Number(abs(self.number), lambda by: replace(self, number=self.number + by)),)

    @property
    def complexity(self) -> int:
        return 2 + self.cards.complexity

    @property
    def effort(self) -> float:
        kind = costs.ADD if self.number > 0 else costs.SUBTRACT
        return kind + self.cards.effort + costs.by_size(costs.ADDED, self.number)

    @property
    def line(self) -> tuple[int, int]:
        return 1, self.number


@dataclass(frozen=True)
class Multiply(Linear):
    cards: CardSet
    number: int

    @property
    def reads_round(self) -> bool:
        return self.cards.reads_round

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return (self.cards,)

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        return (Number(self.number, lambda by: replace(self, number=self.number + by)),)

    @property
    def complexity(self) -> int:
        return 2 + self.cards.complexity

    @property
    def effort(self) -> float:
        number = costs.by_size(costs.TIMES, self.number) if self.number > 0 else costs.OTHER_NUMBER
        return costs.MULTIPLY + self.cards.effort + number

    @property
    def line(self) -> tuple[int, int]:
        return self.number, 0


@dataclass(frozen=True)
class Worth(Linear):
    cards: CardSet
    number: int

    @property
    def reads_round(self) -> bool:
        return self.cards.reads_round

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return (self.cards,)

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        return (Number(self.number, lambda by: replace(self, number=self.number + by)),)

    @property
    def complexity(self) -> int:
        return 2 + self.cards.complexity

    @property
    def effort(self) -> float:
        if self == ACES_HIGH:
            return costs.ACES_HIGH
        if (self.cards, self.number) in ((FACE, 10), (Rank(ACE), 11)):
            number = costs.AS_IN_BLACKJACK
        else:
            number = costs.OTHER_WORTH if self.number else costs.WORTH_NOTHING
        return costs.WORTH + self.cards.effort + number

    @property
    def line(self) -> tuple[int, int]:
        return 0, self.number


ACES_HIGH = Worth(Rank(ACE), KING + 1)


@dataclass(frozen=True)
class Mirror(Linear):
    """The value taken from `total`."""

    cards: CardSet
    total: int

    own_numbers = ()

    @property
    def reads_round(self) -> bool:
        return self.cards.reads_round

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return (self.cards,)

    @property
    def complexity(self) -> int:
        return 1 + self.cards.complexity

    @property
    def effort(self) -> float:
        return costs.ODDITY + self.cards.effort

    @property
    def line(self) -> tuple[int, int]:
        return -1, self.total


@dataclass(frozen=True)
class AddPerMatch(ChangesValue):
    """Adds for each other card of the round with the same trait."""

    cards: CardSet
    number: int
    trait: Trait

    reads_round = True

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return (self.cards,)

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        return (Number(abs(self.number), lambda by: replace(self, number=self.number + by)),)

    @property
    def complexity(self) -> int:
        return 3 + (self.cards != ALL) * self.cards.complexity

    @property
    def effort(self) -> float:
        return costs.ODDITY + self.cards.effort + costs.by_size(costs.ADDED, self.number)

    def bound(self, before: int, cards_in_round: int) -> int:
        return before + abs(self.number) * cards_in_round

    def outcomes(self, value: int) -> tuple[int, ...]:
        return value, value + self.number * _MOST_OTHERS_ALIKE[self.trait]


AnyMeasure = (
    RankOrder
    | Wrapped
    | Alphabetical
    | Letters
    | LastDigit
    | DigitSum
    | Remainder
    | Squared
    | Halved
    | GroupTotal
)
Transform = Add | Multiply | Worth | Mirror | AddPerMatch | AnyMeasure
