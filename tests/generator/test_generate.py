import itertools
import random
import re
import statistics
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulelang
from rulelang import RuleLangError, check, compare, generate, parse
from rulelang.catalogue.effort import effort, feeds_a_distance
from rulelang.catalogue.rules import CATALOGUE, kind_of
from rulelang.checker.verdict import is_guessable
from rulelang.generator.generate import STYLES, draw, unlike_secrets
from rulelang.generator.proposals import Request, every_single, proposals, reads_well
from rulelang.generator.worth_playing import is_in_style, is_worth_playing
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import stacked
from rulelang.ranking.rounds import deal, sample
from rulelang.search.edits import can_stand


def singles(style, players=4):
    """Every single rule that the style may propose, whether or not it is worth playing."""
    return list(every_single(Request.of(1, players, style, (), ())))


def ties_every_card(secret, players):
    rounds = deal(players, 4_000, random.Random(1)).cards.T
    return (rulelang.compile(secret).many(rounds).max(axis=1) == 0).mean()


@settings(max_examples=24)
@given(
    st.integers(1, 3),
    st.integers(0, 10**6),
    st.sampled_from([4, 4, 2, 3, 5]),
    st.sampled_from(list(STYLES)),
)
def test_a_secret_passes_the_check_and_has_no_shorter_equal(difficulty, seed, players, style):
    secret = generate(difficulty=difficulty, seed=seed, players=players, style=style)
    rules = rules_of(secret)
    assert len(secret) == difficulty
    assert parse(str(secret)) == secret
    assert check(secret, players=players).guessable
    assert ties_every_card(secret, players) <= 0.25
    shorter = [(rule,) for rule in CATALOGUE] if difficulty > 1 else []
    shorter += itertools.permutations(rules, difficulty - 1)
    assert not any(same(rules, other) for other in shorter if can_stand(other))


@pytest.mark.parametrize("style", STYLES)
def test_a_request_with_no_topics_is_never_given_up(style, monkeypatch):
    monkeypatch.setattr("rulelang.generator.proposals._MOST_PLANS", 1)
    assert len(generate(difficulty=3, seed=0, players=2, style=style)) == 3


def test_classic_has_300_single_rules_that_all_rank_differently():
    rounds, behaviours = sample(4, 2_000), set()
    for rules in singles("classic"):
        stacks = stacked(rules, rounds).tobytes()
        if len(behaviours) < 300 and stacks not in behaviours and is_worth_playing(rules, 4):
            behaviours.add(stacks)
    assert len(behaviours) == 300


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
        "only red cards can win",
        "only (odd|even|prime) cards can win",
        "(clubs|multiples of [34]) cannot win",
        "the majority colour always wins",
        "only the majority suit can win",
        "if .*, lowest wins",
        "suits rank",
        "aces are worth 14",
        "hearts beat",
        "cards are worth the sum of their digits",
        "farthest from any other card",
        "cards in the longest run",
    ],
)
def test_the_kinds_that_classic_draws(kind):
    named = (rules for rules in singles("classic") if re.match(kind, str(RuleSet(rules))))
    assert any(is_worth_playing(rules, 4) for rules in named)


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("the majority colour cannot win", 4),
        ("only hearts can win", 4),
        ("only red cards can win", 2),
        ("second highest wins", 2),
        ("if a spade is played, lowest wins", 10),
        ("ranks wrap around, starting from 8", 4),
        ("red cards rank last", 4),
        ("only even cards can win; suits rank spades, hearts, diamonds, clubs", 4),
        ("cards above 8 always win; cards below 7 always win", 4),
        ("clubs cannot win; suits rank clubs, hearts, spades, diamonds", 4),
    ],
)
def test_what_is_guessable_but_not_worth_playing(text, players):
    rules = rules_of(parse(text))
    assert is_guessable(rules, players)
    assert not (reads_well(rules) and is_worth_playing(rules, players))


@pytest.mark.parametrize(("difficulty", "most"), [(1, 2.3), (2, 3.0)])
def test_classic_secrets_are_varied_and_take_little_effort(difficulty, most):
    secrets = [rules_of(generate(difficulty=difficulty, seed=seed)) for seed in range(50)]
    assert statistics.median(map(effort, secrets)) <= most
    kinds = Counter(kind for rules in secrets for kind in set(map(kind_of, rules)))
    assert len(kinds) > 12
    assert max(kinds.values()) < 0.4 * len(secrets)


def test_kids_get_only_what_can_be_seen_on_the_card():
    words = {
        word for rules in singles("kids") for word in re.findall("[a-z]+", str(RuleSet(rules)))
    }
    assert {"hearts", "red", "face", "lowest"} <= words
    assert not words & {"add", "multiply", "worth", "closest", "prime", "odd", "if", "majority"}


@pytest.mark.parametrize("style", STYLES)
def test_every_proposal_is_in_its_style(style):
    stream = proposals(Request.of(3, 4, style, (), ()), random.Random(0))
    assert sum(is_in_style(style, rules) for rules in itertools.islice(stream, 300)) == 300


def test_expert_has_what_classic_leaves():
    assert not set(singles("expert")) & set(singles("classic"))
    topics = ["arithmetic", "distance"]
    secrets = (generate(style="expert", include=topics, seed=seed) for seed in range(9))
    assert any(feeds_a_distance(rules_of(secret)) for secret in secrets)


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("suits", "heart|spade|club|diamond|suit"),
        ("colours", r"\bred|black|colour"),
        ("primes", "prime"),
        ("conditions", "if |unless "),
        (
            "arithmetic",
            "add|subtract|multiply|worth(?! 14)|digit|halved|squared|total|average|down|rev",
        ),
    ],
)
def test_with_and_without_a_topic(topic, words):
    for seed in range(3):
        assert re.search(words, str(generate(seed=seed, include=[topic])))
        assert not re.search(words, str(generate(seed=seed, style="expert", exclude=topic)))


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"include": ["suits"], "exclude": ["suit"]}, "both with and without suits"),
        ({"style": "kids", "include": ["primes"]}, "kids style has no rule about primes"),
        ({"difficulty": 1, "include": ["primes", "suits"]}, "1 rule with primes and suits"),
        ({"include": ["conditions"], "exclude": ["other-cards"]}, "without other-cards"),
        ({"include": ["primes", "distance"]}, "with distance and primes"),
        ({"include": ["jokers"]}, 'no topic "jokers"'),
        ({"exclude": 5}, 'no topic "5"'),
        ({"style": None}, "kids, classic or expert"),
    ],
)
def test_an_impossible_request_is_refused_by_name(options, named):
    with pytest.raises(RuleLangError, match=named):
        generate(seed=0, **options)


def test_a_batch_has_no_near_twins():
    batch = [secret for _, secret in itertools.islice(unlike_secrets(1, 0, 4), 25)]
    assert len({re.sub(r"\d+", "", str(secret)) for secret in batch}) == 25
    rounds = deal(4, 2_000, random.Random(1))
    for one, other in itertools.combinations([stacked(rules_of(s), rounds) for s in batch], 2):
        assert (one == other).all(axis=0).mean() < 0.85


def test_a_secret_is_unlike_those_to_avoid_until_none_is_left():
    request = 1, 0, 4, "kids", ["colours"], ()
    every = [secret for _, secret in unlike_secrets(*request)]
    last = next(s for s in every if compare(s, "red cards always win").same)
    others = [str(secret) for secret in every if secret != last]
    assert draw(*request, [*others, "not a rule"]) == last
    reworded = "add 13 to red cards"
    assert all(draw(1, seed, *request[2:], [reworded]) != last for seed in range(20))
    assert draw(*request, [*others, reworded]) in every


def test_the_same_seed_gives_the_same_secret():
    assert generate(seed=7) == generate(seed=7) != generate(seed=8)


@pytest.mark.parametrize(
    "options", [{"difficulty": 0}, {"difficulty": 4}, {"players": 11}, {"seed": "x"}]
)
def test_bad_options(options):
    with pytest.raises(RuleLangError):
        generate(**options)
