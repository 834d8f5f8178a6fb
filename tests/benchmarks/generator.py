"""What the generator draws: `python -m tests.benchmarks.generator [SECRETS [SEED]]`."""

import random
import statistics
import sys
from collections import Counter

import rulelang
from rulelang.catalogue.effort import effort
from rulelang.catalogue.rules import kind_of
from rulelang.catalogue.topics import topics_of
from rulelang.generator.generate import unlike_secrets
from rulelang.language.ruleset import rules_of
from rulelang.ranking.rounds import deal
from tests.benchmarks.timing import report

MOST_EFFORT = {1: 2.3, 2: 3.0, 3: 3.7}
SUMS_AND_FACTS = {"arithmetic", "primes", "multiples"}


def figures(style, difficulty, seeds):
    secrets = [rulelang.generate(difficulty=difficulty, seed=seed, style=style) for seed in seeds]
    drawn, name = list(map(rules_of, secrets)), f"{style}, {difficulty}"

    def row(what, figure, target, met):
        report(f"{name}: {what}", figure, *((target, met) if style == "classic" else ()))

    median, most = statistics.median(map(effort, drawn)), MOST_EFFORT[difficulty]
    row("median effort", f"{median:.1f}", most, median <= most)
    kinds = Counter(kind for rules in drawn for kind in set(map(kind_of, rules)))
    ((kind, count),) = kinds.most_common(1)
    row("commonest kind", f"{kind.name}, {count / len(drawn):.0%}", "33%", 3 * count <= len(drawn))
    sums = sum(any(topics_of(rule) & SUMS_AND_FACTS for rule in rules) for rules in drawn)
    report(f"{name}: with arithmetic, primes or multiples", f"{sums / len(drawn):.0%}")
    rounds = deal(4, 20_000, random.Random(1)).cards.T
    tied = max((rulelang.compile(s).many(rounds).max(axis=1) == 0).mean() for s in secrets)
    report(f"{name}: most rounds with every card tied", f"{tied:.0%}", "25%", tied <= 0.25)


def main(secrets=300, first_seed=0):
    for style in ("classic", "kids", "expert"):
        for difficulty in (1, 2, 3):
            figures(style, difficulty, range(first_seed, first_seed + secrets))
        count = sum(1 for _ in unlike_secrets(1, 0, 4, style))
        report(f"{style}, 1: behaviours", count, *((300, count >= 300) * (style == "classic")))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
