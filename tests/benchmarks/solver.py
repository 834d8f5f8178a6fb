"""The solver and the bots: `python -m tests.benchmarks.solver [SECRETS [GAMES [SEED]]]`."""

import itertools
import math
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import rulelang
from rulelang.impossible.bots import LEVELS, Strategy
from rulelang.language.ruleset import rules_of
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import stack_text
from rulelang.solver.simulate import Solver, random_game
from tests.benchmarks.timing import RULES, against_import, report
from tests.games import lone_bot_game, race


def secret_and_stacks(difficulty, seed, style="classic"):
    secret = rulelang.generate(difficulty=difficulty, seed=seed, style=style)
    return secret, random_game(secret, 4, random.Random(seed))


def solved(style, difficulty, seed):
    secret, stacks = secret_and_stacks(difficulty, seed, style)
    fits = rulelang.solve(map(stack_text, stacks), difficulty=difficulty).candidates
    return {
        "found": rulelang.compare(fits[0], secret).same,
        "listed": any(same(rules_of(fit), rules_of(secret)) for fit in fits),
    }


def played(difficulty, seed):
    secret, stacks = secret_and_stacks(difficulty, seed)
    move, times = Strategy.move, []

    def timed(bot, view):
        start = time.process_time()
        action = move(bot, view)
        times.append(time.process_time() - start)
        return action

    with mock.patch.object(Strategy, "move", timed):
        strong, easy = (lone_bot_game(secret, level, seed) for level in ("strong", "easy"))
    races = {level: race(secret, level, seed) for level in LEVELS}
    return {
        f"{level} race": len(v.rounds) if v.winner else math.inf for level, v in races.items()
    } | {
        "needed": Solver(rules_of(secret), 4).rounds_needed(stacks) or math.inf,
        "strong": bool(strong.winner),
        "strong rounds": len(strong.rounds) if strong.winner else math.inf,
        "easy": bool(easy.winner),
        "slowest move": max(times),
    }


def share(results, key):
    """With its 95% Wilson interval."""
    n, z = len(results), 1.96
    p = sum(result[key] for result in results) / n
    middle, spread = p + z * z / (2 * n), z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    low, high = ((middle + sign * spread) / (1 + z * z / n) for sign in (-1, 1))
    return p, f"{p:.1%} ({low:.1%} to {high:.1%})"


def first_call():
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{seed}.txt") for seed in range(9)]
        for seed, path in enumerate(paths):
            path.write_text("\n".join(map(stack_text, secret_and_stacks(3, seed)[1])))
        took = against_import([[RULES, "solve", str(p), "--difficulty", "3"] for p in paths])
    report("solve, 13 rounds, difficulty 3", took, "5×", took.is_within(5))


def main(secrets=300, games=100, first_seed=0):
    first_call()
    for style, difficulty in itertools.product(("classic", "expert"), (1, 2, 3)):
        results = [solved(style, difficulty, first_seed + n) for n in range(secrets)]
        p, figure = share(results, "found")
        target = ("95%", p >= 0.95) if style == "classic" else ()
        report(f"{style}, {difficulty}: best candidate is the secret", figure, *target)
        p, figure = share(results, "listed")
        report(f"{style}, {difficulty}: the secret is a candidate", figure, "100%", p == 1)
    for difficulty in (1, 2, 3) if games else ():
        results = [played(difficulty, first_seed + n) for n in range(games)]
        p, figure = share(results, "strong")
        report(f"{difficulty}: strong player wins", figure, "97%", p >= 0.97)
        report(f"{difficulty}: easy player wins", share(results, "easy")[1])
        races = [(f"{level} race", f"three {level} bots") for level in LEVELS]
        for key, what in ("needed", "the solver"), ("strong rounds", "the strong player"), *races:
            median = statistics.median(result[key] for result in results)
            report(f"{difficulty}: median rounds for {what}", median)
        slowest = max(result["slowest move"] for result in results)
        report(f"{difficulty}: slowest move", f"{slowest:.2f} s of processor time")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
