"""`rulelang.Game`, as a program uses it."""

import dataclasses
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulelang
from rulelang import Game, GameError
from tests.games import PLAYERS

SECRET = "add 2 to red cards"


def play_round(game):
    for name in PLAYERS:
        game.play(name, game.view(name).hand[0])
    return game


def test_a_round_is_stacked_when_its_last_card_is_in():
    game = Game(PLAYERS, secret=SECRET, seed=7)
    cards = [game.view(name).hand[0] for name in PLAYERS]
    for at, name in enumerate(PLAYERS):
        assert (game.view().waiting_for, game.view().stacks) == (PLAYERS[at:], ())
        game.play(name, str(cards[at]))
    assert game.view().stacks == (rulelang.compile(SECRET)(cards),)
    assert len(game.view("Ann").hand) == 5


@pytest.mark.parametrize("cooperative", [False, True])
def test_a_view_holds_nothing_that_its_viewer_may_not_know(cooperative):
    game = play_round(Game(PLAYERS, secret=SECRET, seed=987654, cooperative=cooperative))
    assert game.ask("Ann", "does the suit matter?").answer is True
    hand = game.view("Ann").hand
    game.play("Ann", hand[0])
    for view in (game.view(), game.view("Bob")):
        assert view.turns[0].answer is (True if cooperative else None)
        everything = repr(view._whole) + json.dumps(view.to_dict())
        assert not any(private in everything for private in (SECRET, "987654", *map(repr, hand)))
    game.end()
    assert (str(game.view().secret), game.view("Bob").turns[0].answer) == (SECRET, True)


def test_a_stack_does_not_tell_that_every_card_was_out():
    ranking = Game(PLAYERS, secret="only hearts can win", real_deck=True).stack("2c 3c 4s 5d")
    assert ranking.winners == ranking.tiers[0]


def test_a_view_cannot_be_changed():
    view = Game(PLAYERS, secret=SECRET).view("Ann")
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.over = True
    with pytest.raises(TypeError):
        view.tokens["Ann"] = 9


def test_what_cannot_be_read_costs_nothing():
    game = play_round(Game(PLAYERS, secret=SECRET))
    before = game.view("Ann")
    assert game.ask("Ann", "is it like bridge?") is None
    with pytest.raises(rulelang.RuleError):
        game.guess("Ann", "the warm ones")
    assert game.view("Ann") == before
    assert game.guess("Ann", rulelang.parse("black -2")).answer
    assert (game.view().winner, game.view().waiting_for) == ("Ann", ())


@pytest.mark.parametrize(
    "mistake",
    [
        lambda game: Game("Ann, Bob"),
        lambda game: Game(["Ann", "ann"]),
        lambda game: Game(["Ann", 7]),
        lambda game: Game(None),
        lambda game: Game(PLAYERS, difficulty=9),
        lambda game: Game(PLAYERS, seed="x"),
        lambda game: Game.resume(1),
        lambda game: Game.resume(None),
        lambda game: game.view("Zed"),
        lambda game: game.play("Ann", game.view("Bob").hand[0]),
        lambda game: game.play("Ann", "kh qd"),
        lambda game: game.play("Ann", None),
        lambda game: game.stack("kh qd 7s 7c"),
        lambda game: game.ask("Ann", None),
        lambda game: game.guess("Ann", 3),
        lambda game: game.act("Ann", None),
        lambda game: rulelang.bot("clever"),
        lambda game: rulelang.bot("easy").move(game),
    ],
)
def test_a_mistake_is_a_rulelang_error(mistake):
    with pytest.raises(rulelang.RuleLangError) as raised:
        mistake(play_round(Game(PLAYERS, secret=SECRET)))
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_it_is_saved_only_when_asked(home, rules):
    assert (play_round(Game(PLAYERS, seed=1)).id, home.exists()) == (None, False)
    game = play_round(Game(PLAYERS, seed=10**5000, save=True))
    game.play("Ann", game.view("Ann").hand[0])
    assert Game.resume(game.id).view("Ann") == game.view("Ann")
    assert len(rules("history", game.id, "--json").json["rounds"]) == 1


def test_of_many_threads_at_once_each_player_moves_once():
    game = play_round(Game(PLAYERS, secret=SECRET, save=True))

    def guess(name):
        try:
            return game.guess(name, "lowest wins").player
        except GameError:
            return None

    with ThreadPoolExecutor(8) as threads:
        assert sorted(filter(None, threads.map(guess, PLAYERS * 4))) == sorted(PLAYERS)
    assert Game.resume(game.id).view() == game.view()


def test_bots_that_never_find_it_still_bring_the_game_to_its_end():
    game = Game(PLAYERS, secret="hearts win; clubs +3; red cards +1; ties go to spades", seed=1)
    while waiting := game.view().waiting_for:
        game.act(waiting[0], rulelang.bot("strong").move(game.view(waiting[0])))
    assert (game.view().over, game.view().winner, len(game.view().stacks)) == (True, None, 13)
    assert rulelang.bot("strong").move(game.view("Ann")) is None


def played_round(game):
    for name in game.view().waiting_for:
        game.play(name, game.view(name).hand[0])
    return game


def test_a_program_seats_a_latecomer_and_drops_an_absent_player():
    game = played_round(rulelang.Game(["Ann", "Bob", "Cy"], secret="lowest wins", seed=1))
    game.ask("Bob", "does the suit matter?")
    game.join("Eve")
    game.leave("bob")
    assert game.view().waiting_for == ("Ann", "Cy", "Eve") and len(game.view("Eve").hand) == 5
    with pytest.raises(rulelang.GameError, match="already"):
        game.join("eve")
    game.join("Bob")
    assert (game.view("Bob").tokens["Bob"], game.view("Bob").turns[0].answer) == (2, False)


def test_a_program_gives_a_hint_only_where_the_game_has_them():
    together = played_round(rulelang.Game(["Ann", "Bob"], secret="lowest wins", cooperative=True))
    assert "fit" in together.hint("Ann")
    with pytest.raises(rulelang.GameError, match="cooperative"):
        played_round(rulelang.Game(["Ann", "Bob"], secret="lowest wins")).hint("Ann")


def test_a_program_records_a_persons_rulings():
    game = played_round(rulelang.Game(["Ann", "Bob", "Cy"], secret="lowest wins", save=True))
    assert game.ask("Ann", "is it like bridge?", answer=False).answer is False
    assert game.guess("Bob", "the curvy ones win", correct=False).answer is False
    for wrong in ({"question": "", "answer": True}, {"question": "why?", "answer": "yes"}):
        with pytest.raises(rulelang.GameError):
            game.ask("Cy", **wrong)
    with pytest.raises(rulelang.GameError, match="already spent"):
        game.ask("Ann", "is it like whist?", answer=True)
    game = rulelang.Game.resume(game.id)
    assert [game.view(name).turns[0].answer for name in ("Ann", "Bob")] == [False, None]
    assert game.view().tokens == {"Ann": 2, "Bob": 2, "Cy": 3}
    game.guess("Cy", "the little ones", correct=True)
    assert game.view().winner == "Cy"


def test_the_game_ends_when_everyone_declines_a_last_guess():
    game = rulelang.Game(list("ABCDEFGHIJ"), secret="lowest wins")
    with pytest.raises(rulelang.GameError, match="last round"):
        game.decline("A")
    for _ in range(5):
        played_round(game)
    for name in "ABCDEFGHIJ":
        assert not game.view().over
        game.decline(name)
    assert game.view().over


def test_a_view_can_be_pickled_and_a_bot_still_moves_from_it():
    game = played_round(rulelang.Game(["Ann", "Bob"], secret="lowest wins", seed=1))
    view, bot = game.view("Ann"), rulelang.bot("easy", seed=1)
    again = pickle.loads(pickle.dumps(view))
    assert again == view and bot.move(again) == bot.move(view)
    assert b"lowest" not in pickle.dumps(view)
