"""Guesses as people type and dictate them are read right or refused, and mostly suggested."""

import pytest

from rulelang import RuleError, parse
from rulelang.language.ruleset import one_line
from tests.notation import cases
from tests.pins import pinned_outcomes, require_pinned


def refusal(text):
    with pytest.raises(RuleError) as caught:
        parse(text)
    return str(caught.value)


# The bounds hold when the pins are rewritten.
@pytest.mark.parametrize(
    ("name", "floor", "most_missed"), [("talk_guesses", 0.75, 7), ("written_rules", 0.78, 5)]
)
def test_none_is_misread_and_each_goes_as_pinned(name, floor, most_missed):
    verdicts = require_pinned(name)
    assert verdicts.count("read") >= floor * len(verdicts)
    assert verdicts.count("MISSED") <= most_missed


@pytest.mark.parametrize(
    ("name", "least_right", "most_wrong"),
    [("table_guesses", 114, 3), ("invented", 24, 4), ("not_guesses", 0, 0)],
)
def test_few_first_suggestions_are_wrong(name, least_right, most_wrong):
    found = pinned_outcomes(name)
    right = [each for each in found if each.verdict in ("read", "suggested")]
    offered = [each for each in found if each not in right and each.details[1:]]
    assert len(right) >= least_right
    assert len(offered) <= most_wrong


def test_each_trap_is_refused_as_pinned():
    assert set(require_pinned("talk_traps")) == {"refused"}


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("hearts get plus 2. So a 5 is a 7.", "add 2 to hearts"),
        ("hearts get plus 2, e.g. a 5 is a 7 and a king is 15", "add 2 to hearts"),
        ("hearts get plus 2 (5 becomes 7)", "add 2 to hearts"),
        ("hearts +2, so a 5 is a 7, and kings are 0", "add 2 to hearts; kings are worth 0"),
        ("hearts +2, fives are 7", "add 2 to hearts; fives are worth 7"),
        ("clubs are out, so lowest wins", "clubs cannot win; lowest wins"),
        ("hearts are trump, so they beat everything", "hearts always win"),
        ("only face cards can win\n(tens cannot win)", "only face cards can win"),
        ("face cards have no value", "face cards are worth 0"),
        ("lowest wins #1 favourite", "lowest wins"),
        ("lowest wins # hearts are trump", "lowest wins"),
        ("highest even # wins", "only even cards can win"),
        ("a) clubs are out b) lowest wins", "clubs cannot win; lowest wins"),
        ("1: clubs are out 2: lowest wins", "clubs cannot win; lowest wins"),
        ("no wait, lowest wins", "lowest wins"),
        ("hearts win, wait, and lowest wins", "hearts always win; lowest wins"),
        ("I'm using a token. Black cards get 3 more", "add 3 to black cards"),
        ("I'll eat my hat, lowest wins 🦄", "lowest wins"),
        (
            "hearts +2, spades +1, the rest -1",
            "add 2 to hearts; add 1 to spades; subtract 1 from everything except hearts and spades",
        ),
        (
            "add 5 to hearts\ncards above 13 cannot win",
            "add 5 to hearts; cards above 13 cannot win",
        ),
    ],
)
def test_a_reading(text, reading):
    assert one_line(parse(text)) == reading


@pytest.mark.parametrize(
    "text",
    [
        "A > K wins",
        "hearts get plus 2, a 5 is a 7",
        "hearts get plus 2. A 5 is a 7.",
        "hearts get plus 2, so a 5 is a 7 and a 6 is a 9",
        "hearts get plus 2, so the 5 of clubs is a 7",
        "lowest wins, so an ace wins",
        "lowest wins\n(clubs cannot win)",
        "lowest wins\n(some rounds may have no winners)",
        "add 2 to hearts #2 lowst wins",
        "hearts win\n#2 lowest wins",
        "add 2 to odd #s and lowest wins",
        "lowest # wins and hearts +2",
        "hearts are trump, actually spades are trump",
        "hearts are trump. Wait. Spades are trump",
        "lowest wins. No wait",
        "yeah right, lowest wins",
        "it's not hearts that win",
        "I think not red wins",
        "red beats black and they get +2",
        "kings win, hearts +2, the rest -1",
        "could hearts win?",
        "I get plus 2 for hearts",
        "mum wins with hearts",
        "add 2 to hearts I have",
        "on my turn, hearts win",
        "hearts win, for me",
        "you want me to think hearts win",
        "I think jokers are wild, lowest wins",
        "I think lowst wns, hearts +2",
        "I reject this, lowest wins",
        "lowest wins 👎",
    ],
)
def test_what_might_be_misread_is_refused(text):
    assert refusal(text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("cards next to a king get +3", "Name the ranks"),
        ("my token says blak cards get 3 more", "Expected a rule"),
        ("lowest wins because it won last round", "Try a wording"),
        ("random guess: hearts are fab", "Expected what the cards do"),
    ],
)
def test_a_refusal_does_not_blame_the_wrong_thing(text, advice):
    assert advice in refusal(text)
    assert "depends only" not in refusal(text)


def test_every_refusal_of_a_trap_says_what_to_say():
    offers = ("as in", "such as", "like", "Did you mean", "Write the one", "Leave it out", "Give ")
    offers += ("or say", "Multiply the")
    refusals = (refusal(case["text"]) for case in cases("talk_traps.jsonl"))
    assert [said for said in refusals if not any(offer in said for offer in offers)] == []
