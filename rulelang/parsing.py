"""Loads a grammar with its vocabulary, and lists every reading of a sentence.

A `.lark` file holds the productions and a `.words` file the words of each terminal. One word may
belong to several terminals, as English words do, and the productions decide between them.
"""

import copy
import itertools
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

# More readings than this of any one phrase, and the sentence is refused.
MOST_READINGS = 24
# Earley's work can grow as the cube of a sentence, so it is counted, in items looked at.
_MOST_WORK = 400_000
_COST_OF_AN_ITEM = 12
_MOST_TRIES = 12

# One character for one, so that columns still point at what was typed.
_TIDY = {
    **dict.fromkeys(map(ord, "‘’‚‛ʼ´`′"), "'"),
    **dict.fromkeys(map(ord, "“”„‟«»″"), '"'),
    **dict.fromkeys(map(ord, "‐‑‒–—―−﹣➖"), "-"),
    **dict.fromkeys(map(ord, "\t\u00a0\u202f\u205f\u2060\u3000\ufe0e\ufe0f\ufeff"), " "),
    **dict.fromkeys(range(0x2000, 0x2010), " "),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
}
_PIECE = re.compile(r"[0-9]+(?:[.,][0-9]+)*(?![^\W_]|'s)|[^\W_]+(?:'[^\W_]+)*|<->|<=|>=|->|=>|\S")


def tidy(text: str) -> str:
    """Word-processor punctuation and spaces, as their plain equivalents."""
    return text.translate(_TIDY)


@dataclass(frozen=True)
class Word:
    """A word or set phrase, where it stands, and its value as each terminal that it can be."""

    text: str
    start: int
    end: int
    senses: Mapping[str, object]

    # Lark merges derivations whose tokens are equal, which would lose one sense of a word.
    def __eq__(self, other: object) -> bool:
        return False

    def __hash__(self) -> int:
        return self.start


class Stuck(Exception):
    """No production goes on with this word, or with the end of the sentence if it is None."""

    def __init__(self, word: Word | None, expected: Sequence[str]) -> None:
        self.word = word
        self.expected = expected


class Senseless(Exception):
    """Raised by a meaning to strike out its reading. The message is shown if none is left."""


class Tangled(Exception):
    """There were too many readings to look at them all. These are some."""

    def __init__(self, readings: list[Any]) -> None:
        self.readings = readings


@dataclass(frozen=True)
class Ambiguous:
    """Returned by a meaning whose words can be taken in several ways."""

    readings: Sequence[object]


Meanings = Mapping[str, Callable[..., object]]
Spans = frozenset[tuple[int, int]]


def pieces(text: str) -> list[Word]:
    """The words, numbers and signs of a text, not yet looked up."""
    return [Word(m.group(), m.start(), m.end(), {}) for m in _PIECE.finditer(tidy(text))]


def _read(name: str) -> str:
    (folder,) = import_module("rulelang.grammar").__path__
    return Path(folder, name).read_text(encoding="utf-8")


class Vocabulary:
    """The entries of `.words` files: `TERMINAL=value: a phrase | this/that phrase`.

    A `[heading]` says in plain words what the terminals under it are, for error messages.
    """

    def __init__(self, *files: str) -> None:
        self.phrases: dict[tuple[str, ...], dict[str, object]] = {}
        self.headings: dict[str, str] = {}
        heading = ""
        for line in re.sub(r"\n +", " ", "\n".join(map(_read, files))).splitlines():
            if line.startswith("["):
                heading = line.strip("[]")
            elif line and not line.startswith("//"):
                self._enter(line, heading)
        self._longest = max(map(len, self.phrases))

    def _enter(self, line: str, heading: str) -> None:
        name, _, phrases = line.partition(":")
        terminal, _, text = name.partition("=")
        value = int(text) if text.lstrip("-").isdigit() else text or terminal
        self.headings.setdefault(terminal, heading)
        for phrase in filter(str.strip, phrases.split(" | ")):
            choices = [word.split("/") if word != "/" else [word] for word in phrase.split()]
            for words in itertools.product(*choices):
                self.phrases.setdefault(words, {})[terminal] = value

    def look_up(self, found: Sequence[Word], avoid: Spans = frozenset()) -> list[Word]:
        """Pieces joined into the longest known phrases. An unknown word has no senses."""
        lowered = [piece.text.lower() for piece in found]
        words, at = [], 0
        while at < len(found):
            sizes = range(min(self._longest, len(found) - at), 1, -1)
            known = (n for n in sizes if tuple(lowered[at : at + n]) in self.phrases)
            size = next(
                (n for n in known if (found[at].start, found[at + n - 1].end) not in avoid), 1
            )
            span = found[at : at + size]
            senses = self.phrases.get(tuple(lowered[at : at + size]), {})
            text = " ".join(piece.text for piece in span)
            words.append(Word(text, span[0].start, span[-1].end, senses))
            at += size
        return words

    def near(self, word: str) -> list[str]:
        """Known words that this one may be a slip for, the likeliest first."""
        from difflib import get_close_matches

        known = sorted({part for phrase in self.phrases for part in phrase if part.isalpha()})
        word = word.lower()[:30]
        shuffled = [other for other in known if sorted(other) == sorted(word) and other != word]
        return list(dict.fromkeys(shuffled + get_close_matches(word, known, n=4, cutoff=0.7)))


class Grammar:
    """An Earley parser over `.lark` and `.words` files, built on first use."""

    def __init__(self, *files: str) -> None:
        self._files = files
        self._predictions: dict[tuple[str, ...], _Predictions] = {}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(*(name for name in self._files if name.endswith(".words")))

    @cached_property
    def _earley(self) -> Any:
        from lark import Lark
        from lark.lexer import Lexer

        class Ready(Lexer):
            """The words are looked up before parsing, so there is nothing to lex."""

            def __init__(self, conf: object) -> None: ...

            def lex(self, *state: object) -> Iterator[Any]:
                return iter(())

        text = "\n".join(_read(name) for name in self._files if name.endswith(".lark"))
        text += "\n%declare " + " ".join(self.vocabulary.headings)
        lark: Any = Lark(text, parser="earley", lexer=Ready, ambiguity="forest")
        earley = lark.parser.parser
        earley.term_matcher = lambda terminal, word: terminal.name in word.senses
        return earley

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

    def _predictions_before(self, word: Word | None) -> "_Predictions":
        senses = tuple(word.senses) if word else ()
        if senses not in self._predictions:
            self._predictions[senses] = _Predictions(self._earley, senses)
        return self._predictions[senses]


class _Predictions(dict[Any, list[Any]]):
    """For each symbol, only its own productions that can start with the next word."""

    def __init__(self, earley: Any, senses: Sequence[str]) -> None:
        self._earley = earley
        self.openers = {
            symbol.name
            for symbol, first in earley.FIRST.items()
            if any(terminal.name in senses for terminal in first)
        }

    def __missing__(self, symbol: Any) -> list[Any]:
        rules = self._earley.predictions[symbol]
        self[symbol] = [rule for rule in rules if rule.origin == symbol and self._fits(rule)]
        return self[symbol]

    def _fits(self, rule: Any) -> bool:
        for symbol in rule.expansion:
            if symbol.name in self.openers:
                return True
            if symbol not in self._earley.NULLABLE:
                return False
        return True


class _Run:
    """One parse, which steers Lark by the next word.

    Left alone, Lark predicts the whole grammar again and again at every word, and searches items
    that can lead nowhere, which is many times slower.
    """

    def __init__(self, grammar: Grammar, words: Sequence[Word], work: int = 0) -> None:
        self._grammar, self._words, self.work = grammar, words, work
        self._predictions = grammar._predictions_before(words[0] if words else None)
        self._predicted: set[str] = set()
        self._at = 0
        self._items: list[Any] = []
        self._earley = copy.copy(grammar._earley)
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
        return self._predictions[symbol]

    def _step(self, at: int, to_scan: Any, columns: list[Any], *rest: object) -> None:
        word = self._words[at] if at < len(self._words) else None
        self._at, self._predictions = at, self._grammar._predictions_before(word)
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
        symbols = {item.expect for item in self._items if item.expect}
        if not self._at:
            symbols.update(s for s in self._earley.FIRST if s.name == "start")
        wanted = {first.name for symbol in symbols for first in self._earley.FIRST[symbol]}
        headings = self._grammar.vocabulary.headings.items()
        return list(dict.fromkeys(plain for name, plain in headings if name in wanted and plain))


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
