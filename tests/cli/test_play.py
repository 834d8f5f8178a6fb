import re

import rulelang
from rulelang.games.store import Store
from rulelang.impossible import engine
from tests.terminal import Terminal


def state():
    view = engine.resume(Store().game("last")).view("You")
    return view, view.hand


def play_on(rules, rounds):
    """Each round in a new run, so that every step is also a resume."""
    out = ""
    for _ in range(rounds):
        game, hand = state()
        if not game.over:
            out += rules("play", "--resume", input=f"{hand[0]}\n" if hand else "end\n").out
    return out


def test_a_correct_guess_wins_and_is_reviewed(rules):
    secret = rulelang.generate(difficulty=1, seed=5)
    assert "Your hand:" in rules("play", "--seed", 5).out
    out = play_on(rules, 2)
    assert str(secret) not in out
    assert "Round 1:" in out.rpartition("You played")[2]
    out = rules("play", "--resume", input=f"guess {secret}\n").out
    assert "You won!" in out
    assert f"The secret was:\n  {secret}" in out
    assert rules("history", "last", "--json").json["winner"] == "You"


def test_strong_bots_win_if_you_only_play_cards(rules):
    rules("play", "--seed", 5, "--level", "strong", "--bots", 2)
    out = play_on(rules, 18)
    game, _ = state()
    assert game.winner.startswith("Bot")
    assert f"{game.winner} won!" in out


def test_the_same_seed_gives_the_same_game(rules):
    games = []
    for _ in range(2):
        rules("play", "--seed", 9, "--difficulty", 2)
        play_on(rules, 4)
        games.append(state()[0])
    assert games[0] == games[1]


def test_each_hint_gives_a_little_more(rules):
    rules("play", "--seed", 5)
    play_on(rules, 1)
    out = rules("play", "--resume", input="hint\nhint\nhint\n").out
    fits, card, kind = out.splitlines()[-4:-1]
    assert "still fit" in fits
    assert any(f"worth playing: {held}." in card for held in state()[1])
    assert kind.startswith("One rule ")


def test_a_card_that_you_do_not_hold_is_refused(rules):
    rules("play", "--seed", 5)
    other = next(card for card in rulelang.DECK if card not in state()[1])
    result = rules("play", "--resume", input=f"{other}\npeek\nundo\n")
    assert "Play one card from your hand" in result.err
    assert result.err.count("neither a command nor a card") == 2
    assert not state()[0].rounds


def test_it_runs_in_a_narrow_terminal():
    terminal = Terminal("play", "--seed", 5, columns=40).wait_for("Your hand")
    terminal.command(str(state()[1][0])).wait_for("Round 1:")
    assert terminal.command("quit").finish() == 0
    assert len(state()[0].rounds) == 1


def test_the_list_of_stacks_has_the_answers_that_you_heard(rules):
    rules("play", "--seed", 5)
    play_on(rules, 1)
    rules("play", "--resume", input="ask does the suit matter")
    listed = play_on(rules, 3).rpartition("You played")[2]
    assert re.search(r"Round 1: .*\n  You asked: .* (Yes|No)\.\nRound 2:", listed)
    assert "privately" not in listed


def test_a_refusal_speaks_to_you(rules):
    rules("play", "--seed", 5)
    play_on(rules, 1)
    result = rules("play", "--resume", input="ask does the suit matter\n" * 2)
    assert result.err == "You have already spent a token this round.\n"


def test_the_secret_is_in_the_style_asked_for(rules):
    rules("play", "--seed", 5, "--style", "kids", "--with", "colours", input="end")
    secret = rulelang.generate(difficulty=1, seed=5, style="kids", include=["colours"])
    assert state()[0].secret == secret
