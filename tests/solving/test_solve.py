import itertools
import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import rulelang
from rulelang.catalogue.rules import EVERYDAY
from rulelang.catalogue.search import Pool, fitting
from rulelang.catalogue.shorter import has_shorter_equal
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import Aim, Transform
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import stack_text, stacked
from rulelang.ranking.stacks import as_arrays, cards_of
from rulelang.solving.simulate import random_game


def stacks_of(secret, rounds, seed=0, players=4):
    secret = rulelang.parse(secret) if isinstance(secret, str) else secret
    return random_game(secret, players, random.Random(seed))[:rounds]


def is_everyday(rules):
    return all(sum(isinstance(rule, family) for rule in rules) <= 1 for family in (Transform, Aim))


@settings(max_examples=12)
@given(st.integers(1, 3), st.integers(0, 999), st.integers(6, 13), st.sampled_from([3, 4, 4, 6]))
def test_true_stacks_keep_the_secret_and_every_candidate_fits(difficulty, seed, rounds, players):
    secret = rulelang.generate(difficulty=difficulty, seed=seed, players=players)
    seen = stacks_of(secret, rounds, seed, players)
    solution = rulelang.solve(map(stack_text, seen), difficulty=difficulty)
    assert solution.best == solution.candidates[0]
    assert any(same(rules_of(c), rules_of(secret), players) for c in solution.candidates)
    for candidate in solution.candidates[:200]:
        assert len(candidate) == difficulty
        assert [rulelang.compile(candidate)(cards_of(stack)).tiers for stack in seen] == seen


@settings(max_examples=25, phases=[Phase.generate])
@given(st.randoms(use_true_random=False), st.integers(1, 3), st.sampled_from([2, 4, 7]))
def test_the_factored_search_finds_just_what_trying_every_set_finds(dice, rounds, players):
    rules = [*dice.sample(EVERYDAY[:150], 7), *dice.sample(EVERYDAY[150:], 2)]
    rules = list(dict.fromkeys([*rules, *rules_of(rulelang.parse("second lowest wins"))]))
    pool = Pool(rules)
    every = [s for n in (1, 2, 3) for s in itertools.permutations(rules, n) if is_everyday(s)]
    (seen,) = as_arrays(stacks_of(RuleSet(dice.choice(every)), rounds, players=players))
    expected = {frozenset(s) for s in every if (stacked(s, seen.rounds) == seen.tiers).all()}
    assert {frozenset(pool.rule_set(row)) for row in fitting(pool, (1, 2, 3), [seen])} == expected


def test_candidates_are_simplest_first_and_one_for_each_behaviour():
    solution = rulelang.solve(map(stack_text, stacks_of("add 2 to red cards", 5)), difficulty=1)
    assert solution.exact
    for one, other in itertools.combinations(solution.candidates, 2):
        assert not rulelang.compare(one, other).same
    anything = rulelang.solve(map(stack_text, stacks_of("add 2 to red cards", 13)))
    assert len(anything.best) == 1
    assert [len(c) for c in anything.candidates] == sorted(len(c) for c in anything.candidates)


def test_the_next_round_separates_the_leaders_with_unplayed_cards():
    rank = rulelang.compile("add 2 to diamonds")
    solution = rulelang.solve([rank("KH QD 7S 7C")], difficulty=1)
    assert not set(solution.next_round) & set(rulelang.parse_cards("KH QD 7S 7C"))
    stacks = {str(rulelang.compile(c)(solution.next_round)) for c in solution.candidates[:10]}
    assert len(stacks) > 1


def test_rounds_of_several_sizes_and_more_than_one_deck():
    seen = [
        s for n, size in enumerate((4, 4, 5)) for s in stacks_of("closest to 6 wins", 13, n, size)
    ]
    assert str(rulelang.solve(map(stack_text, seen), difficulty=1).best) == "closest to 6 wins"


def test_a_wrongly_stacked_round_is_named():
    seen = stacks_of("hearts always win. lowest wins", 13)
    seen[4] = seen[4][::-1]
    solution = rulelang.solve(["# a game", *map(stack_text, seen)], difficulty=2)
    assert (solution.best, solution.candidates, solution.suspects[0]) == (None, (), 6)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["KH > QD", "", "KH QD > 2C"], "line 3: This is not a stack: two cards"),
        (["KH > QD = kh"], "line 1: KH is there twice"),
        (["KH >"], "line 1: This is not a stack: a card is missing"),
        (["KH"], "line 1: This is not a stack: it has only one card"),
        (["2C > 3C", "hello"], 'line 2: "hello" is not a card'),
        (["", "# nothing"], "nothing to solve"),
    ],
)
def test_a_bad_line_gets_its_number_and_the_cause(lines, message):
    with pytest.raises(rulelang.RuleLangError, match=message):
        rulelang.solve(lines)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hearts cannot win. diamonds cannot win", True),
        ("subtract 2 from red cards. only black cards can win. lowest wins", True),
        ("hearts cannot win. diamonds cannot win. add 2 to clubs", True),
        ("add 2 to hearts. add 2 to diamonds. multiply clubs by 2", True),
        ("add 2 to hearts. add 3 to diamonds. multiply clubs by 2", False),
        ("hearts always win. lowest wins", False),
    ],
)
def test_whether_fewer_catalogue_rules_rank_the_same(text, expected):
    assert has_shorter_equal(rules_of(rulelang.parse(text))) is expected
