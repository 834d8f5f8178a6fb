"""The single rules that people think of, and their kinds."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import assert_never

from rulelang.cards import RANKS, SUITS
from rulelang.language.measures import GroupTotal, LastDigit, OfRank, OfValue
from rulelang.language.sets import (
    ALL,
    FACE,
    NUMBER,
    PAIRED,
    CardSet,
    Crowd,
    Multiples,
    Named,
    Rank,
    above,
    below,
)
from rulelang.language.transforms import (
    REVERSED,
    Add,
    AddForEach,
    Mirror,
    Multiply,
    Worth,
)
from rulelang.language.tree import (
    LOWEST,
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

PLAIN_SETS = tuple(map(Named, ("red", "black", *SUITS, "face", "number", "odd", "even", "prime")))
ODDITIES: tuple[Rule, ...] = (
    Mirror(NUMBER, REVERSED),
    LastDigit(ALL),
    Distance(True, "average"),
    Distance(True, "median"),
    Extreme(True, 2),
    Extreme(False, 2),
)


def _catalogue() -> Iterator[Rule]:
    yield LOWEST
    by_card: tuple[CardSet, ...] = (
        *PLAIN_SETS,
        *map(Rank, RANKS),
        *map(Multiples, (3, 4, 5)),
        *map(above, range(2, 12)),
        *map(below, range(3, 13)),
    )
    by_round: tuple[CardSet, ...] = (
        PAIRED,
        Crowd("colour", True),
        Crowd("colour", False),
        Crowd("suit", True),
    )
    for cards in (*by_card, *by_round):
        yield from (Trump(cards), Filter(cards, False), Filter(cards, True))
    yield from (Trump(cards, False) for cards in by_card)
    for cards in PLAIN_SETS:
        yield from (Add(cards, sign * number) for sign in (1, -1) for number in range(1, 13))
        yield from (Multiply(cards, number) for number in (2, 3, 4))
        yield from (Worth(cards, number) for number in range(14))
    yield from (Distance(closest, target) for closest in (True, False) for target in RANKS)
    yield from ODDITIES


def _is_everyday(rule: Rule) -> bool:
    match rule:
        case Filter(Rank()) | Trump(Rank()) | Multiply(_, 4):
            return False
        case Add(cards, number):
            return (-10 if cards == FACE else -5) <= number <= 5
    return True


class RuleKind(Enum):
    """What a rule does, apart from its set and its number. The generator draws a kind first."""

    ADDS = auto()
    SUBTRACTS = auto()
    MULTIPLIES = auto()
    FIXES_VALUE = auto()
    REREADS_NUMBERS = auto()
    BY_THE_ROUND = auto()
    ONLY = auto()
    CANNOT = auto()
    TRUMP = auto()
    LAST = auto()
    CLOSE = auto()
    FAR = auto()
    TURNS_ROUND = auto()
    MIDDLE = auto()
    ORDERS_RANKS = auto()
    ORDERS_SUITS = auto()
    AMONG = auto()
    CONDITION = auto()


def kind_of(rule: Rule) -> RuleKind | None:
    """None if neither the catalogue nor the solver has anything like it."""
    match rule:
        case Add(_, number):
            return RuleKind.ADDS if number > 0 else RuleKind.SUBTRACTS
        case Multiply():
            return RuleKind.MULTIPLIES
        case Worth(Rank()) | OfRank():
            return RuleKind.ORDERS_RANKS
        case Worth():
            return RuleKind.FIXES_VALUE
        case Mirror() | OfValue() | AddForEach() | GroupTotal():
            return RuleKind.REREADS_NUMBERS
        case Filter() | Trump() if rule.reads_round:
            return RuleKind.BY_THE_ROUND
        case Filter(_, keeps):
            return RuleKind.ONLY if keeps else RuleKind.CANNOT
        case Trump(_, first):
            return RuleKind.TRUMP if first else RuleKind.LAST
        case Distance(closest, int()):
            return RuleKind.CLOSE if closest else RuleKind.FAR
        case Extreme(False, 1):
            return RuleKind.TURNS_ROUND
        case Distance() | Extreme() | Gap():
            return RuleKind.MIDDLE
        case SuitOrder() | SuitCircle():
            return RuleKind.ORDERS_SUITS
        case Among():
            return RuleKind.AMONG
        case If():
            return RuleKind.CONDITION
        case NoNumbers() | TieBreak():
            return None
    assert_never(rule)


# Simplest first.
CATALOGUE = tuple(sorted(_catalogue(), key=lambda rule: rule.complexity))
EVERYDAY = tuple(filter(_is_everyday, CATALOGUE))
