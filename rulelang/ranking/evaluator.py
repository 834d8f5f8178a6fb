"""The one evaluator: rules and rounds in, sort keys out.

Arrays are `[seat, round]`. A Choice puts one more axis in front, and the rest broadcasts.
Selection is by arithmetic, because `np.where` is several times slower on masks with no pattern.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial, reduce
from typing import Any, NamedTuple, assert_never

import numpy as np

from rulelang.cards import DECK, KING
from rulelang.language.measures import GroupTotal, OfRank, OfValue
from rulelang.language.ruleset import LARGEST_NUMBER
from rulelang.language.sets import (
    CardSet,
    Trait,
)
from rulelang.language.transforms import AddForEach, Linear, Transform
from rulelang.language.tree import (
    HIGHEST,
    Aim,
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
from rulelang.ranking import neighbours
from rulelang.ranking.membership import is_met, members
from rulelang.ranking.rounds import Array, Rounds, finished

# Far past the limit on values, yet safe to square. Only a rule set that the check has edited gets
# there, as when it drops the rule that kept a value small.
_CEILING = 1 << 28
_Level = Trump | SuitOrder | SuitCircle | TieBreak
_AnyAim = Aim | Among
_TransformOrAim = Transform | Aim | Among


class Choice:
    """Catalogue rules of one family, and of one place, each tried in the same position."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = tuple(rules)
        self.kept: dict[object, Array] = {}


class _Step(NamedTuple):
    rule: Transform | Filter | Trump | SuitOrder | SuitCircle | TieBreak | Aim | Among
    choice: Choice | None
    # The rounds in which it applies, or None for all.
    when: Array | None

    def each(self, work: Callable[[Any], Array], keep_as: object = None) -> Array:
        """The work for the rule, or for each of a Choice. `keep_as` names all it depends on."""
        if self.choice is None:
            return work(self.rule)
        if keep_as in self.choice.kept:
            return self.choice.kept[keep_as]
        result = np.array([work(rule) for rule in self.choice.rules])
        if keep_as is not None:
            result = self.choice.kept[keep_as] = finished(result)
        return result


class Working(NamedTuple):
    """How the cards stand. Higher keys are better, and a card that is out has the key 0."""

    value: Array
    live: Array | None
    key: Array
    # Which tier moves to the top of each round; None where no rule moves one.
    place: Array | int | None


def evaluate(rules: Sequence[Rule | Choice], rounds: Rounds) -> Working:
    steps = list(_steps(rules, rounds, None))
    bound = _bound(rules, rounds.size, KING)
    value = printed_values(rounds, _is_small(bound, rounds.size))
    changes = [step for step in steps if isinstance(step.rule, Transform)]
    for place, step in enumerate(changes):
        work = partial(changed, rounds=rounds, value=value)
        value = _select(step.when, step.each(work, None if place else (rounds, value.dtype)), value)
        if bound > _CEILING:
            value = value.clip(-_CEILING, _CEILING)

    live: Array | None = None
    bands: list[Array] = []
    ties: list[Array] = []
    for step in steps:
        if isinstance(step.rule, Filter):
            passes = step.each(lambda rule: stays_in(rule, rounds, value), rounds)
            passes = passes if step.when is None else passes | ~step.when
            live = passes if live is None else live & passes
        elif isinstance(step.rule, _Level):
            level = step.each(lambda rule: band(rule, rounds, value), rounds)
            level = level if step.when is None else level * step.when
            (ties if isinstance(step.rule, TieBreak) else bands).append(level)
        elif not isinstance(step.rule, _TransformOrAim):
            assert_never(step.rule)

    aimed, promoted = _aimed(steps, rounds, value, None if changes else (rounds, value.dtype))
    key = _in_order([*bands, aimed, *ties])
    return Working(value, live, key if live is None else key * live, promoted)


def tiers(rules: Sequence[Rule | Choice], rounds: Rounds) -> Array:
    """Each card's tier, with 0 on top."""
    return tiers_of(evaluate(rules, rounds))


def contests(rules: Sequence[Rule | Choice], rounds: Rounds) -> Array:
    """Who beats whom, as `contests_of` has it."""
    working = evaluate(rules, rounds)
    return contests_of(working.key if working.place is None else ~tiers_of(working))


def contests_of(key: Array) -> Array:
    """`[seat, other seat]` as one axis, then a bit for each round: whether the first is above.

    It tells stacks apart just as their tiers do, and is several times quicker to work out.
    """
    beats = key[..., :, None, :] > key[..., None, :, :]
    shape = (*key.shape[:-2], key.shape[-2] ** 2, -1)
    # Packing row by row is slow, and is needed only if a row ends within a byte.
    return np.packbits(beats, axis=-1 if key.shape[-1] % 8 else None).reshape(shape)


def tiers_of(working: Working) -> Array:
    tier = count_better(working.key)
    if working.place is None:
        return tier
    moved = np.asarray(working.place, np.uint8) - np.uint8(1)
    rising = tier == moved
    if working.live is not None:
        rising = rising & working.live
    overtaken = (tier < moved) & rising.any(axis=-2, keepdims=True)
    promoted: Array = (tier + overtaken) * ~rising
    return promoted


def count_better(key: Array) -> Array:
    """How many distinct keys of its round are above each. Comparing pairs beats sorting here."""
    if key.shape[1:] == (1,):
        # A single round, such as the whole deck, is too little work to be worth a pass a seat.
        keys = key[:, 0].tolist()
        above = {own: count for count, own in enumerate(sorted(set(keys), reverse=True))}
        return np.array([above[own] for own in keys], np.uint8)[:, None]
    tier = (key[..., :1, :] > key).view(np.uint8)
    for seat in range(1, key.shape[-2]):
        own = key[..., seat : seat + 1, :]
        is_new = np.logical_and.reduce(own != key[..., :seat, :], axis=-2, keepdims=True)
        tier += ((own > key) & is_new).view(np.uint8)
    return tier


def printed_values(rounds: Rounds, small: bool = True) -> Array:
    return rounds.trait("rank").astype(np.int16 if small else np.int64)


def _is_small(bound: int, size: int) -> bool:
    """Whether every score, and the gap between any two, fits 16 bits."""
    return 4 * bound * size + LARGEST_NUMBER < 1 << 14


def _bound(rules: Sequence[Rule | Choice], size: int, bound: int) -> int:
    """As `value_bound`, with each Choice in its place, since a square may follow it."""
    for rule in rules:
        if isinstance(rule, If):
            bound = _bound(rule.then + rule.otherwise, size, bound)
        else:
            # A Choice holds catalogue rules, none of which does more than multiply by 4.
            bound = 4 * bound if isinstance(rule, Choice) else rule.bound(bound, size)
    return bound


def _steps(rules: Sequence[Rule | Choice], rounds: Rounds, when: Array | None) -> Iterator[_Step]:
    for rule in rules:
        if isinstance(rule, If):
            holds = is_met(rule.condition, rounds)
            yield from _steps(rule.then, rounds, holds)
            yield from _steps(rule.otherwise, rounds, ~holds)
        elif isinstance(rule, Choice):
            first = rule.rules[0]
            assert not isinstance(first, If)
            yield _Step(first, rule, when)
        else:
            yield _Step(rule, None, when)


def _select(mask: Array | None, new: Any, old: Any) -> Any:
    return new if mask is None else old + (new - old) * mask


def _aimed(
    steps: Sequence[_Step], rounds: Rounds, value: Array, keep_as: object
) -> tuple[Array, Any]:
    """The score and the place under the aims in force.

    `among` overrides an aim under a condition, which overrides a plain one. Between equals, the
    first written decides.
    """
    aims = [step for step in reversed(steps) if isinstance(step.rule, _AnyAim)]
    aims.sort(key=lambda step: (isinstance(step.rule, Among), step.when is not None))
    aimed = score(HIGHEST, value)
    place: Any = None
    for step in aims:
        if isinstance(step.rule, Among):
            mask = members(step.rule.cards, rounds, value)
            mask = mask if step.when is None else mask & step.when
            aimed = _select(mask, score(step.rule.aim, value), aimed)
        else:
            aimed = _select(step.when, step.each(lambda aim: score(aim, value), keep_as), aimed)
            own = step.rule.place if isinstance(step.rule, Extreme) else 1
            if own > 1 or place is not None:
                place = _select(step.when, own, 1 if place is None else place)
    return aimed, place


def _in_order(columns: Sequence[Array]) -> Array:
    """One positive number that sorts as the columns do, the first deciding first."""
    lows = [0 if column.dtype == np.uint8 else int(column.min()) for column in columns]
    spans = [int(column.max()) - low + 1 for column, low in zip(columns, lows, strict=True)]
    kind = np.int16 if reduce(operator.mul, spans) < 1 << 14 else np.int64
    key: Any = None
    reach = 1
    for column, low, span in zip(columns, lows, spans, strict=True):
        digit = (column - low if low else column).astype(kind, copy=False)
        if reach * span >= 1 << 62:
            # Only the order within a round matters, so tiers can stand in for a key this long.
            key, reach = len(DECK) - count_better(key).astype(kind), len(DECK) + 1
        key, reach = digit if key is None else key * span + digit, reach * span
    positive: Array = key + 1
    return positive


def changed(rule: Transform, rounds: Rounds, value: Array) -> Array:
    mask = members(rule.cards, rounds, value)
    match rule:
        case OfValue():
            gain = rule.of(value) - value
        case OfRank():
            gain = rounds.look_up(_measures(rule)) - value
        case GroupTotal(_, trait):
            gain = neighbours.totals(rounds, trait) - value
        case AddForEach(_, number, each):
            gain = _how_many(each, rounds, value) * number
        case Linear():
            scale, shift = rule.line
            gain = value.dtype.type(shift) if scale == 1 else value * (scale - 1) + shift
        case _:
            assert_never(rule)
    new: Array = value + gain * mask
    return new


def _how_many(each: CardSet | Trait, rounds: Rounds, value: Array) -> Array:
    """The round's cards that are in the set, or the other cards with each card's trait."""
    if isinstance(each, str):
        count: Array = rounds.matches(each).astype(value.dtype) - 1
    else:
        count = members(each, rounds, value).sum(axis=-2, keepdims=True, dtype=value.dtype)
    return count


@lru_cache(maxsize=256)
def _measures(rule: OfRank) -> bytes:
    return bytes(rule.of(card.rank) for card in DECK)


def stays_in(rule: Filter, rounds: Rounds, value: Array) -> Array:
    mask = members(rule.cards, rounds, value)
    return mask if rule.keeps else ~mask


def band(
    rule: Trump | SuitOrder | SuitCircle | TieBreak | Extreme, rounds: Rounds, value: Array
) -> Array:
    """A small level for each card, the higher the better."""
    match rule:
        case Trump(cards, first):
            mask = members(cards, rounds, value)
            return (mask if first else ~mask).view(np.uint8)
        case SuitOrder(suits):
            return rounds.look_up(_suit_levels(suits))
        case SuitCircle(suits):
            return neighbours.circle_level(rounds, suits)
        case Extreme(highest):
            return rounds.trait("rank") if highest else 13 - rounds.trait("rank")
        case TieBreak(by):
            return band(by, rounds, value)
    assert_never(rule)


@cache
def _suit_levels(suits: tuple[str, ...]) -> bytes:
    return bytes(3 - suits.index(card.suit) for card in DECK)


def score(aim: Aim, value: Array) -> Array:
    """The higher the better. Averages and medians are scaled up to stay whole."""
    match aim:
        case Extreme(highest):
            return value if highest else -value
        case NoNumbers():
            return np.zeros_like(value)
        case Gap(closest):
            gap = neighbours.nearest_gap(value)
        case Distance(closest, "average"):
            gap = value * value.shape[-2] - value.sum(axis=-2, keepdims=True, dtype=value.dtype)
        case Distance(closest, "median"):
            gap = 2 * value - _middle_two(value)
        case Distance(closest, target):
            gap = value - int(target)
        case _:
            assert_never(aim)
    distance: Array = np.abs(gap)
    return -distance if closest else distance


def _middle_two(value: Array) -> Array:
    """Twice the median. Swapping whole rows into order is faster than sorting each round."""
    rows = [value[..., seat : seat + 1, :] for seat in range(value.shape[-2])]
    for last in range(1, len(rows)):
        for at in range(last, 0, -1):
            pair = rows[at - 1], rows[at]
            rows[at - 1], rows[at] = np.minimum(*pair), np.maximum(*pair)
    total: Array = rows[(len(rows) - 1) // 2] + rows[len(rows) // 2]
    return total
