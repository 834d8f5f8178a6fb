"""How many puzzles have one answer by the public solver, their stacks, and the time to make them.

The arguments are the first seed, the number of seeds, and the number of players.
"""

import statistics
import sys
import time

import rulelang
from rulelang.catalogue.choices import STYLES
from rulelang.puzzles.making import make_puzzle
from tests.puzzles.fairness import other_answers, showings


def cpu(work, *given, **named):
    start = time.process_time()
    return work(*given, **named), time.process_time() - start


def row(style, difficulty, seeds, players):
    fair = shown = 0
    stacks, making, solving = [], [], []
    for seed in seeds:
        secret = rulelang.generate(difficulty=difficulty, seed=seed, style=style, players=players)
        puzzle, took = cpu(make_puzzle, secret, players, seed)
        others, baseline = cpu(other_answers, puzzle)
        fair += not others
        shown += min(showings(puzzle)) >= 2
        stacks.append(len(puzzle.stacks))
        making.append(took)
        solving.append(baseline)
    return (
        f"| {style} | {difficulty} | {fair} of {len(seeds)} | {shown} of {len(seeds)} "
        f"| {statistics.median(stacks):g} ({min(stacks)} to {max(stacks)}) "
        f"| {statistics.median(making):.2f} | {max(making):.2f} "
        f"| {sum(making) / sum(solving):.1f}× |"
    )


if __name__ == "__main__":
    first, count, players = [*map(int, sys.argv[1:]), *(50_000, 40, 4)[len(sys.argv) - 1 :]]
    print("| Style | Rules | One answer | Shown twice | Stacks | Seconds | Slowest | To solving |")
    for style in STYLES:
        for difficulty in (1, 2, 3):
            print(row(style, difficulty, range(first, first + count), players), flush=True)
