import pickle

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import rulelang
from rulelang import RuleLangError, parse
from rulelang.language.ruleset import one_line, rules_of
from tests.strategies import grammatical_sentences, rule_sets, vocabulary_words


def assert_reads_back(rules):
    again = parse(str(rules), strict=True)
    assert again == rules
    assert rules_of(again) == rules_of(rules)


@given(rule_sets())
def test_canonical_text_means_the_same_among_english(rules):
    assert rules_of(parse(f"Got it! {one_line(rules)}")) == rules_of(rules)


@settings(max_examples=150)
@given(st.text() | vocabulary_words() | grammatical_sentences())
@example("numbers are reversed")
@example("paired fours that are above 11 win")
@example("no cards except multiples of 20 can win")
@example("cards at most 1000 cannot win")
@example("eights and up are worthless unless it's not a 9 or king")
@example("unless most cards are anything, lowest wins")
def test_any_text_is_refused_or_else_prints_and_compiles(text):
    try:
        rules = parse(text)
    except RuleLangError as error:
        assert str(error)
        return
    assert_reads_back(rules)
    assert sum(map(len, rulelang.compile(rules)("KH QD 7S 7C").tiers)) == 4


@pytest.mark.parametrize(
    "text",
    [
        "if most cards are the 4 of clubs, closest to -4 wins",
        "hearts above 4 except cards worth between -2 and -1 always win",
        "aces worth more than 3 always win",
        "cards alone in their suit rank last",
        "red cards that are not kings always win",
        "if the total is odd, only the last digit counts for number cards worth less than -12 as "
        "well as clubs, otherwise both ties go to cards between 2 and 7, and add 13 to the "
        "minority colour for each other card of the same rank",
        "if the total is above 698, both number cards are reversed, and only the last digit counts "
        "for odd cards, otherwise both subtract 4 from queens for each other card of the same "
        "suit, and the minority rank as well as black cards in the rank of the lowest card rank "
        "last",
    ],
)
def test_canonical_text_whose_words_belong_to_other_phrases_too(text):
    assert str(parse(text)) == text


def test_a_rule_set_is_an_immutable_value():
    rules = parse("Hearts are trump and low wins")
    assert len(rules) == 2
    assert {rules, parse("hearts always win; lowest wins"), pickle.loads(pickle.dumps(rules))} == {
        rules
    }
    assert rules != parse("lowest wins; hearts always win")
    with pytest.raises(AttributeError):
        rules._rules = ()


@given(rule_sets())
def test_a_rule_set_lists_its_rules(rules):
    assert [str(rule) for rule in rules] == str(rules).split("\n")
    for rule in rules:
        assert len(rule) == 1
        assert sum(map(len, rulelang.compile(rule)("KH QD 7S 7C").tiers)) == 4
