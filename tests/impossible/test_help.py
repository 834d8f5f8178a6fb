"""The helpful house rule, hints and the review."""

import pytest
from hypothesis import given

import rulelang
from rulelang import parse
from rulelang.games.driver import Role
from rulelang.games.store import Store
from rulelang.impossible import engine
from rulelang.impossible.actions import End, GetHint, Guess
from rulelang.impossible.guesses import Refuted, Repeats, doubt, rules_right
from rulelang.impossible.review import review
from rulelang.language.ruleset import rules_of
from tests.games import played, table_for
from tests.strategies import rule_sets


@pytest.mark.parametrize(
    ("secret", "guess", "right"),
    [
        ("hearts win; lowest wins", "hearts win", 1),
        ("hearts win; lowest wins", "closest to 7 wins; spades win", 0),
        ("red +2; closest to 7 wins", "black -2; closest to 7", 1),
        ("red +2; lowest wins", "black -2; closest to 7", 1),
        ("hearts win; lowest wins", "hearts win; lowest wins; clubs cannot win", 2),
    ],
)
def test_rules_right(secret, guess, right):
    assert rules_right(parse(secret), parse(guess), 4) == right


@pytest.mark.parametrize(
    ("settings", "helpful"),
    [
        ({}, False),
        ({"helpful": True}, True),
        ({"cooperative": True}, True),
        ({"cooperative": True, "helpful": False}, False),
        ({"real_deck": False, "bots": {"Bob": "easy", "Cy": "easy", "Dee": "easy"}}, True),
    ],
)
def test_when_a_wrong_guess_is_helped(settings, helpful):
    table = table_for("hearts win; lowest wins", rounds=3, **settings)
    assert isinstance(doubt(table.view(), parse("highest wins")), Refuted) == helpful
    turn = table.act("Ann", Guess("hearts win")).turns[-1]
    assert (turn.rules_right, turn.fits) == ((1, False) if helpful else (None, None))
    assert doubt(table.view("Bob"), parse("hearts +50")) == Repeats(turn)


def test_help_does_not_contradict_a_persons_ruling():
    game = rulelang.Game(["Ann", "Bob"], secret="hearts win", cooperative=True, seed=1)
    for player in ("Ann", "Bob"):
        game.play(player, game.view(player).hand[0])
    turn = game.guess("Ann", "hearts win", correct=False)
    assert (turn.rules_right, turn.fits) == (None, None)


def test_hints_reach_every_rule_in_turn_and_are_saved():
    secret = "hearts win; clubs +3; ties go to red cards; if a face card is played, lowest wins"
    table = table_for(secret, rounds=1, cooperative=True, store=Store())
    for _ in range(3):
        table = engine.resume(Store().game(table.id))
        table.act(Role.TABLE, GetHint())
        view = table.act(Role.TABLE, GetHint())
        played(table, 1)
    assert table.act(Role.TABLE, GetHint()).hints[-1].kind == "count"
    view = table.act(Role.TABLE, GetHint())
    assert [hint.text for hint in view.hints if hint.kind == "rule"] == [
        "One rule makes some cards always win",
        "Another rule adds to some cards",
        "Another rule breaks ties",
        "Another rule changes with the cards that are in the round",
    ]


@given(rule_sets())
def test_a_hint_gives_away_no_number_and_no_suit(secret):
    for text in (rule.gist for rule in rules_of(secret)):
        assert not any(word in text for word in (*"0123456789", "heart", "club", "red ", "black"))


def finished(secret, rounds, *guesses):
    table = table_for(secret, rounds=rounds)
    for name, guess in zip(("Ann", "Bob"), guesses, strict=False):
        table.act(name, Guess(guess))
    view = table.view() if table.view().over else table.act(Role.TABLE, End())
    return view, review(view)


def test_the_review_names_the_round_against_a_guess_or_shows_one():
    subtle = "hearts +2; the queen of spades is worth 30"
    view, found = finished("hearts +2", 3, "highest wins", subtle)
    plain = rulelang.compile("highest wins")
    first = next(past.number for past in view.rounds if plain(past.cards).tiers != past.stack)
    assert [miss.round for miss in found.misses] == [first, None]
    by_secret, by_guess = found.misses[1].difference
    cards = [card for tier in by_secret for card in tier]
    assert list(map(set, rulelang.compile(subtle)(cards).tiers)) == list(map(set, by_guess))
    assert by_secret != by_guess


@pytest.mark.parametrize(("guess", "other_words"), [("black -2", True), ("red +2", False)])
def test_the_review_says_when_the_guess_was_the_secret_in_other_words(guess, other_words):
    assert (finished("red +2", 2, guess)[1].in_other_words == parse(guess)) is other_words


def test_an_unusual_secret_is_not_measured():
    _, found = finished("ties go to red cards", 3)
    assert (found.known_after, found.rival) == (None, None)
