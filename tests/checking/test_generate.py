import itertools
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelang import RuleLangError, check, compare, generate, parse
from rulelang.catalogue.rules import CATALOGUE, EVERYDAY
from rulelang.checking.generate import generate_many
from rulelang.language.ruleset import rules_of
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import stacked
from rulelang.ranking.rounds import sample


@pytest.fixture(scope="module")
def single_rules():
    return [rules for _, rules in generate_many(1, 0, 4)]


@settings(max_examples=24)
@given(st.integers(1, 3), st.integers(0, 10**6), st.sampled_from([4, 4, 2, 3, 5]))
def test_a_secret_passes_the_check_and_has_no_shorter_equal(difficulty, seed, players):
    secret = generate(difficulty=difficulty, seed=seed, players=players)
    rules = rules_of(secret)
    assert len(secret) == difficulty
    assert set(rules) <= set(EVERYDAY)
    assert parse(str(secret)) == secret
    assert check(secret, players=players).guessable
    shorter = [(rule,) for rule in CATALOGUE] if difficulty > 1 else []
    shorter += itertools.permutations(rules, difficulty - 1)
    assert not any(same(rules, other) for other in shorter)


def test_over_200_single_rules_all_rank_differently(single_rules):
    rounds = sample(4, 2_000)
    behaviours = {np.asarray(stacked(rules_of(rules), rounds)).tobytes() for rules in single_rules}
    assert len(behaviours) == len(single_rules) >= 200


@pytest.mark.parametrize(
    "kind",
    [
        r"add \d to (red|black|hearts)",
        r"subtract \d from (red|black|hearts)",
        r"subtract \d+ from face cards",
        r"multiply .* by [23]",
        r".* are worth \d+",
        "number cards are reversed",
        "lowest wins",
        r"closest to [4-8]",
        r"farthest from [4-8]",
        "only (hearts|red cards) can win",
        "only (odd|even|prime) cards can win",
        "only multiples of [34] can win",
        "(clubs|multiples of [34]) cannot win",
        "only paired cards can win",
        "the majority colour always wins",
        "only the majority suit can win",
    ],
)
def test_every_kind_of_the_authors_generator_turns_up(single_rules, kind):
    assert any(re.match(kind, str(rules)) for rules in single_rules)


def test_adding_does_not_swamp_the_rest():
    secrets = [str(generate(difficulty=1, seed=seed)) for seed in range(200)]
    assert 0.05 < sum(text.startswith(("add", "subtract")) for text in secrets) / 200 < 0.3


def test_the_same_seed_gives_the_same_secret():
    assert generate(seed=7) == generate(seed=7) != generate(seed=8)


@pytest.mark.parametrize(
    "options", [{"difficulty": 0}, {"difficulty": 4}, {"players": 11}, {"seed": "x"}]
)
def test_bad_options(options):
    with pytest.raises(RuleLangError):
        generate(**options)


def test_no_secret_for_two_players_ties_every_round():
    for _, secret in generate_many(1, 0, 2):
        assert not compare(secret, "numbers do not matter", players=2).same
