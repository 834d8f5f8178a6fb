"""What each rule is about, as a RuleMaster would ask for it or ban it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import assert_never

from rulelang.cards import SUITS
from rulelang.language.conditions import AtLeast, Condition, More, Played, Total
from rulelang.language.measures import (
    Alphabetical,
    DigitSum,
    GroupTotal,
    Halved,
    LastDigit,
    Letters,
    RankOrder,
    Remainder,
    Squared,
    Wrapped,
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
)
from rulelang.language.transforms import Add, AddPerMatch, Mirror, Multiply, Worth
from rulelang.language.tree import (
    Among,
    Distance,
    Extreme,
    Filter,
    Gap,
    If,
    NoNumbers,
    Rule,
    SuitCircle,
    SuitOrder,
    TieBreak,
    Trump,
)

_OF_NAME = {
    **dict.fromkeys(SUITS, ("suits",)),
    **dict.fromkeys(("red", "black"), ("colours",)),
    **dict.fromkeys(("face", "number"), ("faces",)),
    **dict.fromkeys(("odd", "even"), ("odd-even",)),
    "prime": ("primes",),
    "all": (),
}
_OF_TRAIT = {"suit": ("suits",), "colour": ("colours",), "rank": ()}


@lru_cache(maxsize=4096)
def topics_of(rule: Rule) -> frozenset[str]:
    of_sets = (topic for cards in rule.sets for topic in _of_set(cards))
    return frozenset((*_of_rule(rule), *of_sets, *["other-cards"] * rule.reads_round))


def _of_rule(rule: Rule) -> Iterator[str]:
    match rule:
        case Worth(Rank()) | RankOrder() | Wrapped() | Alphabetical() | Letters():
            yield "rank-order"
        case Add() | Multiply() | Worth():
            yield "arithmetic"
        case LastDigit() | DigitSum() | Remainder() | Squared() | Halved():
            yield "arithmetic"
        case AddPerMatch(trait=trait) | GroupTotal(trait=trait):
            yield from ("arithmetic", *_OF_TRAIT[trait])
        case Mirror():
            yield from ("arithmetic", "rank-order")
        case Distance(_, "average"):
            yield from ("distance", "arithmetic")
        case Distance() | Gap():
            yield "distance"
        case SuitOrder() | SuitCircle():
            yield "suits"
        case Among(_, inner) | TieBreak(inner):
            yield from topics_of(inner)
        case If(condition, then, otherwise):
            yield from ("conditions", *_of_condition(condition))
            yield from (topic for inner in then + otherwise for topic in topics_of(inner))
        case Filter() | Trump() | Extreme() | NoNumbers():
            pass
        case _:
            assert_never(rule)


def _of_condition(condition: Condition) -> tuple[str, ...]:
    match condition:
        case Total(_, number):
            return ("arithmetic", "odd-even") if number is None else ("arithmetic",)
        case Played() | AtLeast() | More():
            return ()
    assert_never(condition)


def _of_set(cards: CardSet) -> tuple[str, ...]:
    match cards:
        case Named(name):
            return _OF_NAME[name]
        case Rank(rank):
            return () if 2 <= rank <= 10 else ("faces",)
        case OneCard(card):
            return "suits", *_of_set(Rank(card.rank))
        case Multiples() | Factors() | Squares():
            return ("multiples",)
        case Matched(trait) | Crowd(trait) | Like(trait):
            return _OF_TRAIT[trait]
        case ByTotal(trait):
            return "arithmetic", *_OF_TRAIT[trait]
        case AddsUp():
            return ("arithmetic",)
        case Range() | NextTo() | LongestRun():
            return ()
        case Both() | Either() | Except():
            return tuple(topic for member in cards.sets for topic in _of_set(member))
    assert_never(cards)
