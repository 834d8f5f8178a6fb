"""Bids of Liar's Poker, drawn as small cards."""

from collections.abc import Iterable
from functools import cache

from markupsafe import Markup

from rulelang.cards import RANK_LETTERS, Card, colour_of
from rulelang.liars import Bid, parse_bid
from rulelang.liars.counting import Wanted, wanted


@cache
def small_card(want: Wanted | Card) -> Markup:
    """It shows only what matters: a rank, a suit, both, or "?" for what is still to be picked."""
    rank = RANK_LETTERS[want.rank] if want.rank else ""
    if not want.suit:
        return Markup(f"<b>{rank}</b>" if rank else '<b class="open">?</b>')
    return Markup(f'<b class="{colour_of(want.suit)}">{rank}<i class="{want.suit}"></i></b>')


def _row(cards: Iterable[Wanted]) -> Markup:
    # A bid's words are always beside its picture.
    return Markup('<span class="minis" aria-hidden="true">{}</span>').format(
        Markup().join(map(small_card, cards))
    )


@cache
def bid_picture(bid: Bid | str) -> Markup:
    return _row(wanted(parse_bid(bid) if isinstance(bid, str) else bid))


def shared_picture(bids: Iterable[Bid]) -> Markup:
    """What these bids of one kind have in common."""
    places = (zip(*place, strict=True) for place in zip(*map(wanted, bids), strict=True))
    return _row(
        Wanted(*(own[0] if len(set(own)) == 1 else None for own in place)) for place in places
    )
