"""Rules that count the cards of the round, from English all the way to the solver."""

import random

import pytest

import rulelang
from rulelang import DECK, RuleError, ask, check, compare, parse, solve, suggest

FOR_EACH = "add 2 to hearts for each face card played"
EVERY_SUIT = "if every suit is played, lowest wins"
ODD_REDS = "if an odd number of red cards are played, lowest wins"
EVEN_REDS = ODD_REDS.replace("odd", "even")


@pytest.mark.parametrize(
    ("said", "canonical"),
    [
        ("hearts get +2 for every face card in the round", FOR_EACH),
        ("Hearts get 2 per picture card", FOR_EACH),
        ("hearts lose 1 point per spade played", "subtract 1 from hearts for each spade played"),
        ("every card gets +1 for each heart", "add 1 to all cards for each heart played"),
        (
            "add 2 to hearts for each king or queen on the table",
            "add 2 to hearts for each of the kings or queens played",
        ),
        ("if all four suits are played, the lowest card wins", EVERY_SUIT),
        ("lowest wins when there is one of each suit", EVERY_SUIT),
        ("if the number of reds played is odd then low card wins", ODD_REDS),
        ("lowest wins if there's an even number of red cards", EVEN_REDS),
        (
            "if the number of red cards is odd, lowest wins, if it's even, closest to 7 wins",
            f"{ODD_REDS}, otherwise closest to 7 wins",
        ),
        ("if an odd number is played, lowest wins", "if an odd card is played, lowest wins"),
        ("add 1 for each heart", "add 1 to hearts"),
    ],
)
def test_english(said, canonical):
    assert parse(said) == parse(canonical, strict=True)


@pytest.mark.parametrize(
    "text", ["add 1 for each heart played", "+1 for every heart played", "add 1 per heart played"]
)
def test_with_no_cards_named_to_get_it_both_readings_are_shown(text):
    readings = ["add 1 to hearts", "add 1 to hearts for each heart played"]
    with pytest.raises(RuleError, match="two ways") as refusal:
        parse(text)
    assert str(refusal.value).endswith(f"1. {readings[0]}\n  2. {readings[1]}")
    assert {str(found.rules) for found in suggest(text)[:2]} == set(readings)


@pytest.mark.parametrize(
    "text", ["add 2 to hearts for each other heart", "for each spade played, hearts get +1"]
)
def test_what_might_be_misread_is_refused(text):
    with pytest.raises(RuleError):
        parse(text)


@pytest.mark.parametrize(
    ("rules", "stack"),
    [
        (FOR_EACH, "QH > 10H > KS > 9C"),
        (FOR_EACH, "10S > 9H > 3C"),
        (ODD_REDS, "2C > 5D > 9S > KS"),
        (ODD_REDS, "KS > 9H > 5D > 2C"),
        (ODD_REDS, "KS > 9S > 5C > 2C"),
        (EVEN_REDS, "2C > 5C > 9S > KS"),
        (EVERY_SUIT, "2C > 5D > 9H > JH > KS"),
        (EVERY_SUIT, "KS > 9H > 5H > 2C"),
        ("add 2 to hearts for each heart played", "7H = 9S > 8C"),
        (
            "add 2 to hearts; add 5 to clubs for each of the cards worth more than 12 played",
            "JH > 7C > JD",
        ),
    ],
)
def test_stacks(rules, stack):
    assert str(rulelang.compile(rules)(stack.replace(">", "").replace("=", ""))) == stack


@pytest.mark.parametrize(
    ("rules", "question", "answer"),
    [
        (FOR_EACH, "does it matter how many face cards are played?", True),
        (FOR_EACH, "does it matter how many clubs are played?", False),
        (FOR_EACH, "do hearts get extra points?", True),
        (FOR_EACH, "is the bonus for spades?", False),
        (FOR_EACH, "does any rule add 2 to face cards?", False),
        (FOR_EACH, "do the other cards matter?", True),
        (EVERY_SUIT, "do the suits matter?", True),
        (EVERY_SUIT, "is there an if?", True),
        (ODD_REDS, "does it matter how many red cards are played?", True),
        (ODD_REDS, "is it about odd and even?", True),
        (ODD_REDS, "are odd cards special?", False),
        (EVERY_SUIT, "is one suit better than the others?", False),
    ],
)
def test_questions(rules, question, answer):
    assert ask(rules, question).answer is answer


@pytest.mark.parametrize(
    ("rules", "guessable"),
    [
        (FOR_EACH, False),
        (EVERY_SUIT, False),
        (ODD_REDS, True),
        ("add 2 to red cards for each face card played", True),
    ],
)
def test_the_check(rules, guessable):
    assert check(rules).guessable is guessable


@pytest.mark.parametrize("rules", [FOR_EACH, EVERY_SUIT, ODD_REDS, EVEN_REDS])
def test_the_solver_finds_it(rules):
    rank, dice = rulelang.compile(rules), random.Random(1)
    stacks = [rank(dice.sample(DECK, 4)) for _ in range(40)]
    assert compare(solve(stacks, difficulty=1).candidates[0], rules).same


@pytest.mark.parametrize("players", [5, 6, 8])
@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (FOR_EACH, "highest wins", False),
        (ODD_REDS, "unless an even number of red cards are played, lowest wins", True),
        (ODD_REDS, EVEN_REDS, False),
        (EVERY_SUIT, "highest wins", False),
        (EVERY_SUIT, "lowest wins; unless every suit is played, closest to 14 wins", True),
        (FOR_EACH, "add 2 to hearts for each of the cards above 10 played", True),
        (FOR_EACH, "add 2 to hearts for each of the cards above 11 played", False),
    ],
)
def test_comparing_at_a_large_table(one, other, same, players):
    assert compare(one, other, players=players).same is same


@pytest.mark.parametrize("players", [4, 5, 6, 7])
def test_the_reds_and_the_blacks_are_odd_together_only_at_an_even_table(players):
    blacks = ODD_REDS.replace("red", "black")
    assert compare(ODD_REDS, blacks, players=players).same is (players % 2 == 0)
