import itertools

import pytest
from hypothesis import given, settings

import rulelang
from rulelang import DECK, RuleLangError, compare
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking.compare import judge
from tests import reference
from tests.strategies import rule_sets

UNPROVED = "the majority colour always wins", "the minority colour ranks last"


def assert_agrees_with_brute_force(one, other, players):
    stacks = [
        [reference.tiers(rules_of(rules), cards) for rules in (one, other)]
        for cards in itertools.combinations(DECK, players)
    ]
    alike = sum(a == b for a, b in stacks)
    same_top = sum([not t for t in a] == [not t for t in b] for a, b in stacks)
    result = compare(one, other, players=players)
    assert (result.same, result.exact) == (alike == len(stacks), True)
    assert result.agreement == pytest.approx(alike / len(stacks))
    assert result.winner_agreement == pytest.approx(same_top / len(stacks))


@settings(max_examples=25)
@given(rule_sets(3))
def test_a_rule_set_against_itself_less_a_rule_agrees_with_brute_force(rules):
    assert_agrees_with_brute_force(rules, RuleSet(rules_of(rules)[:-1]), 2)


def test_three_cards_agree_with_brute_force():
    one, other = map(rulelang.parse, ["only the majority colour can win", "red beats black"])
    assert_agrees_with_brute_force(one, other, 3)


@given(rule_sets(3), rule_sets(3) | rule_sets(3, by_card=True))
def test_the_witness_really_differs(one, other):
    result = compare(one, other)
    assert result.same == (result.witness is None) == (result.agreement == 1)
    if result.witness:
        assert len(set(result.witness)) == 4
        stacks = [reference.tiers(rules_of(rules), result.witness) for rules in (one, other)]
        assert stacks[0] != stacks[1]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("face cards are worth 0", "face cards cannot win"),
        ("add 13 to hearts", "hearts always win"),
        ("closest to 1 wins", "lowest wins"),
        ("only odd cards can win. only even cards can win", "numbers do not matter"),
        ("paired cards cannot win", "only unpaired cards can win"),
    ],
)
def test_other_words_for_the_same_stacks(one, other):
    result = compare(one, other)
    assert (result.same, result.exact, result.witness) == (True, True, None)


def test_a_table_is_a_proof_at_any_size_and_a_sample_is_not():
    assert compare("add 13 to hearts", "hearts always win", players=52).exact
    result = compare("add 12 to hearts", "hearts always win", players=7)
    assert (result.same, result.exact, len(set(result.witness))) == (False, True, 7)
    result = compare(*UNPROVED, players=10)
    assert (result.same, result.exact) == (True, False)
    assert judge(*(rules_of(rulelang.parse(text)) for text in UNPROVED), 10) == (True, False)


@pytest.mark.parametrize(
    ("one", "other", "players"),
    [
        ("if the total is below 9, lowest wins", "highest wins", 6),
        ("if the total is above 121, hearts always win", "highest wins", 10),
        ("if at least 10 hearts are played, lowest wins", "highest wins", 10),
        ("if at least 9 hearts are played, add 1 to the two of clubs", "highest wins", 10),
        ("if no cards next to another card are played, spades cannot win", "highest wins", 10),
        ("if at least 9 cards alone in their rank are played, lowest wins", "highest wins", 9),
        (
            "if at least 4 aces are played, add 1 to the five of clubs; "
            "if at least 4 kings are played, add 1 to the five of clubs; the majority suit wins",
            "if at least 4 aces are played, the five of clubs is worth 6; "
            "if at least 4 kings are played, the five of clubs is worth 6; the majority suit wins",
            10,
        ),
    ],
)
def test_a_difference_too_rare_for_a_sample_is_found(one, other, players):
    result = compare(one, other, players=players)
    assert (result.same, result.exact, len(set(result.witness))) == (False, True, players)
    assert result.agreement < 1
    first, second = (
        reference.tiers(rules_of(rulelang.parse(text)), result.witness) for text in (one, other)
    )
    assert first != second


@pytest.mark.parametrize(
    ("one", "other", "players"),
    [
        ("paired cards cannot win", "only unpaired cards can win", 10),
        ("if the total is below 8, lowest wins", "highest wins", 6),
        (
            "if most cards are red, lowest wins",
            "if at least 5 red cards are played, lowest wins",
            8,
        ),
        ("if a king is played, lowest wins", "lowest wins; if no king is played, highest wins", 10),
        ("add 13 to the majority suit", "the majority suit always wins", 10),
        ("red +2; closest to the median wins", "black -2; closest to the median wins", 10),
        ("add 13 to hearts; second highest wins", "hearts win; second highest wins", 7),
        (*UNPROVED, 6),
    ],
)
def test_sameness_is_proved_at_a_large_table(one, other, players):
    result = compare(one, other, players=players)
    assert (result.same, result.exact) == (True, True)


def test_the_size_of_the_round_can_decide():
    rules = "if at least 5 red cards are played, lowest wins", "highest wins"
    assert [compare(*rules, players=players).same for players in (4, 5)] == [True, False]


@pytest.mark.parametrize("players", [1, 53, "4", 4.0])
def test_a_bad_number_of_players(players):
    with pytest.raises(RuleLangError, match="number of players"):
        compare("lowest wins", "highest wins", players=players)
