"""Every reading of a finished chart, for text that must mean exactly one thing."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from rulelang.english.parser.chart import Node
from rulelang.english.parser.failures import TooAmbiguous
from rulelang.english.parser.meanings import Meanings, Part, called
from rulelang.errors import Senseless

# More readings than this of any one phrase, and the sentence is refused.
_MOST_READINGS = 24
_Parts = tuple[Part, ...]


def all_readings(root: Node, meanings: Meanings) -> list[Any]:
    """Raises Senseless if there is none, with the objection to the longest phrase."""
    values = _Values(meanings)
    readings = [reading for ((_, reading),) in values.of(root)]
    if values.is_cut_short:
        raise TooAmbiguous(readings)
    if not readings:
        raise Senseless(max(values.objections, key=lambda found: found[0], default=(0, ""))[1])
    return readings


class _Values:
    """Each node's distinct values, worked out once however many phrases share it."""

    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self._known: dict[Node, list[_Parts]] = {}
        self.objections: list[tuple[int, str]] = []
        self.is_cut_short = False

    def of(self, node: Node) -> list[_Parts]:
        if node not in self._known:
            found: dict[_Parts, None] = {}
            for value in self._of_phrase(node) if node.symbol else self._of_item(node):
                found[value] = None
                if len(found) > _MOST_READINGS:
                    self.is_cut_short = True
                    break
            self._known[node] = list(found)
        return self._known[node]

    def _of_item(self, item: Node) -> Iterator[_Parts]:
        for _, before, last, label in item.ways:
            assert last and label
            if last.ways:
                lasts = [called(label, parts) for parts in self.of(last)]
            else:
                lasts = [() if label.startswith("_") else called(label, last.results[0][1])]
            firsts = self.of(before) if before and lasts else [()]
            yield from (first + rest for first, rest in itertools.product(firsts, lasts))

    def _of_phrase(self, phrase: Node) -> Iterator[_Parts]:
        origin = str(phrase.symbol)
        for _, item, _, alias in phrase.ways:
            assert item
            # The limit is on what the parts come to, so the finished item is not held to it.
            for parts in self._of_item(item):
                if alias:
                    yield from (((origin, meant),) for meant in self._mean(phrase, alias, parts))
                else:
                    yield called(origin, parts)

    def _mean(self, phrase: Node, alias: str, parts: _Parts) -> Sequence[object]:
        try:
            return self._meanings.of(alias, parts)
        except Senseless as objection:
            if str(objection):
                self.objections.append((phrase.size, str(objection)))
            return ()
