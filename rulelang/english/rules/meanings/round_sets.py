"""What the productions of round_sets.lark mean."""

from rulelang.cards import ACE, KING
from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.card_phrases import Piece
from rulelang.errors import Senseless
from rulelang.language.sets import (
    TOTALS_OF_TWO,
    AddsUp,
    ByTotal,
    Factors,
    LongestRun,
    NextTo,
    Squares,
    Trait,
)

means = Meanings()


@means
def square_numbers() -> Piece:
    return Piece("noun", Squares())


@means
def is_square() -> Piece:
    return Piece("qualifier", Squares())


@means
def factors(number: int) -> Piece:
    if not number:
        raise Senseless("Every card is a factor of 0.")
    return Piece("noun", Factors(number))


@means
def divides(number: int) -> Piece:
    return Piece("qualifier", factors(number).cards)


@means
def neighbours() -> Piece:
    return Piece("noun", NextTo())


@means
def next_to(for_instance: bool = True) -> Piece:
    return Piece("qualifier", NextTo())


@means
def in_a_row(ranks: tuple[int, int]) -> bool:
    if max(ranks) - min(ranks) != 1:
        raise Senseless("Those two are not next to each other. An ace is 1, and a king is 13.")
    return True


@means
def adds_up(number: int) -> Piece:
    if number not in TOTALS_OF_TWO:
        raise Senseless(f"No two cards add up to {number}: they make {2 * ACE} to {2 * KING}.")
    return Piece("qualifier", AddsUp(number))


@means
def partners(number: int) -> Piece:
    return Piece("group", adds_up(number).cards)


@means
def longest_run() -> Piece:
    return Piece("group", LongestRun())


@means
def by_total(trait: Trait, end: str) -> Piece:
    return Piece("group", ByTotal(trait, end.startswith("high")))


@means
def adds_up_to_most(trait: Trait, often: int) -> Piece:
    return Piece("group", ByTotal(trait, bool(often)))
