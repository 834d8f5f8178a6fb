"""From Lark's forest of derivations to the readings of a sentence."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rulelang.english.parser.failures import TooAmbiguous
from rulelang.english.parser.meanings import Meanings, Part
from rulelang.errors import Senseless

# More readings than this of any one phrase, and the sentence is refused.
MOST_READINGS = 24


class Forest:
    """Works out the values of a parse forest, each shared phrase once."""

    def __init__(self, meanings: Meanings, labels: Mapping[Any, Sequence[str]]) -> None:
        self._meanings, self._labels = meanings, labels
        self._known: dict[int, list[tuple[Part, ...]]] = {}
        self._objections: list[tuple[int, str]] = []
        self._cut_short = False

    def readings(self, root: Any) -> list[Any]:
        readings = [reading for ((_, reading),) in self.values(root)]
        if self._cut_short:
            raise TooAmbiguous(readings)
        if not readings:
            raise Senseless(max(self._objections, key=lambda found: found[0], default=(0, ""))[1])
        return readings

    def values(self, node: Any) -> list[tuple[Part, ...]]:
        if node is None:
            return [()]
        if id(node) not in self._known:
            found: dict[tuple[Part, ...], None] = {}
            for values in self._derive(node):
                found[values] = None
                if len(found) > MOST_READINGS:
                    self._cut_short = True
                    break
            self._known[id(node)] = list(found)
        return self._known[id(node)]

    def _derive(self, node: Any) -> Iterator[tuple[Part, ...]]:
        for way in node:
            rights = self._last_parts(node, way)
            origin, alias = way.rule.origin.name, way.rule.alias
            for left, right in itertools.product(self.values(way.left) if rights else (), rights):
                if node.is_intermediate:
                    yield left + right
                elif not alias:
                    yield called(origin, left + right)
                else:
                    readings = self._mean(node, alias, left + right)
                    yield from (((origin, reading),) for reading in readings)

    def _last_parts(self, node: Any, way: Any) -> list[tuple[Part, ...]]:
        """A derivation is all but its last symbol so far, on the left, and that symbol."""
        if way.right is None:
            return [()]
        at = node.s[1] - 1 if node.is_intermediate else -1
        label = self._labels[way.rule][at]
        if not hasattr(way.right, "token"):
            return [called(label, parts) for parts in self.values(way.right)]
        if label.startswith("_"):
            return [()]
        return [((label, way.right.token.senses[way.rule.expansion[at].name]),)]

    def _mean(self, node: Any, alias: str, parts: Sequence[Part]) -> Sequence[object]:
        try:
            return self._meanings.of(alias, parts)
        except Senseless as objection:
            if str(objection):
                self._objections.append((node.end - node.start, str(objection)))
            return ()


def called(name: str, parts: tuple[Part, ...]) -> tuple[Part, ...]:
    return parts if name.startswith("_") else tuple((name, value) for _, value in parts)
