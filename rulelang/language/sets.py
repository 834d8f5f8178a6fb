"""Sets of cards: the nodes, and which printed cards they hold."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, assert_never

from rulelang.cards import ACE, DECK, KING, SUITS, Card, colour_of
from rulelang.language import costs
from rulelang.language.node import Node, Number, same_bound

Trait = Literal["rank", "suit", "colour"]
TOTALS_OF_TWO = range(2 * ACE, 2 * KING + 1)


@dataclass(frozen=True)
class Named(Node):
    """A set that one word names: all, a suit, a colour, face, number, odd, even or prime."""

    name: str

    reads_round = False
    sets = ()
    own_numbers = ()
    complexity = 1
    bound = same_bound

    @property
    def effort(self) -> float:
        return _EFFORT_OF[self.name]


@dataclass(frozen=True)
class Rank(Node):
    rank: int

    reads_round = False
    sets = ()
    own_numbers = ()
    complexity = 1
    bound = same_bound

    @property
    def effort(self) -> float:
        return costs.ACES_OR_KINGS if self.rank in (ACE, KING) else costs.OTHER_RANK


@dataclass(frozen=True)
class OneCard(Node):
    card: Card

    reads_round = False
    sets = ()
    own_numbers = ()
    complexity = 1
    effort = costs.OTHER_SET
    bound = same_bound


@dataclass(frozen=True)
class Multiples(Node):
    number: int

    reads_round = False
    sets = ()
    complexity = 2
    effort = costs.OTHER_SET
    bound = same_bound

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        n = self.number
        return (Number(n, lambda by: Multiples(n + by) if n + by > 0 else None),)


@dataclass(frozen=True)
class Factors(Node):
    number: int

    reads_round = False
    sets = ()
    complexity = 2
    effort = costs.OTHER_SET
    bound = same_bound

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        n = self.number
        return (Number(n, lambda by: Factors(n + by) if n + by > 0 else None),)


@dataclass(frozen=True)
class Squares(Node):
    reads_round = False
    sets = ()
    own_numbers = ()
    complexity = 1
    effort = costs.OTHER_SET
    bound = same_bound


@dataclass(frozen=True)
class Range(Node):
    """Cards above a number, below one, or between two. `worth` reads the changed value."""

    kind: Literal["above", "below", "between"]
    numbers: tuple[int, ...]
    worth: bool = False

    reads_round = False
    sets = ()
    bound = same_bound

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        low, high = self.numbers[0], self.numbers[-1]
        if low == high:
            return (Number(low, lambda by: self._with(*(n + by for n in self.numbers))),)
        return (
            Number(low, lambda by: self._with(low + by, high)),
            Number(high, lambda by: self._with(low, high + by)),
        )

    @property
    def complexity(self) -> int:
        return 1 + len(set(self.numbers))

    @property
    def effort(self) -> float:
        return costs.RANGE + (len(set(self.numbers)) - 1) * costs.OTHER_NUMBER

    @property
    def ends(self) -> tuple[int | None, int | None]:
        """The lowest and the highest value inside."""
        if self.kind == "between":
            return self.numbers[0], self.numbers[1]
        (number,) = self.numbers
        return (number + 1, None) if self.kind == "above" else (None, number - 1)

    def _with(self, *numbers: int) -> "Range | None":
        return replace(self, numbers=numbers) if numbers[0] <= numbers[-1] else None


@dataclass(frozen=True)
class Matched(Node):
    """Cards that share (or do not share) a trait with another card of the round."""

    trait: Trait
    shared: bool

    reads_round = True
    sets = ()
    own_numbers = ()
    complexity = 1
    effort = costs.BY_THE_ROUND
    bound = same_bound


@dataclass(frozen=True)
class Crowd(Node):
    """The majority or minority among the groups that were played."""

    trait: Trait
    most: bool

    reads_round = True
    sets = ()
    own_numbers = ()
    complexity = 1
    effort = costs.BY_THE_ROUND
    bound = same_bound


@dataclass(frozen=True)
class Like(Node):
    """Cards that share a trait with the round's highest or lowest printed card."""

    trait: Trait
    highest: bool

    reads_round = True
    sets = ()
    own_numbers = ()
    complexity = 1
    effort = costs.ODDITY
    bound = same_bound


@dataclass(frozen=True)
class NextTo(Node):
    """Cards printed one above or below another card of the round."""

    reads_round = True
    sets = ()
    own_numbers = ()
    complexity = 1
    effort = costs.ODDITY
    bound = same_bound


@dataclass(frozen=True)
class AddsUp(Node):
    """Cards whose printed number makes the total with that of another card of the round."""

    total: int

    reads_round = True
    sets = ()
    complexity = 2
    effort = costs.BY_THE_ROUND + costs.OTHER_NUMBER
    bound = same_bound

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        n = self.total
        return (Number(n, lambda by: AddsUp(n + by) if n + by in TOTALS_OF_TWO else None),)


@dataclass(frozen=True)
class LongestRun(Node):
    """Cards in any of the round's longest runs of two or more printed numbers."""

    reads_round = True
    sets = ()
    own_numbers = ()
    complexity = 1
    effort = costs.ODDITY
    bound = same_bound


@dataclass(frozen=True)
class ByTotal(Node):
    """The groups, of those played, whose printed numbers add up to the most or the least."""

    trait: Trait
    highest: bool

    reads_round = True
    sets = ()
    own_numbers = ()
    complexity = 2
    effort = costs.ODDITY
    bound = same_bound


class _Combined(Node):
    """A set made of others, whose facts are theirs together."""

    own_numbers = ()
    bound = same_bound

    @property
    def reads_round(self) -> bool:
        return any(cards.reads_round for cards in self.sets)

    @property
    def complexity(self) -> int:
        return sum(cards.complexity for cards in self.sets)

    @property
    def effort(self) -> float:
        return _joined(self.sets)


@dataclass(frozen=True)
class Both(_Combined):
    """Its members are single sets, or everything except a single set."""

    members: tuple["CardSet", ...]

    @property
    def sets(self) -> tuple["CardSet", ...]:
        return self.members


@dataclass(frozen=True)
class Either(_Combined):
    """Its members are what a Both may hold, or a Both."""

    members: tuple["CardSet", ...]

    @property
    def sets(self) -> tuple["CardSet", ...]:
        return self.members


@dataclass(frozen=True)
class Except(_Combined):
    base: "CardSet"
    removed: "CardSet"

    @property
    def sets(self) -> tuple["CardSet", ...]:
        return (self.removed,) if self.base == ALL else (self.base, self.removed)

    @property
    def effort(self) -> float:
        return self.removed.effort + costs.NOT if self.base == ALL else _joined(self.sets)


_ByCard = Named | Rank | OneCard | Multiples | Factors | Squares | Range
_ByRound = Matched | Crowd | Like | NextTo | AddsUp | LongestRun | ByTotal
CardSet = _ByCard | _ByRound | Both | Either | Except

ALL = Named("all")
FACE, NUMBER = Named("face"), Named("number")
PAIRED, UNPAIRED = Matched("rank", True), Matched("rank", False)
WHOLE_DECK = frozenset(DECK)

_RANKS_OF = {
    "all": range(1, 14),
    "face": range(11, 14),
    "number": range(2, 11),
    "odd": range(1, 14, 2),
    "even": range(2, 14, 2),
    "prime": (2, 3, 5, 7, 11, 13),
}
_EFFORT_OF = {
    "all": 0.0,
    **dict.fromkeys(("red", "black"), costs.COLOUR),
    **dict.fromkeys(SUITS, costs.SUIT),
    **dict.fromkeys(("odd", "even"), costs.ODD_OR_EVEN),
    "face": costs.FACE,
    "number": costs.NUMBER_CARDS,
    "prime": costs.PRIME,
}


def _joined(sets: tuple[CardSet, ...]) -> float:
    return sum(cards.effort for cards in sets) + costs.JOIN * (len(sets) - 1)


def above(number: int, worth: bool = False) -> Range:
    return Range("above", (number,), worth)


def below(number: int, worth: bool = False) -> Range:
    return Range("below", (number,), worth)


def is_suit(cards: CardSet) -> bool:
    return isinstance(cards, Named) and cards.name not in _RANKS_OF and not is_colour(cards)


def is_colour(cards: CardSet) -> bool:
    return cards in (Named("red"), Named("black"))


def singles(cards: CardSet) -> Iterator[CardSet]:
    """The single sets that a set is combined from."""
    if not cards.sets:
        yield cards
    for member in cards.sets:
        yield from singles(member)


def reads_worth(cards: CardSet) -> bool:
    return any(isinstance(single, Range) and single.worth for single in singles(cards))


@lru_cache(maxsize=4096)
def printed(cards: CardSet) -> frozenset[Card] | None:
    """The cards of the deck that are in the set, or None if the printed card does not decide."""
    if cards.reads_round or reads_worth(cards):
        return None
    return frozenset(card for card in DECK if _holds(cards, card))


def _holds(cards: CardSet, card: Card) -> bool:
    match cards:
        case Named(name) if name in _RANKS_OF:
            return card.rank in _RANKS_OF[name]
        case Named(name):
            return name in (card.suit, colour_of(card.suit))
        case Rank(rank):
            return card.rank == rank
        case OneCard(one):
            return card == one
        case Multiples(number):
            return card.rank % number == 0
        case Factors(number):
            return number % card.rank == 0
        case Squares():
            return card.rank in (1, 4, 9)
        case Range():
            low, high = cards.ends
            return (low is None or low <= card.rank) and (high is None or card.rank <= high)
        case Both(members):
            return all(_holds(member, card) for member in members)
        case Either(members):
            return any(_holds(member, card) for member in members)
        case Except(base, removed):
            return _holds(base, card) and not _holds(removed, card)
        case Matched() | Crowd() | Like() | NextTo() | AddsUp() | LongestRun() | ByTotal():
            raise AssertionError(f"{cards} reads the round")
    assert_never(cards)
