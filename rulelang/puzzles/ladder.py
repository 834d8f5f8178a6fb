"""The ladder: the puzzles of `ladder.txt`, to be climbed in order."""

import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from rulelang.language.canonical import read_strictly
from rulelang.puzzles.puzzle import Puzzle, puzzle_from
from rulelang.ranking.compiler import stack_text
from rulelang.ranking.stacks import Stack, cards_of, parse_stack

FILE = Path(__file__).with_name("ladder.txt")


@dataclass(frozen=True)
class Rung:
    """Only `puzzle` reads the secret, so listing the ladder is quick."""

    title: str
    stacks: tuple[Stack, ...]
    secret: str

    @property
    def id(self) -> str:
        """What progress is stored under. It changes with the stacks, and with nothing else."""
        return f"{zlib.crc32(' '.join(map(stack_text, self.stacks)).encode()):08x}"

    @cached_property
    def puzzle(self) -> Puzzle:
        return puzzle_from(read_strictly(self.secret), map(cards_of, self.stacks))


@cache
def rungs() -> tuple[Rung, ...]:
    return read_ladder(FILE.read_text("utf-8"))[1]


def read_ladder(text: str) -> tuple[str, tuple[Rung, ...]]:
    """The comments above the first empty line, and the rungs below it."""
    heading, _, rest = text.partition("\n\n")
    return heading, tuple(map(_rung, rest.split("\n---\n")))


def _rung(text: str) -> Rung:
    lines = text.strip().splitlines()
    title, *stacks = (line[1:].strip() for line in lines if line.startswith("#"))
    secret = "\n".join(line for line in lines if not line.startswith("#"))
    return Rung(title, tuple(map(parse_stack, stacks)), secret)
