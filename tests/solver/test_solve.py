import itertools
import random
from functools import cache

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import rulelang
from rulelang.catalogue.effort import cost_of
from rulelang.catalogue.equals import has_shorter_equal
from rulelang.catalogue.pools import solver_pool
from rulelang.catalogue.repertoire import repertoire
from rulelang.catalogue.rules import RuleKind, kind_of
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import LOWEST
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import stack_text, stacked
from rulelang.ranking.rounds import sample
from rulelang.ranking.stacks import as_arrays, cards_of
from rulelang.search.pool import Pool
from rulelang.search.search import search
from rulelang.solver.rivals import Rivals
from rulelang.solver.simulate import random_game, simulate
from rulelang.solver.solve import distinct


def stacks_of(secret, rounds, seed=0, players=4):
    secret = rulelang.parse(secret) if isinstance(secret, str) else secret
    return random_game(secret, players, random.Random(seed))[:rounds]


@settings(max_examples=12)
@given(
    st.integers(1, 3),
    st.integers(0, 999),
    st.integers(6, 13),
    st.sampled_from([3, 4, 4, 6]),
    st.sampled_from(["kids", "classic", "expert"]),
)
def test_true_stacks_keep_the_secret_and_every_candidate_fits(level, seed, rounds, players, style):
    secret = rulelang.generate(difficulty=level, seed=seed, players=players, style=style)
    seen = stacks_of(secret, rounds, seed, players)
    solution = rulelang.solve(map(stack_text, seen), difficulty=level)
    assert solution.best == solution.candidates[0]
    assert any(same(rules_of(c), rules_of(secret), players) for c in solution.candidates)
    for candidate in solution.candidates[:50]:
        assert len(candidate) == level
        assert [rulelang.compile(candidate)(cards_of(stack)).tiers for stack in seen] == seen


@cache
def repertoire_by_kind():
    by_kind = {}
    for rule in repertoire():
        by_kind.setdefault(kind_of(rule), []).append(rule)
    return by_kind


@settings(max_examples=25, phases=[Phase.generate])
@given(st.integers(0, 10**9), st.lists(st.sampled_from([2, 4, 7, 30]), min_size=1, max_size=4))
def test_the_factored_search_finds_just_what_trying_every_set_finds(seed, tables):
    dice, by_kind = random.Random(seed), repertoire_by_kind()
    rules = [dice.choice(kind) for kind in dice.sample(list(by_kind.values()), 6)]
    rules += [dice.choice(by_kind[RuleKind.CONDITION]), dice.choice(by_kind[RuleKind.ADDS])]
    rules += [*rules_of(rulelang.parse("second lowest wins")), LOWEST]
    pool = Pool(list(dict.fromkeys(rules)), cost_of)
    every = [s for n in (1, 2, 3) for s in itertools.permutations(pool.rules[1:], n)]
    every = [s for s in every if (row := pool.row(s)) and pool.can_stand(np.array([row]))[0]]
    secret = RuleSet(dice.choice(every))
    seen = as_arrays([stacks_of(secret, 1, n, size)[0] for n, size in enumerate(tables)])
    fit = [s for s in every if all((stacked(s, r.rounds) == r.tiers).all() for r in seen)]
    found = [pool.rule_set(row) for row in search(pool, (1, 2, 3), seen).rows]
    assert set(map(frozenset, found)) <= set(map(frozenset, fit))
    # It leaves out a transform that the next one wipes out, so the rest is held by behaviour.
    rounds = sample(4, 64)
    expected, behaviours = ({stacked(s, rounds).tobytes() for s in sets} for sets in (fit, found))
    assert behaviours == expected


@pytest.mark.parametrize(
    "text",
    [
        "if a king is played, lowest wins",
        "if most cards are red, highest wins, otherwise lowest wins",
        "if a spade is played, hearts cannot win; closest to 7 wins",
        "suits rank spades, hearts, diamonds, clubs",
        "aces are high; spades are trump",
        "red beats black; among black cards, lowest wins",
        "face cards are worth 10; multiply red cards by 2",
        "multiply odd cards by 2; add 3 to black cards; lowest wins",
    ],
)
def test_it_finds_what_people_invent(text):
    seen = stacks_of(text, 13) + stacks_of(text, 13, seed=1)
    best = rulelang.solve(map(stack_text, seen), difficulty=len(rulelang.parse(text))).best
    assert rulelang.compare(best, text).same


def test_the_order_of_the_lines_changes_nothing():
    lines = ["QD > 10S > 3C > AH", "7D > 5H"]
    one, other = (rulelang.solve(order, difficulty=1) for order in (lines, lines[::-1]))
    assert one == other
    assert any(rulelang.compare(c, "the majority suit always wins").same for c in one.candidates)


def test_when_too_many_fit_those_of_least_effort_are_kept():
    pool, seen = solver_pool(), as_arrays(stacks_of("hearts win; lowest wins", 3))
    every, some = (search(pool, [2], seen, most=most) for most in (100_000, 20))
    assert (every.complete, some.complete) == (True, False)
    assert pool.effort(some.rows).tolist() == sorted(pool.effort(every.rows))[:20]
    assert pool.effort(every.rows).tolist() == [cost_of(pool.rule_set(row)) for row in every.rows]


def test_the_rivals_are_the_other_fits_of_no_more_effort():
    secret = rules_of(rulelang.parse("add 3 to red cards"))
    seen = stacks_of(RuleSet(secret), 2)
    fits = map(rules_of, rulelang.solve(map(stack_text, seen), difficulty=1).candidates)
    others = [rules for rules in fits if not same(rules, secret)]
    easier = [rules for rules in others if cost_of(rules) <= cost_of(secret)]
    assert 0 < len(easier) < len(others)
    for any_effort, expected in ((False, easier), (True, others)):
        rows = Rivals(secret, 4, any_effort=any_effort).fitting(seen).rows
        assert set(map(solver_pool().rule_set, distinct(rows, [4], 1)[0])) == set(expected)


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


@pytest.mark.parametrize("decks", [1, 6])
def test_a_wrongly_stacked_round_is_named(decks):
    seen = [s for n in range(decks) for s in stacks_of("hearts always win. lowest wins", 13, n)]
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


def test_a_simulation_plays_fewer_of_the_same_games_when_its_work_runs_out(monkeypatch):
    secret = rulelang.parse("hearts always win; closest to 7 wins")
    every = simulate(secret, 4, 8).rounds
    monkeypatch.setattr("rulelang.solver.simulate._MOST_STEPS", 8)
    some = simulate(secret, 4, 8).rounds
    assert 0 < len(some) < len(every) == 8
    assert some == every[: len(some)]


def test_a_simulated_game_ends_where_solve_first_keeps_the_secret():
    secret, dice = rulelang.parse("add 3 to red cards"), random.Random(0)
    for needed in simulate(secret, 4, 4).rounds:
        lines = list(map(stack_text, random_game(secret, 4, dice)))
        # From the end, since the first few rounds take longest to solve.
        best = ((n, rulelang.solve(lines[:n], difficulty=1).best) for n in range(13, 0, -1))
        last_wrong = next((n for n, found in best if not rulelang.compare(found, secret).same), 0)
        assert (needed or 14) == last_wrong + 1
