"""The two reasons why a flush ranks below a straight, as exact figures."""

from dataclasses import dataclass
from fractions import Fraction

from rulelang.cards import DECK, parse_cards
from rulelang.liars.chances import odds, odds_of_any

# Three of a suit, and three ranks of a straight. Any other such hand has the same odds.
HAND = parse_cards("7H 8H 9H")


@dataclass(frozen=True)
class Point:
    total: int
    flush: Fraction
    straight: Fraction


def of_any() -> list[Point]:
    """Some flush against some straight, by the number of cards in play."""
    return [
        Point(total, odds_of_any("flush", total=total), odds_of_any("straight", total=total))
        for total in range(5, len(DECK) + 1)
    ]


def with_three_in_hand() -> list[Point]:
    """One flush against one straight, when three cards of each are in hand."""
    bids = ("flush in hearts", "nine high straight")
    return [
        Point(total, *(odds(bid, hand=HAND, total=total) for bid in bids))
        for total in range(len(HAND), len(DECK) + 1)
    ]


def overtaking(points: list[Point]) -> tuple[Point, Point]:
    """The last point where the flush trails, and the next."""
    last = max(at for at, point in enumerate(points) if point.flush < point.straight)
    return points[last], points[last + 1]
