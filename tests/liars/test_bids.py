import subprocess
import sys
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from rulelang import DECK, CardError, liars, parse_cards
from rulelang.liars import BIDS, parse_bid
from rulelang.liars.bids import LADDER, Kind, found, of_kind, size


def test_the_ladder_has_the_kinds_in_order_with_the_flush_below_the_straight():
    assert [len(of_kind(kind)) for kind in Kind] == [13, 13, 78, 13, 4, 10, 156, 13, 40]
    assert [bid for kind in Kind for bid in of_kind(kind)] == list(BIDS)
    assert len(set(map(str, BIDS))) == 340


@pytest.mark.parametrize(
    ("lower", "higher"),
    [
        ("king high", "ace high"),
        ("ace high", "two 2s"),
        ("kings and queens", "aces and twos"),
        ("kings and twos", "kings and threes"),
        ("three aces", "club flush"),
        ("spade flush", "five high straight"),
        ("five high straight", "six high straight"),
        ("kings full of aces", "aces full of twos"),
        ("twos full of kings", "twos full of aces"),
        ("steel wheel in spades", "six high straight flush in clubs"),
    ],
)
@pytest.mark.parametrize("rank_suits", [False, True])
def test_order(lower, higher, rank_suits):
    assert parse_bid(higher).beats(parse_bid(lower), rank_suits=rank_suits)
    assert not parse_bid(lower).beats(parse_bid(higher), rank_suits=rank_suits)


def test_suits_tie_unless_they_are_ranked():
    ties = [(low, high) for low, high in pairwise(BIDS) if not high.beats(low)]
    assert len(ties) == 3 + 10 * 3
    assert all(str(low).split(" in ")[0] == str(high).split(" in ")[0] for low, high in ties)
    assert all(high.beats(low, rank_suits=True) for low, high in pairwise(BIDS))
    assert not any(bid.beats(bid, rank_suits=True) for bid in BIDS)


def by_the_rules(kind, ranks, suit, cards):
    """A second route to `holds`, straight from the rules."""
    cards = [card for card in cards if suit in ("", card.suit)]
    counts = Counter(card.rank for card in cards)
    if kind is Kind.FLUSH:
        return len(cards) >= 5
    if "straight" in kind.value:
        top = 14 if ranks == (1,) else ranks[0]
        return all(counts[(rank - 1) % 13 + 1] for rank in range(top - 4, top + 1))
    wanted = {"HIGH_CARD": 1, "PAIR": 2, "TWO_PAIR": 2, "FOUR": 4}.get(kind.name, 3)
    return counts[ranks[0]] >= wanted and all(counts[rank] >= 2 for rank in ranks[1:])


@pytest.mark.parametrize("total", [2, 9, 17, 26, 40, 52])
def test_a_bid_holds_when_its_cards_are_found(total):
    cards = Random(total).sample(DECK, total)
    for key, bid in LADDER.items():
        assert bid.holds(cards) == by_the_rules(*key, cards)
        assert bid.holds(cards) == (len(found(bid, cards)) == size(bid))
        assert bid.holds(cards) == bid.holds(found(bid, cards))


def test_there_are_no_kickers_and_no_card_counts_twice():
    assert parse_bid("high card eight").holds("AS 8C KD")
    assert found(parse_bid("two 8s"), parse_cards("8S 8H 8C KD")) == parse_cards("8C 8H")
    with pytest.raises(CardError, match="twice"):
        parse_bid("two 8s").holds("8C 8C")


def test_the_public_names():
    assert set(liars.__all__) == {
        "Game",
        *("BIDS", "CALL", "Bid", "Bot", "Call", "Showdown", "View"),
        *("bot", "odds", "odds_of_any", "odds_table", "parse_bid"),
    }
    assert [name for name in dir(BIDS[0]) if name[0] != "_"] == [
        *("beats", "holds", "kind", "ranks", "suit")
    ]


def test_help_and_the_library_load_nothing_heavy():
    script = (
        "import sys, rulelang.liars; assert 'click' not in sys.modules\n"
        "from rulelang.cli.main import run; run(['liars', '--help'])\n"
        "heavy = {'numpy', 'matplotlib', 'lark', 'rulelang.language'} & set(sys.modules)\n"
        "assert not heavy, heavy"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
