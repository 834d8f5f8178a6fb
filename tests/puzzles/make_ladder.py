"""Makes new stacks for each rung that has none, or whose stacks no longer suit its secret.

python -m tests.puzzles.make_ladder [FIRST_SEED]
"""

import sys
import zlib

from rulelang import parse
from rulelang.puzzles.ladder import FILE, read_ladder
from rulelang.puzzles.puzzle import puzzle_from
from rulelang.ranking.stacks import cards_of
from tests.puzzles.readable import has_one_answer, readable_puzzle

SEEDS = 12


def mended(text, first_seed=0):
    heading, rungs = read_ladder(text)
    return f"{heading}\n\n" + "---\n".join(_written(rung, first_seed) for rung in rungs)


def _written(rung, first_seed):
    secret = parse(rung.secret)
    puzzle = puzzle_from(secret, map(cards_of, rung.stacks))
    fits = rung.stacks and rung.stacks == tuple(stack.tiers for stack in puzzle.stacks)
    if not (fits and has_one_answer(puzzle)):
        # With the same seeds, two rungs would be dealt the same cards.
        start = first_seed + zlib.crc32(str(secret).encode())
        puzzle = readable_puzzle(secret, range(start, start + SEEDS))
        print(f"New stacks for {rung.title}")
    stacks = "".join(f"#   {stack}\n" for stack in puzzle.stacks)
    return f"# {rung.title}\n{stacks}{secret}\n"


if __name__ == "__main__":
    FILE.write_text(mended(FILE.read_text("utf-8"), *map(int, sys.argv[1:])), "utf-8", newline="\n")
