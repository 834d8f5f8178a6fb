"""Exact odds, by counting deals.

A polynomial here is a list of counts: at place k, the ways to deal k cards of some group.
Multiplying two of them deals from both groups at once.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from rulelang.arguments import require_between
from rulelang.cards import DECK, RANKS, SUITS, Card, Cards, parse_cards
from rulelang.errors import RuleLangError
from rulelang.liars.bids import BIDS, STRAIGHTS, Bid, bits, needs, place
from rulelang.liars.parser import as_bid
from rulelang.wording import counted, quoted

# For each need that a hand leaves open: how many unseen cards would help, and how many must come.
Shortfall = tuple[tuple[int, int], ...]


def odds(bid: Bid | str, *, hand: Cards = (), total: int) -> Fraction:
    """The chance that the bid holds. `total` is all the cards in play, the hand among them."""
    cards, total = _checked(hand, total)
    return chance(_shortfall(as_bid(bid), bits(cards)), len(cards), total)


def odds_table(*, hand: Cards = (), total: int) -> dict[Bid, Fraction]:
    """The chance of every bid, lowest bid first."""
    cards, total = _checked(hand, total)
    held = bits(cards)
    return {bid: chance(_shortfall(bid, held), len(cards), total) for bid in BIDS}


def odds_of_any(kind: str, *, total: int) -> Fraction:
    """The chance that this many cards hold some "flush", or some "straight"."""
    _, total = _checked((), total)
    without: Sequence[int]
    name = kind if isinstance(kind, str) else None
    if name == "flush":
        without = _product([[comb(len(RANKS), k) for k in range(5)]] * len(SUITS))
    elif name == "straight":
        without = _without_a_straight()
    else:
        raise RuleLangError(f'The kind must be "flush" or "straight", not {quoted(kind)}.')
    return 1 - Fraction(without[total] if total < len(without) else 0, comb(len(DECK), total))


def likeliest(table: dict[Bid, Fraction], among: Sequence[Bid]) -> list[Bid]:
    """The likeliest first, and the highest first among equals."""
    return sorted(among, key=lambda bid: (table[bid], place(bid)), reverse=True)


@lru_cache(maxsize=1 << 14)
def chance(shortfall: Shortfall, held: int, total: int) -> Fraction:
    """The chance that the other players' cards make up the shortfall."""
    unseen, dealt = len(DECK) - held, total - held
    rest = unseen - sum(outs for outs, _ in shortfall)
    helping = _product(_at_least(short, outs) for outs, short in shortfall)
    ways = sum(count * comb(rest, dealt - k) for k, count in enumerate(helping[: dealt + 1]))
    return Fraction(ways, comb(unseen, dealt))


def _checked(hand: Cards, total: int) -> tuple[tuple[Card, ...], int]:
    cards = parse_cards(hand)
    if isinstance(total, int) and 0 <= total < len(cards):
        raise RuleLangError(
            f"The total counts your hand too, so with {counted(len(cards), 'card')} in hand "
            f"it cannot be {total}."
        )
    return cards, require_between("total of cards in play", total, len(cards), len(DECK))


def _shortfall(bid: Bid, hand: int) -> Shortfall:
    return tuple(
        [
            (among.bit_count() - held, least - held)
            for among, least in needs(bid)
            if (held := (among & hand).bit_count()) < least
        ]
    )


def _at_least(least: int, among: int) -> list[int]:
    return [comb(among, k) if k >= least else 0 for k in range(among + 1)]


def _product(polynomials: Iterable[Sequence[int]]) -> list[int]:
    product = [1]
    for factor in polynomials:
        previous, product = product, [0] * (len(product) + len(factor) - 1)
        for i, left in enumerate(previous):
            for j, right in enumerate(factor, i):
                product[j] += left * right
    return product


@cache
def _without_a_straight() -> tuple[int, ...]:
    """Picks the ranks that appear, with no five in a row, then at least one card of each."""
    straights = [sum(1 << rank - 1 for rank in ranks) for ranks in STRAIGHTS.values()]
    choices = [0] * (len(RANKS) + 1)
    for ranks in range(1 << len(RANKS)):
        choices[ranks.bit_count()] += all(ranks & straight != straight for straight in straights)
    ways = [0] * (len(DECK) + 1)
    for distinct, count in enumerate(choices):
        for cards, deals in enumerate(_product([_at_least(1, len(SUITS))] * distinct)):
            ways[cards] += count * deals
    return tuple(ways)
