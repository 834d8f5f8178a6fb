import pytest

from rulelang.games.score import Result, champions, places
from tests.web.phones import Night

SECRET = "add 2 to red cards"


@pytest.mark.parametrize(
    ("result", "points"),
    [
        (Result("impossible", ("Ann",), rounds=3, keeper="Max"), {"Ann": 3}),
        (Result("impossible", ("Ann",), rounds=4, keeper="Max"), {"Ann": 3, "Max": 2}),
        (Result("impossible", (), rounds=13, keeper="Max"), {}),
        (Result("impossible", ("Ann",), rounds=9, also_right=("Bob",)), {"Ann": 3, "Bob": 2}),
        (Result("liars", ("Ann", "Bob")), {"Ann": 3, "Bob": 3}),
    ],
)
def test_what_a_game_earns(result, points):
    assert result.points == points


def test_equal_totals_share_a_place_and_nobody_is_champion_with_none():
    results = [Result("liars", (name,), ("Cy", "Ann", "Bob")) for name in ("Ann", "Bob")]
    assert places(results) == [(1, "Ann", 3), (1, "Bob", 3), (3, "Cy", 0)]
    assert champions(results) == ["Ann", "Bob"]
    assert champions([Result("impossible", (), ("Ann", "Bob"))]) == []


def test_one_score_over_both_games_and_its_closing_table():
    night = Night("Ann", "Bob", "Max", rulemaster="Max", last_call=False).start(SECRET)
    ann, bob, _ = night.phones
    for _ in range(4):
        night.play_round()
    assert ann.send("close-night").refused
    bob.say("guessing", SECRET).tap("Guess this")
    assert not bob.can_tap("Finish the night") and bob.send("close-night").refused
    ann.tap("Play again").send("choose", key="game", value="liars")
    ann.tap("Start")
    for name in ("Max", "Bob"):
        night.room.keep(night.room.night().remove(name))
    night.restart()
    assert places(night.room.night().results) == [(1, "Ann", 3), (1, "Bob", 3), (3, "Max", 2)]
    text = ann.tap("Finish the night").text
    assert "Ann and Bob" in text
    assert SECRET in text and "Won by Bob after round 4" in text and "Liar's Poker" in text
    assert "Points tonight" in ann.tap("One more game").text
    ann.tap("Finish the night").tap("New score").tap("Start a new score")
    assert "Points tonight" not in ann.text and ann.can_tap("Add bot")
