"""Loads a grammar with its vocabulary, and lists every reading of a sentence.

A `.lark` file holds the productions and a `.words` file the words of each terminal. One word may
belong to several terminals, as English words do, and the productions decide between them.
"""

import copy
import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulelang.errors import Senseless
from rulelang.parsing.vocabulary import Spans, Vocabulary, Word, grammar_file, pieces

# More readings than this of any one phrase, and the sentence is refused.
MOST_READINGS = 24
# Earley's work can grow as the cube of a sentence, so it is counted, in items looked at.
_MOST_WORK = 400_000
_COST_OF_AN_ITEM = 12
_MOST_TRIES = 12


class Stuck(Exception):
    """No production goes on with this word, or with the end of the sentence if it is None."""

    def __init__(self, word: Word | None, expected: Sequence[str]) -> None:
        self.word = word
        self.expected = expected


class Tangled(Exception):
    """There were too many readings to look at them all. These are some."""

    def __init__(self, readings: list[Any]) -> None:
        self.readings = readings


@dataclass(frozen=True)
class Ambiguous:
    """Returned by a meaning whose words can be taken in several ways."""

    readings: Sequence[object]


Meanings = Mapping[str, Callable[..., object]]


class Grammar:
    """An Earley parser over `.lark` and `.words` files, built on first use."""

    def __init__(self, *files: str) -> None:
        self._files = files

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(*(name for name in self._files if name.endswith(".words")))

    @cached_property
    def _productions(self) -> "_Productions":
        text = "\n".join(grammar_file(name) for name in self._files if name.endswith(".lark"))
        return _Productions(text + "\n%declare " + " ".join(self.vocabulary.headings))

    def words(self, text: str) -> list[Word]:
        return self.vocabulary.look_up(pieces(text))

    def readings(self, words: Sequence[Word], meanings: Meanings) -> list[Any]:
        """Every distinct reading. Raises Stuck, Senseless or Tangled when there is none to give.

        A production with an alias means `meanings[alias](*values)`, which must be hashable; one
        without passes its values up. Terminals that start with `_` have no value.
        """
        return _Forest(meanings).readings(_Run(self, words).parse())

    def read(self, lex: Callable[[Spans], list[Word]], meanings: Meanings) -> list[Any]:
        """As `readings`, but where a set phrase gets the parser stuck, its words are tried apart.

        `lex` gives the words without the phrases at those spans. "Don't count" is one phrase in
        "don't count hearts", and two words in "hearts don't count".
        """
        waiting: list[Spans] = [frozenset()]
        failures: list[Stuck] = []
        work = 0
        # Another try is started only if there is work left to finish it.
        while waiting and len(failures) < _MOST_TRIES and 2 * work < _MOST_WORK:
            avoid = waiting.pop(0)
            words = lex(avoid)
            # No reading passes an unknown word, so there is nothing to parse beyond one.
            size = next((at + 1 for at, word in enumerate(words) if not word.senses), len(words))
            run = _Run(self, words[:size], work)
            try:
                return _Forest(meanings).readings(run.parse())
            except Stuck as stuck:
                work = run.work
                at = next((at for at, word in enumerate(words) if word is stuck.word), len(words))
                failures.append(stuck)
                nearby = reversed(words[max(0, at - 3) : at + 1])
                waiting += [avoid | {(w.start, w.end)} for w in nearby if " " in w.text]
        raise max(failures, key=lambda stuck: stuck.word.start if stuck.word else math.inf)


class _Productions:
    """A grammar as Lark compiles it, and Lark's Earley parser for it."""

    def __init__(self, text: str) -> None:
        from lark.common import LexerConf, ParserConf
        from lark.grammar import NonTerminal, Rule
        from lark.load_grammar import load_grammar
        from lark.parsers.earley import Parser

        loaded, _ = load_grammar(text, "grammar", [], False)  # type: ignore[no-untyped-call]
        self.rules: list[Any] = loaded.compile(["start"], set())[1]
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
        self._predictions: dict[tuple[str, ...], _Predictions] = {}

        # The parser is made for an empty grammar, because _Run makes the predictions, and Lark's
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

    def before(self, word: Word | None) -> "_Predictions":
        senses = tuple(word.senses) if word else ()
        if senses not in self._predictions:
            self._predictions[senses] = _Predictions(self, senses)
        return self._predictions[senses]


class _Predictions(dict[str, list[Any]]):
    """For each symbol, only its own productions that can start with the next word."""

    def __init__(self, productions: _Productions, senses: Sequence[str]) -> None:
        self._productions = productions
        self.openers = productions.openers(senses)

    def __missing__(self, name: str) -> list[Any]:
        rules = self._productions.by_origin[name]
        self[name] = [rule for rule in rules if self._productions.fits(rule, self.openers)]
        return self[name]


class _Run:
    """One parse, which steers Lark by the next word.

    Left alone, Lark predicts the whole grammar again and again at every word, and searches items
    that can lead nowhere, which is many times slower.
    """

    def __init__(self, grammar: Grammar, words: Sequence[Word], work: int = 0) -> None:
        self._grammar, self._words, self.work = grammar, words, work
        self._predictions = grammar._productions.before(words[0] if words else None)
        self._predicted: set[str] = set()
        self._at = 0
        self._items: list[Any] = []
        self._earley = copy.copy(grammar._productions.earley)
        self._advance = self._earley.predict_and_complete
        self._earley.predict_and_complete, self._earley.predictions = self._step, self

    def parse(self) -> Any:
        from lark.exceptions import UnexpectedInput

        try:
            return self._earley.parse(self, "start")
        except UnexpectedInput:
            word = self._words[self._at] if self._at < len(self._words) else None
            raise Stuck(word, self._expected()) from None

    def lex(self, expected: object) -> Iterator[Word]:
        return iter(self._words)

    def __getitem__(self, symbol: Any) -> list[Any]:
        """The productions to predict for a symbol, once at each word."""
        if symbol.name in self._predicted:
            return []
        self._predicted.add(symbol.name)
        return self._predictions[symbol.name]

    def _step(self, at: int, to_scan: Any, columns: list[Any], *rest: object) -> None:
        word = self._words[at] if at < len(self._words) else None
        self._at, self._predictions = at, self._grammar._productions.before(word)
        self._predicted.clear()
        self._advance(at, to_scan, columns, *rest)
        self._items = [*columns[at], *to_scan]
        self.work += _COST_OF_AN_ITEM * len(self._items)
        self.work += sum(len(columns[item.start]) for item in columns[at] if item.is_complete)
        if self.work > _MOST_WORK:
            raise Tangled([])
        if word is not None:
            openers = self._predictions.openers
            columns[at] = [i for i in columns[at] if i.expect and i.expect.name in openers]

    def _expected(self) -> list[str]:
        wanted = {item.expect.name for item in self._items if item.expect}
        wanted |= set() if self._at else {"start"}
        openers, headings = self._grammar._productions.openers, self._grammar.vocabulary.headings
        possible = (plain for name, plain in headings.items() if plain and wanted & openers([name]))
        return list(dict.fromkeys(possible))


class _Forest:
    """Works out the values of a parse forest, each shared phrase once."""

    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self._known: dict[int, list[tuple[Any, ...]]] = {}
        self._objections: list[tuple[int, str]] = []
        self._cut_short = False

    def readings(self, root: Any) -> list[Any]:
        readings = [values[0] for values in self.values(root)]
        if self._cut_short:
            raise Tangled(readings)
        if not readings:
            raise Senseless(max(self._objections, key=lambda found: found[0], default=(0, ""))[1])
        return readings

    def values(self, node: Any) -> list[tuple[Any, ...]]:
        if node is None:
            return [()]
        if id(node) not in self._known:
            found: dict[tuple[Any, ...], None] = {}
            for values in self._derive(node):
                found[values] = None
                if len(found) > MOST_READINGS:
                    self._cut_short = True
                    break
            self._known[id(node)] = list(found)
        return self._known[id(node)]

    def _derive(self, node: Any) -> Iterator[tuple[Any, ...]]:
        for way in node:
            if hasattr(way.right, "token"):
                name = way.rule.expansion[node.s[1] - 1 if node.is_intermediate else -1].name
                rights = [() if name.startswith("_") else (way.right.token.senses[name],)]
            else:
                rights = self.values(way.right)
            for left, right in itertools.product(self.values(way.left) if rights else (), rights):
                if node.is_intermediate or not way.rule.alias:
                    yield left + right
                    continue
                try:
                    meaning = self._meanings[way.rule.alias](*left, *right)
                except Senseless as objection:
                    if str(objection):
                        self._objections.append((node.end - node.start, str(objection)))
                    continue
                several = meaning.readings if isinstance(meaning, Ambiguous) else [meaning]
                yield from ((reading,) for reading in several)
