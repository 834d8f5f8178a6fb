import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelang import DECK, GameError, RuleLangError, liars, parse_cards
from rulelang.games.driver import Role
from rulelang.games.seats import Join, Leave
from rulelang.games.store import Store
from rulelang.liars import BIDS, engine, parse_bid, telling
from rulelang.liars.actions import Challenge, Loses, Raise, Show

NAMES = ("Anna", "Ben", "Connor")
HOST = Role.TABLE


def table_for(losers=(), *, store=None, **options):
    """A table at which these players have each lost a round."""
    setup = engine.Setup(players=NAMES, **{"real_deck": True} | options)
    table = engine.start(setup, store, "liars-referee")
    for loser in losers:
        for bid in BIDS:
            bidder = table.view().turn
            table.act(bidder, Raise(bid))
            if bidder == loser:
                break
        table.act(HOST, Loses(loser))
    return table


def bidding(table, *bids):
    for bid in bids:
        table.act(table.view().turn, Raise(parse_bid(bid)))
    return table


def called(table, cards):
    return table.act(table.view().turn, Challenge(parse_cards(cards)))


def counts(view):
    return tuple(view.counts.values())


def test_the_published_example():
    table = table_for(["Ben", "Anna"])
    bidding(table, "high card eight", "a pair of eights", "a pair of nines")
    view = called(table, "8♣ Q♠ 8♦ J♥ 9♠")
    done = view.rounds[-1]
    assert (done.caller, done.holds, done.loser) == ("Anna", False, "Connor")
    assert (counts(view), view.turn, view.bids) == ((2, 2, 2), "Connor", ())


@pytest.mark.parametrize(
    ("others", "winners", "told"),
    [
        (["Ben"], ("Connor",), "You win"),
        ([], ("Ben", "Connor"), "You and Ben share the win"),
        (["Ben", "Connor"] * 4, ("Ben", "Connor"), "You and Ben share the win"),
    ],
)
def test_a_quick_game_ends_when_one_is_out_and_the_fewest_cards_win(others, winners, told):
    assert not table_for([*others, *["Anna"] * 4], quick=True).view().over
    assert not table_for([*others, *["Anna"] * 5]).view().over
    store = Store()
    table = table_for([*others, *["Anna"] * 5], quick=True, store=store)
    view = engine.resume(store.game(table.id)).view()
    assert (view.winners, view.turn, view.waiting_for) == (winners, None, ())
    assert table.summary()[1:] == (True, winners[0] if len(winners) == 1 else None)
    assert telling.outcome(view.winners, "Connor") == told
    with pytest.raises(GameError, match=r"The game is over: .*Connor won"):
        table.act("Ben", Raise(BIDS[0]))


def test_a_program_plays_a_quick_game():
    game = liars.Game(NAMES, seed=1, quick=True)
    while game.turn:
        game.act(game.turn, liars.bot("greedy").move(game.view(game.turn)))
    held = dict(zip(NAMES, game.view("Anna").counts, strict=True))
    _, fewest, _ = sorted(held.values())
    assert fewest > 0
    assert game.winners == tuple(name for name in NAMES if held[name] == fewest)


def test_the_caller_loses_when_the_bid_holds():
    view = called(bidding(table_for(), "king high"), "KS AS 2C")
    assert (counts(view), view.turn) == ((1, 2, 1), "Ben")


def test_losing_with_five_is_out_and_the_next_seat_opens():
    table = table_for(["Ben"] * 5)
    assert (counts(view := table.view()), view.turn, view.winner) == ((1, 0, 1), "Connor", None)
    assert bidding(table, "two high", "three high").view().turn == "Connor"
    with pytest.raises(GameError, match="Ben is out"):
        table.act("Ben", Challenge())


def test_the_last_one_left_wins():
    table = table_for(["Ben", "Anna"] * 5)
    assert table.view().winner == "Connor"
    with pytest.raises(GameError, match="Connor won"):
        table.act("Connor", Raise(BIDS[0]))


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
        bidding(table_for(rank_suits=rank_suits), *bids)


def test_who_may_call():
    with pytest.raises(GameError, match="no bid to call"):
        table_for().act("Anna", Challenge())
    with pytest.raises(GameError, match="Ben's turn"):
        bidding(table_for(), "ace high").act("Connor", Challenge())
    anyone = bidding(table_for(anyone_calls=True), "ace high")
    with pytest.raises(GameError, match="Anna made that bid"):
        anyone.act("Anna", Challenge())
    with pytest.raises(GameError, match="Ben's turn"):
        anyone.act("Connor", Raise(BIDS[-1]))
    assert anyone.act("Connor", Challenge()).caller == "Connor"


def test_the_cards_shown_must_be_the_cards_in_play():
    table = bidding(table_for(), "ace high")
    with pytest.raises(GameError, match="2 cards, but 3"):
        called(table, "2C 3C")
    with pytest.raises(GameError, match="only after a call"):
        table.act(HOST, Show(parse_cards("2C 3C 4C")))
    with pytest.raises(GameError, match="shows the cards itself"):
        called(bidding(table_for(real_deck=False), "ace high"), "2C 3C 4C")


def test_only_the_bidder_or_the_caller_can_lose():
    with pytest.raises(GameError, match="Only Anna, who bid, or Ben"):
        bidding(table_for(), "ace high").act(HOST, Loses("Connor"))
    view = bidding(table_for(anyone_calls=True), "ace high").act(HOST, Loses("Connor"))
    assert (view.rounds[0].caller, view.rounds[0].holds, counts(view)) == (
        "Connor",
        True,
        (1, 1, 2),
    )


def test_a_newcomer_waits_for_the_next_round_and_holds_as_many_as_anyone():
    table = bidding(table_for(["Ben"]), "ace high")
    assert table.act(HOST, Join("Dee")).total == 4
    assert table.act(HOST, Loses("Ben")).counts == {"Anna": 1, "Ben": 3, "Connor": 1, "Dee": 3}


def test_the_engine_deals_again_after_a_join_or_a_leave():
    table = table_for(real_deck=False, seed=1)
    table.act(HOST, Join("Dee"))
    assert len(table.view("Dee").hand) == 1
    view = bidding(table, "ace high", "two 2s").act(HOST, Leave("Anna"))
    assert (view.turn, view.bids, view.total, view.round) == ("Ben", (), 3, 1)
    assert len(bidding(table, "ace high").act("Connor", Challenge()).rounds[0].cards) == 3
    with pytest.raises(GameError, match="nothing can be taken back"):
        table.undo("Ben")


@settings(max_examples=15)
@given(st.integers(), st.booleans(), st.booleans())
def test_any_moves_and_undos_keep_the_counts_right_and_replay(seed, anyone_calls, rank_suits):
    luck, steps = Random(seed), 0
    table = table_for(anyone_calls=anyone_calls, rank_suits=rank_suits, store=Store())
    for _ in range(150):
        name, cards = luck.choice(NAMES), tuple(luck.sample(DECK, table.view().total))
        if steps and luck.random() < 0.05:
            table.undo(HOST)
            steps -= 1
            continue
        try:
            table.act(name, luck.choice([Raise(luck.choice(BIDS)), Challenge(), Show(cards)]))
        except RuleLangError:
            continue
        steps += 1
    view = table.view()
    losses = [sum(done.loser == name for done in view.rounds) for name in NAMES]
    assert counts(view) == tuple((1 + lost) % 6 for lost in losses)
    assert view.over or view.counts[view.turn]
    assert engine.resume(Store().game(table.id)).view() == view


def test_a_program_plays_a_whole_game_and_resumes_it():
    game = liars.Game(NAMES, seed=1, save=True)
    game.act("anna", "pair of tens")
    with pytest.raises(GameError, match="Ben's turn"):
        game.act("Connor", liars.CALL)
    game = liars.Game.resume(game.id)
    assert game.view("Ben").bids == ((0, parse_bid("two 10s")),)
    while game.turn:
        game.act(game.turn, liars.bot("greedy").move(game.view(game.turn)))
    assert [bool(count) for count in game.view("Ben").counts] == [n == game.winner for n in NAMES]
    with pytest.raises(GameError, match="no move"):
        liars.bot("greedy").move(game.view("Ben"))


def test_a_program_sees_the_showdown():
    table = liars.Game(["Anna", "Ben"], seed=1)
    hands = {name: table.view(name).hand for name in ("Anna", "Ben")}
    assert table.act("Anna", "two pair, kings and fours") is None
    shown = table.act("Ben", liars.CALL)
    assert (shown.bidder, shown.caller, shown.holds, shown.loser) == ("Anna", "Ben", False, "Anna")
    assert (shown.bid.kind, shown.bid.ranks, shown.bid.suit) == ("two pair", (13, 4), None)
    assert shown.hands == hands and pickle.loads(pickle.dumps(shown)) == shown
    assert liars.parse_bid("ace high straight flush in clubs").suit == "clubs"


def test_a_program_seats_and_drops_players_but_one_who_is_out_stays_out():
    table = liars.Game(["Anna", "Ben"], seed=1)
    table.join("Eve")
    assert table.view("Eve").counts == (1, 1, 1)
    for _ in range(5):
        table.act("Anna", "four aces")
        table.act("Ben", "call")
    table.leave("Anna")
    with pytest.raises(GameError, match="Anna is out"):
        table.join("anna")
    assert table.winners == ()
    table.leave("Ben")
    assert table.winners == ("Eve",)


def test_the_news_holds_only_what_is_still_true():
    table = table_for(real_deck=False)
    table.act(table.view().turn, Raise(BIDS[0]))
    table.act(HOST, Join("Dee"))
    assert telling.news(table.view("Dee")) == ["You join from the next round."]
    table.act(HOST, Leave("Ben"))
    table.act(HOST, Join("Ben"))
    assert telling.news(table.view("Dee")) == [
        "You join.",
        "Ben joins.",
        "The round starts again, with new cards.",
    ]
