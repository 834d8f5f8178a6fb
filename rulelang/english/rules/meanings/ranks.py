"""What the productions of ranks.lark mean."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulelang.cards import ACE, JACK, KING, QUEEN, RANK_LETTERS, RANKS, SUITS, plural_name
from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.clauses import Predicate, Said
from rulelang.errors import Senseless
from rulelang.language.measures import Alphabetical, RankOrder, Wrapped
from rulelang.language.sets import ALL, CardSet
from rulelang.language.tree import LOWEST, SuitOrder
from rulelang.wording import listed

means = Meanings()
_TOP, _BOTTOM = 1, 4
_RANGES = ("range", "up", "down")
# A shorter list is more likely a part of some other rule, so its faults go unmentioned.
_SURELY_AN_ORDER = 5
_MOST_RANGES = 4
_WHICH_END = "These words do not agree on which end of the order is the best. Say it once."


class Tread(NamedTuple):
    """A rank of a list, the place that it was marked with, and the word that leads up to it."""

    rank: int
    place: int = 0
    riser: str = "next"


class RankList(NamedTuple):
    treads: tuple[Tread, ...]
    # 1 if the best was said to come first, and 0 if the worst.
    best_end: int | None


# ---- The list as it was said.


@means
def tread(rank: int = ACE, mark: int = 0) -> tuple[Tread, ...]:
    if mark not in (0, _TOP, _BOTTOM):
        raise Senseless
    return (Tread(rank, mark),)


@means
def named_end(rank: int, place: int) -> Tread:
    if not place:
        raise Senseless
    return tread(rank, place)[0]


@means
def court() -> tuple[Tread, ...]:
    return Tread(JACK), Tread(QUEEN), Tread(KING)


@means
def dash() -> str:
    return "dash"


@means
def climbs(tread: tuple[Tread, ...], riser: str = "next") -> tuple[Tread, ...]:
    return tread[0]._replace(riser=riser), *tread[1:]


@means
def comma_riser() -> str:
    return "next"


@means
def rank_list(
    tread: tuple[Tread, ...],
    climbs: Sequence[tuple[Tread, ...]],
    best_end: int | None = None,
    named_end: Tread | None = None,
) -> RankList:
    treads = tuple(itertools.chain(tread, *climbs))
    if named_end:
        if named_end.rank not in (treads[0].rank, treads[-1].rank):
            raise Senseless
        best_end = int((named_end.rank == treads[0].rank) == (named_end.place == _TOP))
    return RankList(treads, best_end)


# ---- The order that it comes to.


@means
def whole_order(bare_order: Said) -> Said:
    return bare_order


@means
def bare_order(ranks: RankList) -> Ambiguous:
    is_marked = ranks.best_end is not None or any(tread.place for tread in ranks.treads)
    if len(ranks.treads) < _SURELY_AN_ORDER and not is_marked:
        raise Senseless
    return rank_order(ranks)


@means
def led_order(rank: int, place: int, climbs: Sequence[tuple[Tread, ...]]) -> Ambiguous:
    if not place or len(climbs) < _SURELY_AN_ORDER - 2:
        raise Senseless
    return rank_order(rank_list(tread(rank, place), climbs))


@means
def rank_order(ranks: RankList, best_end: int | None = None, cards: CardSet = ALL) -> Ambiguous:
    return Ambiguous([(RankOrder(cards, order),) for order in _orders(ranks, best_end)])


@means
def ranked(ranks: RankList, best_end: int | None = None) -> Ambiguous:
    def predicate(order: tuple[int, ...]) -> Predicate:
        return lambda cards: (RankOrder(cards, order),)

    return Ambiguous([predicate(order) for order in _orders(ranks, best_end)])


def _orders(ranks: RankList, best_end: int | None) -> list[tuple[int, ...]]:
    """The orders that the list can be, each with the best first."""
    orders = _filled(ranks.treads)
    given = {best_end, ranks.best_end, *_directions(ranks.treads)} - {None}
    if len(given) > 1:
        raise Senseless(_WHICH_END)
    return [order if way else order[::-1] for order in orders for way in given or (1, 0)]


def _directions(treads: Sequence[Tread]) -> Iterator[int]:
    """What the list's own marks and signs say about which end is the best."""
    if any(tread.place for tread in treads[1:-1]):
        raise Senseless(_WHICH_END)
    for end, best_first in ((treads[0], _TOP), (treads[-1], _BOTTOM)):
        if end.place:
            yield int(end.place == best_first)
    # In a longer list, "down to" may be about the printed numbers alone.
    signs = {"over": 1, "under": 0} | ({"down": 1, "up": 0} if len(treads) == 2 else {})
    yield from (signs[tread.riser] for tread in treads if tread.riser in signs)


def _filled(treads: Sequence[Tread]) -> list[tuple[int, ...]]:
    """Each way to fill in the ranges that names every rank once."""
    named = [tread.rank for tread in treads]
    # Dashes make ranges, unless they are what holds the list together.
    dashes = [tread.riser == "dash" for tread in treads]
    spaced = not any(one and other for one, other in itertools.pairwise(dashes))
    gaps = [
        _ranges(before.rank, tread.rank, named)
        if tread.riser in _RANGES or (tread.riser == "dash" and spaced)
        else [()]
        for before, tread in itertools.pairwise(treads)
    ]
    if sum(len(gap) > 1 for gap in gaps) > _MOST_RANGES:
        gaps = [gap[:1] for gap in gaps]
    orders = [
        (named[0], *(r for gap, end in zip(fill, named[1:], strict=True) for r in (*gap, end)))
        for fill in itertools.product(*gaps)
    ]
    if whole := [order for order in orders if sorted(order) == list(RANKS)]:
        return whole
    raise Senseless(_fault(orders[0]) if len(orders[0]) >= _SURELY_AN_ORDER else "")


def _ranges(first: int, last: int, named: Sequence[int]) -> list[tuple[int, ...]]:
    """What may lie between two ranks, the plainest first.

    A range steps over ranks that have a place elsewhere, unless it goes round past the ace.
    """
    found = []
    for ace in (ACE, KING + 1):
        start, end = (ace if rank == ACE else rank for rank in (first, last))
        way = 1 if start < end else -1
        found.append(tuple(r for r in range(start + way, end, way) if r not in named))
    for way in (1, -1):
        steps = range(1, (last - first) * way % KING)
        found.append(tuple((first - 1 + step * way) % KING + 1 for step in steps))
    return list(dict.fromkeys(gap for gap in found if set(gap).isdisjoint(named)))


def _fault(order: Sequence[int]) -> str:
    twice = [RANK_LETTERS[rank] for rank in RANKS if order.count(rank) > 1]
    missing = [plural_name(rank) for rank in RANKS if rank not in order]
    faults = [f"names {listed(twice)} twice"] if twice else []
    faults += [f"gives no place to {listed(missing)}"] if missing else []
    return f"That order {', and '.join(faults)}. Name each of the 13 ranks once."


# ---- Orders that need no list.


@means
def reorders_all(reordered: Predicate) -> Said:
    return reordered(ALL)


@means
def wraps(rank: int, place: int = _BOTTOM, passeds: Sequence[int] = ()) -> Predicate:
    if place not in (_TOP, _BOTTOM):
        raise Senseless
    start = rank if place == _BOTTOM else rank % KING + 1
    values = [Wrapped(ALL, start).of(passed) for passed in (rank, *passeds)]
    if values != sorted(set(values)):
        raise Senseless
    return lambda cards: (Wrapped(cards, start),)


@means
def wraps_all(rank: int, place: int = _BOTTOM, passeds: Sequence[int] = ()) -> Said:
    return wraps(rank, place, passeds)(ALL)


@means
def alphabet_alone() -> Ambiguous:
    return Ambiguous([(Alphabetical(ALL),), (SuitOrder(tuple(sorted(SUITS))),)])


@means
def alphabetical() -> Predicate:
    return lambda cards: (Alphabetical(cards),)


@means
def alphabetical_order(ranks: RankList | None = None) -> Said:
    rule = Alphabetical(ALL)
    said = [rule.of(tread.rank) for tread in ranks.treads] if ranks else []
    if said != list(range(KING, KING - len(said), -1)) or (ranks and ranks.best_end == 0):
        raise Senseless("In alphabetical order the best are the ace, eight, five and four.")
    return (rule,)


@means
def alphabet_wins(alphabet_end: int) -> Said:
    return (Alphabetical(ALL),) if alphabet_end else (Alphabetical(ALL), LOWEST)
