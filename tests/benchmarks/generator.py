"""What the generator draws: `python -m tests.benchmarks.generator [SECRETS [SEED]]`."""

import itertools
import random
import statistics
import sys
import time
from collections import Counter

import numpy as np

import rulelang
from rulelang.catalogue import player_ideas
from rulelang.catalogue.effort import effort
from rulelang.catalogue.player_ideas import ideas_in
from rulelang.catalogue.rules import kind_of
from rulelang.catalogue.topics import topics_of
from rulelang.generator.generate import draw, unlike_secrets
from rulelang.language.ruleset import rules_of
from rulelang.ranking.rounds import deal
from tests.benchmarks.timing import report

MOST_EFFORT = {1: 2.3, 2: 3.0, 3: 3.7}
SUMS_AND_FACTS = {"arithmetic", "primes", "multiples"}
NAMED = player_ideas.LOWEST_WINS, player_ideas.FACES_DOWN, player_ideas.ACES_UP
ROUNDS = deal(4, 20_000, random.Random(1)).cards.T
RANKS = np.array([card.rank for card in rulelang.DECK])[ROUNDS]
SUITS = np.array([card.suit for card in rulelang.DECK])[ROUNDS]


def shown_by(tiers):
    """Whether each named idea shows when two cards of a suit meet, whatever the rules say."""
    one, other = (0, 1, 2, 3), (1, 0, 3, 2)
    mine, theirs, wins = RANKS[:, one], RANKS[:, other], tiers[:, one] < tiers[:, other]
    meet, is_number = SUITS[:, one] == SUITS[:, other], (mine > 1) & (mine < 11)
    is_lower = meet & is_number & (mine < theirs) & (theirs < 11)
    low, high = wins[is_lower].mean(), wins[:, other][is_lower].mean()
    over_faces = wins[meet & is_number & (theirs > 10)].mean()
    aces = wins[meet & (mine == 1) & (theirs > 1)].mean()
    # Where low cards win, the face cards sink and the aces rise with no rule of their own.
    return low > high, *(share > max(1 / 2, low + 1 / 4) for share in (over_faces, aces))


def echoes(secrets):
    """Whether a rule comes twice, or an idea twice running."""
    drawn = list(map(rules_of, secrets))
    is_again = any(ideas_in(one) & ideas_in(other) for one, other in itertools.pairwise(drawn))
    return is_again or len(set().union(*drawn)) < sum(map(len, drawn))


def runs_of_five(style, difficulty, seeds):
    batches = games = 0
    for seed in seeds:
        batches += echoes(rulelang.generate_many(5, difficulty=difficulty, seed=seed, style=style))
        played = []
        for game in range(5):
            played.append(draw(difficulty, 5 * seed + game, 4, style, avoid=played))
        games += echoes(played)
    figure = f"{batches} batches and {games} nights, of {len(seeds)} each"
    target = ("0", not batches + games) * (style == "classic")
    report(f"{style}, {difficulty}: runs of five with a repeat", figure, *target)


def figures(style, difficulty, seeds):
    start = time.process_time()
    secrets = [rulelang.generate(difficulty=difficulty, seed=seed, style=style) for seed in seeds]
    took = (time.process_time() - start) / len(secrets)
    drawn, name = list(map(rules_of, secrets)), f"{style}, {difficulty}"

    def row(what, figure, target, met):
        report(f"{name}: {what}", figure, *((target, met) if style == "classic" else ()))

    median, most = statistics.median(map(effort, drawn)), MOST_EFFORT[difficulty]
    row("median effort", f"{median:.1f}", most, median <= most)
    kinds = Counter(kind for rules in drawn for kind in set(map(kind_of, rules)))
    ((kind, count),) = kinds.most_common(1)
    row("commonest kind", f"{kind.name}, {count / len(drawn):.0%}", "33%", 3 * count <= len(drawn))
    ideas = Counter(idea for rules in drawn for idea in ideas_in(rules))
    ((idea, count),) = ideas.most_common(1)
    row("commonest idea", f"{idea}, {count / len(drawn):.0%}", "40%", count <= 0.4 * len(drawn))
    stacked = (rulelang.compile(secret).many(ROUNDS) for secret in secrets)
    *shown, ties = zip(*((*shown_by(t), (t.max(axis=1) == 0).mean()) for t in stacked), strict=True)
    for idea, share in zip(NAMED, np.mean(shown, axis=1), strict=True):
        figure = f"{ideas[idea] / len(drawn):.0%} by its rules, {share:.0%} by its stacks"
        row(idea, figure, "40%", max(share, ideas[idea] / len(drawn)) <= 0.4)
    sums = sum(any(topics_of(rule) & SUMS_AND_FACTS for rule in rules) for rules in drawn)
    report(f"{name}: with arithmetic, primes or multiples", f"{sums / len(drawn):.0%}")
    tied = max(ties)
    report(f"{name}: most rounds with every card tied", f"{tied:.0%}", "25%", tied <= 0.25)
    report(f"{name}: processor seconds for a secret", f"{took:.2f}")


def main(secrets=300, first_seed=0):
    for style in ("classic", "kids", "expert"):
        for difficulty in (1, 2, 3):
            seeds = range(
                first_seed, first_seed + (secrets if style == "classic" else secrets // 3)
            )
            figures(style, difficulty, seeds)
            runs_of_five(style, difficulty, seeds[: len(seeds) // 12 or 1])
        count = sum(1 for _ in unlike_secrets(1, 0, 4, style))
        report(f"{style}, 1: behaviours", count, *((300, count >= 300) * (style == "classic")))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
