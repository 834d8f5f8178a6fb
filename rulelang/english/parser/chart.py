"""Earley's parser over a lattice, keeping only the items that cost little more than the best.

Lark's parser takes one word after another, and knows no costs, so this uses only its productions.
"""

import heapq
import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from rulelang.english.parser.lattice import NEVER, Arc, Change, Lattice, Place, is_filler
from rulelang.english.parser.productions import Production, Productions


class State:
    """The start that some productions of one symbol share."""

    __slots__ = ("aliases", "onward", "origin")

    def __init__(self, origin: str) -> None:
        self.origin = origin
        self.onward: dict[tuple[str, str], State] = {}
        self.aliases: list[str | None] = []


class Node:
    """A word, a phrase, or a production so far, with its least cost and each way to derive it.

    A way is a cost, and then for a phrase its finished item and alias, and for an item the item
    before it, its last part and that part's label. A word has no ways, and one result.
    """

    __slots__ = ("cost", "queue", "results", "seen", "symbol", "ways")

    def __init__(self, symbol: str | None, cost: int) -> None:
        self.symbol, self.cost = symbol, cost
        self.ways: list[tuple[int, Node | None, Node | None, str | None]] = []
        self.results: list[tuple[int, Any, tuple[Change, ...]]] = []
        self.queue: list[tuple[int, int, int, int]] | None = None
        self.seen: set[object] | None = None


class _Tables:
    def __init__(self, productions: Productions) -> None:
        roots: dict[str, State] = {}
        for production in _without_empty(productions.listed()):
            state = roots.setdefault(production.origin, State(production.origin))
            for step in zip(production.symbols, production.labels, strict=True):
                state = state.onward.setdefault(step, State(production.origin))
            state.aliases.append(production.alias)
        self.starts: dict[str, list[tuple[str, State]]] = {}
        for root in roots.values():
            for (symbol, label), state in root.onward.items():
                self.starts.setdefault(symbol, []).append((label, state))
        # The symbols that each can start with, itself included.
        self.corners: dict[str, set[str]] = {}
        for origin in roots:
            found, new = set[str](), {origin}
            while new:
                found |= new
                new = {s for name in new & roots.keys() for s, _ in roots[name].onward} - found
            self.corners[origin] = found


_tables = cache(_Tables)


def _without_empty(productions: Sequence[Production]) -> Iterator[Production]:
    """A symbol that can be empty is written out as there or not."""
    empty = {production.origin for production in productions if not production.symbols}
    for origin, symbols, labels, alias in productions:
        for kept in itertools.product(*([1, 0] if s in empty else [1] for s in symbols)):
            if any(kept):
                chosen = (tuple(itertools.compress(row, kept)) for row in (symbols, labels))
                yield Production(origin, next(chosen), next(chosen), alias)


class _Column:
    """What may follow a place: the items that wait there, and the least cost of each symbol."""

    def __init__(self) -> None:
        self.waiting: dict[str, list[tuple[int, Place, Node, str, State]]] = {}
        self.wanted: dict[str, int] = {}


class Chart:
    """`root` derives the whole text. `doubts` are the costs of productions, by alias."""

    def __init__(
        self, productions: Productions, lattice: Lattice, doubts: Mapping[str, int], beam: int
    ) -> None:
        self._tables, self._lattice = _tables(productions), lattice
        self._doubts, self._beam = doubts, beam
        self.root, self.work = Node(None, 0), 0
        self._columns: dict[Place, _Column] = {}
        self._best: dict[int, int] = {0: 0}
        self._arcs: dict[Place, list[Arc]] = {}
        for arc in _past_fillers(lattice.arcs):
            self._arcs.setdefault(arc.end, []).append(arc)

    def fill(self, most_work: int) -> bool:
        """Whether it got to the end of the text within that work."""
        first = self._columns[0, 0, 0] = _Column()
        first.wanted = dict.fromkeys(self._tables.corners["start"], 0)
        for place in sorted(self._arcs):
            self._advance_to(place)
            if self.work > most_work:
                return False
        return True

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
            self._best[at] = best
        limit, columns, starts = best + self._beam, self._columns, self._tables.starts
        column = columns[place] = _Column()
        order = itertools.count()
        # Cheapest first, so that a node's cost is final when it is first reached.
        agenda: list[tuple[int, int, Place, Any, int, Any]] = []
        for so_far, start, terminal, arc, cost in words:
            if so_far <= limit:
                word = Node(terminal, cost)
                skipped = self._lattice.skipped(start[0], arc.start[0])
                word.results = [(cost, ((terminal, arc.senses[terminal]),), skipped + arc.changes)]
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
                node = nodes[what, start] = Node(what if isinstance(what, str) else None, cost)
                node.ways.append(way)
            if node.symbol is None:
                for (symbol, label), state in what.onward.items():
                    column.waiting.setdefault(symbol, []).append(
                        (so_far, start, node, label, state)
                    )
                for alias in what.aliases:
                    doubt = self._doubts.get(alias, 0)
                    way = (doubt, node, None, alias)
                    entry = (so_far + doubt, next(order), start, what.origin, cost + doubt, way)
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
        corners, wanted = self._tables.corners, column.wanted
        for cost, symbol in sorted((items[0][0], s) for s, items in column.waiting.items()):
            if symbol not in wanted:
                wanted |= dict.fromkeys(corners.get(symbol, {symbol}) - wanted.keys(), cost)

    def _finish(self, whole: Node, at: int) -> None:
        """The rest of the text is skipped, or is fillers."""
        size = len(self._lattice.words)
        fillers = {
            a.end[0]: a for a in self._lattice.arcs if a.start == (at, 0, 0) and is_filler(a)
        }
        cost, changes = self._lattice.gaps[at].get(size, NEVER), self._lattice.skipped(at, size)
        if size in fillers:
            cost, changes = fillers[size].cost, fillers[size].changes
        if cost < NEVER:
            rest = Node("", cost)
            rest.results, rest.queue = [(cost, (), changes)], []
            self.root.ways.append((0, whole, rest, "_"))


def _past_fillers(arcs: Sequence[Arc]) -> Iterator[Arc]:
    """The arcs, and each again with a filler before it, since no production takes one."""
    fillers = [arc for arc in arcs if is_filler(arc)]
    for arc in arcs:
        yield arc
        for filler in fillers:
            if filler.end == arc.start:
                cost, changes = filler.cost + arc.cost, filler.changes + arc.changes
                yield arc._replace(start=filler.start, cost=cost, changes=changes)
