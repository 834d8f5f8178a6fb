"""A rule set's cheapest equal, so that two wordings of one behaviour are judged as one."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from rulelang.cards import Card
from rulelang.catalogue.effort import effort_bits
from rulelang.catalogue.repertoire import repertoire
from rulelang.checker.edits import Slot, can_stand, changed_inside, drops, group_drops, slots
from rulelang.checker.judge import ALLOWANCE, GLANCE, Judge, own_stacks
from rulelang.checker.swaps import SWAPS, choices, counts, work_of_choice
from rulelang.errors import Senseless
from rulelang.language.combine import either
from rulelang.language.conditions import AtLeast, More, Played
from rulelang.language.sets import ALL, CardSet, printed
from rulelang.language.transforms import Transform
from rulelang.language.tree import HIGHEST, Aim, Among, Filter, If, NoNumbers, Rule, flattened
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND, Rounds, sample
from rulelang.ranking.stacks import Stacks
from rulelang.search.pool import HARDEST, Pool, cost_of
from rulelang.search.search import search

_SEARCHED_ROUNDS = 16
_SWAP_ROUNDS = 128
# Of the sets that fit those few rounds, the cheapest.
_MOST_FITS = 1_000
_MOST_PROOFS = 8


class Restated(NamedTuple):
    """If it was `sampled`, the rules are still equal, but may not be the cheapest."""

    rules: Rules
    sampled: bool


@lru_cache(maxsize=256)
def cheapest_equal(rules: Rules) -> Restated:
    """Where a small set of catalogue rules is as cheap as any, only the behaviour decides which."""
    judge = Judge(rules, work=ALLOWANCE // 2)
    for plain in ((HIGHEST,), (NoNumbers(),)):
        if judge.same(plain):
            return Restated(plain, False)
    while cheaper := next(filter(judge.same, _cheaper(rules, judge)), None):
        rules = cheaper
    found = _from_catalogue(judge, cost_of(rules))
    return Restated(found or _in_one_order(rules, judge), judge.sampled)


def simplest_wording(rules: Rules) -> Restated:
    """The cheapest equal, or the rules as they are if they cost no more."""
    found = cheapest_equal(rules)
    return found if effort_bits(found.rules) < effort_bits(rules) else found._replace(rules=rules)


@cache
def _known() -> dict[Rule, int]:
    """Every rule of the catalogue or of the solver, with its cost."""
    return {rule: cost_of((rule,)) for rule in (*SWAPS, *repertoire())}


@lru_cache(maxsize=64)
def _pool(limit: int) -> Pool:
    return Pool([rule for rule, cost in _known().items() if cost <= limit], two_transforms=True)


def _from_catalogue(judge: Judge, limit: int) -> Rules | None:
    pool, glance = _pool(min(limit, max(_known().values()))), sample(CARDS_A_ROUND, GLANCE)
    seen = Stacks(glance, own_stacks(judge.rules, glance))
    # The rounds with the most tiers say the most.
    best = np.argsort(-seen.tiers.max(axis=0).astype(int), kind="stable")[:_SEARCHED_ROUNDS]
    few = Stacks(Rounds(glance.cards[:, best]), seen.tiers[:, best])
    rows = search(pool, range(1, HARDEST + 1), [few], most=_MOST_FITS, limit=limit).rows
    rows = pool.narrow(rows, seen)
    rows = rows[np.lexsort((*rows.T, np.count_nonzero(rows, axis=1), pool.effort(rows)))]
    return next(filter(judge.same, map(pool.rule_set, rows[:_MOST_PROOFS])), None)


def _cheaper(rules: Rules, judge: Judge) -> Iterator[Rules]:
    """Small changes that lower the effort, and might leave the behaviour as it is."""
    bits = effort_bits(rules)
    for new in itertools.chain(_tidier(rules), _swapped(rules, judge)):
        if judge.sampled:
            return
        if new and effort_bits(new) < bits and can_stand(new):
            yield new


def _tidier(rules: Rules) -> Iterator[Rules]:
    yield from (edit.rules for edit in changed_inside(rules, _plainer))
    yield from (edit.rules for edit in drops(rules))
    for at, rule in enumerate(rules):
        if isinstance(rule, If):
            yield from (Slot(at).put(rules, *branch) for branch in (rule.then, rule.otherwise))
    for first, second in itertools.combinations(range(len(rules)), 2):
        for merged in _merged(rules[first], rules[second]):
            yield Slot(first).put(Slot(second).put(rules), merged)
    yield from (left for _, left in group_drops(rules))


@cache
def _cheapest_sets() -> dict[frozenset[Card] | None, CardSet]:
    known = dict.fromkeys((ALL, *(cards for rule in SWAPS for cards in rule.sets)))
    ordered = sorted(known, key=lambda cards: -cards.effort)
    return {printed(cards): cards for cards in ordered if printed(cards)}


def _plainer(node: Any) -> Iterator[Any]:
    if isinstance(node, CardSet) and (cards := _cheapest_sets().get(printed(node))):
        yield cards
    if isinstance(node, AtLeast | More):
        yield Played(node.cards, "most")


def _merged(one: Any, other: Any) -> Iterator[Rule]:
    """Two rules that do one thing to different cards, as one rule."""
    alike = type(one) is type(other) and hasattr(one, "cards")
    if alike and replace(one, cards=other.cards) == other:
        with suppress(Senseless):
            yield replace(one, cards=either(one.cards, other.cards))


def _swapped(rules: Rules, judge: Judge) -> Iterator[Rules]:
    """One rule, or two, replaced by one from the catalogue."""
    if _is_searched(rules):
        return
    places: list[tuple[Rules, Slot, Rules]] = [
        (rules, slot, (slot.rule(rules),)) for slot in slots(rules)
    ]
    # As a trump, "sevens are worth 20" decides after the other trumps, wherever it is written.
    places += [
        ((*Slot(at).put(rules), rule), Slot(len(rules) - 1), (rule,))
        for at, rule in enumerate(rules[:-1])
        if isinstance(rule, Transform)
    ]
    places += [
        (Slot(second).put(rules), Slot(first), (rules[first], rules[second]))
        for first, second in itertools.combinations(range(len(rules)), 2)
    ]
    rounds = sample(CARDS_A_ROUND, _SWAP_ROUNDS)
    for arranged, slot, old in places:
        fits: list[Rules] = []
        for choice in choices(arranged, slot, effort_bits(old)):
            if not judge.spend(work_of_choice(arranged, choice, rounds)):
                return
            found = zip(choice.rules, counts(rules, arranged, slot, choice, rounds), strict=True)
            fits += [slot.put(arranged, new) for new, count in found if not count][:_MOST_PROOFS]
        yield from sorted(fits, key=effort_bits)


def _is_searched(rules: Rules) -> bool:
    """Whether the search of the catalogue will come to these very rules."""
    if len(rules) > HARDEST or sum(isinstance(rule, Transform) for rule in rules) > 1:
        return False
    return all(rule in _known() and not isinstance(rule, If) for rule in rules)


def _in_one_order(rules: Rules, judge: Judge) -> Rules:
    """Where a swapped-in rule stands can matter, so the order that was written must not."""

    def place(rule: Rule) -> tuple[object, ...]:
        first = next(flattened([rule]))
        return (
            *(not isinstance(first, kind) for kind in (Transform, Filter)),
            isinstance(first, Aim | Among),
            repr(rule),
        )

    for _ in rules[1:]:
        for at in range(len(rules) - 1):
            turned = (*rules[:at], rules[at + 1], rules[at], *rules[at + 2 :])
            if place(rules[at + 1]) < place(rules[at]) and judge.same(turned):
                rules = turned
    return rules
