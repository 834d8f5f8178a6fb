"""A grammar as Lark compiles it, and which of its productions can start with a word."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from lark.common import LexerConf, ParserConf
from lark.grammar import NonTerminal, Rule
from lark.parsers.earley import Parser

from rulelang.english.parser.ebnf import productions_of
from rulelang.english.parser.vocabulary import Word


class Production(NamedTuple):
    """`labels` are the symbols as they were written, which is what their parts are called."""

    origin: str
    symbols: tuple[str, ...]
    labels: tuple[str, ...]
    alias: str | None


class Productions:
    """A grammar as Lark compiles it, and Lark's Earley parser for it."""

    def __init__(self, text: str) -> None:
        self.labels = _without_labels(productions_of(text))
        self.rules = list(self.labels)
        self.by_origin: dict[str, list[Any]] = {}
        for rule in self.rules:
            self.by_origin.setdefault(rule.origin.name, []).append(rule)
        self._optional: set[str] = set()
        while more := {r.origin.name for r in self.rules if self._can_be_empty(r)} - self._optional:
            self._optional |= more
        self._opens: dict[str, set[str]] = {}
        for rule in self.rules:
            for name in self._first_symbols(rule):
                self._opens.setdefault(name, set()).add(rule.origin.name)
        self._predictions: dict[tuple[str, ...], Predictions] = {}

        # The parser is made for an empty grammar, because a Run makes the predictions, and Lark's
        # own tables for them would take a quarter of the time that `rules check` has.
        nothing = ParserConf([Rule(NonTerminal("start"), [])], {}, ["start"])
        self.earley: Any = Parser(
            LexerConf([], re),
            nothing,
            lambda terminal, word: terminal.name in word.senses,
            tree_class=None,
        )
        symbols = {symbol.name: symbol for rule in self.rules for symbol in rule.expansion}
        self.earley.TERMINALS = {symbol for symbol in symbols.values() if symbol.is_term}
        self.earley.NON_TERMINALS = {symbol for symbol in symbols.values() if not symbol.is_term}

    def listed(self) -> list[Production]:
        return [
            Production(
                str(rule.origin.name), tuple(s.name for s in rule.expansion), labels, rule.alias
            )
            for rule, labels in self.labels.items()
        ]

    def _can_be_empty(self, rule: Any) -> bool:
        return all(symbol.name in self._optional for symbol in rule.expansion)

    def _first_symbols(self, rule: Any) -> Iterator[str]:
        for symbol in rule.expansion:
            yield symbol.name
            if symbol.name not in self._optional:
                return

    def openers(self, terminals: Iterable[str]) -> set[str]:
        """The symbols that can start with one of these terminals."""
        found, new = set[str](), set(terminals)
        while new:
            found |= new
            new = {origin for name in new for origin in self._opens.get(name, ())} - found
        return found

    def fits(self, rule: Any, openers: set[str]) -> bool:
        return self._can_be_empty(rule) or not openers.isdisjoint(self._first_symbols(rule))

    def before(self, word: Word | None) -> "Predictions":
        senses = tuple(word.senses) if word else ()
        if senses not in self._predictions:
            self._predictions[senses] = Predictions(self, senses)
        return self._predictions[senses]


class Predictions(dict[str, list[Any]]):
    """For each symbol, only its own productions that can start with the next word."""

    def __init__(self, productions: Productions, senses: Sequence[str]) -> None:
        self._productions = productions
        self.openers = productions.openers(senses)

    def __missing__(self, name: str) -> list[Any]:
        rules = self._productions.by_origin[name]
        self[name] = [rule for rule in rules if self._productions.fits(rule, self.openers)]
        return self[name]


def _without_labels(rules: Sequence[Any]) -> dict[Any, tuple[str, ...]]:
    """Each production with its labels. A rule like `removed: union` only names a part.

    Such rules are put back as the symbol that they name, so that they cost the parser nothing.
    """
    ways = Counter(rule.origin.name for rule in rules)
    named = {
        rule.origin.name: rule.expansion[0]
        for rule in rules
        if ways[rule.origin.name] == len(rule.expansion) == 1 and not rule.alias
    }
    labels = {}
    for rule in rules:
        written = [symbol.name for symbol in rule.expansion]
        if rule.origin.name in named:
            continue
        if not named.keys().isdisjoint(written):
            symbols = [named.get(symbol.name, symbol) for symbol in rule.expansion]
            rule = Rule(rule.origin, symbols, rule.order, rule.alias, rule.options)
        labels[rule] = tuple(map(str.lower, written))
    return labels
