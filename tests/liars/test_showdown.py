"""Counting towards a bid, the verdict in words, and the bets of those who are out."""

from random import Random

import pytest

from rulelang import DECK, GameError, parse_cards
from rulelang.games.seats import Join, Leave
from rulelang.games.store import Store
from rulelang.liars import BIDS, engine, parse_bid, telling
from rulelang.liars.actions import Bet, Challenge, Loses, Raise
from rulelang.liars.bets import tallies
from rulelang.liars.bids import found, size
from rulelang.liars.counting import count_up, wanted
from rulelang.liars.story import Round, Said

from .test_game import HOST, bidding, called, table_for

OUT = ["Anna"] * 5


def round_of(bid, hands):
    cards = tuple(card for hand in hands.values() for card in hand)
    counts = {name: len(hand) for name, hand in hands.items()}
    return Round(1, counts, hands, (Said("Ben", bid),), "Cy", cards, bid.holds(cards), {})


def test_the_count_reaches_the_bid_exactly_when_it_holds():
    dice = Random(1)
    for bid in BIDS:
        cards = dice.sample(DECK, dice.randint(3, 45))
        hands = {name: tuple(cards[at::3]) for at, name in enumerate(("Ann", "Ben", "Cy"))}
        turned = list(count_up(round_of(bid, hands | {"Dee": ()})))
        assert [hand.player for hand in turned] == ["Cy", "Ann", "Ben"]
        places = [place for hand in turned for place in hand.fills.values()]
        assert turned[-1].so_far == len(set(places)) == len(found(bid, cards))
        assert (len(places) == len(wanted(bid)) == size(bid)) == bid.holds(cards)


@pytest.mark.parametrize(
    ("bid", "lacking"),
    [
        ("ace high", "no ace"),
        ("pair of sixes", "no sixes"),
        ("pair of nines", "only one nine"),
        ("kings full of fours", "only two kings and no fours"),
        ("flush in hearts", "only two hearts"),
        ("flush in clubs", "only one club"),
        ("king high straight", "no ten, jack or queen"),
        ("king high straight flush in clubs", "no nine, ten, jack or queen of clubs"),
    ],
)
def test_a_lie_is_told_by_what_the_table_lacks(bid, lacking):
    done = round_of(parse_bid(bid), {"Ben": parse_cards("KH KC"), "Cy": parse_cards("9H")})
    assert telling.verdict(done, str).endswith(f"was a lie: the table has {lacking}.")


def test_a_player_named_you_is_spoken_to():
    table = engine.start(engine.Setup(players=["You", "Ada"], real_deck=True))
    with pytest.raises(GameError, match="It is your turn, not Ada's"):
        table.act("Ada", Raise(BIDS[0]))
    assert telling.sentence(bidding(table, "ace high").view().bids[0], None).startswith("You bid h")
    with pytest.raises(GameError, match="It is Ada's turn, not yours"):
        table.act("You", Raise(BIDS[-1]))
    done = called(table, "2C 3C").rounds[-1]
    assert telling.call(done, None) == "Ada calls your bid a lie"
    assert telling.fate(done, None) == "You lose and now hold 2 cards."
    assert table.if_gone("Ada") == "That ends the game, and You win it."


def test_a_bet_is_private_and_changes_nothing_until_the_showdown():
    table = bidding(table_for(OUT), "ace high")
    others = [table.view(who) for who in ("Ben", "Connor", HOST)]
    step = table.last_step(HOST)
    assert table.act("Anna", Bet(holds=True)).bet is True
    assert [table.view(who) for who in ("Ben", "Connor", HOST)] == others
    assert table.last_step(HOST) == step


def test_bets_are_settled_by_the_bid_that_is_called_and_are_saved():
    store = Store()
    table = table_for(OUT, store=store)
    for bets, cards in (([False, True], "AS AD"), ([True], "2C 3C 4C"), ([], "2C 3C 4C 5C")):
        bidding(table, "king high")
        for holds in bets:
            table.act("Anna", Bet(holds))
        called(bidding(table, "ace high"), cards)
    view = engine.resume(store.game(table.id)).view("Anna")
    told = [telling.bets(done, "Anna") for done in view.rounds[-3:]]
    assert told == ["You bet right.", "You bet wrong.", ""]
    assert telling.best_at_betting(view) == "Best at betting: You, with 1 right out of 2."


def test_only_someone_who_is_out_bets_and_only_between_a_bid_and_its_call():
    table = table_for(OUT)
    assert not table.allows("Anna", Bet(holds=True))
    bidding(table, "ace high")
    allowed = [table.allows(who, Bet(holds=True)) for who in ("Anna", "Ben", "Zed", HOST)]
    assert allowed == [True, False, False, False]
    table.act("Connor", Challenge())
    assert not table.allows("Anna", Bet(holds=True))


@pytest.mark.parametrize("is_stranger", [False, True])
def test_a_stranger_does_not_inherit_a_tally(is_stranger):
    table = bidding(table_for(OUT), "ace high")
    table.act("Anna", Bet(holds=False))
    table.act(HOST, Loses("Ben"))
    table.act(HOST, Leave("Anna"))
    view = table.act(HOST, Join("Anna", is_stranger=is_stranger))
    assert tallies(view.story) == ({} if is_stranger else {"Anna": (1, 1)})
