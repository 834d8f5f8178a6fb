import itertools
from collections import Counter

import pytest

from rulelang import generate, generate_many, parse
from rulelang.catalogue.player_ideas import ACES_UP, DISTANCE, FACES_DOWN, LOWEST_WINS, ideas_in
from rulelang.games.store import Store
from rulelang.generator.generate import draw, unlike_secrets
from rulelang.generator.repeats import Played
from rulelang.impossible.pad import Pad
from rulelang.language.ruleset import rules_of


def assert_no_echo(secrets):
    drawn = list(map(rules_of, secrets))
    assert len(drawn) == 5
    assert max(Counter(itertools.chain(*drawn)).values()) == 1
    assert not any(ideas_in(one) & ideas_in(other) for one, other in itertools.pairwise(drawn))


@pytest.mark.parametrize(("style", "difficulty"), [("kids", 1), ("kids", 2), ("classic", 3)])
def test_a_batch_of_five_repeats_nothing_and_each_seed_gives_its_secret(style, difficulty):
    batch = dict(itertools.islice(unlike_secrets(difficulty, 3, 4, style), 5))
    assert_no_echo(batch.values())
    assert next(iter(batch)) == 3
    for seed, secret in batch.items():
        assert generate(difficulty=difficulty, seed=seed, style=style) == secret


def test_a_secret_that_echoes_nothing_is_found_even_where_few_are_left():
    assert_no_echo(generate_many(5, difficulty=3, seed=12))
    played = []
    for seed in range(275, 280):
        played.append(draw(3, seed, 4, avoid=played))
    assert_no_echo(played)


def test_five_games_from_one_home_repeat_nothing():
    store, secrets = Store(), []
    for _ in range(5):
        pad = Pad().drawn(store)
        secrets.append(pad.secret)
        pad.started(store)
    assert_no_echo(secrets)


def test_a_rule_is_remembered_for_four_secrets_however_many_groups_played_them():
    def echoes(text, *played):
        return Played(played, 4).lately.echoes(rules_of(parse(text)))

    later = ["hearts always win", "lowest wins", *["face cards rank last"] * 6]
    assert echoes("black cards cannot win", "only red cards can win", *later) == (1, 0)
    assert echoes("only red cards can win", "only red cards can win", "aces high", *later) == (0, 0)
    assert echoes("only number cards can win", *later) == (0, 1)
    assert echoes("closest to 3 wins", *later) == (0, 0)
    assert echoes("closest to 3 wins", *later, "lowest wins") == (0, 1)


def test_an_idea_that_was_asked_for_is_the_only_one_to_repeat():
    nights = []
    for seed in range(3):
        nights.append(draw(1, seed, 4, "classic", ["distance"], (), nights))
    for secrets in nights, generate_many(3, difficulty=1, seed=0, include=["distance"]):
        assert len(set(secrets)) == 3
        for one, other in itertools.pairwise(map(rules_of, secrets)):
            assert ideas_in(one) & ideas_in(other) == {DISTANCE}


def test_no_idea_swamps_secrets_of_three_rules():
    drawn = [rules_of(generate(difficulty=3, seed=seed)) for seed in range(40)]
    ideas = Counter(idea for rules in drawn for idea in ideas_in(rules))
    assert max(ideas[idea] for idea in (LOWEST_WINS, FACES_DOWN, ACES_UP)) <= 0.4 * len(drawn)
