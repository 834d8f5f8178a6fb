"""Rules as people say them are read right or refused, and never misread."""

import re

import pytest

from rulelang import RuleError, parse
from rulelang.language.ruleset import one_line, rules_of
from rulelang.ranking.compare import same
from tests.notation import CASES
from tests.pins import require_pinned

_LINES = (CASES / "inventive_rules.txt").read_text(encoding="utf-8").splitlines()
INVENTIVE = {int(n): text for n, text in (re.match(r"(\d+)\. (.*) \[", x).groups() for x in _LINES)}


# The floors hold when the pins are rewritten.
@pytest.mark.parametrize(
    ("name", "floor"), [("phrases", 1.0), ("more_phrases", 0.97), ("traps", 0.9)]
)
def test_none_is_misread_and_each_goes_as_pinned(name, floor):
    verdicts = require_pinned(name)
    assert verdicts.count("read") >= floor * (len(verdicts) - verdicts.count("refused"))


@pytest.mark.parametrize(
    ("number", "canonical"),
    [
        (1, "second highest wins"),
        (2, "closest to the median wins"),
        (3, "closest to the average wins"),
        (4, "if a face card is played, lowest wins"),
        (
            5,
            "if more red cards than black cards are played, highest wins, otherwise lowest wins",
        ),
        (6, "only the last digit counts"),
        (10, "red cards always win; among black cards, lowest wins"),
        (12, "if the total is even, highest wins, otherwise lowest wins"),
        (14, "the suit of the lowest card always wins"),
        (15, "add 2 for each other card of the same suit"),
        (17, "ties go to red cards"),
        (18, "numbers do not matter; red cards always win"),
        (21, "if a spade is played, hearts cannot win"),
        (24, "red cards are upside down"),
        (30, "the colour of the highest card cannot win"),
    ],
)
def test_inventive_rules_in_everyday_wording(number, canonical):
    assert same(rules_of(parse(INVENTIVE[number])), rules_of(parse(canonical)))


@pytest.mark.parametrize("number", [8, 9, 19, 20, 36, 37, 39, 40])
def test_a_rule_about_more_than_the_cards_is_refused_with_the_reason(number):
    with pytest.raises(RuleError, match="depends only on this round's cards"):
        parse(INVENTIVE[number])


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("highest odd card wins", "only odd cards can win"),
        ("lowest red card wins", "only red cards can win; lowest wins"),
        ("aces are high", "aces are worth 14"),
        ("red beats black", "red cards always win"),
        ("clubs always lose", "clubs cannot win"),
        ("hearts don't count", "hearts cannot win"),
        ("odd number cards always win", "odd cards always win"),
        ("hearts always win. highest wins", "hearts always win"),
        ("Rule 1: lowest wins Rule 2: spades are trump", "lowest wins; spades always win"),
        ("- lowest wins\n- clubs -2  # a penalty", "lowest wins; subtract 2 from clubs"),
        ("uh, black wins, always", "black cards always win"),
        ("the farther from 4, the better", "farthest from 4 wins"),
        ("play a club and you lose", "clubs cannot win"),
        ("cards in a pair are out", "paired cards cannot win"),
        ("treat jacks as 1 and queens as 2", "jacks are worth 1; queens are worth 2"),
        ("black beats red, then by rank", "black cards always win"),
        ("by number, then black beats red", None),
        ("all cards except kings can win", "kings cannot win"),
        ("hearts can win", None),
        ("hearts beat spades but kings always win", None),
        ("hearts don't always win", None),
        ("hearts don't get to always win", None),
        ("cards that aren't clubs always win", "everything except clubs always wins"),
        ("redcards alwayswin", None),
    ],
)
def test_a_construction(text, canonical):
    if canonical is None:
        with pytest.raises(RuleError):
            parse(text)
    else:
        assert one_line(parse(text)) == canonical
