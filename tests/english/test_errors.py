import re

import pytest
from hypothesis import given

from rulelang import RuleError, parse
from tests.strategies import grammatical_sentences, vocabulary_words


def refusal(text):
    with pytest.raises(RuleError) as caught:
        parse(text)
    return caught.value


def test_the_place_is_given_and_marked():
    assert str(refusal("lowest wins\n2) add 2 to diamnods")).splitlines() == [
        'line 2, column 13: "diamnods" is not a word that rules use. Expected a suit, a colour, '
        "a rank or a kind of card (face, odd, even, prime).",
        "  2) add 2 to diamnods",
        "              ^^^^^^^^",
        "Did you mean: add 2 to diamonds",
    ]


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("lowset wins", "lowest wins"),
        ("haerts alwyas win", "hearts always win"),
        ("lowest ins", "lowest wins"),
        ("acks are worth 5", "jacks are worth 5"),
        ("queens rarely win", None),
        ("redcards always win", "red cards always win"),
        ("2, " * 20 + "and kigns always win", "2, " * 20 + "and kings always win"),
        ("add 2 to diamnods by by", None),
    ],
)
def test_a_suggestion_is_offered_only_if_it_parses(text, suggestion):
    (problem,) = refusal(text).problems
    assert problem.suggestion == suggestion
    assert suggestion is None or parse(suggestion)


def test_every_bad_sentence_is_reported_at_once():
    problems = refusal("add 2 to harts\nlowest wins. clubs fly\n\nmultiply spades by").problems
    assert [(problem.line, problem.column) for problem in problems] == [(1, 10), (2, 20), (4, 19)]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("", ["empty"]),
        ("# only a comment", ["empty"]),
        ("to", ["Expected a rule"]),
        ("Friday night's secret\nlowest wins", ["line 1", "start it with #"]),
        ("lowest wins. closest to 7 wins", ['"lowest wins" and "closest to 7 wins"']),
        ("hearts beat spades", ["no place to clubs and diamonds"]),
        ("among black cards, lowest wins", ['"black cards always win"']),
        ("red kings and queens always win", ["two ways", "1. ", "2. "]),
        ("numbers are reversed", ["two ways", "lowest wins", "number cards are reversed"]),
        ("- 2 to clubs", ["two ways", "add 2 to clubs", "subtract 2 from clubs"]),
        ("red spades always win", ["There are no"]),
        ("add 2.5 to hearts", ["whole numbers"]),
        ("lowest wins\n---\nhearts win", ["2 rule sets"]),
        ("2 to 3, " * 19 + "4 to hearts", ["too many ways"]),
    ],
)
def test_a_refusal_says_why(text, parts):
    message = str(refusal(text))
    assert [part for part in parts if part not in message] == []


@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        ("add 1000 to hearts", "add 1001 to hearts", "±1,000"),
        ("clubs are worth -1000", "clubs are worth -" + "9" * 5000, "±1,000"),
        ("cards up to 999 win", "cards up to 1000 win", "±1,000"),
        ("add 1 to hearts\n" * 8, "add 1 to hearts\n" * 9, "8 rules"),
        ("hearts, " * 58 + "clubs win", "hearts, " * 59 + "clubs win", "60 words"),
        ("low wins #".ljust(65_536), "low wins #".ljust(65_537), "64 KiB"),
        (
            "aces are worth 1000. multiply aces by 1000",
            "aces are worth 1000. multiply aces by 1000. add 1 to aces",
            "±1,000,000",
        ),
    ],
    ids=range(7),
)
def test_a_limit_is_refused_by_name(within, past, limit):
    assert parse(within)
    assert limit in str(refusal(past))


@given(vocabulary_words() | grammatical_sentences())
def test_no_message_shows_the_name_of_a_token(text):
    message = str(refusal(text + " zzz"))
    assert not re.search(r"\b_[A-Z]|[A-Z]{3,}", message)


def test_control_characters_are_spelled_out():
    assert "\x1b" not in str(refusal("hearts \x1b[2J win"))
