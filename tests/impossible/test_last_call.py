"""The last call, and a secret that is held back for the host to show."""

import json
import pickle

import pytest
from click.testing import CliRunner

import rulelang
from rulelang import Game, GameError, parse
from rulelang.cli.main import rules
from rulelang.games.driver import Role
from rulelang.games.seats import HandOver, Join, Leave
from rulelang.games.table import Choices, Lineup
from rulelang.impossible import engine, hosting, telling
from rulelang.impossible.actions import (
    Amend,
    Ask,
    End,
    GetHint,
    Guess,
    Pass,
    Play,
    Ruling,
    StackRound,
)

SECRET, WRONG = "add 7 to clubs", "hearts always win"
NAMES = ("Ann", "Bob", "Cy")
KEEPER = Role.RULEMASTER


def won(**options):
    game = Game(NAMES, secret=SECRET, seed=1, **{"last_call": True} | options)
    for name in NAMES:
        game.play(name, game.view(name).hand[0])
    assert game.guess("Ann", SECRET).answer
    return game


def table(secret=None, **options):
    options = {"blind": True, "last_call": True} | options
    secret = secret or parse(SECRET)
    made = engine.start(
        engine.Setup(players=NAMES, secret=secret, real_deck=False, seed=1, **options)
    )
    play_round(made)
    return made


def play_round(made):
    for name in NAMES:
        made.act(name, Play(made.view(name).hand[0]))


def all_shown(view):
    told = [telling.sentence(item, view.settings, str) for item in view.story]
    return repr(view) + " ".join(told)


def test_each_other_player_has_one_free_private_guess():
    game = won(helpful=True)
    view = game.view()
    assert (view.winner, view.over, view.waiting_for) == ("Ann", False, ("Bob", "Cy"))
    assert game.guess("Bob", SECRET).answer
    for viewer in ("Cy", None):
        view = game.view(viewer)
        assert [turn.answer for turn in view.turns] == [True, None]
        assert view.also_right == () and view.secret is None
        assert "add 7" not in json.dumps(view.to_dict()) + str(pickle.dumps(view))
    for name in ("Ann", "Bob"):
        with pytest.raises(GameError, match="already"):
            game.guess(name, WRONG)
    assert game.guess("Cy", WRONG).answer is False
    view = game.view()
    assert (view.over, view.winner, view.also_right) == (True, "Ann", ("Bob",))
    assert dict(view.tokens) == {"Ann": 2, "Bob": 3, "Cy": 3}
    assert [turn.text for turn in view.turns] == [SECRET, SECRET, WRONG]


@pytest.mark.parametrize("options", [{"last_call": False}, {"cooperative": True}])
def test_without_rivals_or_the_house_rule_a_correct_guess_ends_the_game(options):
    assert won(**options).view().over


def test_nothing_but_a_guess_or_a_pass_is_left():
    game = won()
    for late in (
        lambda: game.play("Bob", game.view("Bob").hand[0]),
        lambda: game.ask("Bob", "does the suit matter?"),
        lambda: game.hint("Bob"),
        lambda: game.join("Eve"),
    ):
        with pytest.raises(GameError, match="guessed"):
            late()
    game.decline("Bob")
    game.leave("Bob")
    game.join("Bob")
    assert game.view().waiting_for == ("Cy",)
    game.leave("Cy")
    assert game.view().over


def test_a_last_call_is_saved_and_can_be_closed():
    game = won(save=True)
    assert game.guess("Bob", "the curvy ones", correct=True).text == "the curvy ones"
    game = Game.resume(game.id)
    assert game.view().waiting_for == ("Cy",) and game.view().secret is None
    game.end()
    assert Game.resume(game.id).view().also_right == ("Bob",)


def test_the_terminal_keeps_a_resumed_last_call_secret():
    game = Game(NAMES, secret=SECRET, real_deck=True, last_call=True, save=True)
    game.stack("2C 5H KS")
    game.guess("Ann", SECRET)
    run = CliRunner().invoke
    shown = run(rules, ["referee", "--resume", "last"], input=f"guess Bob {SECRET}\n").output
    assert "Ann guessed the secret." in shown and "Bob made a private guess." in shown
    for arguments in (["history", str(game.id)], ["history", str(game.id), "--json"]):
        result = run(rules, arguments)
        assert "Bob" in result.output and "add 7" not in result.output


def test_a_programs_bot_takes_its_last_call():
    game = won()
    for name in ("Bob", "Cy"):
        game.act(name, rulelang.bot("easy", seed=1).move(game.view(name)))
    assert game.view().over


def test_bots_and_stand_ins_are_not_waited_for():
    made = table(bots={"Cy": "easy"})
    made.act("Ann", Guess(SECRET))
    assert made.view().waiting_for == ("Bob",) and not made.bots_are_due()
    assert made.act(Role.TABLE, HandOver("Bob", "easy")).over


def test_a_stranger_under_the_winners_name_does_not_see_the_guess():
    made = table()
    made.act("Ann", Guess(SECRET))
    made.act(Role.TABLE, Leave("Ann"))
    made.act(Role.TABLE, Join("Ann", is_stranger=True))
    assert "add 7" not in all_shown(made.view("Ann"))


def test_a_guess_that_waits_for_the_rulemaster_is_hidden_and_kept():
    made = table(blind=False)
    made.act("Ann", Guess("the curvy ones", refer=True))
    made.act("Bob", Guess(SECRET))
    made.act("Cy", Ask("is it like bridge?", refer=True))
    assert not any(words in all_shown(made.view()) for words in ("curvy", "add 7"))
    made.act(KEEPER, Ruling("Ann", True))
    assert made.view().waiting_for == (KEEPER, "Cy")
    made.act(KEEPER, Ruling("Bob", False))
    with pytest.raises(GameError, match="Ann won"):
        made.act(KEEPER, Amend(0, False))
    made.act(KEEPER, Amend(1, True))
    assert "add 7" not in all_shown(made.view("Cy"))
    view = made.act("Cy", Pass())
    assert (view.over, view.also_right, view.tokens["Bob"]) == (True, ("Bob",), 3)


def test_a_wait_for_the_rulemaster_tells_nothing_of_a_last_call_and_cannot_be_passed():
    made = table(blind=False)
    made.act("Ann", Guess(SECRET))
    made.act("Bob", Guess(SECRET))
    made.act("Cy", Guess(WRONG))
    assert [turn.player for turn in made.view().referred] == ["Bob", "Cy"]
    with pytest.raises(GameError, match="waiting for the RuleMaster"):
        made.act("Cy", Pass())


def test_only_the_rulemaster_takes_back_a_guess_at_the_last_call():
    options = {"blind": False, "last_call": True, "real_deck": True}
    made = engine.start(engine.Setup(players=NAMES, secret=parse(SECRET), **options))
    made.act(Role.TABLE, StackRound(rulelang.parse_cards("2C 5H 9D"), None))
    made.act("Ann", Guess(SECRET))
    made.act("Bob", Guess(WRONG))
    with pytest.raises(GameError, match="Only the RuleMaster"):
        made.undo(Role.TABLE)
    made.undo(KEEPER)
    assert made.view().waiting_for == ("Bob", "Cy")


@pytest.mark.parametrize("closing", [End(), Leave("Dee")])
def test_the_computer_judges_what_the_rulemaster_leaves_waiting(closing):
    made = table(blind=False, rulemaster="Dee")
    for name, words in zip(NAMES, ("the curvy ones", SECRET, WRONG), strict=True):
        made.act(name, Guess(words, refer=True))
    made.act(KEEPER, Ruling("Ann", True))
    view = made.act(Role.TABLE, closing)
    assert (view.over, view.also_right, len(view.turns)) == (True, ("Bob",), 3)


def test_a_guess_that_all_have_read_has_no_last_call():
    made = table(blind=False)
    made.act("Ann", Guess(WRONG))
    made.act(KEEPER, Ruling("Ann", False))
    assert made.act(KEEPER, Amend(0, True)).over


@pytest.mark.parametrize("cooperative", [False, True])
def test_only_the_host_shows_a_secret_that_is_held_back(cooperative):
    made = table(held_back=True, cooperative=cooperative)
    made.act("Ann", Guess(SECRET))
    for name in made.view().waiting_for:
        made.act(name, Pass())
    view = made.view("Bob")
    assert view.is_held and view.winner == "Ann" and "add 7" not in all_shown(view)
    assert not any(made.allows(who, act) for who in ("Ann", *Role) for act in (End(), GetHint()))
    made.stop()
    assert str(made.view().secret) == SECRET


def test_a_secret_is_held_back_when_the_rounds_run_out():
    made = table(held_back=True)
    while made.view().rounds_left:
        play_round(made)
    for name in NAMES:
        made.act(name, Pass())
    assert made.view().is_held and made.view().secret is None


@pytest.mark.parametrize(
    ("choices", "bots", "expected"),
    [
        (Choices(), {"Cy": "easy"}, True),
        (Choices(), {"Bob": "easy", "Cy": "easy"}, False),
        (Choices(last_call=True), {"Bob": "easy", "Cy": "easy"}, True),
        (Choices(last_call=False), {}, False),
        (Choices(last_call=True, cooperative=True), {}, False),
    ],
)
def test_phones_have_a_last_call_where_people_compete(choices, bots, expected):
    assert hosting.has_last_call(Lineup(choices, NAMES, bots, None)) is expected
