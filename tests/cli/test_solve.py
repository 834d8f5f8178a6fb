import random

import pytest

import rulelang
from rulelang.ranking.compiler import stack_text
from rulelang.solver.simulate import random_game

STACKS = [stack_text(s) for s in random_game(rulelang.parse("hearts win"), 4, random.Random(2))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_solves_a_file_however_it_was_saved(rules, tmp_path, encoding):
    path = tmp_path / "stacks.txt"
    lines = (f"Round {number}: {stack}" for number, stack in enumerate(STACKS, 1))
    path.write_bytes("\r\n".join(lines).encode(encoding))
    result = rules("solve", path, "--difficulty", 1, "--json")
    assert (result.status, result.json["best"]) == (0, "hearts always win")


def test_it_says_how_many_remain_and_what_to_play(rules):
    out = rules("solve", "-", "--difficulty", 1, "--show", 3, input=STACKS[0]).out
    count = len(rulelang.solve(STACKS[:1], difficulty=1).candidates)
    assert f"{count} different secrets fit" in out
    assert f"and {count - 3} more" in out
    assert "best separate the leaders" in out


def test_when_nothing_fits_it_names_the_line(rules):
    wrong = " > ".join(reversed(STACKS[2].split(" > ")))
    result = rules(
        "solve", "-", "--difficulty", 1, input="\n".join([*STACKS[:2], wrong, *STACKS[3:]])
    )
    assert result.status == 1
    assert "Line 3 was probably stacked wrongly" in result.out


@pytest.mark.parametrize(("text", "cause"), [("", "nothing to solve"), ("\nKH QD", "line 2")])
def test_bad_input_is_named(rules, text, cause):
    result = rules("solve", "-", input=text)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_check_can_simulate(rules):
    out = rules("check", "--simulate", "lowest wins").out
    assert "solver's difficulty" in out
    assert "finishes in time in 100%" in out
    assert " round 1 #" in out
    assert "outside the solver's catalogue" in rules("check", "--simulate", "ties go to red").out
    assert rules("check", "--simulate", "--json", "ties go to red").json[0]["simulation"] is None
