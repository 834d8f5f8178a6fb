"""Text as words, and the `.words` files that say which terminals each word can be."""

import copy
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

Spans = frozenset[tuple[int, int]]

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


def pieces(text: str) -> list[Word]:
    """The words, numbers and signs of a text, not yet looked up."""
    return [Word(m.group(), m.start(), m.end(), {}) for m in _PIECE.finditer(tidy(text))]


def grammar_text(names: Sequence[str], suffix: str) -> str:
    """The files of those names, as one text. Some names have words and no productions."""
    (folder,) = import_module("rulelang.grammar").__path__
    paths = (Path(folder, "english", name + suffix) for name in names)
    return "\n".join(path.read_text(encoding="utf-8") for path in paths if path.exists())


class Heading(NamedTuple):
    """A group of terminals: the key that code knows it by, and what a message calls it."""

    key: str
    words: str


class Vocabulary:
    """The entries of `.words` files: `TERMINAL=value: a phrase | this/that phrase`.

    A `[key: heading]` says in plain words what the terminals under it are, for error messages.
    A phrase keeps every value that it is given for the terminals in `several`, as "this/that".
    """

    def __init__(self, text: str, several: Sequence[str] = ()) -> None:
        self._several = several
        self.phrases: dict[tuple[str, ...], dict[str, object]] = {}
        self.headings: dict[str, Heading | None] = {}
        heading = None
        for line in re.sub(r"\n +", " ", text).splitlines():
            if line.startswith("["):
                key, _, words = line.strip("[]").partition(": ")
                heading = Heading(key, words) if key else None
            elif line and not line.startswith("//"):
                self._enter(line, heading)
        self._longest = max(map(len, self.phrases))

    @cached_property
    def parts(self) -> frozenset[str]:
        """Every word of every phrase."""
        return frozenset(part for phrase in self.phrases for part in phrase)

    @cached_property
    def prefixes(self) -> frozenset[tuple[str, ...]]:
        """Every start of a phrase that is not the whole of it."""
        return frozenset(phrase[:size] for phrase in self.phrases for size in range(1, len(phrase)))

    @cached_property
    def apart(self) -> "Vocabulary":
        """The same vocabulary, but it looks up each word by itself."""
        single = copy.copy(self)
        single._longest = 1
        return single

    def _enter(self, line: str, heading: Heading | None) -> None:
        name, _, phrases = line.partition(":")
        terminal, _, text = name.partition("=")
        value = int(text) if text.lstrip("-").isdigit() else text or terminal
        self.headings.setdefault(terminal, heading)
        adds = terminal in self._several
        for phrase in filter(str.strip, phrases.split(" | ")):
            choices = [word.split("/") if word != "/" else [word] for word in phrase.split()]
            for words in itertools.product(*choices):
                senses = self.phrases.setdefault(words, {})
                is_another = adds and terminal in senses
                senses[terminal] = f"{senses[terminal]}/{value}" if is_another else value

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


@cache
def vocabulary_of(*names: str) -> Vocabulary:
    return Vocabulary(grammar_text(names, ".words"))
