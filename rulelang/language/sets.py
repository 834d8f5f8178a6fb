"""Sets of cards: the nodes, how they combine, and which printed cards they hold."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Literal

from rulelang.cards import DECK, Card, colour_of
from rulelang.parsing.grammar import Senseless

Trait = Literal["rank", "suit", "colour"]


@dataclass(frozen=True)
class Named:
    """A set that one word names: all, a suit, a colour, face, number, odd, even or prime."""

    name: str


@dataclass(frozen=True)
class Rank:
    rank: int


@dataclass(frozen=True)
class OneCard:
    card: Card


@dataclass(frozen=True)
class Multiples:
    number: int


@dataclass(frozen=True)
class Range:
    """Cards above a number, below one, or between two. `worth` reads the changed value."""

    kind: Literal["above", "below", "between"]
    numbers: tuple[int, ...]
    worth: bool = False

    @property
    def ends(self) -> tuple[int | None, int | None]:
        """The lowest and the highest value inside."""
        if self.kind == "between":
            return self.numbers[0], self.numbers[1]
        (number,) = self.numbers
        return (number + 1, None) if self.kind == "above" else (None, number - 1)


@dataclass(frozen=True)
class Matched:
    """Cards that share (or do not share) a trait with another card of the round."""

    trait: Trait
    shared: bool


@dataclass(frozen=True)
class Crowd:
    """The majority or minority among the groups that were played."""

    trait: Trait
    most: bool


@dataclass(frozen=True)
class Like:
    """Cards that share a trait with the round's highest or lowest printed card."""

    trait: Trait
    highest: bool


@dataclass(frozen=True)
class Both:
    """Its members are single sets, or everything except a single set."""

    members: tuple["CardSet", ...]


@dataclass(frozen=True)
class Either:
    """Its members are what a Both may hold, or a Both."""

    members: tuple["CardSet", ...]


@dataclass(frozen=True)
class Except:
    base: "CardSet"
    removed: "CardSet"


CardSet = (
    Named | Rank | OneCard | Multiples | Range | Matched | Crowd | Like | Both | Either | Except
)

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
_OPPOSITES = {"red": "black", "black": "red", "odd": "even", "even": "odd"}
_TANGLED = "Those cards are described in too tangled a way. Split it into two rules."


def above(number: int, worth: bool = False) -> Range:
    return Range("above", (number,), worth)


def below(number: int, worth: bool = False) -> Range:
    return Range("below", (number,), worth)


def is_negation(cards: CardSet) -> bool:
    """Whether it is everything except one single set, which may stand inside a combination."""
    return (
        isinstance(cards, Except)
        and cards.base == ALL
        and not isinstance(cards.removed, Both | Either)
    )


def _is_exception(cards: CardSet) -> bool:
    return isinstance(cards, Except) and not is_negation(cards)


def opposite(cards: CardSet) -> CardSet:
    match cards:
        case Named(name) if name in _OPPOSITES:
            return Named(_OPPOSITES[name])
        case Matched(trait, shared):
            return Matched(trait, not shared)
        case Range("above", (number,), worth):
            return below(number + 1, worth)
        case Range("below", (number,), worth):
            return above(number - 1, worth)
        case Except(base, removed) if base == ALL:
            return removed
        case Except():
            raise Senseless(_TANGLED)
    if cards == ALL:
        raise Senseless("That leaves no cards at all.")
    return Except(ALL, cards)


def either(*sets: CardSet) -> CardSet:
    members = [
        m for cards in sets for m in (cards.members if isinstance(cards, Either) else [cards])
    ]
    members = list(dict.fromkeys(members))
    if len(members) == 1:
        return members[0]
    if any(map(_is_exception, members)):
        raise Senseless(_TANGLED)
    return Either(tuple(members))


def both(*sets: CardSet) -> CardSet:
    start: CardSet = ALL
    return reduce(_both, sets, start)


def _both(one: CardSet, other: CardSet) -> CardSet:
    for a, b in ((one, other), (other, one)):
        if isinstance(a, Except) and _is_exception(a):
            return without(_both(a.base, b), a.removed)
    for a, b in ((one, other), (other, one)):
        if isinstance(a, Either):
            shares = [_both(member, b) for member in a.members]
            return either(*([s for s in shares if not is_empty(s)] or shares[:1]))
    parts = {
        m for cards in (one, other) for m in (cards.members if isinstance(cards, Both) else [cards])
    }
    # Sorted, so that the order of adjectives makes no difference.
    members = sorted(parts - {ALL}, key=repr)
    ranks = [m for m in members if isinstance(m, Rank)]
    # "Nines above 7" cannot be said, since it sounds like an order, and is only the nines.
    members = [m for m in members if not (ranks and _spans(m, ranks[0]))]
    suits = [m for m in members if is_suit(m)]
    if ranks and suits:
        assert isinstance(suits[0], Named)
        rest = (m for m in members if m not in (ranks[0], suits[0]))
        return both(OneCard(Card(ranks[0].rank, suits[0].name)), *rest)
    return Both(tuple(members)) if len(members) > 1 else members[0] if members else ALL


def _spans(cards: CardSet, rank: Rank) -> bool:
    return isinstance(cards, Range) and not cards.worth and may_overlap(cards, rank)


def without(base: CardSet, removed: CardSet) -> CardSet:
    if base == ALL or removed == ALL:
        return opposite(removed)
    if isinstance(removed, Except):
        return both(base, opposite(removed))
    if isinstance(base, Except):
        return without(base.base, either(base.removed, removed))
    return Except(base, removed) if may_overlap(base, removed) else base


def is_suit(cards: CardSet) -> bool:
    return isinstance(cards, Named) and cards.name not in _RANKS_OF and not is_colour(cards)


def is_colour(cards: CardSet) -> bool:
    return cards in (Named("red"), Named("black"))


def singles(cards: CardSet) -> Iterator[CardSet]:
    """The single sets that a set is combined from."""
    match cards:
        case Both(members) | Either(members):
            for member in members:
                yield from singles(member)
        case Except(base, removed):
            if base != ALL:
                yield from singles(base)
            yield from singles(removed)
        case _:
            yield cards


def reads_worth(cards: CardSet) -> bool:
    return any(isinstance(single, Range) and single.worth for single in singles(cards))


def reads_round(cards: CardSet) -> bool:
    return any(isinstance(single, Matched | Crowd | Like) for single in singles(cards))


@lru_cache(maxsize=4096)
def printed(cards: CardSet) -> frozenset[Card] | None:
    """The cards of the deck that are in the set, or None if the printed card does not decide."""
    if reads_round(cards) or reads_worth(cards):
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
        case Range():
            low, high = cards.ends
            return (low is None or low <= card.rank) and (high is None or card.rank <= high)
        case Both(members):
            return all(_holds(member, card) for member in members)
        case Either(members):
            return any(_holds(member, card) for member in members)
        case Except(base, removed):
            return _holds(base, card) and not _holds(removed, card)
    raise AssertionError(cards)


def is_empty(cards: CardSet) -> bool:
    """Whether no card can be in it, whatever the round."""
    if isinstance(cards, Both):
        known = (held for held in map(printed, cards.members) if held is not None)
        return not WHOLE_DECK.intersection(*known)
    return printed(cards) == frozenset()


def alike(one: CardSet, other: CardSet) -> bool:
    return one == other or (printed(one) is not None and printed(one) == printed(other))


def may_overlap(one: CardSet, other: CardSet) -> bool:
    a, b = printed(one), printed(other)
    return not are_opposite(one, other) if a is None or b is None else bool(a & b)


def are_opposite(one: CardSet, other: CardSet) -> bool:
    """Whether the two divide the deck between them, in every round."""
    a, b = printed(one), printed(other)
    if a is not None and b is not None:
        return a == WHOLE_DECK - b
    try:
        return opposite(one) == other
    except Senseless:
        return False
