"""A grammar's productions, in the tables that the chart looks things up in."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulelang.english.parser.ebnf import Written


class Production(NamedTuple):
    """`labels` are the symbols as they were written, which is what their parts are called."""

    origin: str
    symbols: tuple[str, ...]
    labels: tuple[str, ...]
    alias: str | None


class State:
    """The start that some productions of one symbol share, and the aliases of those ending here."""

    __slots__ = ("aliases", "onward", "origin")

    def __init__(self, origin: str) -> None:
        self.origin = origin
        self.onward: dict[tuple[str, str], State] = {}
        self.aliases: list[str | None] = []


class Productions:
    """`starts` has, for each symbol, its label and the state after it wherever it comes first."""

    def __init__(self, written: Sequence[Written]) -> None:
        self._listed = _labelled(written)
        self._roots = {origin: State(origin) for origin, *_ in self._listed}
        for origin, symbols, labels, alias in _without_empty(self._listed):
            state = self._roots[origin]
            for step in zip(symbols, labels, strict=True):
                state = state.onward.get(step) or state.onward.setdefault(step, State(origin))
            state.aliases.append(alias)
        self.starts: dict[str, list[tuple[str, State]]] = {}
        for root in self._roots.values():
            for (symbol, label), state in root.onward.items():
                self.starts.setdefault(symbol, []).append((label, state))
        self._firsts = {name: {s for s, _ in root.onward} for name, root in self._roots.items()}
        self._openers: dict[str, set[str]] = {}

    def listed(self) -> list[Production]:
        return self._listed

    def openers(self, symbol: str) -> set[str]:
        """The symbols that it can start with, itself included."""
        if symbol not in self._openers:
            found, new = set[str](), {symbol}
            while new:
                found |= new
                new = set[str]().union(*(self._firsts.get(name, ()) for name in new)) - found
            self._openers[symbol] = found
        return self._openers[symbol]


def _labelled(written: Sequence[Written]) -> list[Production]:
    """A rule like `removed: union` only names a part, so it is put back as the symbol it names."""
    ways = Counter(origin for origin, _, _ in written)
    named = {
        origin: symbols[0]
        for origin, symbols, alias in written
        if ways[origin] == len(symbols) == 1 and not alias
    }
    return [
        Production(origin, tuple(map(named.get, names, names)), tuple(map(str.lower, names)), alias)
        for origin, names, alias in written
        if origin not in named
    ]


def _without_empty(productions: Sequence[Production]) -> Iterator[Production]:
    """A symbol that can be empty is written out as there or not."""
    empty = {production.origin for production in productions if not production.symbols}
    for production in productions:
        origin, symbols, labels, alias = production
        if symbols and empty.isdisjoint(symbols):
            yield production
            continue
        for kept in itertools.product(*([1, 0] if s in empty else [1] for s in symbols)):
            if any(kept):
                chosen = (tuple(itertools.compress(row, kept)) for row in (symbols, labels))
                yield Production(origin, next(chosen), next(chosen), alias)
