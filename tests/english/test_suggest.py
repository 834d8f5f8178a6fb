"""What `suggest` offers for a text that `parse` refuses, and what it never offers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelang import RuleLangError, parse, suggest
from rulelang.english.rules.suggest import changes, table_readings
from rulelang.language.ruleset import one_line
from tests.strategies import grammatical_sentences, vocabulary_words
from tests.test_manual import PHRASEBOOK, examples


def test_a_text_that_parses_is_its_only_suggestion():
    (only,) = suggest("hearts are trump")
    assert (only.rules, only.changed, changes(only)) == (parse("hearts always win"), (), "")


def test_a_slip_is_respelt_and_shown():
    best = suggest("lowst wins")[0]
    assert (str(best.rules), best.changed) == ("lowest wins", ("lowst",))
    assert changes(best) == 'read "lowst" as "lowest"'


def test_a_rule_that_is_dropped_is_shown():
    (best, *_) = suggest("lowest wins and jokers are wild")
    assert (str(best.rules), best.changed) == ("lowest wins", ("and jokers are wild",))
    shown = [(one_line(found.rules), found.changed) for found in suggest("clubs lose #2 low wins")]
    assert shown[:2] == [
        ("clubs cannot win; lowest wins", ()),
        ("clubs cannot win", ("#2 low wins",)),
    ]


@pytest.mark.parametrize(
    ("text", "one", "other"), examples(PHRASEBOOK, "Example", "Could be", "Or")
)
def test_two_readings_are_both_suggested(text, one, other):
    assert {parse(one), parse(other)} <= {found.rules for found in suggest(text)}


def test_a_rule_of_any_construct_is_mended():
    assert suggest("ugh, harts are squred")[0].rules == parse("hearts are squared")


@pytest.mark.parametrize(
    "frame",
    [
        "I don't think {}",
        "I doubt {}",
        "it's not that {}",
        "no way {}",
        "so much for {}",
        "I used to think {}",
        "I was going to say {}",
        "I can't believe that {}",
        "we already ruled out {}",
        "{}, not",
        "{}, never mind",
        "{}. Actually scratch that",
        "{}, no wait",
        "{}, just kidding",
        "{} but I don't really believe it myself",
    ],
)
def test_a_guess_that_is_denied_or_withdrawn_gets_none(frame):
    for guess in ("lowest wins", "hearts get plus 2", "closest to 7 wns"):
        assert suggest(frame.format(guess)) == ()


@pytest.mark.parametrize(
    "text",
    [
        "hearts don't always win",
        "hearts are not trump",
        "aces aren't worth 14",
        "don't add 2 to diamonds",
        "forget lowest wins",
        "if a king was played last round, lowest wins",
        "",
        "add 2.5 to hearts",
        "lowst wins " * 70,
        "lowst wins #".ljust(70_000),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_no_rule_gets_none(text):
    assert suggest(text) == ()


@settings(max_examples=60)
@given(st.text() | vocabulary_words() | grammatical_sentences(), st.sampled_from(["", " zzz"]))
def test_every_suggestion_reads_back_and_quotes_what_was_typed(text, slip):
    found = suggest(text + slip)
    assert len({each.rules for each in found}) == len(found) <= 3
    for each in found:
        assert parse(str(each.rules)) == each.rules
        assert all(words in " ".join((text + slip).split()) for words in each.changed)


def test_a_command_prints_suggestions_with_its_error(rules):
    result = rules("rank", "spades win, Sam was robbed", "KH", "2S")
    assert (result.status, result.out) == (2, "")
    assert 'Did you mean:\n  spades always win   (skipped "Sam was robbed")' in result.err


def test_only_text_is_taken():
    with pytest.raises(RuleLangError):
        suggest(None)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("clubs always lose", ["clubs cannot win", "clubs rank last"]),
        ("I think clubs are losers, lol", ["clubs cannot win", "clubs rank last"]),
        ("you lose with a club", ["clubs cannot win", "clubs rank last"]),
        ("if you play a club you lose", ["clubs cannot win", "clubs rank last"]),
        (
            "clubs lose, and hearts lose 3",
            ["clubs cannot win; subtract 3 from hearts", "clubs rank last; subtract 3 from hearts"],
        ),
        ("clubs cannot win", ["clubs cannot win"]),
        ("clubs lose 3", ["subtract 3 from clubs"]),
    ],
)
def test_at_the_table_losing_may_be_ranking_last(text, readings):
    assert list(map(one_line, table_readings(text))) == readings
