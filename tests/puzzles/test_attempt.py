"""Experiments, hints and guesses, and the texts that must last: links and saved attempts."""

import pytest

from rulelang import DECK, GameError, Puzzle, RuleLangError, compile, parse
from rulelang.puzzles.attempt import Attempt, RuledOut
from rulelang.puzzles.hints import hints_for
from rulelang.puzzles.links import code_in, code_of, puzzle_in
from rulelang.puzzles.puzzle import puzzle_from
from rulelang.ranking.stacks import cards_of

SECRET = parse("aces are worth 14; clubs cannot win")
PUZZLE = puzzle_from(SECRET, ["AH KS 4D 2S", "KC 9C 5H 3D", "AS AD QC 7H"])
FITS = parse("aces are worth 14; clubs cannot win; the 8 of hearts is worth 1")
# These two are as they were first written, and every release must read them.
CODE = "112BWVGwMF0uiH8UWa3bmKqVdsbGfsBm3NvtpHnAFGIwAVT4U2fH49iCPZqhu7aAgrd17Tn8"
SAVED = '[1,"solved",["experiment","AH 3S 2D 4C","",""],["hint","","Look.",""]]'


def test_the_stacks_alone_are_a_perfect_solve_in_any_wording():
    done = Attempt(PUZZLE).guess(parse("clubs can't win, aces are worth 20"))
    assert (done.ending, done.score) == ("solved", 0) and "Perfect" in done.result()
    for move in (done.hint, done.give_up, lambda: done.experiment("2H 3H 4H 5H")):
        with pytest.raises(GameError, match="is over"):
            move()


def test_an_experiment_stacks_any_new_cards():
    tried = Attempt(PUZZLE).experiment("4C 2D 3S AH")
    assert tried.stacks[3:] == [compile(SECRET)("4C 2D 3S AH").tiers] and tried.score == 1
    for cards, why in [("AH 2D 3S 4C", "Stack 4 has"), ("AH", "4 cards"), ("2H 2H 3H 4H", "twice")]:
        with pytest.raises(RuleLangError, match=why):
            tried.experiment(cards)


def test_a_wrong_guess_earns_a_stack_that_refutes_it_and_a_repeat_is_free():
    missed = Attempt(PUZZLE).guess(FITS)
    stack = missed.stacks[3]
    assert compile(FITS)(cards_of(stack)) != compile(SECRET)(cards_of(stack))
    assert "every rule right" in missed.steps[0].said
    with pytest.raises(RuledOut, match="already, and stack 4"):
        missed.guess(FITS, anyway=True)


def test_a_refuted_guess_is_free_unless_it_is_made_anyway():
    with pytest.raises(RuledOut, match="Stack 2") as raised:
        Attempt(PUZZLE).guess(parse("aces high"))
    assert raised.value.instead == compile("aces high")("KC 9C 5H 3D").tiers
    told = Attempt(PUZZLE).guess(parse("aces high; clubs rank last"), anyway=True).steps[0].said
    assert told == "It has 1 of the 2 rules right. It is only wrong about which cards tie."


def test_hints_say_more_each_time_and_then_give_stacks():
    attempt = Attempt(PUZZLE)
    for _ in range(8):
        attempt = attempt.hint()
    assert [step.said for step in attempt.steps[:6]] == [
        "Look at stack 1. Why does the ace of hearts beat the king of spades?",
        "One rule gives some cards a fixed value. It shows in stacks 1 and 3.",
        "Another rule stops some cards from winning. It shows in stacks 2 and 3.",
        "The rule that gives some cards a fixed value is about aces.",
        "The rule that stops some cards from winning is about clubs.",
        'One of the rules is "aces are worth 14".',
    ]
    assert len(set(attempt.stacks)) == 5
    condition = puzzle_from(parse("if a king is played, lowest wins"), ["KH 2S 3D 9C"])
    assert hints_for(condition)[2:] == [
        "In some rounds but not in others, the secret turns the order round.",
        "To tell those rounds apart, look at kings.",
    ]


def test_every_step_is_counted_and_saved_and_sharing_spoils_nothing():
    attempt = Attempt(PUZZLE).hint()
    for card in DECK[13:28]:
        attempt = attempt.guess(parse(f"{card} is worth 30"), anyway=True)
    for card in DECK[:10]:
        attempt = attempt.experiment([card, *DECK[-3:]])
    attempt = attempt.give_up()
    assert attempt.share_lines() == [
        f"🃏🃏🃏 💡{'❌' * 15}🧪🧪🧪🧪…🏳️",
        "Gave up after 10 experiments, 1 hint and 15 wrong guesses.",
    ]
    assert attempt.score == 26 and Attempt.resume(PUZZLE, attempt.saved()) == attempt


def test_an_old_attempt_resumes_and_a_damaged_one_is_refused():
    assert Attempt.resume(PUZZLE, SAVED).result() == "Solved with 1 experiment and 1 hint."
    assert Attempt.resume(PUZZLE, "") == Attempt(PUZZLE)
    changes = [("[1", "[2"), ("AH ", ""), ("AH", "ZZ"), ("hint", "guess"), ('"Look."', "7")]
    for text in [SAVED[:-1], "{}", "[" * 5000, *(SAVED.replace(*pair) for pair in changes)]:
        with pytest.raises(RuleLangError, match="damaged"):
            Attempt.resume(PUZZLE, text)


def test_a_code_carries_its_puzzle_for_good():
    assert code_of(PUZZLE) == CODE and puzzle_in(CODE) == PUZZLE
    for link in (CODE, f"http://a.example:8052/puzzle/p/{CODE}/", f" x/#/puzzle/p/{CODE}. "):
        assert code_in(link) == CODE


def test_a_cut_or_mistyped_code_is_refused():
    cut = [CODE[:at] for at in range(len(CODE))]
    mistyped = [CODE[:at] + "xy"[c == "x"] + CODE[at + 1 :] for at, c in enumerate(CODE)]
    for code in (*cut, *mistyped, CODE + "a", "2" + CODE[1:], "1é" * 9, "1" * 30_000):
        with pytest.raises(RuleLangError, match="link is"):
            puzzle_in(code)
    with pytest.raises(RuleLangError, match="do not fit"):
        puzzle_in(code_of(Puzzle(parse("lowest wins"), PUZZLE.stacks)))
