"""What the productions of suits.lark mean."""

from collections.abc import Sequence
from typing import NamedTuple

from rulelang.cards import SUITS
from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.clauses import (
    Beats,
    Said,
)
from rulelang.errors import Senseless
from rulelang.language.tree import SuitOrder

means = Meanings()
BY_ALPHABET = [SuitOrder(tuple(sorted(SUITS, reverse=way))) for way in (True, False)]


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
    return (BY_ALPHABET[0],)


@means
def suits_by_alphabet(rung: Rung | None = None) -> Said:
    for order in BY_ALPHABET:
        if rung and order.suits.index(rung.suit) + 1 == rung.place:
            return (order,)
    raise Senseless('Say which end is best, as in "suits rank alphabetically, clubs lowest".')


@means
def ordering(statement: Said) -> Said:
    if not all(isinstance(clause, Beats) for clause in statement):
        raise Senseless
    return statement
