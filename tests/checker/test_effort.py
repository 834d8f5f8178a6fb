"""Effort, and that a behaviour gets one verdict and one effort however it is worded."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelang import check, parse
from rulelang.catalogue.effort import effort_bits
from rulelang.catalogue.equals import cheapest_equal
from rulelang.catalogue.rules import CATALOGUE
from rulelang.checker.effort_rating import effort_in_words
from rulelang.language.combine import either, opposite
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.sets import ALL, Named, Rank, printed
from rulelang.language.transforms import Add, Multiply, Transform
from rulelang.language.tree import LOWEST, Distance, Filter, Trump
from rulelang.ranking.compare import same
from rulelang.search.edits import can_stand
from tests.benchmarks.effort import agreement
from tests.strategies import rule_sets


def test_effort_agrees_with_the_ratings_that_did_not_set_the_costs():
    correlation, error = agreement()["The 26 held out"]
    assert correlation >= 0.8
    assert error <= 0.5


def judgement(rules):
    report = check(rules)
    # The other two findings are about the words.
    codes = {finding.code for finding in report.findings} - {"no-effect", "hidden-number"}
    return codes, report.telling_rounds, report.effort


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("aces are high; spades are trump", "spades always win; aces always win"),
        ("add 3 to red cards", "subtract 3 from spades; subtract 3 from clubs"),
        ("only red face cards can win", "black cards cannot win; cards below 11 cannot win"),
        ("add 2 to hearts and spades", "add 2 to spades; add 2 to hearts"),
        ("suits rank spades, hearts, diamonds, clubs", "spades win; hearts win; diamonds win"),
        ("black wins; among black cards, lowest wins", "black wins; black cards are upside down"),
        ("lowest wins", "all cards are upside down"),
        ("cards below 8 always win", "ranks wrap around, starting from 8"),
        (
            "if most cards are red, lowest wins",
            "if at least 3 hearts or diamonds are played, lowest wins",
        ),
        (
            "if a king is played, lowest wins; face cards cannot win",
            "jacks, queens and kings cannot win; if a king is played, lowest wins",
        ),
        (
            "twos always win; aces are high",
            "twos, aces, threes, fours, fives, sixes, sevens, eights, nines, tens, jacks, queens "
            "and kings always win; twos are worth 15; aces are worth 14",
        ),
    ],
)
def test_two_wordings_are_judged_alike(one, other):
    assert judgement(one) == judgement(other)


def rewordings(rule):
    """Other ways to say it, which may not hold beside the other rules."""
    yield (rule,)
    if isinstance(rule, Filter):
        yield (Filter(opposite(rule.cards), not rule.keeps),)
    if isinstance(rule, Trump):
        yield (Trump(opposite(rule.cards), not rule.first),)
        yield (Add(rule.cards, 100 if rule.first else -100),)
    if isinstance(rule, Add):
        yield (Add(opposite(rule.cards), -rule.number),)
        yield Add(rule.cards, 1), Add(rule.cards, rule.number - 1)
    if rule == LOWEST:
        yield from ((Multiply(ALL, -1),), (Distance(True, -50),))
    for held in filter(None, map(printed, rule.sets)):
        ranks, suits = sorted({c.rank for c in held}), sorted({c.suit for c in held})
        members = map(Rank, ranks) if len(suits) == 4 else map(Named, suits)
        yield (replace(rule, cards=either(*members)),)


@settings(max_examples=40)
@given(st.integers(0, 2**32).map(random.Random))
def test_any_rewording_of_catalogue_rules_is_judged_alike(dice):
    changes = [rule for rule in CATALOGUE if isinstance(rule, Transform)]
    others = [rule for rule in CATALOGUE if not isinstance(rule, Transform)] + [LOWEST] * 20
    while True:
        rules = (
            *dice.sample(changes, dice.randint(0, 1)),
            *dice.sample(others, dice.randint(1, 2)),
        )
        parts = [dice.choice(list(rewordings(rule))) for rule in rules]
        reworded = tuple(rule for part in dice.sample(parts, len(parts)) for rule in part)
        if rules != reworded and can_stand(rules) and can_stand(reworded) and same(rules, reworded):
            break
    assert judgement(RuleSet(rules)) == judgement(RuleSet(reworded))


@settings(max_examples=30)
@given(rule_sets(3))
def test_the_cheapest_equal_ranks_the_same(rule_set):
    rules = rules_of(rule_set)
    cheapest = cheapest_equal(rules).rules
    assert same(rules, cheapest)
    assert effort_bits(cheapest) <= effort_bits(rules) or len(cheapest) == 1


def test_a_lookalike_keeps_the_rule_masters_words():
    for filtered in ("only red cards can win", "black cards cannot win"):
        assert str(check(f"{filtered}; aces are high").lookalike) == filtered


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("red beats black", "A child could get it in a few rounds: it is one familiar idea."),
        ("add 3 to hearts; add 3 to diamonds", "comes down to one idea, and it takes arithmetic"),
        ("if a king is played, lowest wins", "a condition"),
        ("cards in the longest run win", "the other cards"),
        ("ranks go in alphabetical order", "not among the first"),
        ("primes cannot win; lowest wins", 'people think of "prime cards cannot win" late'),
        (
            "add 2 to spades; farthest from 9",
            "Many tables will not get it: it is two ideas, and a d",
        ),
        ("face cards always win", "nothing to find"),
    ],
)
def test_the_words_say_what_makes_it_so(text, words):
    assert words in effort_in_words(parse(text))
