import random

import numpy as np
import pytest
from hypothesis import given, settings

import rulelang
from rulelang import DECK, CardError
from rulelang.cards import INDEX
from rulelang.language.ruleset import rules_of
from rulelang.ranking.rounds import PIECE, deal, every_round
from rulelang.ranking.why import why
from tests import reference
from tests.strategies import rounds, rule_sets


@pytest.mark.parametrize(
    ("text", "stack"),
    [
        ("add 2 to diamonds", "QD > KH > 7S = 7C"),
        ("add 1 to hearts. multiply hearts by 2", "4H = 10S > 9C"),
        ("number cards are reversed", "JC > 2H > 6S > 10D > AC"),
        ("red cards are upside down", "AH = KS > KD = AC"),
        ("multiply kings by -1. only the last digit counts", "9C > KH = 3S > 10D"),
        ("add 2 for each other card of the same suit", "9H > 10S > 2H"),
        ("add 1 to hearts. only odd cards can win", "3S > 4H = QC"),
        ("cards worth more than 10 cannot win. add 3 to hearts", "9S > 2C > 8H"),
        ("face cards rank last. red cards always win", "2H > 9S > JD > KC"),
        ("closest to the average wins. kings cannot win", "5H > 2S > AC > KD"),
        ("closest to the median wins", "4H = 8S > AC > KD"),
        ("red beats black. among black cards, lowest wins", "9H > 2D > 3S > KC"),
        ("closest to 7 wins. ties go to the lower card", "6H > 8S > 2C"),
        ("second highest wins", "9H > KS = KC > 2D"),
        ("third highest wins. clubs cannot win", "KH > 9S > 2C"),
        ("closest to 7 wins. if a king is played, lowest wins", "2H > 7S > KC"),
        ("if most cards are red, lowest wins", "KH > 9D > 3S > 2C"),
        ("only the majority colour can win", "KH > 9S > 3D > 2C"),
        ("only the minority suit can win", "3S > 2C > KH = QH"),
    ],
)
def test_a_round_is_stacked(text, stack):
    cards = rulelang.parse_cards(stack.replace(">", "").replace("=", ""))
    assert str(rulelang.compile(text)(cards)) == stack


def assert_agrees(rules, cards):
    tiers, live = reference.stack(rules_of(rules), cards)
    rank = rulelang.compile(rules)
    ranking = rank(cards)
    assert ranking.tiers == tuple(
        tuple(card for card, own in zip(cards, tiers, strict=True) if own == tier)
        for tier in range(max(tiers) + 1)
    )
    assert ranking.winners == (ranking.tiers[0] if any(live) else ())
    assert rank.many([[INDEX[card] for card in cards]]).tolist() == [tiers]
    out = {row.card: row.out for row in why(rules, cards).cards}
    assert [not out[card] for card in cards] == live


@settings(max_examples=400)
@given(rule_sets(), rounds())
def test_a_call_agrees_with_the_reference(rules, cards):
    assert_agrees(rules, cards)


@given(rule_sets(), rounds(11, 52))
def test_large_rounds_agree_with_the_reference(rules, cards):
    assert_agrees(rules, cards)


@settings(max_examples=150)
@given(rule_sets(), rounds())
def test_many_agrees_with_the_reference(rules, cards):
    indexes = deal(len(cards), 30, random.Random(str(cards))).cards.T
    expected = [reference.tiers(rules_of(rules), [DECK[i] for i in row]) for row in indexes]
    assert rulelang.compile(rules).many(indexes).tolist() == expected


def test_a_key_too_long_for_64_bits():
    ties = "both ties go to the higher card, and ties go to the lower card"
    rules = rulelang.parse(f"if the total is odd, {ties}, otherwise {ties}\n" * 8)
    indexes = deal(5, 200, random.Random(1)).cards.T
    expected = [reference.tiers(rules_of(rules), [DECK[i] for i in row]) for row in indexes]
    assert rulelang.compile(rules).many(indexes).tolist() == expected


@settings(max_examples=150)
@given(rule_sets(), rounds())
def test_the_order_of_the_cards_never_matters(rules, cards):
    rank = rulelang.compile(rules)
    shuffled = random.Random(0).sample(cards, len(cards))
    assert list(map(set, rank(cards).tiers)) == list(map(set, rank(shuffled).tiers))


def test_many_across_several_pieces():
    indexes = deal(4, 2 * PIECE + 5, random.Random(2)).cards.T
    rank = rulelang.compile("only paired cards can win")
    assert np.array_equal(rank.many(indexes)[::997], rank.many(indexes[::997]))
    assert rank.many(np.empty((0, 4), int)).shape == (0, 4)


@pytest.mark.parametrize(
    ("indexes", "message"),
    [
        ([1, 2], "must be an"),
        ([[1, 2], [3]], "must be an"),
        ([[0.5, 1]], "whole numbers"),
        ([[0, 52]], "52 is not an index"),
        ([[-1, 3]], "-1 is not an index"),
        ([[0, 256]], "256 is not an index"),
        ([[0, 1], [5, 5]], "Row 1 has 6C twice"),
    ],
)
def test_many_refuses_what_is_no_round(indexes, message):
    with pytest.raises(CardError, match=message):
        rulelang.compile("lowest wins").many(indexes)


def test_every_round_comes_once():
    cards = np.hstack([piece.cards for piece in every_round(4)]).astype(np.int64)
    assert (np.diff(cards, axis=0) > 0).all()
    assert len(np.unique(52 ** np.arange(4) @ cards)) == cards.shape[1] == 270_725
