"""`rules liars bids`, `odds` and `chart`."""

import sys
from fractions import Fraction

import pytest

from rulelang.liars import BIDS
from rulelang.liars.telling import percent
from tests.terminal import Terminal, run

POSITION = ("liars", "odds", "--hand", "7h 8h ks", "--total", 12)


def test_the_ladder(rules):
    names = [str(bid) for bid in BIDS]
    assert rules("liars", "bids").out.splitlines() == rules("liars", "bids", "--json").json == names


def test_one_chance(rules):
    assert rules(*POSITION, "quad", "kings").out == "four kings: 0.5% (3/658)\n"
    assert rules(*POSITION, "king high").out == "high card king: 100% (certain)\n"
    assert rules(*POSITION, "four kings", "--json").json == {
        "hand": ["7H", "8H", "KS"],
        "total": 12,
        "above": None,
        "bid": "four kings",
        "odds": "3/658",
    }


def test_the_likeliest_raises_come_from_the_whole_ladder(rules):
    lines = rules(*POSITION, "--above", "aces and kings").out.splitlines()
    assert lines[3:5] == ["The likeliest raises", " 32.1%  flush in hearts"]
    result = rules(*POSITION, "--above", "three kings", "--json").json
    assert result["above"] == {"bid": "three kings", "odds": "381/4606"}
    chances = [Fraction(entry["odds"]) for entry in result["raises"]]
    assert (len(chances), chances) == (224, sorted(chances, reverse=True))


def test_ranked_suits_add_raises(rules):
    asked = (*POSITION, "--above", "club flush")
    assert "flush in hearts\n" not in rules(*asked).out.replace("straight flush", "")
    assert "32.1%  flush in hearts" in rules(*asked, "--rank-suits").out


def test_when_no_raise_is_left(rules):
    assert "Nothing raises it." in rules(*POSITION, "--above", "royal flush in clubs").out
    assert "No raise can hold." in rules("liars", "odds", "--total", 2, "--above", "aa").out


def test_rounding_never_claims_certainty():
    chances = [0, Fraction(1, 10**6), Fraction(1, 3), 1 - Fraction(1, 10**6), 1]
    assert [percent(Fraction(c)) for c in chances] == ["0%", "<0.1%", "33.3%", ">99.9%", "100%"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("odds", "--hand", "7h 8h ks", "--total", 2), "3 cards in hand"),
        (("odds", "--hand", "7h", "--total", 53), "52"),
        (("odds", "--hand", "7h 7h", "--total", 5), "7H is there twice"),
        (("odds", "--total", 5, "flush"), "needs its suit"),
        (("odds", "--total", 5, "two 8s", "--above", "two 9s"), "lowest raise is pair of tens"),
        (("chart", "--save", "chart.pdf"), ".png or .svg"),
        (("referee", "--players", 11), "2 to 10 players"),
        (("referee", "--resume"), "no unfinished game"),
        (("play", "--resume", "--bots", 3), "cannot go with --resume"),
    ],
)
def test_bad_input_exits_2_and_saves_nothing(rules, home, arguments, reason):
    result = rules("liars", *arguments)
    assert (result.status, result.out, home.exists()) == (2, "", False)
    assert reason in result.err


def test_the_chart(rules):
    assert "trails at 11 cards, 34.9% to 35.5%, and leads from 12" in rules("liars", "chart").out
    charts = rules("liars", "chart", "--json").json
    assert charts["any"][0] == {"total": 5, "flush": "33/16660", "straight": "128/32487"}
    assert charts["three_in_hand"][2] == {"total": 5, "flush": "15/392", "straight": "2/147"}


@pytest.mark.parametrize(("name", "mark"), [("odds.PNG", b"\x89PNG"), ("odds.svg", b"<svg")])
def test_saving_the_chart(rules, tmp_path, name, mark):
    pytest.importorskip("matplotlib")
    assert rules("liars", "chart", "--save", tmp_path / name).status == 0
    assert mark in (tmp_path / name).read_bytes()[:300]


def test_saving_into_a_missing_folder(rules, tmp_path):
    pytest.importorskip("matplotlib")
    assert "cannot be written" in rules("liars", "chart", "--save", tmp_path / "no/a.svg").err


def test_saving_without_matplotlib_says_how_to_install_it(rules, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = rules("liars", "chart", "--save", tmp_path / "odds.png")
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert 'pip install ".[plot]"' in result.err


def test_the_chart_on_a_narrow_colourless_cp1252_console():
    terminal = Terminal("liars", "chart", columns=40, NO_COLOR="1", PYTHONIOENCODING="cp1252")
    assert terminal.finish() == 0
    assert max(map(len, terminal.main_screen.splitlines())) <= 40
    assert "   17 flush      100% " + "#" * 17 in terminal.main_screen
    assert "\x1b[36m" not in terminal.seen


def test_piped_output_is_plain():
    assert run(*POSITION).stdout.startswith(b"With 7H 8H KS in hand and 12 cards in play:\n")
