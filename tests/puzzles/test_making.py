"""Puzzles, held against the public solver and ranker."""

import pytest

import rulelang
from rulelang import RuleLangError, parse
from rulelang.catalogue.repertoire import repertoire
from rulelang.puzzles.making import make_puzzle
from rulelang.puzzles.new_puzzle import caveat
from rulelang.puzzles.puzzle import puzzle_from
from tests.puzzles.fairness import cards_in, other_answers, showings


def fits(rules, puzzle):
    rank = rulelang.compile(rules)
    return [rank(cards_in(stack)) == stack for stack in puzzle.stacks]


@pytest.mark.parametrize(
    ("difficulty", "style", "players"),
    [(1, "kids", 4), (1, "expert", 7), (2, "kids", 4), (2, "classic", 2), (3, "classic", 4)],
)
def test_a_puzzle_has_one_answer_and_shows_each_rule_twice(difficulty, style, players):
    puzzle = rulelang.puzzle(difficulty, 11, style=style, players=players)
    options = {"difficulty": difficulty, "seed": 11, "style": style, "players": players}
    assert puzzle.rules == rulelang.generate(**options)
    assert len(puzzle.stacks) >= 3 and all(fits(puzzle.rules, puzzle))
    assert {len(cards_in(stack)) for stack in puzzle.stacks} == {players}
    assert len(set(puzzle.stacks)) == len(puzzle.stacks)
    assert min(showings(puzzle)) >= 2
    assert not fits("highest wins", puzzle)[0]
    assert other_answers(puzzle) == []


def test_no_other_single_rule_fits_when_each_is_tried_in_turn():
    secret = parse("black cards always win")
    unfair = puzzle_from(secret, ["QS 6C AC 5H"])
    assert len(other_answers(unfair)) > 50
    puzzle = rulelang.puzzle(seed=0, secret=secret)
    every = (rulelang.RuleSet((rule,)) for rule in repertoire())
    hands = [(cards_in(stack), stack) for stack in puzzle.stacks]
    left = [one for one in every if all(rulelang.compile(one)(c) == s for c, s in hands)]
    assert secret in left and all(rulelang.compare(one, secret).same for one in left)


def test_each_rule_is_met_by_itself_before_both_at_once():
    puzzle = make_puzzle(parse("aces are worth 14; clubs cannot win"), 4, 0)
    without = [fits(rule, puzzle) for rule in puzzle.rules]
    at_work = [2 - sum(pair) for pair in zip(*without, strict=True) if sum(pair) < 2]
    assert at_work == sorted(at_work) and {without[0][0], without[0][1]} == {True, False}


@pytest.mark.parametrize(
    ("secret", "look_alike", "times"),
    [
        ("factors of 12 cannot win", "factors of 12 rank last", 1),
        ("if a king is played, lowest wins", "lowest wins", 2),
        ("red cards always win; among black cards, lowest wins", "red cards always win", 2),
        ("add 7 to cards between 5 and 9", "add 8 to cards between 5 and 9", 1),
    ],
)
def test_what_a_person_would_try_is_refuted_too(secret, look_alike, times):
    for seed in range(3):
        assert fits(look_alike, make_puzzle(parse(secret), 4, seed)).count(False) >= times


def test_a_secret_beyond_the_solver_has_no_rival_that_it_knows_and_a_caveat():
    assert caveat(parse("black -2"), 4) == ""
    for text, word in [
        ("add 7 to cards between 5 and 9", "unusual"),
        ("red +2; aces high; clubs cannot win; lowest wins", "has 4"),
    ]:
        puzzle = make_puzzle(parse(text), 4, 0)
        assert word in caveat(puzzle.rules, 4)
        assert min(showings(puzzle)) >= 2 and other_answers(puzzle) == []


@pytest.mark.parametrize("text", ["highest wins", "the queen of spades always wins"])
def test_an_unguessable_secret_can_be_printed_but_not_sent(text):
    assert len(make_puzzle(parse(text), 4, 0).stacks) >= 3
    with pytest.raises(RuleLangError, match="not guessable"):
        rulelang.puzzle(secret=text)


def test_the_seed_decides_and_only_two_names_are_public():
    puzzle = rulelang.puzzle(1, 5)
    assert puzzle == rulelang.puzzle(1, 5) != rulelang.puzzle(1, 6, puzzle.rules)
    assert [name for name in dir(puzzle) if name[0] != "_"] == ["rules", "stacks"]
    for wrong in ({"players": 11}, {"seed": "x"}, {"difficulty": 4}, {"secret": 7}):
        with pytest.raises((RuleLangError, TypeError), match=r"must|text"):
            rulelang.puzzle(**wrong)
