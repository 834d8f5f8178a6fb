"""Pinned theories, the surprises in a stack, and guesses that only just miss."""

import pytest

from rulelang import GameError, RuleError, parse, parse_cards
from rulelang.games.driver import Role
from rulelang.games.seats import Join, Leave
from rulelang.games.store import Store
from rulelang.impossible import engine, telling
from rulelang.impossible.actions import End, Guess, Judge, Pin, Ruling
from rulelang.impossible.near_misses import near_miss
from rulelang.impossible.theories import surprises, trial
from rulelang.ranking.stacks import parse_stack
from tests.games import table_for

BY_THE_ROUND = "if a king is played, lowest wins"


@pytest.mark.parametrize(
    ("secret", "guess", "expected"),
    [
        ("clubs cannot win", "clubs rank last", "ties"),
        ("only hearts can win", "hearts always win", "ties"),
        ("hearts always win; ties go to spades", "hearts always win", "ties"),
        ("lowest wins; ties go to red cards", "lowest wins; ties go to black cards", "ties"),
        ("ties go to red cards", "highest wins", "ties"),
        ("ties go to red cards", "ties go to black cards", "ties"),
        (f"clubs cannot win; {BY_THE_ROUND}", f"clubs rank last; {BY_THE_ROUND}", "ties"),
        ("hearts always win; face cards rank last", "face cards rank last; hearts win", "order"),
        ("red +2; double red cards", "double red cards; red +2", "order"),
        ("hearts win; odd cards win; aces win", "aces win; hearts win; odd cards win", "order"),
        ("hearts always win", "numbers do not matter", None),
        (BY_THE_ROUND, "numbers do not matter", None),
        (BY_THE_ROUND, "if a queen is played, lowest wins", None),
        ("add 2 to red cards", "add 3 to red cards", None),
        ("add 1 to red cards", "highest wins", None),
        ("cards below 9 cannot win", "cards below 7 cannot win", None),
        ("hearts win; ties go to spades", "clubs win; ties go to spades", None),
        ("hearts win; face cards rank last", "face cards rank last; clubs win", None),
    ],
)
@pytest.mark.parametrize("players", [3, 7])
def test_near_misses(secret, guess, expected, players):
    assert near_miss(parse(secret), parse(guess), players) == expected


@pytest.mark.parametrize("helpful", [True, False])
def test_a_near_miss_is_told_only_under_the_helpful_rule_and_is_saved(helpful):
    table = table_for("clubs cannot win", rounds=1, helpful=helpful, store=Store())
    table.act("Ann", Guess("clubs rank last"))
    view = engine.resume(Store().game(table.id)).view()
    assert (
        "only wrong about which cards tie" in telling.verdict(view.turns[-1], view.settings)
    ) == helpful


def test_a_persons_verdict_takes_the_place_of_a_near_miss():
    table = table_for("clubs cannot win", rounds=1, helpful=True, blind=False)
    table.act("Ann", Guess("clubs rank last"))
    assert table.act(Role.RULEMASTER, Ruling("Ann", False)).turns[-1].near_miss == "ties"
    assert table.act(Role.RULEMASTER, Judge("Ann", False)).turns[-1].near_miss is None


@pytest.mark.parametrize(
    ("stack", "cards"),
    [
        ("KS > 9C = 9H > 3D", ""),
        ("2H > KS > 9C > 3D", "2H KS"),
        ("KS > 9H > 9C > 3D", "9H 9C"),
        ("KS > QS > 5C = 3C", "5C 3C"),
    ],
)
def test_surprises(stack, cards):
    assert surprises(parse_stack(stack)) == set(parse_cards(cards))


def test_a_trial_shows_how_the_theory_would_have_stacked_its_misses():
    stacks = map(parse_stack, ["2H > 9S = 9C", "KS > 3H", "4H > 9D > 9C"])
    tried = trial("hearts always win", stacks)
    assert tried.instead == (None, parse_stack("3H > KS"), parse_stack("4H > 9D = 9C"))
    assert telling.how_it_fits(tried) == "It fits 1 of the 3 stacks."


def test_a_pin_is_saved_and_changes_nothing_that_another_player_sees():
    table = table_for(rounds=2, helpful=True, blind=False, store=Store())
    others = ("Bob", Role.TABLE)
    before = [(table.view(who), table.last_step(who)) for who in others]
    table.act("Ann", Pin("hearts are trump"))
    table = engine.resume(Store().game(table.id))
    assert table.view("Ann").pin == table.view(Role.RULEMASTER).pins["Ann"] == "hearts always win"
    assert [(table.view(who), table.last_step(who)) for who in others] == before
    assert table.act("Ann", Pin("hearts win")) is None
    assert table.act(Role.TABLE, End()).pin is None


def test_undo_passes_over_a_pin_and_leaves_it():
    table = table_for(rounds=2, helpful=True)
    table.act("Ann", Pin("lowest wins"))
    table.undo(Role.TABLE)
    assert (len(table.view().rounds), table.view("Ann").pin) == (1, "lowest wins")
    assert table.act("Ann", Pin(None)).pin is None


@pytest.mark.parametrize("is_stranger", [True, False])
def test_a_pin_waits_for_its_owner_and_not_for_a_stranger(is_stranger):
    table = table_for(helpful=True)
    table.act("Ann", Pin("lowest wins"))
    table.act("Ann", Leave("Ann"))
    table.act(Role.TABLE, Join("Ann", is_stranger=is_stranger))
    assert (table.view("Ann").pin is None) == is_stranger


def test_a_pin_goes_with_a_joining_that_is_taken_back():
    table = table_for(helpful=True)
    table.act(Role.TABLE, Join("Eve"))
    table.act("Eve", Pin("lowest wins"))
    table.undo(Role.TABLE)
    table.act(Role.TABLE, Join("Eve"))
    assert table.view("Eve").pin is None


def test_what_cannot_be_pinned():
    with pytest.raises(GameError, match="helpful house rule"):
        table_for().act("Ann", Pin("lowest wins"))
    with pytest.raises(GameError, match="Only a player"):
        table_for(helpful=True).act(Role.TABLE, Pin("lowest wins"))
    with pytest.raises(RuleError):
        table_for(helpful=True).act("Ann", Pin("the curvy ones win"))
