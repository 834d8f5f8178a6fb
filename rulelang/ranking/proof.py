"""Proves from their structure that two rule sets rank alike, at a table of any size.

In each situation the conditions are settled. Whatever else a rule reads from the round is an
unknown of each card. If both put every card, under every value of its unknowns, in one order, then
they stack every round alike. Some of those values may never occur, so failing proves nothing.
Nor is anything proved of a node that reads the round in a way that is not listed here.
"""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any, assert_never

import numpy as np

from rulelang.language import sets
from rulelang.language.measures import GroupTotal
from rulelang.language.node import Node, walk
from rulelang.language.sets import ALL, Except, Matched
from rulelang.language.transforms import Add, AddForEach, Transform, Worth
from rulelang.language.tree import (
    HIGHEST,
    Aim,
    Among,
    Distance,
    Extreme,
    Filter,
    Gap,
    If,
    Rule,
    SuitCircle,
    SuitOrder,
    TieBreak,
    Trump,
)
from rulelang.ranking import evaluator, membership
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import DECK_AS_ROUND, Array
from rulelang.ranking.situations import Situation, situations, tallies_in, tally_of

_NO_CARDS = Except(ALL, ALL)
# Each card is in or out of these, whatever has been done to its value. Two levels are enough for a
# circle too, since cards are only ever compared in pairs.
_IN_OR_OUT = (
    sets.Crowd | sets.Like | sets.NextTo | sets.AddsUp | sets.LongestRun | sets.ByTotal | SuitCircle
)
# These give the same scores if every value of the round is moved by one amount.
_RELATIVE_AIMS = Extreme | Distance | Gap
# Nodes worked out on the deck: under half a second's work.
_BUDGET = 15_000


def doubtful(one: Rules, other: Rules, size: int) -> list[Situation] | None:
    """The situations in which they may differ, so none if they are the same. None if too many."""
    every = situations(tallies_in(one + other, size), size)
    if every is None:
        return None
    found, budget = [], _BUDGET
    for situation in every:
        first, second = (_settled(rules, situation, size) for rules in (one, other))
        if first == second:
            continue
        nodes = [node for rule in first + second for node in walk(rule)]
        unknowns = _unknowns(nodes, size)
        if unknowns is None:
            found.append(situation)
            continue
        work = len(nodes) * math.prod(unknowns.values())
        budget -= work if (affordable := work <= budget) else 0
        if not (affordable and _are_alike(first, second, unknowns)):
            found.append(situation)
    return found


def _settled(rules: Rules, situation: Situation, size: int) -> Rules:
    """Without conditions. The aims come last, and the first of them that suits a card decides."""
    plain: list[Rule] = []
    chosen: list[Rule] = []
    for rule in rules:
        if isinstance(rule, If):
            tally, wanted = tally_of(rule.condition, size)
            branch = rule.then if situation.holds[tally] == wanted else rule.otherwise
            chosen += [inner for inner in branch if isinstance(inner, Aim | Among)]
            plain += [inner for inner in branch if not isinstance(inner, Aim | Among)]
        else:
            plain.append(rule)
    return (
        *(rule for rule in plain if not isinstance(rule, Aim | Among)),
        *(rule for rule in chosen + plain if isinstance(rule, Among)),
        next((rule for rule in chosen + plain if isinstance(rule, Aim)), HIGHEST),
    )


def _unknowns(nodes: Iterable[Node], size: int) -> dict[object, int] | None:
    """What the nodes read from the round, and how many values each may take. None if not known."""
    found: dict[object, int] = {}
    for node in nodes:
        if isinstance(node, AddForEach):
            # Two rule sets may count the same set differently, if it goes by their own values.
            if not isinstance(node.each, str) and sets.reads_worth(node.each):
                return None
            found[AddForEach, node.each] = size + (not node.own_trait)
        elif isinstance(node, GroupTotal):
            found[GroupTotal, node.trait] = node.bound(0, size) + 1
        elif isinstance(node, Matched):
            found[replace(node, shared=True)] = 2
        elif isinstance(node, _IN_OR_OUT):
            found[node] = 2
        elif node.needs_round and not isinstance(node, _RELATIVE_AIMS):
            return None
    return found


def _supposing(node: Any, values: Mapping[object, int]) -> Any:
    if isinstance(node, tuple):
        return tuple(_supposing(item, values) for item in node)
    if not isinstance(node, Node) or not node.reads_round:
        return node
    if isinstance(node, AddForEach):
        return Add(_supposing(node.cards, values), node.number * values[AddForEach, node.each])
    if isinstance(node, GroupTotal):
        return Worth(_supposing(node.cards, values), values[GroupTotal, node.trait])
    if isinstance(node, Matched):
        return ALL if values[replace(node, shared=True)] == node.shared else _NO_CARDS
    if node in values:
        cards = ALL if values[node] else _NO_CARDS
        return Trump(cards) if isinstance(node, SuitCircle) else cards
    parts = {f.name: _supposing(getattr(node, f.name), values) for f in fields(node)}
    return replace(node, **parts)


def _are_alike(one: Rules, other: Rules, unknowns: Mapping[object, int]) -> bool:
    if any(isinstance(rule, Among) and rule.aim.reads_round for rule in one + other):
        return False
    supposed = [
        dict(zip(unknowns, values, strict=True))
        for values in itertools.product(*map(range, unknowns.values()))
    ]
    first, second = (
        np.hstack([_standing(_supposing(rules, values)) for values in supposed])
        for rules in (one, other)
    )
    aim = one[-1]
    if aim.reads_round or other[-1].reads_round:
        if aim != other[-1] or (first[_LIVE] != second[_LIVE]).any():
            return False
        if not isinstance(aim, Extreme):
            has_among = any(isinstance(rule, Among) for rule in one + other)
            if has_among or np.ptp(first[_VALUE] - second[_VALUE]):
                return False
            # The scores are unknown, but the same for both: one card's is higher, lower or level.
            return all(_order(first, way) == _order(second, way) for way in (1, -1, 0))
    return _order(first) == _order(second)


_VALUE, _SCORE_ROW, _LIVE = range(3)


def _standing(rules: Rules) -> Array:
    """`[row, card]`: the value, which row has the score, and then all that ranks the card."""
    deck = DECK_AS_ROUND
    changes = [rule for rule in rules if isinstance(rule, Transform)]
    value = evaluator.evaluate(changes, deck).value.astype(np.int64)
    live, score = np.ones_like(value), value
    bands: list[Array] = []
    ties: list[Array] = []
    for rule in reversed(rules):
        assert not isinstance(rule, If)
        if isinstance(rule, Filter):
            live = live * evaluator.stays_in(rule, deck, value)
        elif isinstance(rule, Trump | SuitOrder | SuitCircle | TieBreak):
            (ties if isinstance(rule, TieBreak) else bands).insert(
                0, evaluator.band(rule, deck, value)
            )
        elif isinstance(rule, Among):
            inside = membership.members(rule.cards, deck, value)
            score = np.where(inside, evaluator.score(rule.aim, value), score)
        elif isinstance(rule, Aim):
            if isinstance(rule, Extreme) or not rule.reads_round:
                score = evaluator.score(rule, value)
        elif not isinstance(rule, Transform):
            assert_never(rule)
    score_row = np.full_like(value, _LIVE + 1 + len(bands))
    return np.array([value, score_row, live, *bands, score, *ties])[..., 0]


def _order(standing: Array, way: int = 1) -> list[int]:
    """How many tiers lie below each card, with the scores multiplied by `way`."""
    keys = standing * standing[_LIVE]
    keys[standing[_SCORE_ROW, 0]] *= way
    cards = list(map(tuple, keys[_LIVE:].T.tolist()))
    tiers = {key: tier for tier, key in enumerate(sorted(set(cards)))}
    return list(map(tiers.__getitem__, cards))
