import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rulelang

EXAMPLES = sorted((Path(__file__).parent.parent / "examples").glob("*.txt"))


def verdict(path):
    return re.match(r"# Verdict: (\S+)\n", path.read_text(encoding="utf-8")).group(1)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_an_example_gets_the_verdict_that_it_states(rules, path):
    result = rules("check", path, "--json")
    codes = [finding["code"] for finding in result.json[0]["findings"]]
    if verdict(path) == "guessable":
        assert (result.status, codes) == (0, [])
    else:
        assert (result.status, codes[0]) == (1, verdict(path))


def test_every_verdict_has_an_example():
    verdicts = {"guessable", "no-effect", "hidden-number", "rarely-revealed", "too-complex"}
    assert set(map(verdict, EXAMPLES)) == verdicts


def program(name, *arguments, input=""):
    command = [sys.executable, EXAMPLES[0].with_name(name), *arguments]
    return subprocess.run(command, input=input, capture_output=True, text=True, check=True).stdout


def test_the_game_between_bots():
    out = program("bots_game.py", "7")
    assert out.startswith("Round 1: ") and "Nobody" not in out
    assert out.endswith(f"won. The secret was:\n{rulelang.generate(difficulty=2, seed=7)}\n")


def test_the_text_loop():
    card = json.loads(program("text_loop.py", "3"))["hand"][0]
    secret = rulelang.generate(difficulty=1, seed=3)
    lines = f"dance\nplay {card}\nask is it like bridge\nguess {secret}\n"
    _, *views = map(json.loads, program("text_loop.py", "3", input=lines).splitlines())
    assert [bool(view["error"]) for view in views] == [True, False, True, False]
    assert [view["secret"] for view in views] == [None, None, None, str(secret)]
    assert card in views[1]["stacks"][0]
