"""The cards that a bid asks for, and the count towards them as the hands are turned over."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rulelang.cards import Card
from rulelang.liars.bids import SETS, STRAIGHTS, Bid, Kind
from rulelang.liars.story import Round


class Wanted(NamedTuple):
    """One card of a bid. Where the rank or the suit is None, any will do."""

    rank: int | None
    suit: str | None

    def fits(self, card: Card) -> bool:
        return self.rank in (None, card.rank) and self.suit in (None, card.suit)


class Turned(NamedTuple):
    """A hand as it is turned over. `fills` has its cards that count, with their places in the bid.

    Real cards are shown in one heap, which has no `player`.
    """

    player: str | None
    cards: tuple[Card, ...]
    fills: dict[Card, int]
    so_far: int


@cache
def wanted(bid: Bid) -> tuple[Wanted, ...]:
    kind = Kind(bid.kind)
    if kind is Kind.FLUSH:
        return (Wanted(None, bid.suit),) * 5
    if kind not in SETS:
        return tuple(Wanted(rank, bid.suit) for rank in STRAIGHTS[bid.ranks[0]])
    sets = zip(bid.ranks, SETS[kind], strict=True)
    return tuple(Wanted(rank, None) for rank, count in sets for _ in range(count))


def _hands(done: Round) -> list[tuple[str | None, tuple[Card, ...]]]:
    """Round the table, ending with the bidder, whose hand is the likeliest to settle it."""
    if not done.hands:
        return [(None, done.cards)] if done.cards else []
    names = [name for name, hand in done.hands.items() if hand]
    after = names.index(done.bidder) + 1
    return [(name, done.hands[name]) for name in names[after:] + names[:after]]


def count_up(done: Round) -> Iterator[Turned]:
    missing, so_far = dict(enumerate(wanted(done.bid))), 0
    for player, cards in _hands(done):
        fills = {}
        for card in cards:
            if places := [place for place, want in missing.items() if want.fits(card)]:
                fills[card] = places[0]
                del missing[places[0]]
        so_far += len(fills)
        yield Turned(player, cards, fills, so_far)
