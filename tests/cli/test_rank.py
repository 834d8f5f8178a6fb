import pytest

from tests.terminal import Terminal, run


def test_a_stack(rules):
    result = rules("rank", "add 2 to diamonds", "KH", "QD", "7S", "7C")
    assert (result.status, result.out) == (0, "QD > KH > 7S = 7C\n")


def test_a_round_with_no_winner(rules):
    assert "No winner" in rules("rank", "only hearts can win", "2C 3S").out
    assert rules("rank", "only hearts can win", "2C 3S", "--json").json == {
        "ranking": "2C = 3S",
        "tiers": [["2C", "3S"]],
        "winners": [],
    }


def test_why_shows_each_cards_working(rules):
    text = "add 2 to diamonds. clubs cannot win. if a king is played, closest to 7 wins"
    out = rules("rank", text, "KH 6D 7C", "--why").out
    for part in (
        "worth 8: 6, and 2",
        "1 away from 7\n      closer wins",
        "out: clubs cannot",
        "A king is played, so",
    ):
        assert part in out
    why = rules("rank", text, "KH 6D 7C", "--why", "--json").json["why"]
    assert [(row["value"], row["out"]) for row in why] == [(13, False), (8, False), (7, True)]


@pytest.mark.parametrize(
    ("rule", "stack"), [("-2 to clubs", "4H > 5C\n"), ("hearts * 2", "4H > 5C\n")]
)
def test_a_rule_is_neither_an_option_nor_a_file_pattern(rules, rule, stack):
    assert rules("rank", rule, "5C", "4H").out == stack


@pytest.mark.parametrize(("cards", "named"), [("KH KH", "twice"), ("KH ZZ", '"ZZ"'), ("", "no c")])
def test_bad_cards(rules, cards, named):
    result = rules("rank", "lowest wins", cards)
    assert (result.status, result.out) == (2, "")
    assert named in result.err


def test_suits_are_coloured_on_a_terminal_unless_no_color_is_set():
    coloured, plain = (
        Terminal("rank", "lowest wins", "KH 2S", **env) for env in ({}, {"NO_COLOR": "1"})
    )
    assert (coloured.finish(), plain.finish()) == (0, 0)
    assert coloured.main_screen == plain.main_screen == "2♠ > K♥\n"
    assert "31m" in coloured.seen
    assert "31m" not in plain.seen


def test_a_cp1252_console():
    terminal = Terminal("rank", "lowest wins", "K♥ 2♠", PYTHONIOENCODING="cp1252")
    assert (terminal.finish(), terminal.main_screen) == (0, "2S > KH\n")
    result = run("rank", "♥ fly", "KH", PYTHONIOENCODING="cp1252")
    assert result.returncode == 2
    assert b"H fly" in result.stderr


def test_several_rule_sets_are_sent_to_check(rules):
    result = rules("rank", "lowest wins\n---\nred wins", "KH", "2S")
    assert result.status == 2
    assert "Only `rules check`, `explain` and `print` take several." in result.err
