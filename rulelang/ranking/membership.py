"""Which cards of some rounds are in a set, and in which rounds a condition holds."""

import operator
from functools import lru_cache, reduce
from typing import Any, assert_never

import numpy as np

from rulelang.cards import DECK, SUITS
from rulelang.language.conditions import (
    AtLeast,
    Condition,
    EverySuit,
    More,
    OddOrEven,
    Played,
    Total,
)
from rulelang.language.sets import (
    AddsUp,
    Both,
    ByTotal,
    CardSet,
    Crowd,
    Either,
    Except,
    Factors,
    Like,
    LongestRun,
    Matched,
    Multiples,
    Named,
    NextTo,
    OneCard,
    Range,
    Rank,
    Squares,
    printed,
    reads_worth,
)
from rulelang.ranking import neighbours
from rulelang.ranking.rounds import Array, Rounds, finished

# Small samples are asked the same things again and again, and the answers take little room.
_FEW_CARDS = 2_048


@lru_cache(maxsize=4096)
def _table(cards: CardSet) -> bytes | None:
    held = printed(cards)
    return None if held is None else bytes(card in held for card in DECK)


def members(cards: CardSet, rounds: Rounds, value: Array) -> Array:
    """Which cards are in the set. Only a set that says `worth` reads `value`."""
    if rounds.cards.size <= _FEW_CARDS and (kept := _kept_members(cards, rounds)) is not None:
        return kept
    return _members(cards, rounds, value)


@lru_cache(maxsize=1024)
def _kept_members(cards: CardSet, rounds: Rounds) -> Array | None:
    return None if reads_worth(cards) else finished(_members(cards, rounds, rounds.trait("rank")))


def _members(cards: CardSet, rounds: Rounds, value: Array) -> Array:
    if (table := _table(cards)) is not None:
        return rounds.look_up(table).view(np.bool_)
    mask: Array
    match cards:
        case Range():
            low, high = cards.ends
            if low is None or high is None:
                mask = value > cards.numbers[0] if high is None else value < cards.numbers[0]
            else:
                mask = (value >= low) & (value <= high)
        case Matched(trait, shared):
            mask = rounds.matches(trait) > 1 if shared else rounds.matches(trait) == 1
        case Crowd(trait, most):
            count = rounds.matches(trait)
            mask = count == (count.max(axis=0) if most else count.min(axis=0))
        case Like(trait, highest):
            rank, traits = rounds.trait("rank"), rounds.trait(trait)
            ends = rank == (rank.max(axis=0) if highest else rank.min(axis=0))
            mask = reduce(
                operator.or_, ((traits == t) & e for t, e in zip(traits, ends, strict=True))
            )
        case NextTo():
            mask = neighbours.has_neighbour(rounds)
        case AddsUp(total):
            mask = neighbours.has_partner(rounds, total)
        case LongestRun():
            mask = neighbours.in_longest_run(rounds)
        case ByTotal(trait, highest):
            totals = neighbours.totals(rounds, trait)
            mask = totals == (totals.max(axis=0) if highest else totals.min(axis=0))
        case Both(parts) | Either(parts):
            combine = operator.and_ if isinstance(cards, Both) else operator.or_
            mask = reduce(combine, (members(part, rounds, value) for part in parts))
        case Except(base, removed):
            mask = members(base, rounds, value) & ~members(removed, rounds, value)
        case Named() | Rank() | OneCard() | Multiples() | Factors() | Squares():
            raise AssertionError(f"{cards} has a table")
        case _:
            assert_never(cards)
    return mask


def is_met(condition: Condition, rounds: Rounds) -> Array:
    """The rounds in which the condition holds."""
    return (_kept_is_met if rounds.cards.size <= _FEW_CARDS else _is_met)(condition, rounds)


@lru_cache(maxsize=1024)
def _kept_is_met(condition: Condition, rounds: Rounds) -> Array:
    return finished(_is_met(condition, rounds))


def _is_met(condition: Condition, rounds: Rounds) -> Array:
    rank = rounds.trait("rank")

    def count(cards: CardSet) -> Any:
        return members(cards, rounds, rank).view(np.uint8).sum(axis=0, dtype=np.uint8)

    holds: Array
    match condition:
        case Played(cards, "no"):
            holds = count(cards) == 0
        case Played(cards, share):
            holds = count(cards) > (rounds.size // 2 if share == "most" else 0)
        case AtLeast(cards, number):
            holds = count(cards) >= number
        case More(cards, than):
            holds = count(cards) > count(than)
        case OddOrEven(cards, odd):
            holds = count(cards) & 1 == odd
        case EverySuit():
            holds = reduce(operator.and_, (count(Named(suit)) > 0 for suit in SUITS))
        case Total(kind, number):
            total: Array = rank.sum(axis=0, dtype=np.int16)
            if number is None:
                holds = total & 1 == (kind == "odd")
            else:
                holds = total > number if kind == "above" else total < number
        case _:
            assert_never(condition)
    return holds
