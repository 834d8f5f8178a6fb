from collections import Counter
from random import Random

import numpy as np
import pytest

from rulelang import DECK, RuleLangError, parse_cards
from rulelang.liars import BIDS, CALL, View, bot, hunches, odds_table, parse_bid
from rulelang.liars.bids import found
from rulelang.liars.bots import LEVELS
from tests.liars.matches import play, wins


def facing(bid, hand, other=2, **options):
    counts = (len(parse_cards(hand)), other)
    return View(seat=0, hand=hand, counts=counts, bids=[(1, bid)] if bid else [], **options)


def moves(view, level="strong", times=60):
    player = bot(level, seed=5)
    return [player.move(view) for _ in range(times)]


@pytest.mark.parametrize(("players", "rank_suits"), [(3, False), (6, True)])
def test_bots_make_only_legal_moves_to_the_end(players, rank_suits):
    bots = [bot(list(LEVELS)[seat % 3], seed=seat) for seat in range(players)]
    game = play(bots, players, rank_suits)
    assert sum(done.knocks_out for done in game.rounds) == players - 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_calls_when_nothing_raises_and_never_opens_with_a_call(level):
    assert set(moves(facing("royal flush in clubs", "2C"), level, 5)) == {CALL}
    assert CALL not in moves(facing(None, "2C"), level, 10)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("counts", [(5,) * 10, (5, 47), (5, 0, 1)])
def test_a_bot_copes_with_any_table(level, counts):
    bids = [(len(counts) - 1, bid) for bid in BIDS[100:339:7]]
    view = View(seat=0, hand="2C 2D 9H JS AS", counts=counts, bids=bids, rank_suits=True)
    move = bot(level, seed=1).move(view)
    assert move is CALL or move.beats(bids[-1][1], rank_suits=True)


@pytest.mark.parametrize(
    ("view", "move"),
    [
        (facing(None, "9S KD"), "high card king"),
        (facing("ace high", "9S 9D 4C 4D"), "two pair, nines and fours"),
        (facing("four high", "2C", 1), "call"),
        (facing("ace high", "AC", 1), "pair of aces"),
        (facing("two aces", "AC AD", 1), "three aces"),
        # A level choice is a call: this cannot be false, and no raise can be true.
        (facing("four aces", "AC AD AH AS", 1), "call"),
        (facing("club flush", "2H 4H 6H 8H 10H", 5, rank_suits=True), "flush in hearts"),
        (facing("club flush", "2H 4H 6H 8H 10H", 5), "call"),
    ],
)
def test_greedy(view, move):
    assert str(bot("greedy").move(view)) == move


def test_strong_calls_the_impossible_and_raises_with_a_sure_thing():
    assert set(moves(facing("three kings", "2C 7D"), times=10)) == {CALL}
    assert CALL not in moves(facing("two high", "2C AD"), times=10)


def test_strong_listens_to_the_bids():
    # By its own cards a second queen is unlikely. The bid says that one is there.
    view = facing("queen high", "QC 3D")
    assert odds_table(hand=view.hand, total=4)[parse_bid("two queens")] < 0.15
    assert Counter(moves(view)).most_common(1)[0][0] == parse_bid("two queens")


@pytest.mark.parametrize("hand", ["KH", "7H 9S", "7H 7S QD"])
def test_strong_does_not_give_its_hand_away(hand):
    view = facing(None, hand, len(hand.split()))
    opened = moves(view)
    assert len(set(opened)) > 1
    assert 0.05 < sum(not found(bid, view.hand) for bid in opened) / len(opened) < 0.6


def test_strong_beats_greedy():
    # Enough games to notice a broken bot. The benchmark measures how good it is.
    assert wins("strong", ["greedy"], range(1_000_000, 1_000_030)) > 15


@pytest.mark.parametrize("level", ["random", "strong"])
def test_a_seed_fixes_the_moves(level):
    view = facing(None, "7H 9S")
    assert moves(view, level, 15) == moves(view, level, 15)


@pytest.mark.parametrize(("count", "total"), [(1, 2), (3, 12), (5, 50)])
def test_hunches_are_the_exact_odds_rounded_down(count, total):
    cards = Random(total).sample(DECK, total)
    hand, pool = (np.array([[c in some for c in DECK]]) for some in (cards[:count], cards))
    exact = odds_table(hand=cards[:count], total=total).values()
    rounded = [int(chance * hunches.CERTAIN) for chance in exact]
    assert hunches.chances(hand, count, total)[0].tolist() == rounded
    assert hunches.holding(pool)[0].tolist() == [bid.holds(cards) for bid in BIDS]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"seat": 3}, "seat must be from 0 to 2"),
        ({"seat": 2}, "out of the game"),
        ({"hand": "2C"}, "holds 2 cards"),
        ({"counts": (2,)}, "2 to 10 players"),
        ({"counts": (2, 0)}, "game is over"),
        ({"counts": (2, 51)}, "total"),
        ({"counts": 2}, "a count for each seat"),
        ({"bids": [BIDS[0]]}, "pairs"),
        ({"bids": [(0, BIDS[5]), (1, BIDS[4])]}, "does not raise"),
    ],
)
def test_a_view_that_no_game_could_give_is_refused(change, reason):
    with pytest.raises(RuleLangError, match=reason):
        View(**{"seat": 0, "hand": "2C 3C", "counts": (2, 1, 0)} | change)


def test_an_unknown_level_is_refused():
    with pytest.raises(RuleLangError, match="random, greedy or strong"):
        bot("expert")


def test_a_recorded_game_is_the_same_on_every_machine():
    game = play([bot("strong", seed=seat) for seat in range(3)], 1)
    assert "".join(str(done.loser) for done in game.rounds) == "20212001120012"
    assert [str(made.bid) for made in game.rounds[8].bids] == [
        "high card queen",
        "high card ace",
        "pair of fives",
        "pair of queens",
    ]
