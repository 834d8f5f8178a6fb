"""The sets of cards that can be picked, and the ways to join one to another."""

from collections.abc import Callable
from functools import cache

from rulelang.cards import DECK, RANKS, SUITS
from rulelang.language import combine
from rulelang.language.blanks import WHICH_CARDS
from rulelang.language.sets import (
    ALL,
    AddsUp,
    ByTotal,
    CardSet,
    Crowd,
    Either,
    Factors,
    Like,
    LongestRun,
    Matched,
    Multiples,
    Named,
    NextTo,
    OneCard,
    Rank,
    Squares,
    Trait,
    above,
    below,
)

PICTURED = tuple(map(Named, (*SUITS, "red", "black", "face", "number", "odd", "even")))
ONE_CARD = tuple(map(OneCard, DECK))
JOINS: dict[str, Callable[[CardSet, CardSet], CardSet]] = {
    "and": combine.either,
    "that are": combine.both,
    "except": combine.without,
}
_TRAITS: tuple[Trait, ...] = ("suit", "colour", "rank")
_BOTH_WAYS = (True, False)


@cache
def rarer() -> dict[str, tuple[CardSet, ...]]:
    """Those with a number start from a usual one, which can then be changed."""
    return {
        "By the number": (
            *(above(7), below(7), Named("prime"), Multiples(3), Squares(), Factors(12)),
            *(above(10, worth=True), below(10, worth=True), ALL),
        ),
        "By the rest of the round": (
            *(Matched(trait, shared) for trait in _TRAITS[::-1] for shared in _BOTH_WAYS),
            *(Crowd(trait, most) for trait in _TRAITS[:2] for most in _BOTH_WAYS),
            *(Like(trait, highest) for trait in _TRAITS for highest in _BOTH_WAYS),
            *(ByTotal(trait, highest) for trait in _TRAITS[:2] for highest in _BOTH_WAYS),
            *(NextTo(), LongestRun(), AddsUp(14)),
        ),
    }


def ranks_in(cards: object) -> set[int]:
    """Its ranks, if it is only a list of ranks."""
    members = cards.members if isinstance(cards, Either) else (cards,)
    ranks = {member.rank for member in members if isinstance(member, Rank)}
    return ranks if len(ranks) == len(members) else set()


def with_rank_switched(cards: object, rank: int) -> CardSet:
    ranks = ranks_in(cards) ^ {rank}
    return combine.either(*(Rank(own) for own in RANKS if own in ranks)) if ranks else WHICH_CARDS
