"""What each node says about itself is true, and the strategies draw every kind of node."""

import random
import re
from dataclasses import fields
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelang.cards import DECK, SUITS, Card, colour_of
from rulelang.language.conditions import Condition
from rulelang.language.node import Node, RuleNode, walk
from rulelang.language.printer import rule_text
from rulelang.language.ruleset import rules_of, value_bound
from rulelang.language.sets import ALL, CardSet
from rulelang.language.transforms import Transform
from rulelang.language.tree import Among, Rule, Trump
from rulelang.ranking import evaluator
from rulelang.ranking.rounds import sample
from tests import reference
from tests.strategies import rounds, rule_sets

often = settings(max_examples=300)
_A_CARD = re.compile(r"\d+ of (clubs|diamonds|hearts|spades)|\d+[CDHS]\b")
_AN_ORDER = re.compile(r"(\w+, ){12}\w+(?<=[0-9AJQK])")
_A_START = re.compile(r"(?<=starting from )the (ace|jack|queen|king)")
_COURT = {"ace": "1", "jack": "11", "queen": "12", "king": "13"}


def kinds(base=Node):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("rulelang"):
            yield from kinds(kind) if kind.__subclasses__() else [kind]


def nodes_of(rule_set):
    return [node for rule in rules_of(rule_set) for node in walk(rule)]


def test_every_kind_of_node_is_a_rule_a_condition_or_a_set():
    assert set(kinds()) == set(get_args(Rule | Condition | CardSet))


def test_the_strategies_draw_every_kind_of_node():
    drawn = set()

    @often
    @given(rule_sets())
    def draw(rule_set):
        drawn.update(map(type, nodes_of(rule_set)))

    draw()
    assert drawn == set(kinds())


FACTS = {"forms": (), "ideas": (), "gist": "", "own_complexity": 1, "own_effort": 1}


@pytest.mark.parametrize("missing", FACTS)
def test_a_node_that_leaves_out_a_fact_cannot_be_made(missing):
    facts = {name: fact for name, fact in FACTS.items() if name != missing}
    with pytest.raises(TypeError, match=missing):
        type("Forgetful", (RuleNode,), facts)()


@often
@given(rule_sets(), rounds(3, 10))
def test_without_reading_the_round_two_cards_always_stand_the_same(rule_set, cards):
    for node in nodes_of(rule_set):
        if node.reads_round:
            continue
        assert not isinstance(node, Condition)
        rules = [Trump(node) if isinstance(node, CardSet) else node]
        rules += [Trump(node.cards)] if isinstance(node, Among) else []
        together = reference.tiers(rules, cards)
        for at in range(len(cards) - 1):
            one, other = reference.tiers(rules, cards[at : at + 2])
            assert np.sign(one - other) == np.sign(together[at] - together[at + 1]), node


def outermost_sets(node):
    for field in fields(node):
        value = getattr(node, field.name)
        for part in value if isinstance(value, tuple) else [value]:
            if isinstance(part, Node):
                yield from [part] if isinstance(part, CardSet) else outermost_sets(part)


@often
@given(rule_sets())
def test_a_node_lists_all_its_sets(rule_set):
    for node in nodes_of(rule_set):
        assert set(node.sets) - {ALL} == set(outermost_sets(node)) - {ALL}


@often
@given(rule_sets())
def test_a_rule_lists_every_number_in_its_text(rule_set):
    for rule in rules_of(rule_set):
        text = _A_START.sub(lambda found: _COURT[found[1]], _AN_ORDER.sub("", rule_text(rule)))
        written = re.findall(r"-?\d+", _A_CARD.sub("", text))
        stated = [number.said for node in walk(rule) for number in node.own_numbers]
        assert set(stated) == set(map(int, written)), rule


def integers(node):
    values = (getattr(node, field.name) for field in fields(node))
    parts = (part for v in values for part in (v if isinstance(v, tuple) else [v]))
    return [part for part in parts if type(part) is int]


@often
@given(rule_sets())
def test_each_number_moves_by_what_is_asked(rule_set):
    for node in nodes_of(rule_set):
        for number in node.own_numbers:
            assert number.moved(0) == node
            for by in (1, -1):
                if type(moved := number.moved(by)) is type(node):
                    assert set(np.subtract(integers(moved), integers(node))) - {0} == {by}
            assert number.moved(1) or number.moved(-1)


@often
@given(rule_sets(), rounds(1, 52))
def test_no_value_passes_the_bound(rule_set, cards):
    dealt = sample(len(cards), 20)
    for rules in (rules_of(rule_set), *([rule] for rule in rules_of(rule_set))):
        assert np.abs(evaluator.evaluate(rules, dealt).value).max() <= value_bound(
            rules, len(cards)
        )


@often
@given(rule_sets(), rounds(1, 52))
def test_a_transform_stays_within_its_outcomes(rule_set, cards):
    value = random.Random(len(cards)).randint(-30, 30)
    for rule in nodes_of(rule_set):
        if isinstance(rule, Transform):
            for played in (cards, DECK):
                new = reference.changed(rule, cards[0], value, played)
                assert new == value or min(rule.outcomes(value)) <= new <= max(rule.outcomes(value))


@often
@given(rule_sets(1), rounds(2, 6), st.permutations(SUITS))
def test_rules_that_name_no_trait_do_not_see_it(rule_set, cards, suits):
    rules, traits = rules_of(rule_set), {node.own_trait for node in nodes_of(rule_set)}
    if "suit" in traits:
        return
    # One card moves to a suit that is free, of its own colour if the rules go by colour.
    moves = (Card(cards[0].rank, suit) for suit in suits)
    for moved in moves:
        keeps_colour = colour_of(moved.suit) == colour_of(cards[0].suit)
        if moved not in cards and (keeps_colour or "colour" not in traits):
            assert reference.tiers(rules, [moved, *cards[1:]]) == reference.tiers(rules, cards)
