"""Puzzles, held against the public solver and check."""

import re

import pytest

import rulelang
from rulelang.catalogue.effort import effort_bits
from rulelang.generator.puzzles import make_puzzle
from rulelang.language.ruleset import rules_of
from rulelang.ranking.compiler import stack_text
from rulelang.solver import rivals
from tests.terminal import Terminal
from tests.web.phones import Night, Phone


def rivals_left(secret, stacks, players=4):
    limit = effort_bits(rules_of(secret))
    found = (
        c
        for n in range(1, len(secret) + 1)
        for c in rulelang.solve(stacks, difficulty=n).candidates
    )
    simple = (c for c in found if effort_bits(rules_of(c)) <= limit)
    return any(not rulelang.compare(other, secret, players=players).same for other in simple)


@pytest.mark.parametrize("difficulty", [1, 2])
def test_the_stacks_rule_out_every_rival_with_none_to_spare(rules, difficulty):
    for puzzle in rules(
        "puzzle", "--difficulty", difficulty, "--count", 4, "--seed", 2, "--json"
    ).json:
        secret, stacks = rulelang.parse("\n".join(puzzle["rules"])), puzzle["stacks"]
        assert secret == rulelang.generate(difficulty=difficulty, seed=puzzle["seed"])
        assert [str(rulelang.compile(secret)(re.split(" [>=] ", s))) for s in stacks] == stacks
        assert str(rulelang.compile("highest wins")(re.split(" [>=] ", stacks[0]))) != stacks[0]
        assert not rivals_left(secret, stacks)
        for spared in stacks if len(stacks) > 1 else ():
            assert rivals_left(secret, [stack for stack in stacks if stack != spared])


@pytest.mark.parametrize("most_steps", [0, 60])
def test_a_long_puzzle_takes_few_searches_and_is_sound_even_if_hurried(monkeypatch, most_steps):
    searches, search = [], rivals.search
    monkeypatch.setattr(rivals, "search", lambda *a, **k: searches.append(a) or search(*a, **k))
    monkeypatch.setattr("rulelang.generator.puzzles._MOST_STEPS", most_steps)
    secret = rulelang.parse("add 3 to red cards; the majority suit always wins; lowest wins")
    stacks = list(map(stack_text, make_puzzle(secret, 3, 0).stacks))
    assert 0 < len(searches) < 25
    assert not rivals_left(secret, stacks, 3)
    assert rivals_left(secret, stacks[1:], 3)


def test_a_wrong_guess_is_refuted_and_a_right_one_is_not():
    puzzle = make_puzzle(rulelang.parse("add 2 to red cards"), 4, 0)
    assert puzzle.refuting(rulelang.parse("black -2")) is None
    guess = rulelang.parse("red +2; the queen of spades is worth 30")
    cards = [card for tier in puzzle.refuting(guess) for card in tier]
    assert rulelang.compile(guess)(cards) != rulelang.compile(puzzle.secret)(cards)


def test_the_answer_is_hidden_until_you_guess_or_give_up(rules):
    secret = str(rulelang.generate(difficulty=1, seed=4))
    assert secret not in rules("puzzle", "--seed", 4, input="numbers do not matter\nwibble").out
    assert secret in rules("puzzle", "--seed", 4, input="give up").out
    plain, hinted = (rules("puzzle", "--seed", 4, input=text).out for text in ("stacks", "hint"))
    assert hinted.startswith(plain) and len(hinted.splitlines()) == len(plain.splitlines()) + 1
    terminal = Terminal("puzzle", "--seed", 4, "--count", 2).command("numbers do not matter")
    terminal.wait_for("one more stack").command(secret).wait_for("Correct!").wait_for("Puzzle 2")
    assert terminal.command("quit").finish() == 0


def test_on_the_page_a_link_gives_a_friend_the_same_puzzle():
    pages = Night().pages
    today = Phone(pages, "/puzzle")
    link, level, seed = re.search(r'href="(/puzzle/(\d)/(\d+))"', today.html).groups()
    friend, stacks = Phone(pages, link), re.compile(r'class="stack".*?aria-label="(.*?)"')
    assert stacks.findall(friend.html) == stacks.findall(today.html) != []
    secret = rulelang.generate(
        difficulty=int(level), seed=int(seed), style="kids" if level == "1" else "classic"
    )
    missed = friend.send("guess", say="numbers do not matter").page
    assert f'id="round-{len(stacks.findall(today.html)) + 1}"' in missed and "reveal" not in missed
    at = re.search(r'data-at="(.*?)"', missed)[1]
    assert "In 2 guesses" in friend.send("guess", say=str(secret), at=at).page
