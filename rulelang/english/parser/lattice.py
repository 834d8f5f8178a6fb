"""What the chart parses: every way to take the words of a text, each at a cost."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulelang.english.parser.vocabulary import Word

NEVER = 10_000
# So many words have been passed. The other two numbers tell apart the places inside a respelling.
Place = tuple[int, int, int]


class Change(NamedTuple):
    """A span of the text, and what it was read as, or "" if it was skipped."""

    start: int
    end: int
    read_as: str


class Arc(NamedTuple):
    """A word or phrase that leads from one place to a later one."""

    start: Place
    end: Place
    text: str
    senses: Mapping[str, object]
    cost: int = 0
    changes: tuple[Change, ...] = ()


class Lattice(NamedTuple):
    """`gaps[i][j]` is the cost of skipping from word i up to word j.

    `endings[i]` is the cost of stopping before word i, with the changes that this makes.
    `lost[i][j]` has the words of that gap that are skipped one by one, as no part of a remark.
    """

    words: Sequence[Word]
    arcs: Sequence[Arc]
    gaps: Sequence[Mapping[int, int]]
    endings: Mapping[int, tuple[int, tuple[Change, ...]]]
    lost: Sequence[Mapping[int, tuple[int, ...]]] = ()


def as_typed(words: Sequence[Word]) -> Lattice:
    """The lattice with one way through it, which changes nothing."""
    arcs = [Arc((at, 0, 0), (at + 1, 0, 0), w.text, w.senses) for at, w in enumerate(words)]
    return Lattice(words, arcs, [{at: 0} for at in range(len(words) + 1)], {len(words): (0, ())})


def skipped(words: Sequence[Word], start: int, end: int) -> tuple[Change, ...]:
    return (Change(words[start].start, words[end - 1].end, ""),) if start < end else ()
