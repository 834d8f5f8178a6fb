"""The 340 bids, their order, and the cards that each needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from rulelang.cards import (
    ACE,
    DECK,
    INDEX,
    KING,
    RANK_NAMES,
    SUITS,
    Card,
    Cards,
    parse_cards,
    plural_name,
)
from rulelang.errors import GameError, RuleLangError
from rulelang.wording import quoted

ACE_HIGH = (*range(2, KING + 1), ACE)
_LINE = (ACE, *ACE_HIGH)
# Each straight's ranks from the bottom up, by its top card.
STRAIGHTS = {_LINE[low + 4]: _LINE[low : low + 5] for low in range(10)}


class Kind(Enum):
    """Lowest first: poker's order, but for the flush below the straight."""

    HIGH_CARD = "high card"
    PAIR = "pair"
    TWO_PAIR = "two pair"
    THREE = "three of a kind"
    FLUSH = "flush"
    STRAIGHT = "straight"
    FULL_HOUSE = "full house"
    FOUR = "four of a kind"
    STRAIGHT_FLUSH = "straight flush"


class Need(NamedTuple):
    """At least `least` of the cards in `among`, which has a bit for each place in the deck."""

    among: int
    least: int


@dataclass(frozen=True, repr=False)
class Bid:
    """A combination said to be among the cards in play. Take one from BIDS or `parse_bid`."""

    _place: int
    _kind: Kind = field(compare=False)
    _ranks: tuple[int, ...] = field(compare=False)
    _suit: str = field(compare=False)
    _step: int = field(compare=False)
    _name: str = field(compare=False)
    _needs: tuple[Need, ...] = field(compare=False)

    @property
    def kind(self) -> str:
        """Such as "two pair"."""
        return self._kind.value

    @property
    def ranks(self) -> tuple[int, ...]:
        """Those that it names, in the order said, with the ace as 1. A straight names its top."""
        return self._ranks

    @property
    def suit(self) -> str | None:
        return self._suit or None

    def holds(self, cards: Cards) -> bool:
        """Whether the combination can be found among these cards."""
        pool = bits(parse_cards(cards))
        return all((pool & among).bit_count() >= least for among, least in self._needs)

    def beats(self, other: "Bid", *, rank_suits: bool = False) -> bool:
        """Whether this bid raises the other. Suits tie unless `rank_suits`."""
        if not isinstance(other, Bid):
            raise RuleLangError(f"Expected a bid from parse_bid, not {quoted(other)}.")
        return self._place > other._place if rank_suits else self._step > other._step

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"<{self}>"


def bits(cards: Iterable[Card]) -> int:
    return sum(1 << INDEX[card] for card in cards)


_OF_RANK = {rank: bits(card for card in DECK if card.rank == rank) for rank in ACE_HIGH}
_OF_SUIT = {suit: bits(card for card in DECK if card.suit == suit) for suit in SUITS}
# How many of each named rank, for the kinds that are made of equal cards.
SETS = {
    Kind.HIGH_CARD: (1,),
    Kind.PAIR: (2,),
    Kind.TWO_PAIR: (2, 2),
    Kind.THREE: (3,),
    Kind.FULL_HOUSE: (3, 2),
    Kind.FOUR: (4,),
}
_WORDING = {
    Kind.HIGH_CARD: "high card {top}",
    Kind.PAIR: "pair of {0}",
    Kind.TWO_PAIR: "two pair, {0} and {1}",
    Kind.THREE: "three {0}",
    Kind.FLUSH: "flush in {suit}",
    Kind.STRAIGHT: "{top} high straight",
    Kind.FULL_HOUSE: "full house, {0} over {1}",
    Kind.FOUR: "four {0}",
    Kind.STRAIGHT_FLUSH: "{top} high straight flush in {suit}",
}
SUITED = (Kind.FLUSH, Kind.STRAIGHT_FLUSH)


def _ranks_named(kind: Kind) -> list[tuple[int, ...]]:
    match kind:
        case Kind.FLUSH:
            return [()]
        case Kind.STRAIGHT | Kind.STRAIGHT_FLUSH:
            return [(top,) for top in STRAIGHTS]
        case Kind.TWO_PAIR:
            return [(high, low) for at, high in enumerate(ACE_HIGH) for low in ACE_HIGH[:at]]
        case Kind.FULL_HOUSE:
            return [(three, two) for three in ACE_HIGH for two in ACE_HIGH if two != three]
        case _:
            return [(rank,) for rank in ACE_HIGH]


def _needed(kind: Kind, ranks: tuple[int, ...], suit: str) -> Iterator[Need]:
    match kind:
        case Kind.FLUSH:
            yield Need(_OF_SUIT[suit], 5)
        case Kind.STRAIGHT:
            yield from (Need(_OF_RANK[rank], 1) for rank in STRAIGHTS[ranks[0]])
        case Kind.STRAIGHT_FLUSH:
            yield Need(bits(Card(rank, suit) for rank in STRAIGHTS[ranks[0]]), 5)
        case _:
            yield from (Need(_OF_RANK[r], n) for r, n in zip(ranks, SETS[kind], strict=True))


def _ladder() -> dict[tuple[Kind, tuple[int, ...], str], Bid]:
    ladder: dict[tuple[Kind, tuple[int, ...], str], Bid] = {}
    steps = ((kind, ranks) for kind in Kind for ranks in _ranks_named(kind))
    for step, (kind, ranks) in enumerate(steps):
        top = RANK_NAMES[ranks[0]] if ranks else ""
        for suit in SUITS if kind in SUITED else [""]:
            name = _WORDING[kind].format(*map(plural_name, ranks), top=top, suit=suit)
            needed = tuple(_needed(kind, ranks, suit))
            ladder[kind, ranks, suit] = Bid(len(ladder), kind, ranks, suit, step, name, needed)
    return ladder


LADDER = _ladder()
BIDS = tuple(LADDER.values())


def needs(bid: Bid) -> tuple[Need, ...]:
    """No two needs of a bid share a card, which is what lets its odds be counted."""
    return bid._needs


def place(bid: Bid) -> int:
    return bid._place


def of_kind(kind: Kind) -> list[Bid]:
    return [bid for key, bid in LADDER.items() if key[0] is kind]


def raises(standing: Bid | None, rank_suits: bool) -> tuple[Bid, ...]:
    """Every bid that may follow, lowest first."""
    if standing is None:
        return BIDS
    first = standing._place + 1
    while first < len(BIDS) and not BIDS[first].beats(standing, rank_suits=rank_suits):
        first += 1
    return BIDS[first:]


def require_raise(bid: Bid, standing: Bid | None, rank_suits: bool) -> None:
    if standing is None or bid.beats(standing, rank_suits=rank_suits):
        return
    why = ", because suits tie" if bid != standing and bid._step == standing._step else ""
    higher = raises(standing, rank_suits)
    advice = (
        f"The lowest raise is {higher[0]}." if higher else "Nothing does, so only a call is left."
    )
    raise GameError(f"{str(bid).capitalize()} does not raise {standing}{why}. {advice}")


def found(bid: Bid, cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards that make the bid, or as much of it as is there."""
    pool = sorted(cards, key=lambda card: (ACE_HIGH.index(card.rank), card.suit))
    return tuple(
        card
        for among, least in bid._needs
        for card in [card for card in pool if among >> INDEX[card] & 1][:least]
    )


def size(bid: Bid) -> int:
    """How many cards make the bid."""
    return sum(need.least for need in bid._needs)
