from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulelang import RuleLangError, parse_cards
from rulelang.errors import GameError
from rulelang.games.store import UNDO
from rulelang.liars import BIDS, parse_bid
from rulelang.liars.events import action_event, replay, start_event
from rulelang.liars.game import Challenge, Deal, Raise, Show, after, new_game, shuffled_deal

NAMES = ("Anna", "Ben", "Connor")


def table(counts=(1, 1, 1), **options):
    return replace(new_game(NAMES, **options), counts=counts)


def bidding(game, *bids):
    for bid in bids:
        game = after(game, Raise(game.turn, parse_bid(bid)))
    return game


def called(game, cards):
    return after(after(game, Challenge(game.turn)), Show(parse_cards(cards)))


def test_the_published_example():
    game = bidding(table((2, 2, 1)), "high card eight", "a pair of eights", "a pair of nines")
    game = called(game, "8♣ Q♠ 8♦ J♥ 9♠")
    (done,) = game.rounds
    assert (done.caller, done.holds, NAMES[done.loser]) == (0, False, "Connor")
    assert (game.counts, NAMES[game.turn], game.bids) == ((2, 2, 2), "Connor", ())


def test_the_caller_loses_when_the_bid_holds():
    game = called(bidding(table(), "king high"), "KS AS 2C")
    assert (game.counts, game.turn) == ((1, 2, 1), 1)


def test_losing_with_five_is_out_and_the_next_seat_opens():
    game = called(bidding(table((1, 5, 1)), "king high"), "KS 2C 3C 4C 5C 6C 7C")
    assert (game.counts, game.turn, game.winner) == ((1, 0, 1), 2, None)
    assert bidding(game, "two high", "three high").turn == 2
    with pytest.raises(GameError, match="Ben is out"):
        after(bidding(game, "two high"), Challenge(1))


def test_the_last_one_left_wins():
    game = called(bidding(table((5, 0, 1)), "ace high"), "2C 3C 4C 5C 6C 7C")
    assert game.winner == "Connor"
    with pytest.raises(GameError, match="Connor won"):
        bidding(game, "two high")


@pytest.mark.parametrize(
    ("bids", "rank_suits", "reason"),
    [
        (("two 8s", "two 8s"), False, "lowest raise is pair of nines"),
        (("heart flush", "spade flush"), False, "suits tie. The lowest raise is five high"),
        (("heart flush", "club flush"), True, "lowest raise is flush in spades"),
        (("royal flush in clubs", "royal flush in spades"), False, "only a call is left"),
    ],
)
def test_a_bid_that_does_not_raise_is_told_the_lowest_that_would(bids, rank_suits, reason):
    with pytest.raises(GameError, match=reason):
        bidding(table(rank_suits=rank_suits), *bids)


def test_who_may_call():
    with pytest.raises(GameError, match="no bid to call"):
        after(table(), Challenge(0))
    with pytest.raises(GameError, match="Ben's turn"):
        after(bidding(table(), "ace high"), Challenge(2))
    anyone = bidding(table(anyone_calls=True), "ace high")
    assert after(anyone, Challenge(2)).caller == 2
    with pytest.raises(GameError, match="Anna made that bid"):
        after(anyone, Challenge(0))
    with pytest.raises(GameError, match="Ben's turn"):
        after(anyone, Raise(2, BIDS[-1]))


def test_the_cards_shown_must_be_the_cards_in_play():
    dealt = after(table(), Deal(tuple(map(parse_cards, ["2C", "3C", "4C"]))))
    for cards, reason in [("2C 3C", "2 cards, but 3"), ("2C 3C 5C", "not the cards")]:
        with pytest.raises(GameError, match=reason):
            called(bidding(dealt, "ace high"), cards)
    with pytest.raises(GameError, match="only after a call"):
        after(dealt, Show(parse_cards("2C 3C 4C")))


@given(st.integers(), st.booleans(), st.booleans())
def test_any_moves_and_undos_keep_the_counts_right_and_replay(seed, anyone_calls, rank_suits):
    luck = Random(seed)
    games = [table(anyone_calls=anyone_calls, rank_suits=rank_suits)]
    events = [start_event(games[0])]
    for _ in range(150):
        game, seat = games[-1], luck.randrange(3)
        cards = sum(shuffled_deal(game.counts, luck).hands, ())
        move = luck.choice([Raise(seat, luck.choice(BIDS)), Challenge(seat), Show(cards)])
        if len(games) > 1 and luck.random() < 0.05:
            events.append(UNDO)
            games.pop()
            continue
        try:
            events.append(action_event(game, [move]))
        except RuleLangError:
            continue
        games.append(after(game, move))
    game = games[-1]
    losses = [sum(done.loser == seat for done in game.rounds) for seat in range(3)]
    assert game.counts == tuple((1 + lost) % 6 for lost in losses)
    assert game.counts[game.turn]
    assert replay(events) == game
