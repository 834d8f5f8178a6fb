"""Everything that is printed goes through here, so that users' text stays text."""

import codecs
import io
import os
import shutil
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from rulelang import Card, RuleLangError
from rulelang.cards import RANK_LETTERS, SUIT_SYMBOLS
from rulelang.escaping import printable

_PLAIN = {
    **{symbol: suit[0].upper() for suit, symbol in SUIT_SYMBOLS.items()},
    **{"█": "#", "−": "-", "×": "x", "\ufe0e": "", "\ufe0f": ""},
}
_SUIT_STYLES = {"♥♦": "bold red", "♣♠": "bold"}


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    chars = error.object[error.start : error.end]
    bare = (unicodedata.normalize("NFKD", char).encode("ascii", "ignore") for char in chars)
    plain = (_PLAIN.get(char, b.decode() or "?") for char, b in zip(chars, bare, strict=True))
    return "".join(plain), error.end


def prepare() -> None:
    """Makes the streams spell out what they cannot encode, as on a cp1252 console."""
    codecs.register_error("plainly", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainly")


def is_fancy() -> bool:
    """Whether the output is a terminal that can show suit symbols and blocks."""
    return sys.stdout.isatty() and (sys.stdout.encoding or "").lower().startswith("utf")


def has_display() -> bool:
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return named or sys.platform in ("win32", "darwin")


def width() -> int:
    return max(20, shutil.get_terminal_size().columns) if sys.stdout.isatty() else 100


def show_card(card: Card) -> str:
    return RANK_LETTERS[card.rank] + SUIT_SYMBOLS[card.suit] if is_fancy() else str(card)


def show_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(show_card, cards))


def show_stack(tiers: Iterable[Iterable[Card]]) -> str:
    return " > ".join(" = ".join(map(show_card, tier)) for tier in tiers)


def say(text: str = "", style: str = "", *, indent: int = 0, wrap: bool = True) -> None:
    """Prints text, never markup. On a terminal it is wrapped, with its suits in colour."""
    _write(sys.stdout, text, style, indent, wrap)


def complain(error: RuleLangError | str) -> None:
    sys.stdout.flush()
    _write(sys.stderr, str(error), "", 0, True)


def print_json(result: object) -> None:
    import json

    print(json.dumps(result, indent=2))


@contextmanager
def waiting(message: str) -> Iterator[None]:
    """Shows a spinner on a terminal while slow work goes on."""
    if not (sys.stderr.isatty() and is_fancy()):
        yield
        return
    from rich.console import Console

    with Console(stderr=True).status(message):
        yield


def _write(stream: TextIO, text: str, style: str, indent: int, wrap: bool) -> None:
    lines = [" " * indent + line if line else "" for line in printable(text).split("\n")]
    if not stream.isatty():
        print("\n".join(lines), file=stream, flush=True)
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(file=stream, markup=False, emoji=False, highlight=False)
    for line in lines:
        margin = " " * (len(line) - len(line.lstrip(" ")))
        styled = Text(line[len(margin) :], style)
        for symbols, suit_style in _SUIT_STYLES.items():
            styled.highlight_regex(rf"(?:10|[2-9AJQK])?[{symbols}]", suit_style)
        room = max(10, console.width - len(margin))
        for row in styled.wrap(console, room) if wrap else [styled]:
            row.rstrip()
            console.print(Text(margin) + row, soft_wrap=True)
