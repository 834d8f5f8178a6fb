"""What released versions wrote must keep its meaning. Never regenerate these files."""

import json
import re
import shutil
from pathlib import Path

import pytest

import rulelang

CASES = Path(__file__).parent / "cases"
RELEASES = (1, 2)


def lines_of(release, name):
    text = (CASES / f"release-{release}" / name).read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()]


RULE_SETS = [case for release in RELEASES for case in lines_of(release, "rules.jsonl")]
GAMES = {release: lines_of(release, "history.jsonl") for release in RELEASES}


@pytest.fixture
def saved(home, release):
    """That release's games file is in place, and this is what its history said."""
    home.mkdir()
    shutil.copy(CASES / f"release-{release}" / "games.sqlite3", home)
    return GAMES[release]


def holds(now, then):
    """Whether all that was there is still there. Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("part", range(8))
def test_canonical_text_still_prints_and_stacks_rounds_as_it_did(part):
    for case in RULE_SETS[part::8]:
        rules = rulelang.parse(case["text"])
        assert "printed" not in case or str(rules) == case["printed"]
        rank = rulelang.compile(rules)
        for stack in case["stacks"]:
            assert str(rank(re.split(" [>=] ", stack))) == stack, case["text"]


@pytest.mark.parametrize(("release", "kinds"), [(1, 4), (2, 8)])
def test_the_saved_games_are_of_every_kind_finished_and_not(release, kinds):
    assert len({(game["kind"], game["over"]) for game in GAMES[release]}) == 2 * kinds


@pytest.mark.parametrize("release", RELEASES)
def test_every_saved_game_opens_whole(saved, rules):
    for now, then in zip(rules("history", "--json").json, saved, strict=True):
        assert holds(now, then), then["id"]
        assert rules("history", then["id"]).status == 0


@pytest.mark.parametrize(
    ("release", "command", "game", "line", "shown"),
    [
        (1, "referee", 2, "guess Cy hearts win, closest to 7", "Cy won!"),
        (1, "referee", 4, "2h 3s 4d 5c", "Round 2: 2H > 3S > 4D > 5C"),
        (1, "referee", 6, "guess Max spades win", "Wins tonight: Dee 1, Max 1"),
        (1, "play", 8, "status", "10H AS 2D QH JD"),
        (1, "play", 8, "10h", "Round 5:"),
        (1, "liars referee", 10, "2c 3c 4c 5d", "Connor loses and now holds 2 cards."),
        (1, "liars play", 12, "call", "Bea loses and now holds 2 cards."),
        (2, "referee", 2, "guess Zoë hearts win, closest to 7", "Everyone wins!"),
        (2, "referee", 2, "ah 7d kc", "Round 3: AH > 7D > KC"),
        (2, "referee", 2, "undo", "Took back Eve's sitting out"),
        (2, "referee", 4, "answer yes", "[private] Yes."),
        (2, "referee", 4, "answer no\njudge Cy correct", "the ugliest card wins"),
        (2, "referee", 5, "guess Bob red +2; if a king is played, lowest wins", "Bob won!"),
        (2, "play", 8, "status", "JH JS QC 4C 3S"),
        (2, "play", 8, "jh", "Round 3:"),
        (2, "liars referee", 12, "2c 3c 4c 5d 7d", "Dee loses and now holds 2 cards."),
        (2, "liars play", 14, "call", "You: 8S AD"),
    ],
)
def test_an_unfinished_game_carries_on(saved, rules, command, game, line, shown):
    result = rules(*command.split(), "--resume", game, input=line)
    assert (result.err, shown in result.out) == ("", True)
    others = [now for now in rules("history", "--json").json if now["id"] != game]
    assert holds(others, [then for then in saved if then["id"] != game])


@pytest.mark.parametrize("release", [2])
def test_a_programs_game_carries_on(saved):
    game = rulelang.Game.resume(10)
    assert game.view().waiting_for == ("Bob", "Cy")
    for player in ("Bob", "Cy"):
        game.play(player, game.view(player).hand[0])
    assert str(game.view().stacks[-1]) == "5D > 10D > KS"
    assert game.guess("Cy", "hearts cannot win; lowest wins").answer
    assert rulelang.Game.resume(10).view().winner == "Cy"


@pytest.mark.parametrize("release", [2])
def test_a_programs_game_of_liars_poker_carries_on(saved, rules):
    rulelang.liars.Game.resume(16).act("Bob", "call")
    assert rules("history", 16, "--json").json["rounds"][-1]["hands"] == {
        "Ann": ["QC", "9C", "4C"],
        "Bob": ["QH"],
    }
