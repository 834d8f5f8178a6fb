"""Every small set of catalogue rules that fits some stacks.

Trying millions of sets one by one would be slow, so the search is factored. Each card of a stack
has one bit, for how it stands to a card just above it or level with it. Filters settle some of
those bits, then trumps, and the changed values must get the rest right.
"""

import itertools
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from rulelang.catalogue.rules import CATALOGUE, EVERYDAY
from rulelang.language.transforms import Transform
from rulelang.language.tree import HIGHEST, Aim, Extreme, Filter, Rule, Trump
from rulelang.ranking import evaluator
from rulelang.ranking.compare import differs
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import Array, Rounds, finished
from rulelang.ranking.stacks import Stacks

# The most rules that a secret is announced with.
HARDEST = 3
_BITS = 64
# No score of a catalogue rule reaches this, even with 52 cards in the round.
_SCORES = 1 << 12
_CELLS_AT_ONCE = 1 << 19


class Pool:
    """Catalogue rules, numbered from 1. A rule set is a row of three numbers, padded with 0."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules: tuple[Rule, ...] = (HIGHEST, *rules)
        self.filters, self.trumps = self._numbers(Filter), self._numbers(Trump)
        self.transforms, self.aims = self._numbers(Transform), self._numbers(Aim)

    def _numbers(self, family: object) -> Array:
        numbered = enumerate(self.rules[1:], 1)
        return np.array([n for n, rule in numbered if isinstance(rule, family)], np.int16)  # type: ignore[arg-type]

    @cached_property
    def complexity(self) -> Array:
        return finished(np.array([0, *(rule.complexity for rule in self.rules[1:])], np.int8))

    def rule_set(self, row: Array) -> Rules:
        rules = [self.rules[number] for number in row.tolist() if number]
        return tuple(sorted(rules, key=lambda rule: not isinstance(rule, Transform)))

    def just_for(self, rows: Array) -> tuple["Pool", Array]:
        """A pool of only the rules that these rows use, and the rows in its numbering."""
        used = np.bincount(rows.ravel(), minlength=1) > 0
        used[0] = True
        rules = [self.rules[number] for number in np.flatnonzero(used)[1:]]
        return Pool(rules), (np.cumsum(used) - 1).astype(np.int16)[rows]

    def only(self, rows: Array, family: Array) -> Array:
        """Each row's rule of that family, of which it has one at most, or 0."""
        kept = np.zeros(len(self.rules), np.int16)
        kept[family] = family
        found: Array = kept[rows[:, 0]] + kept[rows[:, 1]] + kept[rows[:, 2]]
        return found

    def tiers(self, rows: Array, rounds: Rounds) -> Iterator[tuple[Array, Array]]:
        """Positions among the rows, and how those rule sets stack the rounds, a batch at a time."""
        live, level, value = _effects(self, rounds)
        transforms, aims = self.only(rows, self.transforms), self.only(rows, self.aims)
        batch = max(1, _CELLS_AT_ONCE // rounds.cards.size)
        for number in np.flatnonzero(np.bincount(aims)).tolist():
            aim, chosen = self.rules[number], np.flatnonzero(aims == number)
            assert isinstance(aim, Aim)
            place = aim.place if isinstance(aim, Extreme) and aim.place > 1 else None
            for start in range(0, len(chosen), batch):
                at = chosen[start : start + batch]
                a, b, c = rows[at].T
                band = (level[a] * 4 + level[b] * 2 + level[c]).astype(np.uint16)
                score = evaluator.score(aim, value[transforms[at]]) + np.int16(_SCORES)
                is_in = live[a] & live[b] & live[c]
                key = (band * np.uint16(2 * _SCORES) + score.view(np.uint16)) * is_in
                yield at, evaluator.tiers_of(evaluator.Working(score, is_in, key, place))

    def narrow(self, rows: Array, stacks: Stacks) -> Array:
        """The rows that stack these rounds as they were stacked."""
        fits = np.zeros(len(rows), bool)
        for at, tiers in self.tiers(rows, stacks.rounds):
            fits[at] = ~differs(tiers, stacks.tiers).any(axis=-1)
        return rows[fits]


@cache
def everyday_pool() -> Pool:
    return Pool(EVERYDAY)


@cache
def whole_pool() -> Pool:
    return Pool(CATALOGUE)


@lru_cache(maxsize=4)
def _effects(pool: Pool, rounds: Rounds) -> tuple[Array, Array, Array]:
    """For each rule by itself: who stays in, each card's band, and each card's value."""
    printed = evaluator.printed_values(rounds)
    shape = (len(pool.rules), *printed.shape)
    live, level = np.ones(shape, bool), np.zeros(shape, np.uint8)
    value = np.broadcast_to(printed, shape).copy()
    for number, rule in enumerate(pool.rules):
        if isinstance(rule, Filter):
            live[number] = evaluator.stays_in(rule, rounds, printed)
        elif isinstance(rule, Trump):
            level[number] = evaluator.band(rule, rounds, printed)
        elif isinstance(rule, Transform):
            value[number] = evaluator.changed(rule, rounds, printed)
        elif not isinstance(rule, Aim):
            raise AssertionError(f"The search cannot try {rule}")
    return finished(live), finished(level), finished(value)


def fitting(pool: Pool, sizes: Sequence[int], seen: Sequence[Stacks]) -> Array:
    """The rows of those sizes, with one transform and one aim at most, that give every stack."""
    first, *rest = sorted(seen, key=lambda stacks: -stacks.rounds.cards.size)
    count = _BITS // first.rounds.size
    if first.rounds.count > count:
        # Those with the most tiers say the most, and the others are checked afterwards.
        order = np.argsort(-first.tiers.max(axis=0).astype(int), kind="stable")
        cards = first.rounds.cards
        rest.insert(0, Stacks(Rounds(cards[:, order[count:]]), first.tiers[:, order[count:]]))
        first = Stacks(Rounds(cards[:, order[:count]]), first.tiers[:, order[:count]])
    found = [rows for place in (1, 2) for rows in _Search(pool, first, place).rows(sizes)]
    rows = np.concatenate([np.zeros((0, HARDEST), np.int16), *found])
    for stacks in rest:
        rows = pool.narrow(rows, stacks)
    return rows


def _bits(flags: Array) -> Array:
    """The last axis, of 64 at most, as one integer."""
    padded = np.zeros((*flags.shape[:-1], _BITS), bool)
    padded[..., : flags.shape[-1]] = flags
    return np.packbits(padded, axis=-1, bitorder="little").view("<u8")[..., 0]


class _Search:
    """For the aims of one place. With place 2, the top two tiers are first swapped back."""

    def __init__(self, pool: Pool, stacks: Stacks, place: int) -> None:
        self._pool, self._place = pool, place
        self._live, self._level, self._value = _effects(pool, stacks.rounds)
        self._count = stacks.rounds.count
        links = [link for n in range(self._count) for link in self._links(stacks.tiers, n)]
        self._card, self._upper, self._lower, strict, last = np.array(links).T
        self._strict = strict.astype(bool)
        rounds = self._card % self._count
        self._lasts = _bits((rounds == np.arange(self._count)[:, None]) & last.astype(bool))

    def _links(self, tiers: Array, number: int) -> Iterator[tuple[int, int, int, bool, bool]]:
        """Each card; the pair that its bit is about; whether they differ; whether it is last."""
        tier = tiers[:, number].tolist()
        leaders = [tier.index(n) * self._count + number for n in range(max(tier) + 1)]
        pairs = [(leaders[0], leaders[0]), *itertools.pairwise(leaders)]
        if self._place == 2 and len(leaders) > 1:
            pairs[1] = leaders[1], leaders[0]
            pairs[2:3] = [(leaders[0], third) for third in leaders[2:3]]
        for seat, own in enumerate(tier):
            card = seat * self._count + number
            leads = card == leaders[own]
            upper, lower = pairs[own] if leads else (leaders[own], card)
            yield card, upper, lower, leads and own > 0, own == len(leaders) - 1

    def _gaps(self, scores: Array) -> Array:
        flat = scores.reshape(len(scores), len(self._card)).astype(np.int16, copy=False)
        gaps: Array = flat[:, self._upper] - flat[:, self._lower]
        return gaps

    def rows(self, sizes: Sequence[int]) -> Iterator[Array]:
        values = self._values()
        every_bit = _bits(np.ones(len(self._card), bool))
        for filters, (rows, out) in enumerate(self._filters(max(sizes))):
            open_bits = every_bit & ~out
            for used in range(filters, max(sizes) + 1):
                if used > filters:
                    rows, open_bits = self._with_trump(rows, open_bits)
                for size in sizes:
                    if size - used in values:
                        yield _completed(rows, open_bits, *values[size - used])

    def _filters(self, most: int) -> Iterator[tuple[Array, Array]]:
        """For 0, 1, … filters: the rows that put out only whole last tiers, and those bits."""
        numbers = self._pool.filters
        outs = _bits(~self._live[numbers].reshape(len(numbers), len(self._card))[:, self._card])
        possible = outs & ~np.bitwise_or.reduce(self._lasts) == 0
        numbers, outs = numbers[possible], outs[possible]
        rows, out = np.zeros((1, 0), np.int16), np.zeros(1, np.uint64)
        for _ in range(most + 1):
            taken = out[:, None] & self._lasts
            whole = ((taken == 0) | (taken == self._lasts)).all(axis=1)
            yield rows[whole], out[whole]
            if rows.shape[1] < most:
                old, new = np.nonzero(rows.max(axis=1, initial=0)[:, None] < numbers)
                rows, out = np.column_stack([rows[old], numbers[new]]), out[old] | outs[new]

    @cached_property
    def _trump_bits(self) -> tuple[Array, Array]:
        gaps = self._gaps(self._level[self._pool.trumps])
        right = (gaps > 0) & self._strict
        return _bits(right), _bits((gaps != 0) & ~right)

    def _with_trump(self, rows: Array, open_bits: Array) -> tuple[Array, Array]:
        numbers, (right, wrong) = self._pool.trumps, self._trump_bits
        allowed = (open_bits[:, None] & wrong == 0) & (rows[:, :, None] != numbers).all(axis=1)
        old, new = np.nonzero(allowed)
        return np.column_stack([rows[old], numbers[new]]), open_bits[old] & ~right[new]

    def _values(self) -> dict[int, tuple[Array, Array]]:
        """By how many rules they take: each transform and aim, and the bits that it gets wrong."""
        transforms = np.array([0, *self._pool.transforms], np.int16)
        value = self._value[transforms]
        flat = value.reshape(len(value), -1)
        ends = np.stack([flat[:, self._upper], flat[:, self._lower]])
        pairs, wrong = [], []
        for number in (0, *self._pool.aims.tolist()):
            aim = self._pool.rules[number]
            assert isinstance(aim, Aim)
            if (aim.place if isinstance(aim, Extreme) else 1) == self._place:
                if aim.reads_round:
                    gaps = self._gaps(evaluator.score(aim, value))
                else:
                    gaps = np.subtract(*evaluator.score(aim, ends))
                wrong.append(_bits(((gaps > 0) != self._strict) | (gaps < 0)))
                pairs.append(np.column_stack([transforms, np.full_like(transforms, number)]))
        rows, bits = np.concatenate(pairs), np.concatenate(wrong)
        taken = np.count_nonzero(rows, axis=1)
        # Sorted so that the 0 of an absent rule comes first, and is cut off.
        rows = np.where((taken < 2)[:, None], np.sort(rows, axis=1), rows)
        return {n: (rows[taken == n, 2 - n :], bits[taken == n]) for n in range(3)}


def _completed(rows: Array, open_bits: Array, endings: Array, wrong: Array) -> Array:
    old, new = np.nonzero(open_bits[:, None] & wrong == 0)
    padding = np.zeros((len(old), HARDEST - rows.shape[1] - endings.shape[1]), np.int16)
    return np.column_stack([rows[old], endings[new], padding])
