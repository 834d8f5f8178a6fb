"""The check and the working, on the rules that are not in the catalogue."""

import random

import pytest

import rulelang
from rulelang.cards import RANKS
from rulelang.language.measures import RankOrder, Squared
from rulelang.language.ruleset import one_line, rules_of
from rulelang.language.sets import ALL, Named
from rulelang.language.transforms import Add
from rulelang.ranking import evaluator
from rulelang.ranking.rounds import sample
from rulelang.ranking.why import why


@pytest.mark.parametrize(
    ("text", "lookalike"),
    [
        ("ranks wrap around, starting from 8", "cards below 7 always win"),
        ("cards are worth the sum of their digits", "only the last digit counts"),
        ("the suit with the highest total wins", "the majority suit always wins"),
    ],
)
def test_a_guessable_rule_has_a_fitting_lookalike(text, lookalike):
    report = rulelang.check(text)
    assert (report.guessable, one_line(report.lookalike)) == (True, lookalike)


@pytest.mark.parametrize(
    ("text", "code", "kept"),
    [
        ("high to low: J, 9, A, 10, K, Q, 8-2", "rarely-revealed", "ranks go J, 9, A, K, Q, 10"),
        ("high to low: 7 2 K 4 9 A J 3 10 6 Q 5 8", "too-complex", "ranks go 7, 2"),
        ("mod 20", "no-effect", "remainder when divided by 5"),
        ("square everything", "no-effect", "multiply red cards"),
        ("KH is worth the sum of its digits", "rarely-revealed", "the sum of their digits"),
    ],
)
def test_a_repair_keeps_the_idea(text, code, kept):
    finding = rulelang.check(text).findings[0]
    assert finding.code == code
    assert kept in str(finding.repair)


def test_putting_a_rank_back_leaves_one_fewer_moved():
    dice = random.Random(1)
    for _ in range(50):
        order = RankOrder(ALL, tuple(dice.sample(RANKS, len(RANKS))))
        for rank in order.moved:
            assert len(order.put_back(rank).moved) == len(order.moved) - 1


@pytest.mark.parametrize(
    "cards",
    [
        "square numbers",
        "factors of 12",
        "cards next to another card",
        "cards that add up to 15 with another card",
        "cards in the longest run",
        "the suit with the highest total",
    ],
)
def test_a_note_says_that_a_set_reads_the_printed_number(cards):
    def is_noted(text):
        return any("printed on the card" in note for note in rulelang.check(text).notes)

    assert is_noted(f"add 3 to hearts; multiply {cards} by 2")
    assert not is_noted(f"multiply {cards} by 2; add 3 to hearts")


def test_a_swap_before_a_square_does_not_overflow():
    swaps = [Add(Named("red"), 12), Add(Named("black"), 3)]
    rest, rounds = [Squared(ALL), Squared(Named("hearts"))], sample(4, 64)
    together = evaluator.tiers([evaluator.Choice(swaps), *rest], rounds)
    assert together.tolist() == [evaluator.tiers([swap, *rest], rounds).tolist() for swap in swaps]


def test_dropping_the_rule_that_keeps_squares_small_does_not_overflow():
    rules = rules_of(rulelang.parse("cards are mod 2. " + "square everything. " * 7))
    assert evaluator.evaluate(rules[1:], sample(4, 64)).value.min() > 0


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("add the digits", "worth 4: 13, digits added up"),
        ("farthest from any other card wins", "6 from the nearest card"),
        ("hearts > spades > diamonds > clubs > hearts", "beats 2 and loses to 1, which scores 1"),
    ],
)
def test_the_working_shows_each_step(text, step):
    cards = why(rulelang.parse(text), rulelang.parse_cards("KH 7S 2S 3C")).cards
    assert [row.steps for row in cards if str(row.card) == "KH"] == [(step,)]
