"""Rule sets that meet a request, drawn at random, with those of less effort the likelier."""

import itertools
import random
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Generic, TypeVar

from rulelang.arguments import require_between
from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.catalogue import player_ideas
from rulelang.catalogue.choices import style_named, topics_named
from rulelang.catalogue.effort import BIT, effort_of_cost
from rulelang.catalogue.pools import solver_pool
from rulelang.catalogue.rules import RuleKind, kind_of
from rulelang.catalogue.topics import topics_of
from rulelang.errors import RuleLangError
from rulelang.generator.repeats import shape_of
from rulelang.generator.worth_playing import (
    MOST_CLASSIC_EFFORT,
    go_together,
    in_reading_order,
    is_in_style,
    is_simple_pair,
    is_taxing,
    may_hold,
)
from rulelang.language.transforms import Transform
from rulelang.language.tree import Aim
from rulelang.ranking.compiler import Rules
from rulelang.search.pool import HARDEST
from rulelang.wording import counted, listed

T = TypeVar("T")
Topics = frozenset[str]
Weighting = tuple[float, float, float, float]

# The kinds are kept for several draws, or those that pass most easily would swamp the rest.
_DRAWS_A_KIND = 6
# A request is given up after so many choices of kinds.
_MOST_PLANS = 2_000
# At each difficulty: the bits of effort that halve a kind's chance, those that halve a rule's
# within its kind, and the dampings of the kinds and of the ideas below.
_WEIGHTING: dict[str, dict[int, Weighting]] = {
    "kids": {1: (3, 2, 0, 0), 2: (3, 1.5, 0.4, 0.8), 3: (3, 1.5, 0.6, 2)},
    "classic": {1: (2.5, 1.5, 0, 0), 2: (2.5, 1.1, 0.4, 0.5), 3: (3, 0.8, 2, 2)},
    "expert": {1: (40, 6, 0, 0), 2: (15, 3, 0.2, 0.2), 3: (8, 2, 0.2, 0.2)},
}
# A kind that is cheaper than this is no likelier for it.
_CHEAP_ENOUGH = 3.5 * BIT
# Some kinds go with almost any other rule, and some with few. So that none is in more than a third
# of the secrets, their chances are halved this many times the damping.
_GOES_WITH_ANYTHING: dict[RuleKind | None, float] = {
    RuleKind.TRUMP: 3.2,
    RuleKind.TURNS_ROUND: 2.1,
    RuleKind.LAST: 2.3,
    RuleKind.CANNOT: 2.18,
    RuleKind.ORDERS_SUITS: 1.7,
    RuleKind.BY_THE_ROUND: 1.1,
    RuleKind.ONLY: 1.2,
    RuleKind.ORDERS_RANKS: 0.9,
    RuleKind.MIDDLE: 0.7,
    RuleKind.FAR: 0.7,
    RuleKind.AMONG: 0.5,
    RuleKind.CONDITION: -0.2,
    RuleKind.CLOSE: -0.3,
    RuleKind.MULTIPLIES: -0.4,
    RuleKind.SUBTRACTS: -0.4,
    RuleKind.ADDS: -0.6,
}
# The same goes for ideas, which cut across the kinds: several kinds can demote the face cards.
_COMMON_IDEAS = {
    player_ideas.LOWEST_WINS: 2.1,
    player_ideas.FACES_DOWN: 1.15,
    player_ideas.DISTANCE: 0.97,
    player_ideas.SUIT_DOWN: 0.75,
    player_ideas.RUNNER_UP: 0.7,
    player_ideas.ACES_UP: 0.73,
    player_ideas.SUIT_ORDER: 0.55,
    player_ideas.COLOUR: 0.45,
}
# So many single rules are drawn evenly, which keeps the rarest within reach of a batch.
_EVENLY = 0.08


@dataclass(frozen=True)
class Request:
    difficulty: int
    players: int
    style: str
    wanted: Topics
    banned: Topics

    @classmethod
    def of(
        cls, difficulty: int, players: int, style: str, include: object, exclude: object
    ) -> "Request":
        """Raises RuleLangError if it is plain, without drawing, that nothing meets it."""
        request = cls(
            require_between("difficulty", difficulty, 1, HARDEST),
            require_between("number of players", players, FEWEST_PLAYERS, MOST_PLAYERS),
            style_named(style),
            topics_named(include),
            topics_named(exclude),
        )
        if both := sorted(request.wanted & request.banned):
            raise RuleLangError(f"A secret cannot be both with and without {listed(both)}.")
        for topic in sorted(request.wanted):
            if not _menu(request.style, request.difficulty, frozenset([topic]), frozenset()):
                raise RuleLangError(
                    f"The {request.style} style has no rule about {topic}. Choose another style."
                )
        if not _shares(request):
            raise request.refusal()
        return request

    @property
    def has_topics(self) -> bool:
        return bool(self.wanted or self.banned)

    def refusal(self) -> RuleLangError:
        parts = [f"with {listed(sorted(self.wanted))}"] if self.wanted else []
        parts += [f"without {listed(sorted(self.banned), 'or')}"] if self.banned else []
        table = "" if self.players == 4 else f" for {self.players} players"
        return RuleLangError(
            f"There is no {self.style} secret of {counted(self.difficulty, 'rule')}{table} "
            f"{', and '.join(parts)}. Ask for fewer topics, or another style or difficulty."
        )


def proposals(request: Request, dice: random.Random) -> Iterator[Rules]:
    """They are in the style and read well, but may not pass the check. Single rules all come."""
    plans, ends = _plans(request)
    for _ in range(_MOST_PLANS if plans else 0):
        kinds = plans[bisect_right(ends, dice.random() * ends[-1])]
        draws: Iterable[list[int]] = ([k.pick(dice) for k in kinds] for _ in range(_DRAWS_A_KIND))
        if request.difficulty == 1 and dice.random() < _EVENLY:
            draws = [[_evenly(_shares(request)[0][0].numbers, dice)]]
        yield from filter(None, (_arranged(request.style, numbers) for numbers in draws))
    if request.difficulty == 1:
        yield from every_single(request)


@lru_cache(maxsize=64)
def _plans(request: Request) -> tuple[list[tuple["_Kind", ...]], list[float]]:
    """Each workable choice of a kind for every rule, and the running total of their chances."""
    plans, chances = [], []
    for menus in _shares(request):
        begun: list[tuple[tuple[_Kind, ...], float, int, int]] = [((), 1.0, 0, 0)]
        for menu in menus:
            begun = [
                ((*kinds, kind), chance * own, taken | kind.takes, cost + kind.least)
                for kinds, chance, taken, cost in begun
                for kind, own in menu.kinds
                if not taken & kind.takes
            ]
        for kinds, chance, _, cost in begun:
            if request.style == "expert" or _is_easy(cost, len(kinds)):
                plans.append(kinds)
                chances.append(chance)
    return plans, list(itertools.accumulate(chances))


def _is_easy(cost: int, difficulty: int) -> bool:
    return effort_of_cost(cost) <= MOST_CLASSIC_EFFORT[difficulty]


def every_single(request: Request) -> Iterator[Rules]:
    ((menu,),) = _shares(request)
    return filter(None, (_arranged(request.style, (number,)) for number in menu.numbers))


def _arranged(style: str, numbers: Sequence[int]) -> Rules | None:
    # This is `is_in_style` by numbers, since most draws end here.
    if style != "expert" and not _is_easy(sum(map(_costs().__getitem__, numbers)), len(numbers)):
        return None
    for one, other in itertools.combinations(sorted(numbers), 2):
        if not (_go_together(one, other) if style == "expert" else _are_simple(one, other)):
            return None
    rules = _in_order(tuple(numbers))
    return rules if rules and (style != "expert" or is_in_style(style, rules)) else None


@lru_cache(maxsize=1 << 16)
def _in_order(numbers: tuple[int, ...]) -> Rules | None:
    rules = in_reading_order(solver_pool().rules[number] for number in numbers)
    return rules if reads_well(rules) else None


def reads_well(rules: Rules) -> bool:
    """Whether the solver knows it, and no two of its rules get in each other's way."""
    if (row := solver_pool().row(rules)) is None:
        return False
    return all(_go_together(*pair) for pair in itertools.combinations(sorted(row[: len(rules)]), 2))


@lru_cache(maxsize=1 << 16)
def _go_together(one: int, other: int) -> bool:
    pool = solver_pool()
    return pool.can_meet(one, other) and go_together(pool.rules[one], pool.rules[other])


@lru_cache(maxsize=1 << 16)
def _are_simple(one: int, other: int) -> bool:
    rules = solver_pool().rules
    return _go_together(one, other) and is_simple_pair(rules[one], rules[other])


@cache
def _costs() -> list[int]:
    return list(solver_pool().costs.tolist())


def _commonness(number: int) -> float:
    ideas = player_ideas.ideas_in([solver_pool().rules[number]])
    return sum(halvings for idea, halvings in _COMMON_IDEAS.items() if idea in ideas)


def _evenly(items: Sequence[T], dice: random.Random) -> T:
    # Python promises the same numbers in every version only from random() itself.
    return items[int(dice.random() * len(items))]


def _weights(costs: Sequence[float], halving: float) -> list[int]:
    """Whole numbers, so that no draw hangs on how a machine works out a power."""
    least = min(costs)
    return [round(4096 * 0.5 ** ((cost - least) / BIT / halving)) + 1 for cost in costs]


class _Weighted(Generic[T]):
    """Each item with its cost, of which `halving` bits halve its chance."""

    def __init__(self, costed: Sequence[tuple[T, float]], halving: float) -> None:
        self.items = [item for item, _ in costed]
        weights = _weights([cost for _, cost in costed], halving)
        # A float is held against floats sooner than against whole numbers.
        self.ends = list(map(float, itertools.accumulate(weights)))


class _Kind:
    """A shape is drawn before its suit and number, so that none gains by having many of those."""

    def __init__(
        self, name: RuleKind | None, numbers: Sequence[int], style: str, weighting: Weighting
    ) -> None:
        of_kinds, self._halving, damping, of_ideas = weighting
        damped = [(n, _costs()[n], of_ideas and of_ideas * BIT * _commonness(n)) for n in numbers]
        self._costed = [(n, cost + self._halving * extra) for n, cost, extra in damped]
        self.cost = min(max(cost, _CHEAP_ENOUGH) + of_kinds * extra for _, cost, extra in damped)
        self.cost += damping * of_kinds * BIT * _GOES_WITH_ANYTHING.get(name, 0)
        self.least = min(cost for _, cost, _ in damped)
        # A bit for each thing that a secret has only once: this kind, an aim, and unless it is for
        # experts a taxing rule and a transform.
        rules = [solver_pool().rules[number] for number in numbers]
        aims = all(isinstance(rule, Aim) for rule in rules)
        taxes = style != "expert" and all(map(is_taxing, rules))
        changes = style != "expert" and all(isinstance(rule, Transform) for rule in rules)
        self.takes = 8 << (name.value if name else 0) | aims << 2 | taxes << 1 | changes

    @cached_property
    def _shapes(self) -> _Weighted[_Weighted[int]]:
        shapes: dict[str, list[tuple[int, float]]] = {}
        for number, cost in self._costed:
            shapes.setdefault(shape_of(solver_pool().rules[number]), []).append((number, cost))
        return _Weighted(
            [
                (_Weighted(costed, self._halving), min(cost for _, cost in costed))
                for costed in shapes.values()
            ],
            self._halving,
        )

    def pick(self, dice: random.Random) -> int:
        """A shape, and then a rule of that shape."""
        shapes, chance = self._shapes, dice.random
        shape = shapes.items[bisect_right(shapes.ends, chance() * shapes.ends[-1])]
        return shape.items[bisect_right(shape.ends, chance() * shape.ends[-1])]


class _Menu:
    """The rules that may fill one place in a secret."""

    def __init__(self, numbers: list[int], style: str, weighting: Weighting) -> None:
        self.numbers = numbers
        by_kind: dict[RuleKind | None, list[int]] = {}
        for number in numbers:
            by_kind.setdefault(kind_of(solver_pool().rules[number]), []).append(number)
        kinds = [_Kind(name, own, style, weighting) for name, own in by_kind.items()]
        weights = _weights([kind.cost for kind in kinds], weighting[0])
        self.kinds = [(kind, own / sum(weights)) for kind, own in zip(kinds, weights, strict=True)]


@cache
def _of_style(style: str, is_single: bool) -> list[int]:
    rules = list(enumerate(solver_pool().rules))[1:]
    held = [(number, rule) for number, rule in rules if may_hold(style, rule)]
    return [
        n
        for n, rule in held
        if not (is_single and style == "expert") or is_in_style(style, (rule,))
    ]


@lru_cache(maxsize=1024)
def _menu(style: str, difficulty: int, wanted: Topics, banned: Topics) -> _Menu | None:
    numbers = _of_style(style, difficulty == 1)
    if wanted or banned:
        about = ((number, topics_of(solver_pool().rules[number])) for number in numbers)
        numbers = [number for number, own in about if wanted <= own and banned.isdisjoint(own)]
    weighting = _WEIGHTING[style][difficulty]
    if style == "kids" and banned:
        # So few secrets are left that they need the common ideas.
        weighting = (*weighting[:3], 0)
    return _Menu(numbers, style, weighting) if numbers else None


@lru_cache(maxsize=64)
def _shares(request: Request) -> list[list[_Menu]]:
    """Each way to share the wanted topics among the rules, as a menu for each rule."""

    def menus(way: Sequence[Topics]) -> list[_Menu]:
        found = (_menu(request.style, request.difficulty, own, request.banned) for own in way)
        return [menu for menu in found if menu]

    ways: list[tuple[Topics, ...]] = [(frozenset(),) * request.difficulty]
    for topic in sorted(request.wanted):
        longer = (
            (*way[:at], way[at] | {topic}, *way[at + 1 :]) for way in ways for at in range(len(way))
        )
        ways = [way for way in longer if len(menus(way)) == len(way)]
    return [found for found in map(menus, ways) if found]
