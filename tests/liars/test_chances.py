import csv
from fractions import Fraction
from itertools import combinations
from math import comb
from pathlib import Path
from random import Random

import pytest

from rulelang import DECK, RuleLangError, parse_cards
from rulelang.liars import BIDS, comparisons, odds, odds_of_any, odds_table, parse_bid
from rulelang.liars.bids import bits, needs


def rows(name):
    text = (Path(__file__).parents[1] / "cases" / name).read_text()
    return list(csv.DictReader(text.splitlines()))


@pytest.mark.parametrize("row", rows("liars_odds.csv"), ids=lambda row: row["bid"])
def test_known_odds(row):
    bid, asked = parse_bid(row["bid"]), {"hand": row["hand"], "total": int(row["total"])}
    assert odds(bid, **asked) == odds_table(**asked)[bid] == Fraction(row["odds"])


# Wu and Wu, arXiv 2309.00011, Table 1.
@pytest.mark.parametrize("row", rows("straights_and_flushes.csv"), ids=lambda row: row["n"])
@pytest.mark.parametrize("kind", ["flush", "straight"])
def test_the_published_table(row, kind):
    assert odds_of_any(kind, total=int(row["n"])) == Fraction(int(row[kind]), int(row["hands"]))


@pytest.mark.parametrize(
    ("hand", "total"),
    [
        ("", 2),
        ("7H 8H 9H", 5),
        ("AS AD 2S 3S 3C", 7),
        ("KS KD", 2),
        ("10C JC QC", 50),
        (Random(1).sample(DECK, 40), 45),
    ],
)
def test_every_bid_against_brute_force(hand, total):
    hand = parse_cards(hand)
    unseen = [bits([card]) for card in DECK if card not in hand]
    pools = [bits(hand) + sum(dealt) for dealt in combinations(unseen, total - len(hand))]
    for bid, chance in odds_table(hand=hand, total=total).items():
        good = pools
        for among, least in needs(bid):
            good = [pool for pool in good if (pool & among).bit_count() >= least]
        assert chance == Fraction(len(good), len(pools)), bid


def test_a_bid_in_hand_is_certain_however_few_cards_are_in_play():
    assert odds("two 9s", hand="9S 9H", total=2) == 1
    assert set(odds_table(hand="9S", total=52).values()) == {1}
    assert list(odds_table(total=0)) == list(BIDS)


def test_any_flush_or_straight_at_the_edges():
    assert odds_of_any("flush", total=4) == odds_of_any("straight", total=0) == 0
    # The most cards without a straight are all but the fives and the tens.
    assert odds_of_any("straight", total=44) == 1 - Fraction(1, comb(52, 44))
    assert odds_of_any("straight", total=45) == odds_of_any("flush", total=52) == 1


def test_some_flush_overtakes_some_straight_at_twelve():
    behind, ahead = comparisons.overtaking(comparisons.of_any())
    assert (behind.total, ahead.total) == (11, 12)
    assert (round(behind.flush * 1000), round(behind.straight * 1000)) == (349, 355)


def test_with_three_in_hand_the_flush_is_level_only_at_certainty_or_at_none():
    for point in comparisons.with_three_in_hand():
        assert point.flush > point.straight or point.flush == point.straight in (0, 1)


@pytest.mark.parametrize(
    ("hand", "total", "reason"),
    [
        ("7H 8H KS", 2, "3 cards in hand"),
        ("7H", 53, "to 52"),
        ("7H", -1, "from 1"),
        ("7H", 2.5, "whole number"),
        ("7H 7H", 5, "twice"),
    ],
)
def test_bad_input(hand, total, reason):
    with pytest.raises(RuleLangError, match=reason):
        odds(BIDS[0], hand=hand, total=total)


def test_any_takes_only_a_flush_or_a_straight():
    with pytest.raises(RuleLangError, match='"flush" or "straight"'):
        odds_of_any("pair", total=5)
