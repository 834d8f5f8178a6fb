"""The small sets of a pool's rules that fit some stacks, the least effort first.

Trying hundreds of millions of sets one by one would be slow, so the search is factored. Filters
settle some of the stacks' bits, then bands, and the changed values must get the rest right.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from rulelang.cards import DECK, Card
from rulelang.language.sets import printed
from rulelang.language.transforms import Add, Multiply, Worth
from rulelang.language.tree import LOWEST
from rulelang.ranking.rounds import Array, finished
from rulelang.ranking.stacks import Stacks
from rulelang.search.pool import HARDEST as HARDEST
from rulelang.search.pool import Pool as Pool
from rulelang.search.pool import everyday_pool as everyday_pool
from rulelang.search.pool import whole_pool as whole_pool
from rulelang.search.stack_bits import Cards, Links, packed, split

# Of each size. The cheapest are kept.
MOST_FITS = 40_000
NO_LIMIT = 1 << 14
_PAIRS_AT_ONCE = 1 << 19
# Cards stacked to hold the fits against the rounds that found no room among the bits.
_NARROWING = 60_000_000


class Found(NamedTuple):
    """`complete` is false if so many fitted that those of the most effort were left out."""

    rows: Array
    complete: bool


def fitting(pool: Pool, sizes: Sequence[int], seen: Sequence[Stacks]) -> Array:
    """The rows of those sizes that give every stack."""
    return search(pool, sizes, seen).rows


def search(
    pool: Pool,
    sizes: Sequence[int],
    seen: Sequence[Stacks],
    *,
    most: int = MOST_FITS,
    limit: int = NO_LIMIT,
) -> Found:
    """Fewest rules first, then least effort. `limit` is on a row's effort."""
    first, rest = split(seen)
    cards = Cards(pool, first)
    searches = [_Search(Links(cards, place), place, limit) for place in (1, 2)]
    work = sum(stacks.rounds.cards.size * (2 + stacks.rounds.size // 4) // 3 for stacks in rest)
    found, complete = [np.zeros((0, HARDEST), np.int16)], True
    for size in sorted(sizes):
        kept = _Cheapest(pool, 4 * most if rest else most, limit)
        for each in searches:
            each.run(size, kept)
        rows = kept.rows()
        rows = rows[pool.effort(rows) <= limit]
        fits, left = _narrowed(pool, rows, rest, work, most)
        found.append(fits[:most])
        complete &= kept.ceiling == limit and not left and len(fits) <= most
    return Found(np.concatenate(found), complete)


def _narrowed(
    pool: Pool, rows: Array, rest: Sequence[Stacks], work: int, most: int
) -> tuple[Array, int]:
    """The rows that fit the rest as well, and how many were left untried for lack of time."""
    fits, budget = [rows[:0]], _NARROWING
    while len(rows) and budget > 0 and sum(map(len, fits)) <= most:
        # A row that fails does so within a few rounds, so only those that fit cost much.
        count = max(16, min(most, budget // max(1, work)))
        some, rows = rows[:count], rows[count:]
        for stacks in rest:
            some = pool.narrow(some, stacks)
        fits.append(some)
        budget -= len(some) * work + count * min(work, len(DECK)) + _NARROWING // 40
    return np.concatenate(fits), len(rows)


class _Some(NamedTuple):
    """Parts of rule sets, cheapest first: each one's rules, cost, `Pool.once` and bits."""

    rows: Array
    costs: Array
    once: Array
    bits: Array

    @classmethod
    def of(cls, pool: Pool, rows: Array, bits: Array) -> "_Some":
        costs, once = np.zeros(len(rows), np.int16), np.zeros(len(rows), np.uint8)
        twice = once.copy()
        for numbers in rows.T:
            twice |= once & pool.once[numbers]
            costs, once = costs + pool.costs[numbers], once | pool.once[numbers]
        kept = np.flatnonzero(twice == 0)
        return cls(rows, costs, once, bits).at(kept[np.argsort(costs[kept], kind="stable")])

    def at(self, places: Array | slice) -> "_Some":
        return _Some(*(column[places] for column in self))


class _Cheapest:
    """The cheapest rows so far. Once there are too many, the ceiling comes down."""

    def __init__(self, pool: Pool, most: int, ceiling: int) -> None:
        self._pool, self._most, self.ceiling = pool, most, ceiling
        self._rows, self._count = [np.zeros((0, HARDEST), np.int16)], 0

    def add(self, *columns: Array) -> None:
        padding = HARDEST - sum(part.shape[1] for part in columns)
        self._rows.append(np.hstack([*columns, np.zeros((len(columns[0]), padding), np.int16)]))
        self._count += len(columns[0])
        if self._count > 2 * self._most:
            self._trim()

    def _trim(self) -> Array:
        rows = np.concatenate(self._rows)
        rows = rows[self._pool.can_stand(rows)]
        if len(rows) > self._most:
            costs = self._pool.effort(rows)
            order = np.argsort(costs, kind="stable")
            self.ceiling = min(self.ceiling, int(costs[order[self._most]]) - 1)
            rows = rows[order[: self._most]]
        self._rows, self._count = [rows], len(rows)
        return rows

    def rows(self) -> Array:
        rows = self._trim()
        return rows[np.lexsort((*rows.T[::-1], self._pool.effort(rows)))]

    def pairs(self, left: _Some, right: _Some) -> Iterator[tuple[Array, Array]]:
        """The places of those that go together: with no bit in common, and under the ceiling."""
        if not len(left.rows) or not len(right.rows):
            return
        hopeful = np.flatnonzero(right.bits & np.bitwise_and.reduce(left.bits) == 0)
        right, start = right.at(hopeful), 0
        while start < len(left.rows):
            room = self.ceiling - int(left.costs[start])
            if not (count := int(np.searchsorted(right.costs, room, "right"))):
                return
            end = start + max(1, _PAIRS_AT_ONCE // count)
            clashes = left.bits[start:end, None] & right.bits[:count]
            old, new = np.divmod(np.flatnonzero(clashes == 0), count)
            old += start
            good = left.costs[old] + right.costs[new] <= self.ceiling
            good &= left.once[old] & right.once[new] == 0
            yield old[good], hopeful[new[good]]
            start = end


class _Search:
    def __init__(self, links: Links, place: int, limit: int) -> None:
        self._links, self._pool, self._place, self._limit = links, links.cards.pool, place, limit
        self._endings: dict[int, _Some] = {}

    def run(self, size: int, kept: _Cheapest) -> None:
        # A place other than the first takes an aim, which leaves room for one rule less.
        nothing = _Some.of(self._pool, np.zeros((1, 0), np.int16), np.zeros(1, np.uint64))
        self._with_filters(nothing, size, size - (self._place > 1), kept)

    def _with_filters(self, heads: _Some, size: int, longest: int, kept: _Cheapest) -> None:
        """Their bits are the cards that are out, which in the end must be whole last tiers."""
        whole = np.ones(len(heads.rows), bool)
        for last in self._links.lasts:
            taken = heads.bits & last
            whole &= (taken == 0) | (taken == last)
        opened = heads._replace(bits=self._links.every_bit & ~heads.bits)
        self._with_bands(opened.at(whole), size, longest, kept)
        if heads.rows.shape[1] < longest:
            filters, blank = self._filters, heads._replace(bits=np.zeros_like(heads.bits))
            for old, new in kept.pairs(blank, filters):
                later = heads.rows[old].max(axis=1, initial=0) < filters.rows[new, 0]
                old, new = old[later], new[later]
                rows = np.hstack([heads.rows[old], filters.rows[new]])
                longer = _Some.of(self._pool, rows, heads.bits[old] | filters.bits[new])
                self._with_filters(longer, size, longest, kept)

    def _with_bands(self, heads: _Some, size: int, longest: int, kept: _Cheapest) -> None:
        """Their bits are those that are still open."""
        if not len(heads.rows):
            return
        endings = self._ending(size - heads.rows.shape[1])
        for old, new in kept.pairs(heads, endings):
            kept.add(heads.rows[old], endings.rows[new])
        if heads.rows.shape[1] < longest:
            bands, right = self._bands
            if heads.rows.shape[1] == size - 1:
                # With nothing after it, a band must settle all that the plain order gets wrong.
                bands = bands._replace(bits=bands.bits | self._ending(0).bits & ~right)
            for old, new in kept.pairs(heads, bands):
                other = (heads.rows[old] != bands.rows[new]).all(axis=1)
                old, new = old[other], new[other]
                rows = np.hstack([heads.rows[old], bands.rows[new]])
                longer = _Some.of(self._pool, rows, heads.bits[old] & ~right[new])
                self._with_bands(longer, size, longest, kept)

    @cached_property
    def _filters(self) -> _Some:
        outs = self._links.outs
        possible = outs & ~np.bitwise_or.reduce(self._links.lasts) == 0
        return _Some.of(self._pool, self._pool.filters[possible, None], outs[possible])

    @cached_property
    def _bands(self) -> tuple[_Some, Array]:
        right, wrong = self._links.bands
        bands = _Some.of(self._pool, self._pool.bands[:, None], wrong)
        return bands, right[np.searchsorted(self._pool.bands, bands.rows[:, 0])]

    def _ending(self, size: int) -> _Some:
        """The transforms and the aim, in so many rules, and the bits that they get wrong."""
        if size not in self._endings:
            parts = [(np.zeros((0, size), np.int16), np.zeros(0, np.uint64)), *self._parts(size)]
            rows, bits = (np.concatenate(column) for column in zip(*parts, strict=True))
            self._endings[size] = _Some.of(self._pool, rows, bits)
        return self._endings[size]

    def _parts(self, size: int) -> Iterator[tuple[Array, Array]]:
        pool, plain = self._pool, self._place == 1
        transforms, aims, wrong = self._aimed
        if size == 0 and plain:
            yield np.zeros((1, 0), np.int16), wrong[0, :1]
        if size == 1:
            yield aims[1:, None], wrong[1:, 0]
            yield from [(transforms[1:, None], wrong[0, 1:])] if plain else []
        if size == 2:
            aim, transform = np.nonzero(self._within(aims[1:], transforms[1:]))
            rows = np.column_stack([transforms[transform + 1], aims[aim + 1]])
            yield rows, wrong[aim + 1, transform + 1]
        if size >= 2 and plain and pool.two_transforms:
            rows, highest, lowest = self._chains
            if size == 2:
                yield rows, highest
            elif LOWEST in pool.rules:
                # No room is left for a rule that could settle a bit, so all must be right.
                rows = rows[lowest == 0]
                last = np.full((len(rows), 1), pool.rules.index(LOWEST), np.int16)
                yield np.hstack([rows, last]), np.zeros(len(rows), np.uint64)

    def _within(self, some: Array, others: Array) -> Array:
        costs = self._pool.costs
        found: Array = costs[some, None] + costs[others] <= self._limit
        return found

    def _affordable(self, numbers: Array, beside: int = 0) -> Array:
        found: Array = numbers[self._pool.costs[numbers] + beside <= self._limit]
        return found

    @cached_property
    def _aimed(self) -> tuple[Array, Array, Array]:
        pool = self._pool
        aims = [n for n in self._affordable(pool.aims) if pool.place(pool.then[n]) == self._place]
        numbers = [
            np.array([0, *some], np.int16) for some in (self._affordable(pool.transforms), aims)
        ]
        return numbers[0], numbers[1], self._links.aimed(*numbers)

    @cached_property
    def _chains(self) -> tuple[Array, Array, Array]:
        pool = self._pool
        least = int(pool.costs[pool.transforms].min(initial=NO_LIMIT))
        firsts, seconds = (self._affordable(n, least) for n in (pool.transforms, pool.followers))
        wanted = self._within(firsts, seconds) & _are_new(pool)[np.ix_(firsts, seconds)]
        first, second = np.nonzero(wanted)
        highest, lowest = self._links.chained(firsts, seconds)
        return np.column_stack([firsts[first], seconds[second]]), highest[wanted], lowest[wanted]


@lru_cache(maxsize=4)
def _are_new(pool: Pool) -> Array:
    """`[first, second]`: false if the pair is another pair turned round, or wipes out its first."""
    rules = [pool.rules[number] for number in pool.followers]
    sets = [rule.sets[0] for rule in rules]
    masks = {cards: _mask(printed(cards) or DECK) for cards in set(sets)}
    held = np.array([masks[cards] for cards in sets], np.uint64)
    adds, times, fixes = (
        np.array([isinstance(rule, kind) for rule in rules], bool)
        for kind in (Add, Multiply, Worth)
    )
    alike = adds[:, None] & adds | times[:, None] & times
    either_way = alike | (held[:, None] & held == 0)
    wiped = (held[:, None] & ~held == 0) & fixes
    new = np.ones((len(pool.rules), len(pool.rules)), bool)
    new[np.ix_(pool.followers, pool.followers)] = ~(
        either_way & np.tri(len(rules), dtype=bool) | wiped
    )
    np.fill_diagonal(new, False)
    return finished(new)


def _mask(cards: Collection[Card]) -> int:
    return int(packed(np.array([card in cards for card in DECK])))
