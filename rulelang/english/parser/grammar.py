"""Loads a grammar with its vocabulary, and lists every reading of a sentence.

A `.lark` file holds the productions and a `.words` file the words of each terminal. One word may
belong to several terminals, as English words do, and the productions decide between them.
"""

import math
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from rulelang.english.parser.failures import Stuck
from rulelang.english.parser.forest import Forest
from rulelang.english.parser.meanings import Meanings
from rulelang.english.parser.vocabulary import Spans, Vocabulary, Word, grammar_text, pieces

if TYPE_CHECKING:
    from rulelang.english.parser.productions import Productions

_MOST_TRIES = 12
# One lock for every grammar, because Lark reads them all with one parser, built on first use.
_BUILDING = threading.RLock()


class Grammar:
    """An Earley parser over the `.lark` and `.words` files of these names, built on first use.

    Lark is imported only then, so a command that reads no text never waits for it.
    """

    def __init__(self, names: Sequence[str], meanings: Meanings) -> None:
        self.names, self.meanings = names, meanings
        self._vocabulary: Vocabulary | None = None
        self._productions: Productions | None = None

    @property
    def vocabulary(self) -> Vocabulary:
        with _BUILDING:
            if self._vocabulary is None:
                self._vocabulary = Vocabulary(grammar_text(self.names, ".words"))
            return self._vocabulary

    @property
    def productions(self) -> "Productions":
        with _BUILDING:
            if self._productions is None:
                from rulelang.english.parser.productions import Productions

                terminals = " ".join(self.vocabulary.headings)
                text = f"{grammar_text(self.names, '.lark')}\n%declare {terminals}"
                self._productions = Productions(text)
            return self._productions

    def words(self, text: str) -> list[Word]:
        return self.vocabulary.look_up(pieces(text))

    def readings(self, words: Sequence[Word]) -> list[Any]:
        """Every distinct reading. Raises Stuck, Senseless or TooAmbiguous if there is none."""
        productions = self.productions
        from rulelang.english.parser.earley import Run

        root = Run(productions, self.vocabulary, words).parse()
        return Forest(self.meanings, productions.labels).readings(root)

    def read(self, lex: Callable[[Spans], list[Word]]) -> list[Any]:
        """As `readings`, but where a set phrase gets the parser stuck, its words are tried apart.

        `lex` gives the words without the phrases at those spans. "Don't count" is one phrase in
        "don't count hearts", and two words in "hearts don't count".
        """
        productions = self.productions
        from rulelang.english.parser.earley import MOST_WORK, Run

        waiting: list[Spans] = [frozenset()]
        failures: list[Stuck] = []
        work = 0
        # Another try is started only if there is work left to finish it.
        while waiting and len(failures) < _MOST_TRIES and 2 * work < MOST_WORK:
            avoid = waiting.pop(0)
            words = lex(avoid)
            # No reading passes an unknown word, so there is nothing to parse beyond one.
            size = next((at + 1 for at, word in enumerate(words) if not word.senses), len(words))
            run = Run(productions, self.vocabulary, words[:size], work)
            try:
                return Forest(self.meanings, productions.labels).readings(run.parse())
            except Stuck as stuck:
                work = run.work
                at = next((at for at, word in enumerate(words) if word is stuck.word), len(words))
                failures.append(stuck)
                nearby = reversed(words[max(0, at - 3) : at + 1])
                waiting += [avoid | {(w.start, w.end)} for w in nearby if " " in w.text]
        raise max(failures, key=lambda stuck: stuck.word.start if stuck.word else math.inf)
