"""`rules puzzle`."""

import pytest

import rulelang
from rulelang.puzzles.links import code_of
from rulelang.puzzles.puzzle import puzzle_from
from tests.terminal import Terminal

CODE = code_of(puzzle_from(rulelang.parse("clubs cannot win"), ["2H KC 9C 3C"]))


def test_the_json_is_the_librarys_puzzle_and_its_link_opens_it(rules):
    for made in rules("puzzle", "--count", 2, "--seed", 2, "--json").json:
        puzzle = rulelang.puzzle(1, made["seed"])
        assert made["rules"] == [str(puzzle.rules)]
        assert made["stacks"] == list(map(str, puzzle.stacks))
        assert rules("puzzle", made["link"], "--json").json == [made | {"seed": None}]


@pytest.mark.parametrize(
    "address", ["/puzzle/2/7", "https://a.example/puzzle/#/ladder/1", "/puzzle/2026-11-30/"]
)
def test_every_address_of_a_puzzle_opens_here_too(rules, address):
    assert "Incorrect. Stack 1 rules it out" in rules("puzzle", address, input="highest wins").out


def test_an_unguessable_secret_gets_a_short_worksheet(rules):
    secret = "red cards always win; black cards rank last; add 1 to all cards"
    result = rules("print", "puzzles", "--rule", secret, "--players", "2")
    assert "is not guessable" in result.err and result.out.count('class="pile"') == 6


def test_your_own_secret_makes_a_link_that_a_friend_can_solve(rules):
    link = rules("puzzle", "--rule", "hearts are trump").out.splitlines()[-1]
    assert link.startswith("/puzzle/p/") and "heart" not in link
    assert "hearts" not in rules("puzzle", link, input="stacks\nwibble").out
    assert "Perfect!" in rules("puzzle", f"https://a.example/#{link}", input="hearts win").out
    assert "hearts always win" in rules("puzzle", link, input="give up").out


def test_refusals_name_their_cause(rules):
    for arguments, why in [
        (["--rule", "add 7 to cards between 4 and 9"], "Try this instead"),
        (["--rule", "lowest wins", "--count", 2], "cannot go with --count"),
        ([CODE, "--players", 3], "cannot go with --players"),
        ([CODE[:-1]], "cut short"),
        (["lowest wins"], "use --rule"),
    ]:
        result = rules("puzzle", *arguments)
        assert (result.status, result.out) == (2, "") and why in result.err


def test_only_experiments_hints_and_counted_guesses_are_scored(rules):
    lines = "anyway|kc 2h 3h 4h|try 2c 3c 4c 5x|2c 3c 4c 5x|try 5s 6s 7s 8s|hint|clubs rank last"
    lines += "|anyway|clubs rank last|guess lowest wins|clubs can't win"
    result = rules("puzzle", CODE, input=lines.replace("|", "\n"))
    assert "2. 4H > 3H > 2H > KC" in result.out and "which cards tie" in result.out
    assert result.out.count("was free") == 3 and result.err.count('"5x" is not a card') == 2
    assert "Solved with 2 experiments, 1 hint and 1 wrong guess." in result.out


def test_on_a_terminal_the_next_puzzle_follows():
    secret = str(rulelang.generate(difficulty=1, seed=4))
    terminal = Terminal("puzzle", "--seed", 4, "--count", 2).command("hint")
    terminal.wait_for("Look at stack").command(secret).wait_for("Correct!").wait_for("Puzzle 2")
    assert terminal.command("quit").finish() == 0
