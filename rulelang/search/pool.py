"""Rules by number, so that thousands of small rule sets can stack the same rounds at once."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from rulelang.catalogue.effort import effort_bits
from rulelang.catalogue.repertoire import repertoire
from rulelang.catalogue.rules import CATALOGUE
from rulelang.language.combine import are_opposite
from rulelang.language.conditions import Condition
from rulelang.language.measures import OfValue
from rulelang.language.sets import Named, is_colour, is_suit
from rulelang.language.transforms import Add, Linear, Transform
from rulelang.language.tree import (
    HIGHEST,
    LOWEST,
    Aim,
    Among,
    Distance,
    Extreme,
    Filter,
    If,
    Rule,
    SuitCircle,
    SuitOrder,
    Trump,
)
from rulelang.ranking import evaluator
from rulelang.ranking.compare import differs
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import Array, Rounds, finished
from rulelang.ranking.stacks import Stacks

# The most rules that a secret is announced with.
HARDEST = 3
# Effort is counted in whole parts of a bit, so that no order hangs on a float's last digit.
BIT = 20
_CELLS_AT_ONCE = 1 << 18
_EFFECTS_AT_ONCE = 1 << 21
# Up to this size of round, no score of two transforms passes 16 bits.
_SMALL_ROUND = 10
_A_SUM, _A_DISTANCE = Add(Named("red"), 2), Distance(True, 7)
_Band = Trump | SuitOrder | SuitCircle


class Effects(NamedTuple):
    """`[rule, seat, round]`. A transform after another makes `scale * v + shift` of the value v."""

    live: Array
    level: Array
    value: Array
    scale: Array
    shift: Array
    # `[condition, round]`
    holds: Array


class Pool:
    """Rules, numbered from 1. A rule set is a row of three numbers, padded with 0.

    A row has one aim, one condition and one order of suits at most, and one transform unless
    `two_transforms`. Each branch of a condition is one rule or none, and both are of one family.
    """

    def __init__(self, rules: Sequence[Rule], *, two_transforms: bool = False) -> None:
        self.rules: tuple[Rule, ...] = (HIGHEST, *rules)
        self.two_transforms = two_transforms
        parts: dict[Rule, int] = {HIGHEST: 0}
        conditions: dict[Condition | None, int] = {None: 0}
        table = []
        for rule in self.rules:
            choice = (rule.condition, rule.then, rule.otherwise) if isinstance(rule, If) else None
            condition, *branches = choice or (None, (rule,), ())
            numbers = [parts.setdefault(b[0], len(parts)) if b else 0 for b in branches]
            table.append([conditions.setdefault(condition, len(conditions)), *numbers])
        # Every rule is taken as: if its condition, then one part, otherwise another.
        self.parts, self.conditions = tuple(parts), tuple(conditions)
        self.condition, self.then, self.otherwise = finished(np.array(table).T)
        self.filters, self.bands = self._numbers(Filter), self._numbers(_Band)
        self.transforms, self.aims = self._numbers(Transform), self._numbers(Aim | Among)

    def _is(self, family: object) -> Array:
        among_parts = [False, *(isinstance(part, family) for part in self.parts[1:])]  # type: ignore[arg-type]
        found: Array = np.array(among_parts)[np.maximum(self.then, self.otherwise)]
        return found

    def _numbers(self, family: object) -> Array:
        return finished(np.flatnonzero(self._is(family)).astype(np.int16))

    @cached_property
    def followers(self) -> Array:
        """The transforms that may come second."""
        numbers = self._numbers(Linear)
        return finished(numbers[self.condition[numbers] == 0])

    @cached_property
    def once(self) -> Array:
        """A bit for each thing that a row has only once."""
        flags = (self.condition > 0) + 2 * self._is(SuitOrder | SuitCircle)
        return finished(flags.astype(np.uint8))

    @cached_property
    def reads_round(self) -> Array:
        return finished(np.array([rule.reads_round for rule in self.rules]))

    @cached_property
    def costs(self) -> Array:
        """The effort of each rule by itself."""
        return finished(np.array([0, *(cost_of((rule,)) for rule in self.rules[1:])], np.int16))

    def effort(self, rows: Array) -> Array:
        """Each row's, which is more than its rules' where arithmetic feeds a distance."""
        a, b, c = rows.T
        total: Array = self.costs[a] + self.costs[b] + self.costs[c]
        at = np.flatnonzero(self._is_distance[a] | self._is_distance[b] | self._is_distance[c])
        used = np.flatnonzero(np.bincount(rows[at].ravel()))
        extra = np.zeros(len(self.rules), np.int16)
        extra[used] = [_surcharge(self.rules[number], _A_DISTANCE) for number in used]
        total[at] += extra[rows[at]].max(axis=1, initial=0)
        return total

    @cached_property
    def _is_distance(self) -> Array:
        of_parts = [isinstance(part, Aim) and _surcharge(part, _A_SUM) > 0 for part in self.parts]
        return finished(np.array(of_parts)[self.then])

    @cached_property
    def _number_of(self) -> dict[Rule, int]:
        return {rule: number for number, rule in enumerate(self.rules)}

    def row(self, rules: Rules) -> list[int] | None:
        """None unless the search could find these rules as they are written."""
        row = [self._number_of.get(rule, -1) for rule in rules]
        if -1 in row or len(row) > HARDEST:
            return None
        if any(self.once[a] & self.once[b] for a, b in itertools.combinations(row, 2)):
            return None
        aims = [self.rules[number] for number in row if self._is_aim[number]]
        later = [number for number in row if self._is_transform[number]][1:]
        if len(aims) > 1 or len(later) > self.two_transforms:
            return None
        if later and (later[0] not in self.followers or aims not in ([], [LOWEST])):
            return None
        return [*row, 0, 0][:HARDEST]

    @cached_property
    def _is_transform(self) -> Array:
        return finished(self._is(Transform))

    @cached_property
    def _is_aim(self) -> Array:
        return finished(self._is(Aim | Among))

    def rule_set(self, row: Array) -> Rules:
        numbers = sorted(filter(None, row.tolist()), key=self._comes_later.__getitem__)
        return tuple(map(self.rules.__getitem__, numbers))

    @cached_property
    def _comes_later(self) -> list[bool]:
        return (~self._is_transform).tolist()  # type: ignore[no-any-return]

    def can_stand(self, rows: Array) -> Array:
        """An "among" needs a band that sets its cards apart."""
        stands = np.ones(len(rows), bool)
        for number, partners in self._partners.items():
            at = np.flatnonzero((rows == number).any(axis=1))
            stands[at] = partners[rows[at]].any(axis=1)
        return stands

    @cached_property
    def _partners(self) -> dict[int, Array]:
        trumps = [(n, rule.cards) for n, rule in enumerate(self.rules) if isinstance(rule, Trump)]
        found = {}
        for number, rule in enumerate(self.rules):
            if isinstance(rule, Among):
                marks = np.zeros(len(self.rules), bool)
                for at, cards in trumps:
                    if isinstance(cards, Named):
                        marks[at] = cards == rule.cards or are_opposite(cards, rule.cards)
                if is_suit(rule.cards) or is_colour(rule.cards):
                    marks |= self._is(SuitOrder) & (self.condition == 0)
                found[number] = finished(marks)
        return found

    def just_for(self, rows: Array) -> tuple["Pool", Array]:
        """A pool of only the rules that these rows use, and the rows in its numbering."""
        used = np.bincount(rows.ravel(), minlength=1) > 0
        used[0] = True
        rules = [self.rules[number] for number in np.flatnonzero(used)[1:]]
        return Pool(rules), (np.cumsum(used) - 1).astype(np.int16)[rows]

    def rounds_at_once(self, size: int) -> int:
        """How many `tiers` may be given, to keep within a few megabytes."""
        return max(8, _EFFECTS_AT_ONCE // (len(self.rules) * size) // 8 * 8)

    def score(self, part: int, value: Array, rounds: Rounds) -> Array:
        aim = self.parts[part]
        if isinstance(aim, Among):
            inside = evaluator.members(aim.cards, rounds, value)
            return np.where(inside, evaluator.score(aim.aim, value), value)
        assert isinstance(aim, Aim)
        return evaluator.score(
            aim, value if rounds.size <= _SMALL_ROUND else value.astype(np.int32)
        )

    def place(self, part: int) -> int:
        return aim.place if isinstance(aim := self.parts[part], Extreme) else 1

    def tiers(self, rows: Array, rounds: Rounds) -> Iterator[tuple[Array, Array]]:
        """Positions among the rows, and how those rule sets stack the rounds, a batch at a time."""
        live, level, value, scale, shift, holds = effects(self, rounds)
        spans = level.reshape(len(level), -1).max(axis=1).astype(np.int16)[:, None, None] + 1
        a, b, c = (rows * self._is_transform[rows]).T
        first = np.where(a > 0, a, np.where(b > 0, b, c))
        second = a + b + c - first
        aims = (rows * self._is_aim[rows]).sum(axis=1)
        sorts = (self.then[aims] * len(self.parts) + self.otherwise[aims]) * 2 + (second > 0)
        batch = max(1, _CELLS_AT_ONCE // rounds.cards.size)
        # np.unique would load all of numpy.ma, which a short command has no time for.
        for sort in sorted(set(sorts.tolist())):
            then, otherwise = divmod(sort // 2, len(self.parts))
            chosen = np.flatnonzero(sorts == sort)
            for start in range(0, len(chosen), batch):
                at = chosen[start : start + batch]
                changed = value[first[at]]
                if sort % 2:
                    changed = changed * scale[second[at]] + shift[second[at]]
                score = self.score(then, changed, rounds)
                if (conditions := self.condition[aims[at]]).any():
                    other = self.score(otherwise, changed, rounds)
                    score = other + (score - other) * holds[conditions][:, None]
                a, b, c = rows[at].T
                band = (level[a] * spans[b] + level[b]) * spans[c] + level[c]
                low = int(score.min()) - 1
                step = int(score.max()) - low + 1
                if (int(band.max()) + 1) * step >= 1 << 15:
                    band, score = band.astype(np.int32), score.astype(np.int32)
                is_in = live[a] & live[b] & live[c]
                key = (band * step + (score - low)) * is_in
                place = self.place(then) if self.place(then) > 1 else None
                yield at, evaluator.tiers_of(evaluator.Working(score, is_in, key, place))

    def misses(self, rows: Array, stacks: Stacks) -> Array:
        """`[row, round]`: whether it would have stacked that round otherwise."""
        missed = np.zeros((len(rows), stacks.rounds.count), bool)
        for at, tiers in self.tiers(rows, stacks.rounds):
            missed[at] = differs(tiers, stacks.tiers)
        return missed

    def narrow(self, rows: Array, stacks: Stacks) -> Array:
        """The rows that stack these rounds as they were stacked."""
        start, count = 0, max(2, _CELLS_AT_ONCE // (stacks.rounds.size * max(1, len(rows))))
        # Most rows that fail do so soon, so the pieces start small.
        while len(rows) and start < stacks.rounds.count:
            pool, own = self.just_for(rows)
            count = min(count, pool.rounds_at_once(stacks.rounds.size))
            rows = rows[~pool.misses(own, stacks.part(slice(start, start + count))).any(axis=1)]
            start, count = start + count, 4 * count
        return rows


@lru_cache(maxsize=1 << 13)
def cost_of(rules: Rules) -> int:
    return round(BIT * effort_bits(rules))


def _surcharge(one: Rule, other: Rule) -> int:
    return cost_of((one, other)) - cost_of((one,)) - cost_of((other,))


@cache
def everyday_pool() -> Pool:
    """What the solver knows."""
    return Pool(repertoire(), two_transforms=True)


@cache
def whole_pool() -> Pool:
    return Pool(CATALOGUE)


def effects(pool: Pool, rounds: Rounds) -> Effects:
    """What each rule does by itself."""
    printed = evaluator.printed_values(rounds)
    shape = (len(pool.parts), *printed.shape)
    live, level = np.ones(shape, bool), np.zeros(shape, np.uint8)
    scale, shift = np.ones(shape, np.int16), np.zeros(shape, np.int16)
    none_and_one = np.arange(2, dtype=np.int16)[:, None, None]
    for number, rule in enumerate(pool.parts):
        if isinstance(rule, Filter):
            live[number] = evaluator.stays_in(rule, rounds, printed)
        elif isinstance(rule, _Band):
            level[number] = evaluator.band(rule, rounds, printed)
        elif isinstance(rule, OfValue):
            scale[number], shift[number] = 0, evaluator.changed(rule, rounds, printed)
        elif isinstance(rule, Transform):
            shift[number], scale[number] = evaluator.changed(rule, rounds, none_and_one)
            scale[number] -= shift[number]
        elif not isinstance(rule, Aim | Among):
            raise AssertionError(f"The search cannot try {rule}")
    holds = np.ones((len(pool.conditions), rounds.count), bool)
    for number, condition in enumerate(pool.conditions):
        if condition:
            holds[number] = evaluator.is_met(condition, rounds)
    at = np.flatnonzero(pool.condition)
    when = holds[pool.condition[at]][:, None]

    def of_rules(of_parts: Array) -> Array:
        found: Array = of_parts[pool.then]
        other = of_parts[pool.otherwise[at]]
        found[at] = other ^ (found[at] ^ other) * when
        return found

    live, level, scale, shift = map(of_rules, (live, level, scale, shift))
    return Effects(live, level, printed * scale + shift, scale, shift, holds)
