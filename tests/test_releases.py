"""What released versions wrote must keep its meaning. Never regenerate these files."""

import json
import re
import shutil
from pathlib import Path

import pytest

import rulelang

RELEASE_1 = Path(__file__).parent / "cases" / "release-1"


def lines_of(name):
    return [json.loads(line) for line in (RELEASE_1 / name).read_text("utf-8").splitlines()]


RULE_SETS, GAMES = lines_of("rules.jsonl"), lines_of("history.jsonl")


@pytest.fixture
def saved(home):
    home.mkdir()
    shutil.copy(RELEASE_1 / "games.sqlite3", home / "games.sqlite3")


def holds(now, then):
    """Whether all that was there is still there. Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("part", range(8))
def test_canonical_text_still_stacks_rounds_as_it_did(part):
    for case in RULE_SETS[part::8]:
        rank = rulelang.compile(case["text"])
        for stack in case["stacks"]:
            assert str(rank(re.split(" [>=] ", stack))) == stack, case["text"]


def test_the_saved_games_are_of_every_kind_finished_and_not():
    assert len({(game["kind"], game["over"]) for game in GAMES}) == 8


def test_every_saved_game_opens_whole(saved, rules):
    for now, then in zip(rules("history", "--json").json, GAMES, strict=True):
        assert holds(now, then), then["id"]
        assert rules("history", then["id"]).status == 0


@pytest.mark.parametrize(
    ("command", "game", "line", "shown"),
    [
        ("referee", 2, "guess Cy hearts win, closest to 7", "Cy won!"),
        ("referee", 4, "2h 3s 4d 5c", "Round 2: 2H > 3S > 4D > 5C"),
        ("referee", 6, "guess Max spades win", "Wins tonight: Dee 1, Max 1"),
        ("play", 8, "status", "10H AS 2D QH JD"),
        ("play", 8, "10h", "Round 5:"),
        ("liars referee", 10, "2c 3c 4c 5d", "Connor loses and now holds 2 cards."),
        ("liars play", 12, "call", "Bea loses and now holds 2 cards."),
    ],
)
def test_an_unfinished_game_carries_on(saved, rules, command, game, line, shown):
    result = rules(*command.split(), "--resume", game, input=line)
    assert (result.err, shown in result.out) == ("", True)
    others = [now for now in rules("history", "--json").json if now["id"] != game]
    assert holds(others, [then for then in GAMES if then["id"] != game])
