"""Loads a grammar with its vocabulary, and lists every reading of a sentence.

A `.lark` file holds the productions and a `.words` file the words of each terminal. One word may
belong to several terminals, as English words do, and the productions decide between them.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from rulelang.english.parser.all_readings import all_readings
from rulelang.english.parser.chart import MOST_WORK, Chart
from rulelang.english.parser.ebnf import productions_of
from rulelang.english.parser.failures import Stuck, TooAmbiguous
from rulelang.english.parser.lattice import as_typed
from rulelang.english.parser.meanings import Meanings
from rulelang.english.parser.productions import Productions
from rulelang.english.parser.vocabulary import Spans, Vocabulary, Word, grammar_text, vocabulary_of

_MOST_TRIES = 12
_NEARBY = 3
# The other half is left for working out the meanings, which is not counted here.
_MOST_STEPS = MOST_WORK // 2


def _place(stuck: Stuck) -> float:
    return stuck.word.start if stuck.word else math.inf


def _each_apart(words: Sequence[Word], avoid: Spans) -> list[Spans]:
    """A try without each set phrase, the last first."""
    return [avoid | {(word.start, word.end)} for word in reversed(words) if " " in word.text]


class Grammar:
    """The `.lark` and `.words` files of these names, each read on first use."""

    def __init__(self, names: Sequence[str], meanings: Meanings) -> None:
        self.names, self.meanings = names, meanings

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(*self.names)

    @cached_property
    def productions(self) -> Productions:
        return Productions(productions_of(grammar_text(self.names, ".lark")))

    def readings(self, words: Sequence[Word]) -> list[Any]:
        """Every distinct reading. Raises Stuck, Senseless or TooAmbiguous if there is none."""
        return self._readings(Chart(self.productions, as_typed(words)), words, _MOST_STEPS)

    def read(self, lex: Callable[[Spans], list[Word]]) -> list[Any]:
        """As `readings`, but where a set phrase gets the parser stuck, its words are tried apart.

        `lex` gives the words without the phrases at those spans. "Don't count" is one phrase in
        "don't count hearts", and two words in "hearts don't count". The phrases near that place are
        tried first, and then the earlier ones, since a wrong phrase can lead a long way.
        """
        waiting: list[Spans] = [frozenset()]
        last_resorts: list[Spans] = []
        failures: list[Stuck] = []
        work = 0
        # Another try is started only if there is work left to finish it.
        while (waiting or last_resorts) and len(failures) < _MOST_TRIES and 2 * work < _MOST_STEPS:
            avoid = (waiting or last_resorts).pop(0)
            words = lex(avoid)
            chart = Chart(self.productions, as_typed(words))
            try:
                return self._readings(chart, words, _MOST_STEPS - work)
            except Stuck as stuck:
                work += chart.work
                near = max(0, chart.reached - _NEARBY)
                waiting += _each_apart(words[near : chart.reached + 1], avoid)
                if all(_place(stuck) > _place(other) for other in failures):
                    last_resorts = _each_apart(words[:near], avoid) + last_resorts
                failures.append(stuck)
        raise max(failures, key=_place)

    def _readings(self, chart: Chart, words: Sequence[Word], most_work: int) -> list[Any]:
        if not chart.fill(most_work):
            raise TooAmbiguous([])
        if chart.root.ways:
            return all_readings(chart.root, self.meanings)
        wanted, headings = chart.wanted_next(), self.vocabulary.headings
        expected = (heading for name, heading in headings.items() if heading and name in wanted)
        word = words[chart.reached] if chart.reached < len(words) else None
        raise Stuck(word, list(dict.fromkeys(expected)))
