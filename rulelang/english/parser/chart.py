"""Earley's parser over a lattice, keeping only the items that cost little more than the best.

Words taken as typed cost nothing, so for them it keeps every derivation.
"""

import heapq
import itertools
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from rulelang.english.parser.lattice import NEVER, Arc, Change, Lattice, Place, skipped
from rulelang.english.parser.productions import Productions, State

# Earley's work can grow as the cube of a sentence, so it is counted, in steps, and capped.
MOST_WORK = 40_000


class Node:
    """A word, a phrase, or a production so far, with its least cost and each way to derive it.

    `size` is how many words it spans, and `results`, `queue` and `seen` are for its values.
    A way is a cost, and then for a phrase its finished item and alias, and for an item the item
    before it, its last part and that part's label. A word has no ways, and one result.
    """

    __slots__ = ("cost", "queue", "results", "seen", "size", "symbol", "ways")

    def __init__(self, symbol: str | None, cost: int, size: int = 0) -> None:
        self.symbol, self.cost, self.size = symbol, cost, size
        self.ways: list[tuple[int, Node | None, Node | None, str | None]] = []
        self.results: list[tuple[int, Any, tuple[Change, ...]]] = []
        self.queue: list[tuple[int, int, int, int]] | None = None
        self.seen: set[object] | None = None


class _Column:
    """What may follow a place: the items that wait there, and the least cost of each symbol."""

    def __init__(self) -> None:
        self.waiting: dict[str, list[tuple[int, Place, Node, str, State]]] = {}
        self.wanted: dict[str, int] = {}


class Chart:
    """`root` derives the whole text. `penalties` are the costs of productions, by alias.

    `reached` is how many words some item got past.
    """

    def __init__(
        self,
        productions: Productions,
        lattice: Lattice,
        penalties: Mapping[str, int] = {},
        beam: int = 0,
    ) -> None:
        self._productions, self._lattice = productions, lattice
        self._penalties, self._beam = penalties, beam
        self.root, self.reached, self.work = Node(None, 0), 0, 0
        self._columns: dict[Place, _Column] = {}
        self._best: dict[int, int] = {0: 0}
        self._arcs: dict[Place, list[Arc]] = {}
        for arc in lattice.arcs:
            self._arcs.setdefault(arc.end, []).append(arc)

    def fill(self, most_work: int) -> bool:
        """Whether it got to the end of the text within that work."""
        first = self._columns[0, 0, 0] = _Column()
        first.wanted = dict.fromkeys(self._productions.openers("start"), 0)
        for place in sorted(self._arcs):
            self._advance_to(place)
            if self.work > most_work:
                return False
        return True

    def wanted_next(self) -> Collection[str]:
        """The symbols that could have come after the words that were reached."""
        return self._columns[self.reached, 0, 0].wanted

    def _words_ending(self, place: Place) -> Iterator[tuple[int, Place, str, Arc, int]]:
        """Each word that some item wants, with any gap before it, and the cost of all so far."""
        for arc in self._arcs[place]:
            at = arc.start[0]
            gaps = [((i, 0, 0), self._lattice.gaps[i].get(at, NEVER)) for i in range(at + 1)]
            self.work += len(gaps)
            for start, gap in [(arc.start, 0)] if arc.start[1] else gaps:
                if gap < NEVER and (column := self._columns.get(start)):
                    for terminal in arc.senses:
                        if terminal in column.wanted:
                            cost = gap + arc.cost
                            yield column.wanted[terminal] + cost, start, terminal, arc, cost

    def _advance_to(self, place: Place) -> None:
        words, gaps, at = list(self._words_ending(place)), self._lattice.gaps, place[0]
        if not words:
            return
        skipping = min(cost + gaps[i].get(at, NEVER) for i, cost in self._best.items())
        best = min(skipping, *(word[0] for word in words))
        if not place[1]:
            self._best[at], self.reached = best, at
        limit, columns, starts = best + self._beam, self._columns, self._productions.starts
        column = columns[place] = _Column()
        order = itertools.count()
        # Cheapest first, so that a node's cost is final when it is first reached.
        agenda: list[tuple[int, int, Place, Any, int, Any]] = []
        for so_far, start, terminal, arc, cost in words:
            if so_far <= limit:
                word = Node(terminal, cost)
                changes = skipped(self._lattice.words, start[0], arc.start[0]) + arc.changes
                word.results = [(cost, ((terminal, arc.senses[terminal]),), changes)]
                word.queue = []
                agenda.append((so_far, next(order), start, word, cost, None))
        heapq.heapify(agenda)
        nodes: dict[tuple[object, Place], Node] = {}
        while agenda:
            so_far, _, start, what, cost, way = heapq.heappop(agenda)
            self.work += 1
            if way is None:
                node = what
            elif (what, start) in nodes:
                nodes[what, start].ways.append(way)
                continue
            else:
                phrase = what if isinstance(what, str) else None
                node = nodes[what, start] = Node(phrase, cost, at - start[0])
                node.ways.append(way)
            if node.symbol is None:
                for (symbol, label), state in what.onward.items():
                    column.waiting.setdefault(symbol, []).append(
                        (so_far, start, node, label, state)
                    )
                for alias in what.aliases:
                    penalty = self._penalties.get(alias, 0)
                    way = (penalty, node, None, alias)
                    entry = (so_far + penalty, next(order), start, what.origin, cost + penalty, way)
                    heapq.heappush(agenda, entry)
                continue
            before = columns[start]
            for spent, origin, item, label, state in before.waiting.get(node.symbol, ()):
                if spent + cost > limit:
                    break
                way = (0, item, node, label)
                entry = (spent + cost, next(order), origin, state, item.cost + cost, way)
                heapq.heappush(agenda, entry)
            for label, state in starts.get(node.symbol, ()):
                spent = before.wanted.get(state.origin, NEVER) + cost
                if spent <= limit:
                    way = (0, None, node, label)
                    heapq.heappush(agenda, (spent, next(order), start, state, cost, way))
        self._predict(column)
        if not place[1] and (whole := nodes.get(("start", (0, 0, 0)))):
            self._finish(whole, at)

    def _predict(self, column: _Column) -> None:
        openers, wanted = self._productions.openers, column.wanted
        for cost, symbol in sorted((items[0][0], s) for s, items in column.waiting.items()):
            if symbol not in wanted:
                wanted |= dict.fromkeys(openers(symbol).difference(wanted), cost)

    def _finish(self, whole: Node, at: int) -> None:
        cost, changes = self._lattice.endings.get(at, (NEVER, ()))
        if cost < NEVER:
            rest = Node("", cost)
            rest.results, rest.queue = [(cost, (), changes)], []
            self.root.ways.append((0, whole, rest, "_"))
