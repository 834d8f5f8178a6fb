"""Small changes that might say the same as a rule set, with less effort."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from rulelang.cards import Card
from rulelang.catalogue.effort import effort_bits
from rulelang.catalogue.pools import plain_rules
from rulelang.catalogue.stand_ins import STAND_INS, differences_of_each, stand_ins, work_of_choice
from rulelang.errors import Senseless
from rulelang.language.combine import either, opposite
from rulelang.language.conditions import AtLeast, More, Played
from rulelang.language.sets import ALL, CardSet, Named, printed
from rulelang.language.transforms import Transform
from rulelang.language.tree import Aim, Among, Filter, If, Rule, Trump, flattened
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND, sample
from rulelang.search.comparer import Comparer
from rulelang.search.edits import Slot, can_stand, changed_inside, drops, group_drops, slots
from rulelang.search.pool import HARDEST

# A stand-in is offered if it agrees on so many rounds, and so many are offered of each family.
_SWAP_ROUNDS, _MOST_OFFERED = 128, 8


def cheaper_wordings(rules: Rules, comparer: Comparer) -> Iterator[Rules]:
    """Small changes that lower the effort, and might leave the behaviour as it is."""
    bits = effort_bits(rules)
    for new in itertools.chain(_tidier(rules), _swapped(rules, comparer)):
        if comparer.sampled:
            return
        if new and effort_bits(new) < bits and can_stand(new):
            yield new


def with_a_plainer_part(rules: Rules) -> Iterator[Rules]:
    return (edit.rules for edit in changed_inside(rules, _plainer))


def _tidier(rules: Rules) -> Iterator[Rules]:
    yield from with_a_plainer_part(rules)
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
    known = dict.fromkeys((ALL, *(cards for rule in STAND_INS for cards in rule.sets)))
    ordered = sorted(known, key=lambda cards: -cards.effort)
    return {printed(cards): cards for cards in ordered if printed(cards)}


def _plainer(node: Any) -> Iterator[Any]:
    if isinstance(node, CardSet) and (cards := _cheapest_sets().get(printed(node))):
        yield cards
    if isinstance(node, AtLeast | More):
        yield Played(node.cards, "most")
    if isinstance(node, Trump) and not node.first and isinstance(node.cards, Named):
        with suppress(Senseless):
            yield Trump(opposite(node.cards))


def _merged(one: Any, other: Any) -> Iterator[Rule]:
    """Two rules that do one thing to different cards, as one rule."""
    alike = type(one) is type(other) and hasattr(one, "cards")
    if alike and replace(one, cards=other.cards) == other:
        with suppress(Senseless):
            yield replace(one, cards=either(one.cards, other.cards))


def _swapped(rules: Rules, comparer: Comparer) -> Iterator[Rules]:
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
        for choice in stand_ins(arranged, slot, effort_bits(old)):
            if not comparer.spend(work_of_choice(arranged, choice, rounds)):
                return
            found = zip(
                choice.rules,
                differences_of_each(rules, arranged, slot, choice, rounds),
                strict=True,
            )
            fits += [slot.put(arranged, new) for new, count in found if not count][:_MOST_OFFERED]
        yield from sorted(fits, key=effort_bits)


def _is_searched(rules: Rules) -> bool:
    """Whether the search of the catalogue will come to these very rules."""
    if len(rules) > HARDEST or sum(isinstance(rule, Transform) for rule in rules) > 1:
        return False
    return all(rule in plain_rules() for rule in rules)


def in_one_order(rules: Rules, comparer: Comparer) -> Rules:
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
            if place(rules[at + 1]) < place(rules[at]) and comparer.same(turned):
                rules = turned
    return rules
