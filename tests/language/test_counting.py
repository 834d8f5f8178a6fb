"""Rules that count the cards of the round, from English all the way to the solver."""

import random

import pytest

import rulelang
from rulelang import DECK, RuleError, ask, check, compare, parse, solve, suggest
from tests.pins import require_pinned

FOR_EACH = "add 2 to hearts for each face card played"
EVERY_SUIT = "if every suit is played, lowest wins"
ODD_REDS = "if an odd number of red cards are played, lowest wins"
EVEN_REDS = ODD_REDS.replace("odd", "even")
PER_SPADE = "add 1 to hearts for each spade played"
TO_ALL = "add 2 to all cards for each heart played"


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
        ("you get 2 points for hearts", "add 2 to hearts"),
        ("you get 2 points for each heart", "add 2 to hearts"),
        ("you get +2 for each heart", "add 2 to hearts"),
        ("you gain 2 for each heart", "add 2 to hearts"),
        ("you get 1 point for every face card", "add 1 to face cards"),
        ("you score 2 points for each heart", "hearts are worth 2"),
        ("you get 2 points for each card over 10", "add 2 to cards above 10"),
        ("+2 for each heart, and -1 for each club", "add 2 to hearts\nsubtract 1 from clubs"),
        ("add 1 to hearts in the round", "add 1 to hearts"),
        ("hearts go up by 1 for each spade played", PER_SPADE),
        ("raise hearts by 1 per spade", PER_SPADE),
        ("+2 to hearts for each face card", FOR_EACH),
        ("+2 to hearts per face card", FOR_EACH),
        ("give hearts 2 for each face card", FOR_EACH),
        ("each face card in the round adds 2 to hearts", FOR_EACH),
        ("each spade played gives all the hearts +1", PER_SPADE),
        ("every spade boosts hearts by 1", PER_SPADE),
        ("each spade takes 1 off hearts", "subtract 1 from hearts for each spade played"),
        ("for each spade played, hearts get +1", PER_SPADE),
        ("for each spade on the table, add 1 to hearts", PER_SPADE),
        (
            "hearts get +2 for each paired card",
            "add 2 to hearts for each of the paired cards played",
        ),
        ("if there is at least 1 pair, lowest wins", "if any paired cards are played, lowest wins"),
        ("every time a queen is played, lowest wins", "if a queen is played, lowest wins"),
        ("every time no queen is played, hearts get +1", "if no queen is played, add 1 to hearts"),
        ("if there's an odd number of red cards, lowest wins", ODD_REDS),
        ("if there is an odd number of red cards, lowest wins", ODD_REDS),
        ("if there are an odd number of red cards, lowest wins", ODD_REDS),
        (
            "if the round has an even number of odd cards, lowest wins",
            EVEN_REDS.replace("red", "odd"),
        ),
        ("if there isn't an odd number of red cards, lowest wins", EVEN_REDS),
        ("if the number of red cards is not even, lowest wins", ODD_REDS),
    ],
)
def test_english(said, canonical):
    assert parse(said) == parse(canonical, strict=True)


@pytest.mark.parametrize(
    "text",
    [
        "add 1 for each heart played",
        "+1 for every heart played",
        "add 1 per heart played",
        "add 1 per heart",
        "add 1 for each heart in the round",
        "add 1 for each heart on the table",
        "you get 1 point for each heart in play",
        "gain 1 for each heart played",
        "for each heart in the round, add 1",
    ],
)
def test_with_no_cards_named_to_get_it_both_readings_are_shown(text):
    readings = ["add 1 to hearts", "add 1 to hearts for each heart played"]
    with pytest.raises(RuleError, match="two ways") as refusal:
        parse(text)
    assert str(refusal.value).endswith(f"1. {readings[0]}\n  2. {readings[1]}")
    assert {str(found.rules) for found in suggest(text)[:2]} == set(readings)


@pytest.mark.parametrize(
    "text",
    [
        "every time a queen is played, add 2 to spades",
        "each time someone plays a queen, spades go up 2",
        "spades get +2 every time there's a queen",
    ],
)
def test_a_bonus_every_time_may_be_given_once_or_for_each(text):
    with pytest.raises(RuleError, match="two ways") as refusal:
        parse(text)
    assert "add 2 to spades for each queen played" in str(refusal.value)
    assert "if a queen is played, add 2 to spades" in str(refusal.value)


@pytest.mark.parametrize(
    "frame",
    [
        "add 2 to hearts for each {one}",
        "each {one} adds 2 to hearts",
        "if an odd number of {many} are played, lowest wins",
        "if there are at least 2 {many}, lowest wins",
        "if there are more {many} than kings, lowest wins",
    ],
)
@pytest.mark.parametrize(
    ("one", "many", "advice"),
    [
        ("pair", "pairs", '"paired cards"'),
        ("run", "runs", '"cards next to another card"'),
        ("suit", "suits", "not suits"),
        ("colour", "colours", "not colours"),
        ("red suit", "red suits", '"red cards"'),
        ("unique suit", "unique suits", '"cards alone in their suit"'),
    ],
)
def test_only_cards_are_counted(frame, one, many, advice):
    with pytest.raises(RuleError, match=advice):
        parse(frame.format(one=one, many=many))


def test_the_cases_go_as_pinned():
    require_pinned("counting")


@pytest.mark.parametrize(
    "text",
    [
        "add 2 to hearts for each other heart",
        "for each spade, hearts get +1",
        "hearts are worth 2 for each spade played",
        "add 2 to hearts for each longest run",
        "add 1 for each pair played",
        "each heart adds 2 to your card",
    ],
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
        (TO_ALL, "does the rule apply to every card?", True),
        (TO_ALL, "does it only affect some cards?", False),
        (FOR_EACH, "does it only affect some cards?", True),
        (ODD_REDS, "does it only affect some cards?", False),
        (EVERY_SUIT, "does it matter if a heart is played?", True),
        (EVERY_SUIT, "does it matter if a king is played?", False),
        (EVERY_SUIT, "are hearts special?", False),
        (EVERY_SUIT, "does it matter how many spades are played?", True),
        (EVERY_SUIT, "does it matter if all four suits are played?", True),
        (ODD_REDS, "does it matter if all four suits are played?", False),
        (EVERY_SUIT, "does it matter how many suits are played?", True),
        (FOR_EACH, "does it matter how many suits are played?", False),
        (ODD_REDS, "do odd cards matter?", False),
        (ODD_REDS, "does it matter if a card is odd?", False),
        (ODD_REDS, "does it matter if a card is odd or even?", False),
        (ODD_REDS.replace("red", "odd"), "do odd cards matter?", True),
        ("if the total is odd, lowest wins", "do odd cards matter?", True),
        (ODD_REDS, "does it matter if the number of red cards is odd?", True),
        (ODD_REDS, "does it matter if there's an even number of black cards?", True),
        (ODD_REDS, "does it matter if the number of kings is odd?", False),
        (FOR_EACH, "does it matter if the number of face cards is odd?", False),
        (FOR_EACH, "is it about counting?", True),
    ],
)
def test_questions(rules, question, answer):
    asked = ask(rules, question)
    assert asked.answer is answer
    assert ask(rules, asked.reading).reading == asked.reading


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
