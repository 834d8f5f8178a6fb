"""A RuleMaster who follows the crib's words and grids lays out the secret's own stacks."""

import contextlib
import random
import re

import pytest

import rulelang
from rulelang.cards import DECK
from rulelang.checker.crib import _grids
from rulelang.language import tree
from rulelang.language.ruleset import assemble, rules_of
from rulelang.ranking.in_force import stated
from tests import reference
from tests.strategies import seeded_rule_set


def followed(grid, cards):
    places = sorted({grid.places[card] for card in cards} - {None})
    if moved := re.match(r"Then move the (\w+) best to the top", grid.then):
        at = ("second", "third").index(moved[1]) + 1
        places = places[at : at + 1] + places[:at] + places[at + 1 :]
    return [[*places, None].index(grid.places[card]) for card in cards]


def test_following_the_grids_gives_the_stacks():
    branching = moving = 0
    for seed in range(300):
        secret, dice = seeded_rule_set(seed, 3), random.Random(seed)
        if seed % 8 == 0:  # Chance alone seldom draws a place rule.
            with contextlib.suppress(rulelang.RuleError):
                aim = tree.Extreme(dice.random() < 0.5, dice.randint(2, 3))
                secret = assemble([*rules_of(secret), aim])
        rules = rules_of(secret)
        if not (any(rule.reads_round for rule in rules) and (grids := _grids(secret))):
            continue
        branching += len(grids) > 1
        moving += any(grid.then for grid in grids)
        conditions = [rule.condition for rule in rules if isinstance(rule, tree.If)]
        for size in range(2, 11):
            cards = dice.sample(DECK, size)
            facts = dict.fromkeys(stated(c, reference._holds(c, cards)) for c in conditions)
            heading = ("If " + "(, | and )".join(map(re.escape, facts)) + ":") * bool(facts)
            (grid,) = [grid for grid in grids if re.fullmatch(heading, grid.when)]
            assert followed(grid, cards) == reference.tiers(rules, cards), secret
    assert branching > 20 and moving > 5


@pytest.mark.parametrize(
    ("condition", "opposite"),
    [
        ("a king is played", "no king is played"),
        ("no paired cards are played", "some paired cards are played"),
        ("the queen of spades is played", "the queen of spades is not played"),
        ("most cards are hearts", "no more than half the cards are hearts"),
        ("at least 2 hearts are played", "fewer than 2 hearts are played"),
        ("more hearts than clubs are played", "no more hearts than clubs are played"),
        ("the total is odd", "the total is even"),
        ("the total is above 21", "the total is 21 or less"),
        ("the total is below 21", "the total is 21 or more"),
        ("an odd number of clubs are played", "an even number of clubs are played"),
        ("every suit is played", "a suit is missing"),
    ],
)
def test_the_second_grid_is_for_every_other_round(condition, opposite):
    grids = _grids(rulelang.parse(f"if {condition}, lowest wins"))
    assert [grid.when for grid in grids] == [f"If {condition}:", f"If {opposite}:"]


def test_no_grid_is_for_a_round_that_contradicts_itself():
    secret = rulelang.parse("if a king is played, lowest wins; if no king is played, red wins")
    assert [grid.when for grid in _grids(secret)] == [
        "If a king is played:",
        "If no king is played:",
    ]


def test_no_grid_is_for_a_total_that_cannot_be():
    text = "if the total is above 30, lowest wins\nif the total is below 20, hearts always win"
    assert len(_grids(rulelang.parse(text))) == 3
