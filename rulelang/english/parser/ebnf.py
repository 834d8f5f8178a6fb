"""Reads the productions of a `.lark` text, with each `?`, `*`, `+` and bracket written out.

Lark's loader would take a third of a command's start. This reads only the part of its notation that
the English grammars use, and a test holds the two to each other.
"""

import itertools
import re

_Expansion = tuple[str, ...]
# A symbol, one way to make it, and that way's alias.
Written = tuple[str, _Expansion, str | None]


def productions_of(text: str) -> list[Written]:
    """Those that `start` can reach."""
    reader = _Reader()
    for definition in re.sub(r"\n\s+\|", " |", re.sub(r" *//.*", "", text)).splitlines():
        if definition.strip():
            reader.define(definition)
    ways = reader.ways | reader.repeats
    reached, new = set[str](), {"start"}
    while new:
        reached |= new
        new = {n for name in new for way, _ in ways[name] for n in way if n.islower()} - reached
    return [(name, *way) for name in ways if name in reached for way in ways[name]]


class _Reader:
    def __init__(self) -> None:
        self.ways: dict[str, list[tuple[_Expansion, str | None]]] = {}
        self.repeats: dict[str, list[tuple[_Expansion, str | None]]] = {}
        self._repeat_names: dict[tuple[_Expansion, ...], str] = {}
        # What is left of the definition, with the next token last.
        self._left: list[str] = []

    def define(self, definition: str) -> None:
        name, _, body = definition.removeprefix("%extend ").partition(":")
        if (name in self.ways) != definition.startswith("%extend "):
            raise ValueError(f"{name} is defined twice, or extended before it is defined.")
        self._left = ["", *reversed(re.findall(r"\w+|->|\S", body))]
        found: list[tuple[_Expansion, str | None]] = []
        while self._left:
            expansions = self._sequence()
            alias = self._left.pop() if self._takes("->") else None
            found += [(expansion, alias) for expansion in expansions]
            if self._left.pop() not in ("|", ""):
                raise ValueError(f"The definition of {name} cannot be read.")
        self.ways[name] = list(dict.fromkeys([*found, *self.ways.get(name, ())]))

    def _takes(self, token: str) -> bool:
        return self._left[-1] == token and bool(self._left.pop())

    def _sequence(self) -> list[_Expansion]:
        parts = []
        part: list[_Expansion]
        while self._left[-1] == "(" or self._left[-1].isidentifier():
            part = self._group() if self._takes("(") else [(self._left.pop(),)]
            if self._takes("+"):
                part = [(self._repeated(part),)]
            elif self._takes("*"):
                part = [(self._repeated(part),), ()]
            elif self._takes("?"):
                part = [*part, ()]
            parts.append(part)
        return [sum(chosen, ()) for chosen in itertools.product(*parts)]

    def _group(self) -> list[_Expansion]:
        found = self._sequence()
        while self._takes("|"):
            found += self._sequence()
        if not self._takes(")"):
            raise ValueError("A bracket of the grammar is not closed.")
        return found

    def _repeated(self, part: list[_Expansion]) -> str:
        name = self._repeat_names.setdefault(tuple(part), f"__repeat_{len(self._repeat_names)}")
        self.repeats[name] = [(way, None) for way in (*part, *((name, *way) for way in part))]
        return name
