"""What each of many rules does to the cards of some rounds, by itself."""

from collections.abc import Callable, Sequence

import numpy as np

from rulelang.language.conditions import Condition
from rulelang.language.measures import OfValue
from rulelang.language.transforms import Transform
from rulelang.language.tree import (
    HIGHEST,
    Aim,
    Among,
    Extreme,
    Filter,
    If,
    Rule,
    SuitCircle,
    SuitOrder,
    Trump,
)
from rulelang.ranking import evaluator, membership
from rulelang.ranking.rounds import DECK_AS_ROUND, Array, Rounds, finished

Band = Trump | SuitOrder | SuitCircle
# Up to this size of round, no score of two transforms passes 16 bits.
_SMALL_ROUND = 10
_ZERO_AND_ONE = np.arange(2, dtype=np.int16)[:, None, None]


class Effects:
    """Rules are given by number, and the results are `[rule, seat, round]`.

    Every rule is taken as: if its condition, then one part, otherwise another. Part 0 does nothing,
    and condition 0 always holds.
    """

    def __init__(self, rules: Sequence[Rule]) -> None:
        parts: dict[Rule, int] = {HIGHEST: 0}
        conditions: dict[Condition | None, int] = {None: 0}
        table = []
        for rule in rules:
            choice = (rule.condition, rule.then, rule.otherwise) if isinstance(rule, If) else None
            condition, *branches = choice or (None, (rule,), ())
            numbers = [parts.setdefault(b[0], len(parts)) if b else 0 for b in branches]
            table.append([conditions.setdefault(condition, len(conditions)), *numbers])
        self.parts, self._conditions = tuple(parts), tuple(conditions)
        self.condition, self.then, self.otherwise = finished(np.array(table).T)
        known = _are(self.parts, Filter | Band | Transform | Aim | Among)
        assert known[1:].all(), "the search cannot try such a rule"
        self._live = _Effect(self.parts, Filter, _stays_in, np.True_)
        self._level = _Effect(self.parts, Band, _level, np.uint8(0))
        self._line = _Effect(self.parts, Transform, _scale_and_shift, np.array([1, 0], np.int16))

    def are(self, family: object) -> Array:
        """Which rules have a part of that family."""
        found: Array = _are(self.parts, family)[np.maximum(self.then, self.otherwise)]
        return found

    def live(self, numbers: Array, rounds: Rounds) -> Array:
        return self._of_rules(self._live, numbers, rounds)

    def level(self, numbers: Array, rounds: Rounds) -> Array:
        return self._of_rules(self._level, numbers, rounds)

    def values(self, numbers: Array, rounds: Rounds) -> tuple[Array, Array, Array]:
        """Each card's value, and the scale and shift that the rule would apply to a changed one."""
        scale, shift = self._of_rules(self._line, numbers, rounds)
        return evaluator.printed_values(rounds) * scale + shift, scale, shift

    def holds(self, numbers: Array, rounds: Rounds) -> Array:
        """`[rule, round]`: whether its condition is met."""
        own = self.condition[numbers]
        holds = np.ones((len(self._conditions), rounds.count), bool)
        for number in set(own.tolist()):
            if condition := self._conditions[number]:
                holds[number] = membership.is_met(condition, rounds)
        found: Array = holds[own]
        return found

    def score(self, part: int, value: Array, rounds: Rounds) -> Array:
        """Those values under the aim that is that part."""
        aim = self.parts[part]
        if isinstance(aim, Among):
            inside = membership.members(aim.cards, rounds, value)
            return np.where(inside, evaluator.score(aim.aim, value), value)
        assert isinstance(aim, Aim)
        return evaluator.score(
            aim, value if rounds.size <= _SMALL_ROUND else value.astype(np.int32)
        )

    def place(self, part: int) -> int:
        """2 for "second highest wins", and 1 for most aims."""
        return aim.place if isinstance(aim := self.parts[part], Extreme) else 1

    def _of_rules(self, effect: "_Effect", numbers: Array, rounds: Rounds) -> Array:
        then, otherwise = self.then[numbers], self.otherwise[numbers]
        found = effect.of(then, rounds)
        acts = effect.applies[then] | effect.applies[otherwise]
        if len(at := np.flatnonzero(acts & (self.condition[numbers] > 0))):
            other, when = effect.of(otherwise[at], rounds), self.holds(numbers[at], rounds)
            found[..., at, :, :] = other ^ (found[..., at, :, :] ^ other) * when[:, None]
        return found


class _Effect:
    """What the parts of one family do. Most do it card by card, so that it is worked out once."""

    def __init__(
        self, parts: Sequence[Rule], family: object, work: Callable[..., Array], nothing: object
    ) -> None:
        self._parts, self._work, self.applies = parts, work, finished(_are(parts, family))
        pairs = zip(parts, self.applies.tolist(), strict=True)
        self._reads_round = finished(np.array([own and part.reads_round for part, own in pairs]))
        shape = len(parts), DECK_AS_ROUND.size
        deck = np.tile(np.asarray(nothing)[..., None, None], shape)
        # `[part, card]`, and the parts that are not in it yet. Threads swap the two together.
        self._deck = finished(deck), finished(self.applies & ~self._reads_round)

    def of(self, parts: Array, rounds: Rounds) -> Array:
        # Many rules share a part, and a copy of its row is far quicker than a look-up by card.
        distinct = np.flatnonzero(np.bincount(parts))
        found = self._on_the_deck(distinct).take(rounds.cards, axis=-1)
        for at in np.flatnonzero(self._reads_round[distinct]).tolist():
            found[..., at, :, :] = self._work(self._parts[distinct[at]], rounds)
        rows: Array = found.take(np.searchsorted(distinct, parts), axis=-3)
        return rows

    def _on_the_deck(self, parts: Array) -> Array:
        deck, missing = self._deck
        if new := set(parts[missing[parts]].tolist()):
            deck, missing = deck.copy(), missing.copy()
            for part in new:
                deck[..., part, :] = self._work(self._parts[part], DECK_AS_ROUND)[..., 0]
            missing[parts] = False
            self._deck = finished(deck), finished(missing)
        return deck.take(parts, axis=-2)


def _are(parts: Sequence[Rule], family: object) -> Array:
    kinds = list(map(type, parts[1:]))
    inside = {kind for kind in set(kinds) if issubclass(kind, family)}  # type: ignore[arg-type]
    return np.array([False, *map(inside.__contains__, kinds)])


def _stays_in(rule: Filter, rounds: Rounds) -> Array:
    return evaluator.stays_in(rule, rounds, rounds.trait("rank"))


def _level(rule: Band, rounds: Rounds) -> Array:
    return evaluator.band(rule, rounds, rounds.trait("rank"))


def _scale_and_shift(rule: Transform, rounds: Rounds) -> Array:
    if isinstance(rule, OfValue):
        # It is no straight line, so it only ever comes first.
        value = evaluator.changed(rule, rounds, evaluator.printed_values(rounds))
        return np.array([0 * value, value])
    of_zero, of_one = evaluator.changed(rule, rounds, _ZERO_AND_ONE)
    return np.array([of_one - of_zero, of_zero])
