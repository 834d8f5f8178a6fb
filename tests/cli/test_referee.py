import re
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import pyte
import pytest

import rulelang
from rulelang.games.store import Store
from tests.terminal import ENTER_ALTERNATE, LEAVE_ALTERNATE, RULES, Terminal

SECRET = "add 2 to red cards"
ROUNDS = [" ".join(map(str, rulelang.DECK[start::13])) for start in range(13)]
VERSION_1 = Path(__file__).parent.parent / "cases" / "impossible-v1.sqlite3"


@pytest.fixture
def options(tmp_path):
    path = tmp_path / "secret.txt"
    path.write_text(SECRET)
    return ["referee", "--players", "Ann,Bob,Cy,Dee", "--rule", path]


@pytest.fixture
def game(rules, options):
    return lambda *lines, flags=(): rules(*options, *flags, input="\n".join(lines))


def public(result):
    lines = (result.out + result.err).splitlines()
    return "\n".join(line for line in lines if not line.startswith("[private]"))


def test_a_whole_competitive_game(game, rules):
    result = game(
        "kh qd 7s 7c", "ask Ann does the suit matter?", "2h 3s 4d 5c", "ac ad 9s 10h",
        "guess bob red cards +3", "peek", "guess Cy black cards -2",
    )  # fmt: skip
    assert (result.status, result.err) == (0, "")
    before, after = public(result).split("Correct!")
    assert "Round 1: KH > QD > 7S = 7C" in before
    assert SECRET not in before
    assert "Round 3, from the top:" in result.out and "for a red card" in result.out
    assert "for a red card" not in before
    assert "Yes" not in before
    assert "[private] Yes." in result.out
    assert f"[private] {SECRET}" in result.out
    assert SECRET in after
    assert "Cy is the next RuleMaster" in after
    assert "round 2 had already ruled out" in after
    saved = rules("history", "last", "--json").json
    assert (saved["over"], saved["winner"], saved["rules"]) == (True, "Cy", [SECRET])
    assert saved["tokens"] == {"Ann": 2, "Bob": 3, "Cy": 3, "Dee": 3}
    assert saved["rounds"][0] == {"cards": ["KH", "QD", "7S", "7C"], "ranking": "KH > QD > 7S = 7C"}


def test_a_whole_cooperative_game_to_the_last_guess(game):
    lines = [*ROUNDS[:3], "ask Ann is there a trump suit", "hint", *ROUNDS[3:], "guess Dee red +2"]
    result = game(*lines, flags=["--cooperative"])
    assert (result.err, "[private]" in result.out) == ("", False)
    for expected in ("\nNo.\n", "still fit", "one last guess", "Everyone wins!", "Ann 1, Bob 1"):
        assert expected in result.out


def test_nobody_guesses(game, rules):
    out = game(*ROUNDS, "guess Ann lowest wins", "end").out
    assert "Nobody guessed it" in out
    assert "stays on" in out
    assert rules("history", "1", "--json").json["winner"] is None


def test_an_unfinished_game_keeps_its_secret_and_its_answers(game, rules):
    game(ROUNDS[0], "ask Ann does the suit matter")
    for arguments in (
        ["history"],
        ["history", "last"],
        ["history", "--json"],
        ["referee", "--resume"],
    ):
        out = rules(*arguments).out
        assert "Ann" in out
        assert SECRET not in out
        assert "Yes" not in out
    saved = rules("history", "last", "--json").json
    assert (saved["rules"], saved["turns"][0]["answer"]) == (None, None)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2h 3h 4h", "4 cards"),
        ("2h", "4 cards"),
        ("2h 3h 4h AS", "AS was already played, in round 1"),
        ("2h 3h 4h 1os", '"1os" is not a card'),
        ("ask Zed does the suit matter", 'Nobody here is called "Zed"'),
        ("ask Ann", "no question"),
        ("ask Ann is it like bridge?", "needs a person"),
        ("guess Ann diamnods win", "Did you mean: diamonds win"),
        ("fix 2 2h 3h 4h 5h", "no round 2"),
        ("join ann", "already a player"),
        ("hisotry", "Did you mean `history`"),
        ("hint", "cooperative"),
        ("end now", "takes nothing"),
    ],
)
def test_a_refused_line_costs_nothing(game, line, cause):
    assert cause in public(game(ROUNDS[0], line))
    assert len(Store().game("last").events) == 2


def test_undo_fix_join_and_leave(game, rules):
    result = game(
        "kh qd 7s 7c", "guess Ann lowest wins", "undo", "join Mary Jo", "2h 3s 4d 5c 6c",
        "guess mary jo hearts win", "leave Bob", "fix 1 kh qd 7s 8c",
    )  # fmt: skip
    assert result.err == ""
    assert "Round 1 was: KH > QD > 7S = 7C\nRound 1 now: KH > QD > 8C > 7S" in result.out
    saved = rules("history", "last", "--json").json
    assert saved["tokens"] == {"Ann": 3, "Cy": 3, "Dee": 3, "Mary Jo": 2}
    assert [len(played["cards"]) for played in saved["rounds"]] == [4, 5]


def test_the_rulemaster_can_overrule_either_way(game):
    assert "Incorrect." in game(ROUNDS[0], f"judge Ann incorrect {SECRET}").out
    assert "Ann won!" in game(ROUNDS[0], "judge Ann correct").out
    out = game(ROUNDS[0], "guess Ann red +3", "judge Ann correct").out
    assert "add 3 to red cards (for a token; 2 left)\nCorrect!" in out


def test_a_blind_game_shows_the_secret_to_nobody(game):
    result = game(
        ROUNDS[0], "peek", "judge Ann correct", "guess Ann red +2, aces are 0", flags=["--blind"]
    )
    assert result.err.count("blind game") == 2
    assert "[private]" not in result.out


@pytest.mark.parametrize("secret", ["kings always win", "diamnods always win"])
def test_a_bad_secret_is_explained_only_in_private(game, options, secret):
    options[-1].write_text(secret)
    result = game()
    assert result.status == 2
    assert secret in result.out
    assert "always win" not in public(result)
    assert Store().games() == []


def test_an_unguessable_secret_can_be_allowed(game, options):
    options[-1].write_text("kings always win")
    assert "Round 1" in game(ROUNDS[0], flags=["--allow-unguessable"]).out


def test_names_stay_text(rules):
    out = rules("referee", "--players", "Ann[/],:hearts:", "--seed", 1, input="2h 3h\nstatus").out
    assert "Ann[/] 3, :hearts: 3" in out
    assert rules("referee", "--players", "A\x1b[2J,B").status == 2


def test_it_resumes_after_being_killed(options, rules):
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*RULES, *map(str, options)], stdin=pipe, stdout=pipe, text=True
    ) as child:
        child.stdin.write(f"{ROUNDS[0]}\nguess Bob lowest wins\n")
        child.stdin.flush()
        assert any("Incorrect" in line for line in child.stdout)
        child.kill()
    assert child.returncode == -signal.SIGKILL
    result = rules("referee", "--resume", input=f"{ROUNDS[0]}\n{ROUNDS[1]}")
    assert "Bob 2" in result.out
    assert "Round 2:" in result.out
    assert "already played, in round 1" in result.err


def test_a_version_1_file_opens_whole(home, rules):
    home.mkdir()
    shutil.copy(VERSION_1, home / "games.sqlite3")
    finished, unfinished, solo = rules("history", "--json").json
    assert (finished["winner"], finished["rules"]) == ("Cy", [SECRET])
    assert [played["ranking"] for played in unfinished["rounds"]] == [
        "KH > QD > 8C > 7S",
        "4D = 6C > 5C > 2H > 3S",
    ]
    assert unfinished["tokens"] == {"Ann": 2, "Cy": 3, "Dee": 3, "Eve": 2}
    assert (solo["kind"], len(solo["rounds"])) == ("play", 1)
    assert "Ann won!" in rules("referee", "--resume", input="guess Ann black -2").out
    assert "Your hand:" in rules("play", "--resume").out


def test_in_a_terminal_the_secret_never_reaches_the_main_screen():
    terminal = Terminal("referee").wait_for("[computer]").type("person")
    terminal.wait_for("number.").type("Ann Bob Cy Dee").wait_for("[no]").type("")
    terminal.wait_for("[generate]").type("type").wait_for("(hidden)").type("hartz win")
    terminal.wait_for("any key").press().wait_for("(hidden)").type("red cards get plus two")
    terminal.wait_for(SECRET).wait_for("secret").press()

    command = terminal.command
    command("kh qd 7s 7c").wait_for("Round 1:")
    command("peek").wait_for(SECRET).press()
    command("ask Ann does the suit matter").wait_for("Yes.").press()
    command("ask Bob is it like bridge").wait_for("decline").press("n").wait_for("No.").press()
    command("guess Cy red +2, aces are 0").wait_for("accept it").press("n").wait_for("Incorrect.")
    command("history").wait_for("privately")
    shown = terminal.main_screen
    assert terminal.seen.count(ENTER_ALTERNATE) == 7
    assert "red cards get" not in terminal.seen
    assert not any(private in shown for private in ("Yes.", "No.", "same winner", "hartz"))
    assert f"{SECRET}\n" not in shown

    command("guess Dee red +2, aces are 0").wait_for("anyway?").type("yes")
    terminal.wait_for("accept it").press("y").wait_for("Dee won!")
    terminal.wait_for("another game").type("yes").wait_for("out:").type("Max")
    terminal.wait_for("[generate]").type("").wait_for("[1]").type("2")
    terminal.wait_for("draw again").press("n").wait_for("draw again").press("y")
    terminal.wait_for("Ann, Bob, Cy and Max").wait_for("2 rules")
    command("end").wait_for("Give up").type("yes").wait_for("Dee stays on").wait_for("Dee 1")
    assert terminal.wait_for("another game").type("no").finish() == 0


def test_in_a_terminal_an_unreadable_guess_is_judged_by_hand(options):
    terminal = Terminal(*options, columns=40).command(ROUNDS[0])
    terminal.wait_for("Round 1:").command("guess Ann the warm ones")
    terminal.wait_for("[reword]").type("c").wait_for("Ann won!")
    assert terminal.wait_for("[yes]").press("\x04").finish() == 0


def test_in_a_terminal_an_empty_secret_file_is_named(options):
    options[-1].write_text("")
    terminal = Terminal("referee", "--players", 4).wait_for("[generate]").type("file")
    terminal.wait_for("Which file?").type(str(options[-1])).wait_for("any key").press()
    terminal.wait_for("it is empty").wait_for("[generate]").press("\x03")
    assert terminal.finish() == 130


def test_the_helpful_house_rule(game, options):
    options[-1].write_text("hearts win; lowest wins")
    lines = "kh qd 7s 7c", "guess Ann hearts win", "guess Bob hearts +50"
    helped, plain = game(*lines, flags=["--helpful"]).out, game(*lines).out
    assert "Round 1 rules that out" in helped and "Incorrect.\nIt has 1 of the 2 rules" in helped
    assert "rules that out" not in plain and "rules right" not in plain
    assert "the same as Ann's guess after round" in plain
    assert "rules right" not in game(*lines, flags=["--cooperative", "--no-helpful"]).out


def test_in_a_terminal_a_refuted_guess_may_be_withdrawn(options, rules):
    terminal = Terminal(*options, "--helpful").command("kh qd 7s 7c").wait_for("Round 1:")
    terminal.command("guess Ann lowest wins").wait_for("anyway?").type("").wait_for("withdrawn")
    assert terminal.command("quit").finish() == 0
    assert rules("history", "last", "--json").json["turns"] == []


def test_a_blind_undo_gives_no_free_answers(game, rules):
    lines = ROUNDS[0], ROUNDS[1], "undo", *["ask Ann does the suit matter", "undo"] * 3
    assert game(*lines, flags=["--blind"]).out.count("[private] Yes.") == 1
    assert "Took back round 2: " in rules("history", "last").out


def test_every_wrong_guess_is_shown_to_the_rulemaster(game):
    near, far = (game(ROUNDS[0], f"guess Ann {g}").out for g in ("red +2, aces are 0", "low wins"))
    assert near.count("[private]") == far.count("[private]") > 0


def test_an_overrule_is_one_write(game):
    game(ROUNDS[0], "guess Ann red +3")
    game(ROUNDS[0], "guess Ann red +3", "judge Ann correct")
    assert len(Store().game(2).events) == len(Store().game(1).events) + 1


def test_history_shows_a_player_their_own_answers_privately(game):
    asked = "ask Ann does the suit matter", "ask Bob is there a trump suit"
    result = game(ROUNDS[0], *asked, "status", "history ann")
    again = result.out.partition("Tokens:")[2]
    assert re.search(r"\[private\] After round 1, Ann asked: .* Yes\.", again)
    assert "Bob asked" not in again and "Yes" not in public(result)


def test_a_player_sits_a_round_out(game):
    result = game("sit Bob", "2h 3h 4h", "5h 6h 7h", "5h 6h 7h 8h")
    assert "Round 1: 4H > 3H > 2H" in result.out and "Round 2: 8H" in result.out
    assert "A round has 4 cards" in result.err


def test_refereeing_by_hand(game, options, rules):
    options[-1].write_text("the prettiest card wins")
    result = game(
        "kh qd 7s 7c", "7s > kh = qd > 7c", "ask Ann does the suit matter", "answer no",
        "guess Bob the nicest one", "judge Bob correct", flags=["--by-hand"],
    )  # fmt: skip
    assert result.err == "The RuleMaster gives the stack, best first, like QD > KH > 7S = 7C.\n"
    before, after = public(result).split("Correct!")
    assert "Round 1: 7S > KH = QD > 7C" in before and "prettiest" not in before
    assert "the prettiest card wins" in after and "[private] No." in result.out
    assert rules("history", "last", "--json").json["rules"] == ["the prettiest card wins"]


def test_a_piped_line_that_is_too_long_is_skipped_whole(rules, options):
    for encoding in ("utf-8", "utf-16"):
        lines = "\n".join([ROUNDS[0], " " * 65_536 + "end", ROUNDS[1]])
        result = rules(*options, input=lines.encode(encoding))
        assert "64 KiB" in result.err
        assert "Round 2:" in result.out and SECRET not in result.out


def test_in_a_terminal_the_computer_is_offered_first_and_the_mode_can_change():
    terminal = Terminal("referee").wait_for("[computer]").type("")
    terminal.wait_for("number.").type("Ann, Bob and Cy").wait_for("[no]").type("")
    terminal.wait_for("[1]").type("").wait_for("Game 1").command("kh qd 7s").wait_for("Round 1:")
    secret = Store().game(1).events[0]["rules"]
    terminal.command(f"guess Bob {secret}").wait_for("another game").type("change")
    terminal.wait_for("[computer]").type("person").wait_for("[no]").type("yes")
    terminal.wait_for("[yes]").type("").wait_for("[generate]").type("type")
    terminal.wait_for("(hidden)").type("the prettiest wins").wait_for("any key").press("h")
    terminal.wait_for("[1]").type("").wait_for("Ann and Cy").command("kh > qd").wait_for("Round 1:")
    terminal.command("judge Cy correct").wait_for("reveals the secret").type("no")
    assert "prettiest" not in terminal.wait_for("Nothing has changed").main_screen
    terminal.command("judge Cy correct").wait_for("reveals the secret").type("yes")
    terminal.wait_for("Wins tonight: Bob 1, Ann 1, Cy 1").wait_for("another game").type("no")
    assert terminal.finish() == 0


def test_in_a_terminal_reword_asks_for_the_new_wording(options):
    terminal = Terminal(*options).command(ROUNDS[0]).wait_for("Round 1:")
    terminal.command("guess Ann the warm ones").wait_for("[reword]").type("")
    terminal.wait_for("new wording").type("red +2").wait_for("Ann won!")
    assert terminal.wait_for("[yes]").type("no").finish() == 0


def test_where_an_answer_cannot_be_private_the_question_costs_nothing(options, rules):
    terminal = Terminal(*options, TERM="dumb").wait_for("commands.").type(ROUNDS[0])
    terminal.wait_for("Round 1:").type("ask Ann does the suit matter").wait_for("cost nothing")
    assert terminal.type("quit").finish() == 0
    assert rules("history", "last", "--json").json["turns"] == []


def test_with_the_output_piped_the_secret_goes_to_the_terminal_alone(options, tmp_path):
    log = tmp_path / "log"
    shell = f"{shlex.join([*RULES, *map(str, options)])} 2>&1 | tee {log}"
    terminal = Terminal(shell=shell).wait_for("commands.").wait_for(">").type("peek")
    terminal.wait_for(SECRET).press().wait_for(LEAVE_ALTERNATE).wait_for(">").type("quit")
    assert terminal.finish() == 0
    assert "Saved." in log.read_text() and SECRET not in log.read_text()


@pytest.mark.parametrize("key", [" ", "\x03"])
@pytest.mark.parametrize("resized", [False, True])
def test_without_a_second_screen_the_secret_is_still_wiped(options, key, resized):
    terminal = Terminal(*options).command("peek").wait_for("any key")
    if resized:
        terminal.process.setwinsize(40, 60)
        terminal.wait_for("any key")
    screen = pyte.HistoryScreen(80, 40)
    stream = pyte.Stream(screen)
    stream.feed(shown := terminal.seen)
    assert SECRET in "".join(screen.display)
    stream.feed(terminal.press(key).wait_for(LEAVE_ALTERNATE).seen[len(shown) :])
    scrolled = ("".join(row[x].data for x in range(80)) for row in screen.history.top)
    assert SECRET not in "".join([*screen.display, *scrolled])
    terminal.process.close(force=True)


def test_in_a_terminal_one_key_takes_a_suggestion_and_always_lose_is_a_choice(options, rules):
    terminal = Terminal(*options).command(ROUNDS[0]).wait_for("Round 1:")
    terminal.command("guess Ann lowst wins").wait_for("1. lowest wins").wait_for("[1]").type("")
    terminal.wait_for("accept it").press().command("guess Bob clubs always lose")
    terminal.wait_for("1. clubs cannot win").wait_for("2. clubs rank last").wait_for("[1]").type(
        "2"
    )
    terminal.wait_for("accept it").press().command("guess Cy lowst wins").wait_for("[1]").type("no")
    terminal.wait_for("[reword]").type("").wait_for("new wording").type("")
    assert terminal.command("quit").finish() == 0
    turns = rules("history", "last", "--json").json["turns"]
    assert [turn["text"] for turn in turns] == ["lowest wins", "clubs rank last"]


def test_questions_lists_what_can_be_asked(game):
    listed = re.findall(r"(?m)^  (.*\?)$", game("questions").out)
    assert len(listed) > 5
    assert all(rulelang.ask(SECRET, question).answer is not None for question in listed)


@pytest.mark.parametrize(("reply", "tokens"), [("yes", "2 tokens"), ("", "3 tokens")])
def test_in_a_terminal_only_the_one_who_left_gets_their_answers_back(options, reply, tokens):
    terminal = Terminal(*options).command(ROUNDS[0]).wait_for("Round 1:")
    terminal.command("ask Cy does the suit matter").wait_for("Yes.").press()
    terminal.command("leave Cy").wait_for("unseen").command("join cy")
    terminal.wait_for("Is this the Cy who left").type(reply).wait_for(tokens)
    terminal.command("history Cy")
    terminal.wait_for("Yes." if reply else "Cy has asked no questions").process.close()
