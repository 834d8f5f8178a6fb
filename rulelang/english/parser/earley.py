"""One run of Lark's Earley parser, steered and with its work counted."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any

from lark.exceptions import UnexpectedInput

from rulelang.english.parser.failures import Stuck, TooAmbiguous
from rulelang.english.parser.productions import Productions
from rulelang.english.parser.vocabulary import Heading, Vocabulary, Word

# Earley's work can grow as the cube of a sentence, so it is counted, in items looked at.
MOST_WORK = 400_000
_COST_OF_AN_ITEM = 12


class Run:
    """One parse, which steers Lark by the next word.

    Left alone, Lark predicts the whole grammar again and again at every word, and searches items
    that can lead nowhere, which is many times slower.
    """

    def __init__(
        self, productions: Productions, vocabulary: Vocabulary, words: Sequence[Word], work: int = 0
    ) -> None:
        self._productions, self._vocabulary = productions, vocabulary
        self._words, self.work = words, work
        self._predictions = productions.before(words[0] if words else None)
        self._predicted: set[str] = set()
        self._at = 0
        self._items: list[Any] = []
        self._earley = copy.copy(productions.earley)
        self._advance = self._earley.predict_and_complete
        self._earley.predict_and_complete, self._earley.predictions = self._step, self

    def parse(self) -> Any:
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
        self._at, self._predictions = at, self._productions.before(word)
        self._predicted.clear()
        self._advance(at, to_scan, columns, *rest)
        self._items = [*columns[at], *to_scan]
        self.work += _COST_OF_AN_ITEM * len(self._items)
        self.work += sum(len(columns[item.start]) for item in columns[at] if item.is_complete)
        if self.work > MOST_WORK:
            raise TooAmbiguous([])
        if word is not None:
            openers = self._predictions.openers
            columns[at] = [i for i in columns[at] if i.expect and i.expect.name in openers]

    def _expected(self) -> list[Heading]:
        wanted = {item.expect.name for item in self._items if item.expect}
        wanted |= set() if self._at else {"start"}
        openers, headings = self._productions.openers, self._vocabulary.headings
        possible = (plain for name, plain in headings.items() if plain and wanted & openers([name]))
        return list(dict.fromkeys(possible))
