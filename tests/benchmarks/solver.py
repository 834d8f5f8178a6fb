"""The solver and the computer players: `python -m tests.benchmarks.solver [SECRETS [SEED]]`."""

import itertools
import math
import random
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import rulelang
from rulelang.ranking.compiler import stack_text
from rulelang.solving.simulate import random_game, rounds_needed
from tests.benchmarks.timing import RULES, against_import, report
from tests.games import lone_bot_game


def secret_and_stacks(difficulty, seed):
    secret = rulelang.generate(difficulty=difficulty, seed=seed)
    return secret, random_game(secret, 4, random.Random(seed))


def trial(difficulty, seed):
    secret, stacks = secret_and_stacks(difficulty, seed)
    best = rulelang.solve(map(stack_text, stacks), difficulty=difficulty).best
    strong, easy = (lone_bot_game(secret, level, seed) for level in ("strong", "easy"))
    return {
        "found": rulelang.compare(best, secret).same,
        "needed": rounds_needed(secret, stacks, difficulty) or math.inf,
        "strong": bool(strong.winner),
        "strong rounds": len(strong.rounds) if strong.winner else math.inf,
        "easy": bool(easy.winner),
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
        commands = []
        for seed in range(9):
            path = Path(folder, f"{seed}.txt")
            path.write_text("\n".join(map(stack_text, secret_and_stacks(3, seed)[1])))
            commands.append([RULES, "solve", str(path), "--difficulty", "3"])
        ratio, memory = against_import(commands)
    figure = f"{ratio:.1f}× the import, {memory:.0f} MB"
    report("solve, 13 rounds, difficulty 3", figure, "10×, 500 MB", ratio <= 10 and memory < 500)


def main(secrets=300, first_seed=0):
    first_call()
    medians = []
    for difficulty in (1, 2, 3):
        seeds = range(first_seed, first_seed + secrets)
        with ProcessPoolExecutor() as workers:
            results = list(workers.map(trial, itertools.repeat(difficulty), seeds, chunksize=10))
        for key, what, target in (
            ("found", "best candidate is the secret", 0.85),
            ("strong", "strong player wins", 0.97),
        ):
            p, figure = share(results, key)
            report(f"{difficulty}: {what}", figure, f"{target:.0%}", p >= target)
        report(f"{difficulty}: easy player wins", share(results, "easy")[1])
        won_in = statistics.median(result["strong rounds"] for result in results)
        report(f"{difficulty}: median rounds for the strong player", won_in)
        medians.append(statistics.median(result["needed"] for result in results))
    rises = medians[0] < medians[1] < medians[2]
    report("median rounds needed at 1, 2, 3", ", ".join(map(str, medians)), "rises", rises)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
