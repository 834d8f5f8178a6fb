"""Every single rule that the solver tries, and so all that the generator may draw.

It adds what people commonly invent to the catalogue's everyday part. The check's look-alikes do not
read it, so it can grow without changing a verdict.
"""

import itertools
from collections.abc import Iterator
from functools import cache

from rulelang.cards import ACE, KING, RANKS, SUITS
from rulelang.catalogue.rules import EVERYDAY
from rulelang.language.conditions import AtLeast, Condition, EverySuit, OddOrEven, Played, Total
from rulelang.language.measures import (
    Alphabetical,
    DigitSum,
    GroupTotal,
    Halved,
    Letters,
    RankOrder,
    Remainder,
    Squared,
    Wrapped,
)
from rulelang.language.sets import (
    ALL,
    FACE,
    PAIRED,
    AddsUp,
    ByTotal,
    CardSet,
    Crowd,
    Factors,
    Like,
    LongestRun,
    Matched,
    Named,
    NextTo,
    Rank,
    Squares,
)
from rulelang.language.transforms import UPSIDE_DOWN, Add, AddForEach, Mirror, Multiply, Worth
from rulelang.language.tree import (
    LOWEST,
    Among,
    Distance,
    Filter,
    Gap,
    If,
    Rule,
    SuitCircle,
    SuitOrder,
    Trump,
)

_SUITS = tuple(map(Named, SUITS))
_COLOURS = Named("red"), Named("black")
_PARITIES = Named("odd"), Named("even")
_ACES_HIGH = Worth(Rank(ACE), KING + 1)
# As in pinochle, briscola and belote.
_RANK_ORDERS = ((1, 10), (1, 3), (11, 9, 1, 10))


def _bands_and_filters() -> Iterator[Rule]:
    sets: tuple[CardSet, ...] = (
        *map(Rank, RANKS),
        Squares(),
        Factors(12),
        Matched("suit", True),
        Matched("suit", False),
        Crowd("suit", False),
        *(Like(trait, end) for trait in ("suit", "colour") for end in (True, False)),
        *(ByTotal(trait, end) for trait in ("suit", "colour") for end in (True, False)),
        NextTo(),
        LongestRun(),
        *map(AddsUp, (10, 13, 15)),
    )
    for cards in sets:
        yield from (Trump(cards), Filter(cards, False))
        yield Trump(cards, False) if isinstance(cards, Rank) else Filter(cards, True)
    yield from (Trump(cards, False) for cards in (PAIRED, Crowd("suit", True), NextTo()))
    for suits in itertools.permutations(SUITS):
        yield from (SuitOrder(suits), SuitCircle.through(suits))


def _values() -> Iterator[Rule]:
    yield from (_ACES_HIGH, Worth(Rank(ACE), 11), Worth(Rank(ACE), KING))
    yield from (Worth(Rank(KING), ACE), Worth(Rank(KING), 0))
    yield from (Add(cards, 10) for cards in (*_COLOURS, *_SUITS))
    yield from (Wrapped(ALL, start) for start in RANKS[2:])
    yield from (Wrapped(cards, start) for cards in _COLOURS for start in (7, 8))
    for top in _RANK_ORDERS:
        yield RankOrder(ALL, (*top, *(rank for rank in reversed(RANKS) if rank not in top)))
    yield from (Alphabetical(ALL), Letters(ALL), DigitSum(ALL))
    yield from (Remainder(ALL, divisor) for divisor in range(3, 8))
    for cards in (*_COLOURS, *_SUITS):
        yield from (Mirror(cards, UPSIDE_DOWN), Squared(cards))
        yield from (Halved(cards, False), Halved(cards, True))
    yield from (GroupTotal(ALL, trait) for trait in ("suit", "colour", "rank"))
    yield from (AddForEach(ALL, number, "suit") for number in (1, 2, 3, 5))
    for cards in (*_COLOURS, *_SUITS):
        yield from (AddForEach(cards, number, each) for each in (FACE, cards) for number in (1, 2))
    yield from (Multiply(PAIRED, 2), Gap(True), Gap(False))
    yield from (Among(cards, LOWEST) for cards in (*_COLOURS, *_SUITS, *_PARITIES))


def _conditional() -> Iterator[Rule]:
    singled: tuple[CardSet, ...] = (*map(Rank, (ACE, 7, 11, 12, KING)), PAIRED)
    common: tuple[Condition, ...] = (
        *(Played(cards, share) for cards in (FACE, *_SUITS) for share in ("any", "no")),
        *(Played(cards, "any") for cards in singled),
        *(Played(cards, "most") for cards in _COLOURS),
        Total("even"),
        Total("odd"),
        Total("above", 30),
    )
    shown = (*_COLOURS, *_SUITS, FACE)
    branches: tuple[Rule, ...] = (
        Distance(True, 7),
        _ACES_HIGH,
        *(Trump(cards) for cards in (*shown, *_PARITIES)),
        *(Filter(cards, False) for cards in shown),
        *(Multiply(cards, 2) for cards in (*_COLOURS, *_SUITS)),
    )
    for condition in common:
        yield from (If(condition, (rule,)) for rule in branches if not _is_moot(condition, rule))
        yield from (If(condition, (Trump(a),), (Trump(b),)) for a, b in (_COLOURS, _COLOURS[::-1]))
    # Turning the order round is by far the commonest thing for a condition to do.
    counts: tuple[Condition, ...] = (
        *(Played(cards, "most") for cards in (*_COLOURS, *_PARITIES)),
        *(AtLeast(cards, 2) for cards in (*shown, *_PARITIES)),
        *(AtLeast(cards, 3) for cards in _COLOURS),
    )
    singled = (*map(Rank, RANKS), PAIRED, *_COLOURS)
    others: tuple[Condition, ...] = (
        EverySuit(),
        *(OddOrEven(cards, odd) for cards in shown for odd in (True, False)),
        *(Played(cards, share) for cards in singled for share in ("any", "no")),
        *(Total(kind, total) for kind in ("above", "below") for total in (20, 25, 28, 30, 35, 40)),
    )
    yield from (If(condition, (LOWEST,)) for condition in (*common, *counts, *others))
    yield from (If(condition, (), (LOWEST,)) for condition in counts)


def _is_moot(condition: Condition, rule: Rule) -> bool:
    """As in "if a heart is played, hearts always win", where the condition adds nothing."""
    return (
        isinstance(condition, Played) and condition.share != "most" and condition.sets == rule.sets
    )


@cache
def repertoire() -> tuple[Rule, ...]:
    return (*unconditional(), *dict.fromkeys(_conditional()))


@cache
def unconditional() -> tuple[Rule, ...]:
    """The part with no "if", which is all that most checks need."""
    rules = dict.fromkeys((*EVERYDAY, *_bands_and_filters(), *_values()))
    # Between equal efforts the earlier rule leads, and people fix a value before changing it.
    return tuple(sorted(rules, key=lambda rule: not isinstance(rule, Worth)))
