"""Rules by number, so that thousands of small rule sets can stack the same rounds at once."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from rulelang.cards import DECK
from rulelang.language.combine import are_opposite
from rulelang.language.sets import Named, is_colour, is_suit, printed
from rulelang.language.transforms import Add, Linear, Multiply, Transform, Worth
from rulelang.language.tree import (
    HIGHEST,
    LOWEST,
    Aim,
    Among,
    Distance,
    Filter,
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
from rulelang.search.effects import Band, Effects

# The most rules that a secret is announced with, and so the length of a row.
HARDEST = 3
# Rows times cards: so many stay in the processor's cache.
_CARDS_AT_ONCE = 1 << 18
# Rules times cards: so many take a few megabytes.
_EFFECTS_AT_ONCE = 1 << 21
_A_SUM, _A_DISTANCE = Add(Named("red"), 2), Distance(True, 7)


class Pool:
    """Rules, numbered from 1. A rule set is a row of three numbers, padded with 0.

    A row has one aim, one condition and one order of suits at most. It may have a second transform,
    if that is a plain sum and the highest or the lowest then wins. Each branch of a condition is
    one rule or none, and both are of one family.

    `cost_of` gives a rule set's effort: its rules' added up, and more if a sum feeds a distance.
    """

    def __init__(self, rules: Sequence[Rule], cost_of: Callable[[Rules], int]) -> None:
        self.rules: tuple[Rule, ...] = (HIGHEST, *rules)
        self._cost_of = cost_of
        self.effects = effects = Effects(self.rules)
        self._is_transform = finished(effects.are(Transform))
        self._is_aim = finished(effects.are(Aim | Among))
        self._is_second = finished(effects.are(Linear) & (effects.condition == 0))
        self.filters, self.bands = _numbers(effects.are(Filter)), _numbers(effects.are(Band))
        self.transforms, self.aims = _numbers(self._is_transform), _numbers(self._is_aim)
        self.second_transforms = _numbers(self._is_second)
        # A bit for each thing that a row has only once.
        once = (effects.condition > 0) + 2 * effects.are(SuitOrder | SuitCircle)
        self.once = finished(once.astype(np.uint8))

    @cached_property
    def number_of(self) -> dict[Rule, int]:
        return {rule: number for number, rule in enumerate(self.rules)}

    @cached_property
    def reads_round(self) -> Array:
        return finished(np.array([rule.reads_round for rule in self.rules]))

    @cached_property
    def costs(self) -> Array:
        """The effort of each rule by itself."""
        costs = [0, *(self._cost_of((rule,)) for rule in self.rules[1:])]
        return finished(np.array(costs, np.int16))

    def effort(self, rows: Array) -> Array:
        a, b, c = rows.T
        total: Array = self.costs[a] + self.costs[b] + self.costs[c]
        at = np.flatnonzero(self._is_distance[a] | self._is_distance[b] | self._is_distance[c])
        used = _used(rows[at])
        used = used[self._is_transform[used]]
        extra = np.zeros(len(self.rules), np.int16)
        extra[used] = [self._surcharge(self.rules[number], _A_DISTANCE) for number in used]
        total[at] += extra[rows[at]].max(axis=1, initial=0)
        return total

    def _surcharge(self, one: Rule, other: Rule) -> int:
        return self._cost_of((one, other)) - self._cost_of((one,)) - self._cost_of((other,))

    @cached_property
    def _is_distance(self) -> Array:
        parts = self.effects.parts
        of_parts = [isinstance(part, Aim) and self._surcharge(part, _A_SUM) > 0 for part in parts]
        return finished(np.array(of_parts)[self.effects.then])

    def row(self, rules: Rules) -> list[int] | None:
        """None unless the search could find these rules as they are written."""
        row = [self.number_of.get(rule, -1) for rule in rules]
        if -1 in row or len(row) > HARDEST:
            return None
        if not all(self.can_meet(a, b) for a, b in itertools.combinations(row, 2)):
            return None
        aims = [self.rules[number] for number in row if self._is_aim[number]]
        later = [number for number in row if self._is_transform[number]][1:]
        if len(later) > 1:
            return None
        if later and not (self._is_second[later[0]] and aims in ([], [LOWEST])):
            return None
        if not all(self._partners[n][row].any() for n in row if n in self._partners):
            return None
        return [*row, 0, 0][:HARDEST]

    def can_meet(self, one: int, other: int) -> bool:
        """False if both are of a sort that a row has only once."""
        return not (
            self.once[one] & self.once[other] or (self._is_aim[one] and self._is_aim[other])
        )

    def rule_set(self, row: Array) -> Rules:
        numbers = sorted(filter(None, row.tolist()), key=lambda n: not self._is_transform[n])
        return tuple(map(self.rules.__getitem__, numbers))

    def can_stand(self, rows: Array) -> Array:
        """An "among" needs a band that sets its cards apart."""
        stands = np.ones(len(rows), bool)
        for number in (n for n in _used(rows).tolist() if isinstance(self.rules[n], Among)):
            at = np.flatnonzero(rows.ravel() == number) // HARDEST
            stands[at] = self._partners[number][rows[at]].any(axis=1)
        return stands

    @cached_property
    def _partners(self) -> dict[int, Array]:
        """For each "among", the rules that set its cards apart."""
        trumps = [(n, rule.cards) for n, rule in enumerate(self.rules) if isinstance(rule, Trump)]
        suit_orders = self.effects.are(SuitOrder) & (self.effects.condition == 0)
        found = {}
        for number, rule in enumerate(self.rules):
            if isinstance(rule, Among):
                marks = suit_orders & (is_suit(rule.cards) or is_colour(rule.cards))
                for at, cards in trumps:
                    if isinstance(cards, Named):
                        marks[at] = cards == rule.cards or are_opposite(cards, rule.cards)
                found[number] = finished(marks)
        return found

    @cached_property
    def transform_pairs(self) -> Array:
        """`[transform, second]`: false for another pair turned round, or if the first is wiped."""
        rules = [self.rules[number] for number in self.second_transforms]
        sets = [rule.sets[0] for rule in rules]
        place = {cards: at for at, cards in enumerate(dict.fromkeys(sets))}
        held = [printed(cards) or frozenset(DECK) for cards in place]
        places = np.array([place[cards] for cards in sets], np.intp)
        apart, within = (
            np.array([[test(a, b) for b in held] for a in held], bool, ndmin=2)[:, places][places]
            for test in (frozenset.isdisjoint, frozenset.issubset)
        )
        adds, times, fixes = (
            np.array([isinstance(rule, kind) for rule in rules], bool)
            for kind in (Add, Multiply, Worth)
        )
        either_way = adds[:, None] & adds | times[:, None] & times | apart
        wiped = within & fixes
        turned = either_way & np.tri(len(rules), dtype=bool) | np.eye(len(rules), dtype=bool)
        pairs = np.ones((len(self.transforms), len(rules)), bool)
        pairs[self._is_second[self.transforms]] = ~(turned | wiped)
        return finished(pairs)

    def rounds_at_once(self, rows: Array, size: int) -> int:
        """How many `tiers` may be given with these rows: a multiple of 8."""
        return max(8, _EFFECTS_AT_ONCE // (len(_used(rows)) * size) // 8 * 8)

    def tiers(self, rows: Array, rounds: Rounds) -> Iterator[tuple[Array, Array]]:
        """Positions among the rows, and how those rule sets stack the rounds, a batch at a time."""
        effects, used = self.effects, _used(rows)
        aims = (rows * self._is_aim[rows]).sum(axis=1)
        live, level = effects.live(used, rounds), effects.level(used, rounds)
        spans = level.reshape(len(level), -1).max(axis=1).astype(np.int16)[:, None, None] + 1
        holds = effects.holds(used * self._is_aim[used], rounds)
        transforms = _used(rows * self._is_transform[rows])
        value, scale, shift = effects.values(transforms, rounds)
        a, b, c = np.searchsorted(transforms, rows * self._is_transform[rows]).T
        first = np.where(a > 0, a, np.where(b > 0, b, c))
        second = a + b + c - first
        # Rows are stacked together if they have the same aims, and as many transforms.
        count = len(effects.parts)
        sorts = (effects.then[aims] * count + effects.otherwise[aims]) * 2 + (second > 0)
        batch = max(1, _CARDS_AT_ONCE // rounds.cards.size)
        # np.unique would load all of numpy.ma, which a short command has no time for.
        for sort in sorted(set(sorts.tolist())):
            then, otherwise = divmod(sort // 2, count)
            place = effects.place(then) if effects.place(then) > 1 else None
            chosen = np.flatnonzero(sorts == sort)
            for start in range(0, len(chosen), batch):
                at = chosen[start : start + batch]
                changed = value[first[at]]
                if sort % 2:
                    changed = changed * scale[second[at]] + shift[second[at]]
                score = effects.score(then, changed, rounds)
                if effects.condition[aims[at]].any():
                    other = effects.score(otherwise, changed, rounds)
                    when = holds[np.searchsorted(used, aims[at])]
                    score = other + (score - other) * when[:, None]
                a, b, c = np.searchsorted(used, rows[at]).T
                band = (level[a] * spans[b] + level[b]) * spans[c] + level[c]
                is_in = live[a] & live[b] & live[c]
                working = evaluator.Working(score, is_in, _key(band, score) * is_in, place)
                yield at, evaluator.tiers_of(working)

    def misses(self, rows: Array, stacks: Stacks) -> Array:
        """`[row, round]`: whether it would have stacked that round otherwise."""
        missed = np.zeros((len(rows), stacks.rounds.count), bool)
        for at, tiers in self.tiers(rows, stacks.rounds):
            missed[at] = differs(tiers, stacks.tiers)
        return missed

    def narrow(self, rows: Array, stacks: Stacks) -> Array:
        """The rows that stack these rounds as they were stacked."""
        start, count = 0, max(2, _CARDS_AT_ONCE // (stacks.rounds.size * max(1, len(rows))))
        # Most rows that fail do so soon, so the pieces start small.
        while len(rows) and start < stacks.rounds.count:
            count = min(count, self.rounds_at_once(rows, stacks.rounds.size))
            rows = rows[~self.misses(rows, stacks.part(slice(start, start + count))).any(axis=1)]
            start, count = start + count, 4 * count
        return rows


def _numbers(flags: Array) -> Array:
    return finished(np.flatnonzero(flags).astype(np.int16))


def _used(rows: Array) -> Array:
    """0 and the numbers in the rows, in order."""
    counts = np.bincount(rows.ravel(), minlength=1)
    counts[0] = 1
    return np.flatnonzero(counts)


def _key(band: Array, score: Array) -> Array:
    """One positive number that sorts by band, and then by score."""
    low = int(score.min()) - 1
    step = int(score.max()) - low + 1
    if (int(band.max()) + 1) * step >= 1 << 15:
        band, score = band.astype(np.int32), score.astype(np.int32)
    key: Array = band * step + (score - low)
    return key
