"""The readings that skipping and respelling words can reach, the likeliest first."""

import heapq
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

from rulelang.english.parser.chart import MOST_WORK, Chart, Node
from rulelang.english.parser.grammar import Grammar
from rulelang.english.parser.lattice import Change, Lattice
from rulelang.english.parser.meanings import Meanings, Part, called
from rulelang.english.parser.mending import mendable
from rulelang.english.parser.vocabulary import Word
from rulelang.errors import Senseless

MOST_WORDS = 120
# The wider search is made only if the narrower one finds nothing that the caller wants.
_BEAMS = (45, 90)
_MOST_VALUES = 12
# Working out one meaning, in the chart's steps.
_WORK_OF_A_VALUE = 3


class NearReading(NamedTuple):
    """A reading, with the changes to the text that give it, in order.

    Skipping a stretch of chatter, or mending a slip, costs about 10. Skipping a word that the
    grammar gives a meaning, such as a number or a suit, costs about 40. `lost` has the places
    of the skipped words that were no part of an aside, a correction or a set phrase.
    """

    reading: Any
    cost: int
    changes: tuple[Change, ...]
    lost: tuple[int, ...]

    def mended(self, text: str) -> str:
        """The text with the changes made."""
        for start, end, read_as in reversed(self.changes):
            text = f"{text[:start]} {read_as} {text[end:]}"
        return " ".join(text.split())


def near_readings(
    grammar: Grammar,
    words: Sequence[Word],
    penalties: Mapping[str, int] | None = None,
    content: Set[str] = frozenset(),
) -> Iterator[NearReading]:
    """The readings of the grammar's `start` that skipping and respelling words can reach.

    `words` are single words, as `lex(text, grammar.vocabulary.apart)` gives them: the lattice finds
    the phrases. `penalties` gives a cost to the productions with those aliases. Each search gives
    its readings cheapest first, and works them out only as they are taken, so stop once the cost is
    well past the first. A wider search follows, which may repeat them or find cheaper ones.
    A negation is never skipped, and a text that its speaker disowns or withdraws has no readings.
    With `content`, a whole clause costs little to skip, but for its words of those terminals.
    All of it stops at the parser's work cap.
    """
    fits = 0 < len(words) <= MOST_WORDS
    lattice = mendable(words, grammar.vocabulary, content) if fits else None
    if lattice is None:
        return
    work = MOST_WORK
    for beam in _BEAMS:
        chart = Chart(grammar.productions, lattice, penalties or {}, beam)
        if not chart.fill(work):
            return
        values = _Values(grammar.meanings, work - chart.work)
        for place in range(_MOST_VALUES):
            if not values.has(chart.root, place):
                break
            cost, ((_, reading),), changes = chart.root.results[place]
            yield NearReading(reading, cost, changes, tuple(_lost(lattice, changes)))
        work = values.work_left


def _lost(lattice: Lattice, changes: Sequence[Change]) -> Iterator[int]:
    for start, end, read_as in changes:
        inside = [at for at, w in enumerate(lattice.words) if start <= w.start and w.end <= end]
        if inside and not read_as:
            yield from lattice.lost[inside[0]].get(inside[-1] + 1, ())


class _Values:
    """Each node's distinct values, cheapest first, worked out only when they are asked for.

    This is Huang and Chiang's lazy k-best search, with the senseless derivations left out.
    """

    def __init__(self, meanings: Meanings, work_left: int) -> None:
        self._meanings, self.work_left = meanings, work_left
        # A meaning that returns a function would otherwise never be seen to repeat itself.
        self._meant: dict[tuple[str, tuple[Part, ...]], Sequence[object]] = {}

    def has(self, node: Node, place: int) -> bool:
        """Whether the node has so many values, after working out as many as that takes."""
        if node.queue is None:
            node.seen = set()
            node.queue = sorted(
                (penalty + (left.cost if left else 0) + (right.cost if right else 0), at, 0, 0)
                for at, (penalty, left, right, _) in enumerate(node.ways)
            )
        queue, results = node.queue, node.results
        while len(results) <= place < _MOST_VALUES and queue and self.work_left > 0:
            self.work_left -= _WORK_OF_A_VALUE
            at_least, way, first, second = heapq.heappop(queue)
            penalty, left, right, label = node.ways[way]
            if (right and not self.has(right, second)) or (left and not self.has(left, first)):
                continue
            left_cost, parts, changes = left.results[first] if left else (0, (), ())
            right_cost, last, later = right.results[second] if right else (0, (), ())
            cost = penalty + left_cost + right_cost
            if cost > at_least:
                heapq.heappush(queue, (cost, way, first, second))
                continue
            if left and not second:
                heapq.heappush(queue, (cost, way, first + 1, 0))
            if right:
                heapq.heappush(queue, (cost, way, first, second + 1))
                is_unnamed_word = not right.ways and str(label).startswith("_")
                values = [parts + (() if is_unnamed_word else called(str(label), last))]
            else:
                values = self._phrase(str(node.symbol), label, parts)
            assert node.seen is not None
            for value in values:
                if value not in node.seen:
                    node.seen.add(value)
                    results.append((cost, value, changes + later))
        return place < len(results)

    def _phrase(
        self, origin: str, alias: str | None, parts: tuple[Part, ...]
    ) -> list[tuple[Part, ...]]:
        if not alias:
            return [called(origin, parts)]
        if (alias, parts) not in self._meant:
            try:
                self._meant[alias, parts] = self._meanings.of(alias, parts)
            except Senseless:
                self._meant[alias, parts] = ()
        return [((origin, reading),) for reading in self._meant[alias, parts]]
