import itertools
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rulelang
from rulelang.examples.agent_env import STEPS, Environment, split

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


def test_the_solver_wins_in_the_environment():
    assert re.fullmatch(r"(Reward 1 after \d+ stacks: .+\n){3}", program("agent_env.py"))


def test_the_environment_judges_exactly_and_reads_strictly():
    env = Environment()
    assert rulelang.GRAMMAR in env.reset(rulelang.parse("hearts are trump, aces high"))
    secret = "hearts always win\naces are worth 14"
    close = rulelang.parse(f"{secret}\nif all cards are kings or aces, lowest wins")
    assert rulelang.compare(close, secret).agreement > 0.999
    assert env.step(f"guess {close}") == ("wrong", 0.0, False)
    assert env.step("guess hearts are trump, aces high")[0].startswith("refused: line 1")
    assert env.step("guess\nadd 100 to hearts\nadd 20 to aces") == ("correct", 1.0, True)


def test_an_episode_ends_even_if_every_step_is_refused():
    env = Environment()
    with pytest.raises(RuntimeError, match="Call reset"):
        env.step("stack KH QD 7S 7C")
    env.reset(rulelang.parse("lowest wins"))
    bad = ["", "guess", "dance now", "stack KH", "stack KH KH 7S 7C", "guess lowest"]
    steps = [env.step(bad[step % len(bad)]) for step in range(STEPS)]
    assert all(told.startswith("refused: ") and not reward for told, reward, _ in steps)
    assert [done for *_, done in steps] == [False] * (STEPS - 1) + [True]
    with pytest.raises(RuntimeError, match="Call reset"):
        env.step("guess lowest wins")


def test_a_split_has_no_two_secrets_that_rank_alike():
    train, test = split(45, 15, difficulty=1, seed=1)
    assert (len(train), len(test)) == (45, 15)
    # Most pairs differ on one of a few rounds, which is quicker to see than to compare.
    rounds = [rulelang.DECK[at::5][:4] for at in range(0, 36, 3)]
    stacks = {secret: list(map(rulelang.compile(secret), rounds)) for secret in train + test}
    pairs = [(a, b) for a, b in itertools.combinations(train + test, 2) if stacks[a] == stacks[b]]
    assert not any(rulelang.compare(*pair).same for pair in pairs)
