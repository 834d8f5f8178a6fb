"""What the productions of suits.lark mean."""

from collections.abc import Sequence
from typing import NamedTuple

from rulelang.cards import SUITS
from rulelang.errors import Senseless
from rulelang.language.reading.clauses import (
    Beats,
    Said,
)
from rulelang.language.tree import SuitOrder
from rulelang.parsing.meanings import Ambiguous, Meanings

means = Meanings()


class Rung(NamedTuple):
    """A suit, and the place that it was given, or 0."""

    suit: str
    place: int


@means
def rung(suit: str, place: int = 0) -> Rung:
    return Rung(suit, place)


@means
def suit_order(rungs: Sequence[Rung], direction: int | None = None) -> Said:
    suits, places = zip(*rungs, strict=True)
    if set(suits) != set(SUITS):
        raise Senseless("An order of the suits names each of the four once.")
    ways = {1: (1, 2, 3, 4), 0: (4, 3, 2, 1)}
    for best_first, expected in ways.items():
        fits = all(place in (0, due) for place, due in zip(places, expected, strict=True))
        if fits and direction in (None, best_first):
            return (SuitOrder(suits if best_first else suits[::-1]),)
    raise Senseless("Give the suits from best to worst.")


@means
def bridge_order() -> Said:
    return (SuitOrder(tuple(sorted(SUITS, reverse=True))),)


@means
def suits_by_alphabet(rung: Rung | None = None) -> Ambiguous:
    orders = [tuple(sorted(SUITS, reverse=way)) for way in (True, False)]
    if rung:
        orders = [order for order in orders if order.index(rung.suit) + 1 == rung.place]
    return Ambiguous([(SuitOrder(order),) for order in orders])


@means
def ordering(statement: Said) -> Said:
    if not all(isinstance(clause, Beats) for clause in statement):
        raise Senseless
    return statement
