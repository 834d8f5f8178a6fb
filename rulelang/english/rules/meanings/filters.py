"""What the productions of filters.lark mean."""

from collections.abc import Sequence

from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.card_phrases import Piece
from rulelang.english.rules.clauses import FRAGMENT, Predicate, Said
from rulelang.errors import Senseless
from rulelang.language.combine import either
from rulelang.language.sets import CardSet, Like
from rulelang.language.tree import (
    Filter,
)

means = Meanings()


@means
def only(cards: CardSet) -> Said:
    return (Filter(cards, True),)


@means
def only_yours(yours: CardSet) -> Said:
    return (Filter(yours, True),)


@means
def cannot(cards: CardSet) -> Said:
    return (Filter(cards, False),)


@means
def none_that(qualifier: Piece) -> Said:
    return cannot(qualifier.cards)


@means
def all_can_but(removed: CardSet) -> Said:
    return (Filter(removed, False),)


@means
def only_fragment(cards: CardSet) -> Said:
    return Filter(cards, True), FRAGMENT


@means
def cannot_fragment(cards: CardSet) -> Said:
    return Filter(cards, False), FRAGMENT


@means
def cannot_win(link: str = "") -> Predicate:
    return lambda cards: (Filter(cards, False),)


@means
def ends_out(ends: Sequence[str]) -> Said:
    if not all(end.endswith("est") for end in ends):
        raise Senseless(f'Say where {ends[0]} cards start, as in "cards above 7 cannot win".')
    return (Filter(either(*(Like("rank", end == "highest") for end in ends)), False),)
