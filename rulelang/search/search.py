"""The small sets of a pool's rules that fit some stacks, the least effort first.

Trying hundreds of millions of sets one by one would be slow, so the search is factored. Filters
settle some of the stacks' bits, then bands, and the changed values must get the rest right.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rulelang.kept import kept_property
from rulelang.language.tree import LOWEST
from rulelang.ranking.rounds import Array
from rulelang.ranking.stacks import Stacks
from rulelang.search.pool import HARDEST, Pool
from rulelang.search.stack_bits import CardsInLine, StackBits, most_telling
from rulelang.search.work import cards_stacked

# Rows of each size. The cheapest are kept.
MOST_FITS = 40_000
# An effort that no row reaches, and that still fits 16 bits with a row's added to it.
NO_LIMIT = 1 << 14
# So many pairs of parts take four megabytes.
_PAIRS_AT_ONCE = 1 << 19

# Only 64 cards have bits, and what fits those is then held against the other rounds. That drops
# some, so this many times the rows that are wanted are kept for it.
_SPARE_FITS = 4
# The most work that it takes for each size, in cards stacked.
_NARROWING = 60_000_000
# Setting up a batch of rows takes as long as stacking so many cards.
_A_BATCH = 1_500_000
# A row that fails does so within about so many cards.
_A_FAILURE = 52
# A batch of fewer rows than this would be all setting up.
_SMALLEST_BATCH = 16


class Found(NamedTuple):
    """`complete` is false if so many fitted that those of the most effort were left out."""

    rows: Array
    complete: bool


def search(
    pool: Pool,
    sizes: Sequence[int],
    seen: Sequence[Stacks],
    *,
    most: int = MOST_FITS,
    limit: int = NO_LIMIT,
) -> Found:
    """The rows of those sizes that give every stack: fewest rules first, then least effort.

    `limit` is on a row's effort, and `most` on the rows of each size.
    """
    telling, rest = most_telling(seen)
    cards = CardsInLine(pool, telling, limit)
    places = {1, *(pool.effects.place(part) for part in pool.effects.then[cards.aims].tolist())}
    searches = [_Search(StackBits(cards, place), max(sizes)) for place in sorted(places)]
    found, complete = [np.zeros((0, HARDEST), np.int16)], True
    for size in sorted(sizes):
        kept = _Cheapest(pool, _SPARE_FITS * most if rest else most, limit)
        for each in searches:
            each.run(size, kept)
        fits, untried = _narrowed(pool, kept.rows(limit), rest, most)
        found.append(fits[:most])
        complete &= kept.ceiling == limit and not untried and len(fits) <= most
    return Found(np.concatenate(found), complete)


def _narrowed(pool: Pool, rows: Array, rest: Sequence[Stacks], most: int) -> tuple[Array, int]:
    """The rows that fit the rest as well, and how many were left untried."""
    a_fit = sum(cards_stacked(stacks.rounds.size, stacks.rounds.count) for stacks in rest)
    fits, left = [rows[:0]], _NARROWING
    while len(rows) and left > 0 and sum(map(len, fits)) <= most:
        # As many as there is work left for, even if all of them fit.
        count = max(_SMALLEST_BATCH, min(most, left // max(1, a_fit)))
        batch, rows = rows[:count], rows[count:]
        for stacks in rest:
            batch = pool.narrow(batch, stacks)
        fits.append(batch)
        left -= _A_BATCH + len(batch) * a_fit + count * min(a_fit, _A_FAILURE)
    return np.concatenate(fits), len(rows)


class _Parts(NamedTuple):
    """Parts of rule sets, cheapest first: each one's rules, cost, `Pool.once` and bits."""

    rows: Array
    costs: Array
    once: Array
    bits: Array

    @classmethod
    def of(cls, pool: Pool, rows: Array, bits: Array) -> "_Parts":
        costs, once = np.zeros(len(rows), np.int16), np.zeros(len(rows), np.uint8)
        twice = once.copy()
        for numbers in rows.T.astype(np.intp):
            own = pool.once[numbers]
            twice |= once & own
            costs, once = costs + pool.costs[numbers], once | own
        kept = np.flatnonzero(twice == 0)
        return cls(rows, costs, once, bits).at(kept[np.argsort(costs[kept], kind="stable")])

    def at(self, places: Array) -> "_Parts":
        return _Parts(*(column.take(places, axis=0) for column in self))


class _Cheapest:
    """The cheapest rows so far. Once there are too many, the ceiling comes down."""

    def __init__(self, pool: Pool, most: int, ceiling: int) -> None:
        self._pool, self._most, self.ceiling = pool, most, ceiling
        self._rows, self._count = [np.zeros((0, HARDEST), np.int16)], 0

    def add(self, *columns: Array) -> None:
        padding = HARDEST - sum(part.shape[1] for part in columns)
        self._rows.append(np.hstack([*columns, np.zeros((len(columns[0]), padding), np.int16)]))
        self._count += len(columns[0])
        # Trimming sorts them all, so it waits until half can go.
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

    def rows(self, limit: int) -> Array:
        rows = self._trim()
        efforts = self._pool.effort(rows)
        order = np.lexsort((*rows.T[::-1], efforts))
        return rows[order[efforts[order] <= limit]]

    def pairs(self, left: _Parts, right: _Parts) -> Iterator[tuple[Array, Array]]:
        """The places of those that go together: with no bit in common, and under the ceiling."""
        hopeful = np.flatnonzero(right.bits & np.bitwise_and.reduce(left.bits) == 0)
        if not len(left.rows) or not len(hopeful):
            return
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
            if good.any():
                yield old[good], hopeful[new[good]]
            start = end


class _Search:
    """A row is built as a head, of filters and then bands, and an ending."""

    def __init__(self, bits: StackBits, longest_row: int) -> None:
        self._bits, self._cards, self._pool = bits, bits.cards, bits.cards.pool
        self._longest_row = longest_row
        self._endings: dict[int, _Parts] = {}
        self._no_head = _Parts.of(self._pool, np.zeros((1, 0), np.int16), np.zeros(1, np.uint64))

    def run(self, size: int, kept: _Cheapest) -> None:
        # A place other than the first takes an aim, which leaves room for one rule less.
        self._with_filters(self._no_head, size, size - (self._bits.place > 1), kept)

    def _with_filters(self, heads: _Parts, size: int, longest: int, kept: _Cheapest) -> None:
        """Their bits are the cards that are out, which in the end must be whole last tiers."""
        if not len(heads.rows):
            return
        opened = heads._replace(bits=self._bits.every_bit & ~heads.bits)
        self._with_bands(opened.at(self._whole_tiers(heads.bits)), size, longest, kept)
        if heads.rows.shape[1] < longest:
            filters, blank = self._filters, heads._replace(bits=np.zeros_like(heads.bits))
            for old, new in kept.pairs(blank, filters):
                later = heads.rows[old].max(axis=1, initial=0) < filters.rows[new, 0]
                old, new = old[later], new[later]
                if not len(old):
                    continue
                rows = np.hstack([heads.rows[old], filters.rows[new]])
                longer = _Parts.of(self._pool, rows, heads.bits[old] | filters.bits[new])
                self._with_filters(longer, size, longest, kept)

    def _whole_tiers(self, outs: Array) -> Array:
        """The places of those that put out all of each last tier, or none of it."""
        last_tiers = self._bits.last_tiers[:, None]
        taken = outs & last_tiers
        return np.flatnonzero(((taken == 0) | (taken == last_tiers)).all(axis=0))

    def _with_bands(self, heads: _Parts, size: int, longest: int, kept: _Cheapest) -> None:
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
                if not len(old):
                    continue
                rows = np.hstack([heads.rows[old], bands.rows[new]])
                longer = _Parts.of(self._pool, rows, heads.bits[old] & ~right[new])
                self._with_bands(longer, size, longest, kept)

    @kept_property
    def _filters(self) -> _Parts:
        outs = self._bits.of_filters()
        possible = outs & ~np.bitwise_or.reduce(self._bits.last_tiers) == 0
        return _Parts.of(self._pool, self._cards.filters[possible, None], outs[possible])

    @kept_property
    def _bands(self) -> tuple[_Parts, Array]:
        """With the bits that each gets wrong, and beside them the bits that each settles."""
        right, wrong = self._bits.of_bands()
        bands = _Parts.of(self._pool, self._cards.bands[:, None], wrong)
        return bands, right[np.searchsorted(self._cards.bands, bands.rows[:, 0])]

    def _ending(self, size: int) -> _Parts:
        """The transforms and the aim, in so many rules, and the bits that they get wrong."""
        if size not in self._endings:
            parts = [
                (np.zeros((0, size), np.int16), np.zeros(0, np.uint64)),
                *self._endings_of(size),
            ]
            rows, bits = (np.concatenate(column) for column in zip(*parts, strict=True))
            self._endings[size] = _Parts.of(self._pool, rows, bits)
        return self._endings[size]

    def _endings_of(self, size: int) -> Iterator[tuple[Array, Array]]:
        transforms, needs_no_aim = self._cards.transforms, self._bits.place == 1
        aims, affordable, wrong = self._aimed
        if size == 0 and needs_no_aim:
            yield np.zeros((1, 0), np.int16), wrong[0, :1]
        if size == 1:
            yield aims[1:, None], wrong[1:, 0]
            yield from [(transforms[1:, None], wrong[0, 1:])] if needs_no_aim else []
        if size == 2:
            hopeful = affordable & (wrong & ~np.uint64(self._settled_by_a_head) == 0)
            aim, transform = np.nonzero(hopeful[1:, 1:])
            rows = np.column_stack([transforms[transform + 1], aims[aim + 1]])
            yield rows, wrong[aim + 1, transform + 1]
        if size == 2 and needs_no_aim:
            yield self._two_transforms(1, 0, self._settled_by_a_head)
        if size == 3 and needs_no_aim and (lowest := self._pool.number_of.get(LOWEST)):
            # No room is left for a head, so every bit must be right.
            rows, wrong = self._two_transforms(-1, int(self._pool.costs[lowest]), 0)
            yield np.hstack([rows, np.full((len(rows), 1), lowest, np.int16)]), wrong

    @kept_property
    def _aimed(self) -> tuple[Array, Array, Array]:
        """The aims, from none. Then `[aim, transform]`: if under the limit, and the wrong bits."""
        cards, effects, costs = self._cards, self._pool.effects, self._pool.costs
        own = (aim for aim in cards.aims if effects.place(effects.then[aim]) == self._bits.place)
        aims = np.array([0, *own], np.int16)
        affordable = costs[aims, None] + costs[cards.transforms] <= cards.limit
        return aims, affordable, self._bits.of_aims(aims, self._settled_by_a_head)

    @kept_property
    def _settled_by_a_head(self) -> int:
        """The bits that an ending of two rules need not get right, since a third rule might."""
        if self._longest_row < HARDEST:
            return 0
        outs, (bands, right) = self._filters.bits, self._bands
        settled = np.concatenate([outs[self._whole_tiers(outs)], right[bands.bits == 0]])
        return int(np.bitwise_or.reduce(settled))

    def _two_transforms(self, sign: int, aim_cost: int, excused: int) -> tuple[Array, Array]:
        pool, room = self._pool, self._cards.limit - aim_cost
        firsts, seconds = pool.transforms, pool.second_transforms
        most = room - int(pool.costs[firsts].min(initial=NO_LIMIT))
        first, second = (np.flatnonzero(pool.costs[own] <= most) for own in (firsts, seconds))
        firsts, seconds = firsts[first], seconds[second]
        wanted = pool.costs[seconds] <= room - pool.costs[firsts, None]
        pairs = pool.transform_pairs.take(first, axis=0)
        wanted &= pairs if len(second) == pairs.shape[1] else pairs.take(second, axis=1)
        return self._bits.of_two_transforms(firsts, seconds, wanted, sign, excused)
