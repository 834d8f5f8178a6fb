"""A round from one seat, as bots and programs see it, and the one move that is not a bid."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from rulelang.arguments import require_between
from rulelang.cards import DECK, Card, Cards, parse_cards
from rulelang.errors import GameError
from rulelang.games.names import require_table
from rulelang.liars.bids import Bid, require_raise
from rulelang.liars.parser import as_bid
from rulelang.wording import counted


class Call(Enum):
    """The type of CALL, the move that calls the standing bid a lie."""

    CALL = "call"

    def __str__(self) -> str:
        return "call"

    def __repr__(self) -> str:
        return "CALL"


CALL = Call.CALL


@dataclass(frozen=True, init=False)
class View:
    """A seat's own hand, every seat's number of cards (0 once out), and this round's bids.

    Seats count from 0 in the order of play. Each bid comes with its seat, the oldest first.
    """

    seat: int
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    bids: tuple[tuple[int, Bid], ...]
    rank_suits: bool

    def __init__(
        self,
        *,
        seat: int,
        hand: Cards,
        counts: Iterable[int],
        bids: Iterable[tuple[int, Bid | str]] = (),
        rank_suits: bool = False,
    ) -> None:
        try:
            counts, heard = tuple(counts), [(bidder, bid) for bidder, bid in bids]
        except (TypeError, ValueError):
            raise GameError("A view takes a count for each seat, and (seat, bid) pairs.") from None
        vars(self).update(
            seat=seat,
            hand=parse_cards(hand),
            counts=counts,
            bids=tuple((bidder, as_bid(bid)) for bidder, bid in heard),
            rank_suits=rank_suits,
        )
        _check(self)


def onlooker(
    seat: int, counts: Iterable[int], bids: Iterable[tuple[int, Bid]], rank_suits: bool
) -> View:
    """The view from a seat with no move left to make, because it is out or the game is over."""
    view = View.__new__(View)
    vars(view).update(
        seat=seat, hand=(), counts=tuple(counts), bids=tuple(bids), rank_suits=rank_suits
    )
    return view


def _check(view: View) -> None:
    require_table(len(view.counts))
    for count in view.counts:
        require_between("number of cards at a seat", count, 0, len(DECK))
    require_between("total of cards in play", sum(view.counts), 2, len(DECK))
    if sum(map(bool, view.counts)) < 2:
        raise GameError("Only one seat has cards, so the game is over.")
    for seat in (view.seat, *(bidder for bidder, _ in view.bids)):
        require_between("seat", seat, 0, len(view.counts) - 1)
        if not view.counts[seat]:
            raise GameError(f"Seat {seat} has no cards, so it is out of the game.")
    if len(view.hand) != view.counts[view.seat]:
        raise GameError(
            f"Seat {view.seat} holds {counted(view.counts[view.seat], 'card')}, "
            f"but the hand has {len(view.hand)}."
        )
    for (_, earlier), (_, later) in zip(view.bids, view.bids[1:], strict=False):
        require_raise(later, earlier, view.rank_suits)


def standing_bid(view: View) -> Bid | None:
    return view.bids[-1][1] if view.bids else None


def seats_after(counts: tuple[int, ...], seat: int) -> list[int]:
    """The other seats that are still in the game, in the order of play."""
    others = ((seat + step) % len(counts) for step in range(1, len(counts)))
    return [other for other in others if counts[other]]
