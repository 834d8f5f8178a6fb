"""The ready-made games, and learning by playing."""

from rulelang import Ranker
from rulelang.games.ready_made import READY_MADE
from rulelang.web.pages.lesson import example, lesson
from tests.web.phones import Night


def pressed(night):
    return [
        key for key, ready in READY_MADE.items() if ready.is_chosen(night.room.plan.lobby.choices)
    ]


def test_a_ready_made_game_replaces_the_choices_and_keeps_the_tables_own():
    night = Night("Ann", "Bob", "Cy", real_deck=True, rulemaster="Cy")
    ann = night.phones[0]
    assert pressed(night) == ["classic"]
    for key, ready in READY_MADE.items():
        ann.send("choose", key="include", value="primes")
        assert pressed(night) == []
        ann.tap(ready.title)
        choices = night.room.plan.lobby.choices
        assert (pressed(night), choices.real_deck, choices.rulemaster) == ([key], True, "Cy")
    assert ann.send("choose", key="ready", value="chess").refused
    assert night.phones[1].send("choose", key="ready", value="first").refused


def test_the_last_call_can_be_switched_off_and_bots_can_be_medium():
    night = Night("Ann", "Bob", last_call=False)
    night.phones[0].tap("Medium").tap("Add bot")
    view = night.start().view("Ann")
    assert (view.settings.last_call, list(view.bots.values())) == (False, ["medium"])


def test_the_lesson_surprises_whatever_is_played_and_its_test_rules_out_each_wrong_guess():
    taught = lesson()
    assert all(played.winner != played.highest for played in taught.rounds[1].values())
    assert [played.is_surprise for played in taught.rounds[0].values()].count(True) == 1
    winners = [played.winner for played in taught.guesses.values()]
    assert len(set(winners)) == len(winners) and taught.test.winner in winners


def test_only_the_examples_last_round_rules_its_wrong_guess_out():
    shown = example()
    fits = [Ranker(shown.wrong)(each.played).tiers[0][0] == each.winner for each in shown.rounds]
    assert fits == [True, True, False] and shown.secret != lesson().secret
