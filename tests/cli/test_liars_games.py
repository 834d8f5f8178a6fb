"""`rules liars referee` and `rules liars play`, and their saved games."""

import shutil
import signal
from pathlib import Path

import pytest

from rulelang import liars
from rulelang.errors import StoreError
from rulelang.games.store import SavedGame, Store
from rulelang.liars.telling import percent
from tests.terminal import Terminal, run

VERSION_1 = Path(__file__).parents[1] / "cases" / "liars_v1.sqlite3"
LOW_CARDS = ["2c", "3c", "4c", "5d", "7d", "8d"]
# Ann opens every round with a lie, so she holds one more card each time.
WHOLE_GAME = [line for n in range(2, 7) for line in ("ace high", f"call {' '.join(LOW_CARDS[:n])}")]
# One of these two is always allowed, and loses quickly.
RECKLESS = ["royal flush in spades", "call"] * 30


@pytest.fixture
def referee(rules):
    def call(*lines, players="Ann,Bob,Cy", options=()):
        return rules("liars", "referee", "--players", players, *options, input="\n".join(lines))

    return call


@pytest.fixture
def play(rules):
    def call(*lines, options=("--level", "greedy")):
        return rules("liars", "play", "--seed", 3, *options, input="\n".join(lines))

    return call


@pytest.fixture
def last(rules):
    def call():
        game = rules("history", "last", "--json").json
        return {key: value for key, value in game.items() if key not in ("id", "started")}

    return call


def test_a_quick_game_may_end_in_a_shared_win(referee, rules, last):
    result = referee(*["ace high", "Ann loses"] * 5, options=["--quick"])
    assert "Ann loses and is out.\nBob and Cy share the win." in result.out
    assert [last()[key] for key in ("over", "winner", "winners")] == [True, None, ["Bob", "Cy"]]
    assert "the win was shared" in rules("history").out


def test_a_round_says_whether_the_bid_holds_with_which_cards_and_who_loses(referee, last):
    result = referee("8 high", "two 8s", "liar!", "8c 9s 8d")
    assert (result.status, result.err) == (0, "")
    assert (
        "Pair of eights was true: the table has 8C 8D.\nCy loses and now holds 2 cards."
        in result.out
    )
    assert result.out.endswith("Cy opens.\nSaved. To carry on: rules liars referee --resume 1\n")
    assert last()["counts"] == {"Ann": 1, "Bob": 1, "Cy": 2}
    assert last()["rounds"] == [
        {
            "bids": [
                {"player": "Ann", "bid": "high card eight"},
                {"player": "Bob", "bid": "pair of eights"},
            ],
            "caller": "Cy",
            "cards": ["8C", "9S", "8D"],
            "hands": None,
            "holds": True,
            "found": ["8C", "8D"],
            "loser": "Cy",
        }
    ]


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        ((), "call", "no bid to call"),
        ((), "undo", "nothing to undo"),
        ((), "udno", "Did you mean `undo`?"),
        ((), "again", "not over yet"),
        ((), "Bob king high", "Ann's turn"),
        ((), "Ann", "Say what Ann does"),
        (("two 8s",), "two 7s", "lowest raise is pair of nines"),
        (("two 8s",), "straight", "needs its top card"),
        (("two 8s",), "8c 9s 2d", "only after a call"),
        (("two 8s",), "call Cy", "Bob's turn"),
        (("two 8s",), "call Dee", 'Nobody here is called "Dee"'),
        (("two 8s",), "call 8c 9s", "2 cards, but 3 are in play"),
        (("two 8s", "call"), "8c 8c 9s", "8C is there twice"),
        (("two 8s", "call"), "8c 9s 2d 3d", "4 cards, but 3 are in play"),
        (("two 8s", "call"), "three 8s", "Type the 3 cards shown"),
        (("two 8s", "call"), "call", "has been called"),
    ],
)
def test_a_refused_line_changes_nothing(referee, before, line, reason):
    assert reason in referee(*before, line).err
    assert len(Store().game("last").events) == 1 + len(before)


@pytest.mark.parametrize("line", ["call Cy", "Cy calls it", "cy: bullshit", "call cy 2c 3c 4c"])
def test_anyone_calls(referee, line):
    assert "Cy calls." in referee("two 8s", line, options=["--anyone-calls"]).out


def test_the_top_bid_leaves_only_a_call(referee):
    assert "Bob to call, as no bid is higher." in referee("royal flush in clubs").out


def test_ranked_suits(referee):
    assert "suits tie" in referee("club flush", "heart flush").err
    assert not referee("club flush", "heart flush", options=["--rank-suits"]).err


def test_a_name_that_is_also_a_rank(referee, last):
    assert not referee("jack high", "King: king", "Jack two 8s", players="Jack,King").err
    bids = [made["bid"] for made in last()["bids"]]
    assert bids == ["high card jack", "high card king", "pair of eights"]


def test_a_whole_game_and_another(referee, rules):
    result = referee(*WHOLE_GAME, "again", *WHOLE_GAME, players="Ann,Bob")
    assert (result.err, result.out.count("Ann loses and is out.\nBob wins.")) == ("", 2)
    assert "Games won: Bob (2)." in result.out
    games = rules("history", "--json").json
    assert [(game["over"], game["winner"]) for game in games] == [(True, "Bob")] * 2
    assert "is over" in rules("liars", "referee", "--resume", 1).err


def test_undo_goes_back_through_a_win_to_the_start(referee, last):
    referee(players="Ann,Bob")
    fresh = last()
    assert not referee(*WHOLE_GAME, *["undo"] * len(WHOLE_GAME), players="Ann,Bob").err
    assert last() == fresh


def test_an_action_that_cannot_be_saved_is_not_shown(referee, monkeypatch):
    def refuse(saved, *action):
        raise StoreError("The action was not saved.")

    monkeypatch.setattr(SavedGame, "append", refuse)
    result = referee("king high", "status")
    assert "not saved" in result.err
    assert "Ann bids" not in result.out


def test_ctrl_d_at_the_first_question_leaves_quietly(home):
    terminal = Terminal("liars", "referee").wait_for("[4]").press("\x04")
    assert (terminal.finish(), home.exists()) == (130, False)


def test_kill_and_resume_at_a_narrow_terminal(rules):
    terminal = Terminal("liars", "referee", columns=40)
    terminal.wait_for("[4]").type("Ann, Bob").wait_for("Ann opens.").wait_for(">")
    terminal.type("king high").wait_for("Ann bids high card king.").wait_for(">")
    terminal.type("call").wait_for("Bob calls.").process.kill(signal.SIGKILL)
    terminal.finish()
    resumed = rules("liars", "referee", "--resume", input="ks 2d")
    assert "High card king was true: the table has KS.\nBob loses" in resumed.out


@pytest.mark.parametrize("options", [("--level", "random"), ("--bots", 3, "--level", "greedy")])
def test_play_runs_to_a_winner_after_you_are_out(play, last, options):
    result = play(*RECKLESS, options=options)
    assert "You lose and are out." in result.out
    assert result.out.endswith(f"{last()['winner']} wins.\n")


def test_play_gives_the_same_game_whatever_the_hash_seed(rules, tmp_path):
    asked, lines = ("liars", "play", "--bots", 1, "--seed", 8), "odds\n5 high\ncall\n" * 6
    other = run(*asked, input=lines.encode(), PYTHONHASHSEED="7", RULES_HOME=str(tmp_path))
    assert other.stdout.decode() == rules(*asked, input=lines).out


def test_a_resumed_game_goes_as_it_would_have(play, rules, last):
    lines = ["two high", "call", "three high", "call", "four high", "call"]
    play(*lines, options=())
    unbroken = last()
    play(*lines[:3], options=())
    rules("liars", "play", "--resume", input="\n".join(lines[3:]))
    assert last() == unbroken
    assert len(unbroken["rounds"]) > 1


def test_undo_in_play_takes_back_your_move_and_the_replies(play, last):
    play()
    fresh = last()
    assert "Took back the bid of four aces." in play("quad aces", "undo").out
    assert last() == fresh


def test_the_deal_is_saved_but_the_hands_of_bots_are_never_shown_early(play, rules):
    shown = play("odds", "odds two 9s", "status", "history").out
    yours, *theirs = Store().game("last").events[0]["moves"][0]["hands"]
    assert f"You hold {yours}." in shown
    assert "pair of nines: 0.5% (2/425)" in shown
    shown += rules("history", "last").out + rules("history", "last", "--json").out
    assert len(theirs) == 2
    assert not any(hand in shown for hand in theirs)


def test_anyone_calls_in_play_waits_after_each_bid(play, last):
    options = ("--level", "greedy", "--anyone-calls")
    result = play("two high", "four aces", "call", options=options)
    assert "Call, or pass." in result.out
    assert "not your turn" in result.err
    assert [made["player"] for made in last()["rounds"][0]["bids"]] == ["You", "Ada"]
    assert last()["rounds"][0]["caller"] == "You"
    assert "Bea " in play("two high", "pass", options=options).out.split("Call, or pass.")[1]


def test_version_1_games_still_open(rules, home):
    home.mkdir()
    shutil.copy(VERSION_1, home / "games.sqlite3")
    refereed, played = rules("history", "--json").json
    assert (refereed["counts"], refereed["caller"]) == ({"Anna": 1, "Ben": 1, "Connor": 2}, "Ben")
    assert played["rounds"][0]["hands"] == {"You": ["8S"], "Ada": ["9C"], "Bea": ["5D"]}
    assert "Ben loses" in rules("liars", "referee", "--resume", input="kh ks 2c 3c").out
    assert "You hold 3D 7S." in rules("liars", "play", "--resume").out


@pytest.mark.parametrize(
    "event",
    [
        {"type": "action", "moves": [{"type": "bid", "player": "Cy", "bid": "four aces"}]},
        {"type": "action", "moves": [{"type": "fold"}]},
        {"type": "action"},
        {"type": "start", "moves": []},
    ],
)
def test_a_game_that_makes_no_sense_is_reported_as_damaged(referee, rules, event):
    referee()
    Store().game("last").append(event)
    result = rules("liars", "referee", "--resume")
    assert result.status == 2
    assert "game 1 cannot be replayed" in result.err


@pytest.mark.parametrize(
    ("lines", "loser"),
    [(["call", "Bob loses"], "Bob"), (["ann lost"], "Ann"), (["call Bob loses"], "Bob")],
)
def test_saying_who_loses_settles_a_call(referee, last, lines, loser):
    result = referee("king high", *lines)
    assert (result.err, f"{loser} loses and now holds 2 cards." in result.out) == ("", True)
    assert (last()["rounds"][0]["holds"], last()["rounds"][0]["cards"]) == (loser == "Bob", [])


def test_players_join_and_leave(referee, last):
    result = referee("join Dee", "king high", "join Eve", "leave Ann", "two 8s", "Cy loses")
    assert result.err == ""
    assert "Eve joins from the next round." in result.out
    assert last()["counts"] == {"Bob": 1, "Cy": 2, "Dee": 1, "Eve": 1}


def test_a_player_called_you_gets_a_verb_that_agrees(referee):
    assert "You bid high card king." in referee("king high", players="You,Me").out


def test_play_tells_the_odds_of_your_call(play, last):
    out = play(*["two high", "call"] * 3).out
    done = next(done for done in last()["rounds"] if done["caller"] == "You")
    hand, total = done["hands"]["You"], len(done["cards"])
    chance = 1 - liars.odds(done["bids"][-1]["bid"], hand=hand, total=total)
    assert f"your call had a {percent(chance)} chance." in out


def test_in_a_terminal_play_offers_a_rematch():
    terminal = Terminal("liars", "play", "--bots", 1, "--level", "greedy", "--seed", 3)
    while True:
        asked = terminal.process.expect_exact(["A rematch?", "Open with a bid", "Raise or call"])
        if not asked:
            break
        terminal.command("royal flush in spades")
    terminal.type("yes").wait_for("game 2").command("quit")
    assert terminal.finish() == 0
    assert Store().game(2).events[0]["score"] == {"Ada": 1}
