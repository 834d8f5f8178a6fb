"""Users' text, made safe to show in a terminal."""

import unicodedata


def printable(text: str) -> str:
    """The text with everything that could steer a terminal spelled out. Newlines stay."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _steers(char) else char for char in text)


def _steers(char: str) -> bool:
    reorders = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return char != "\n" and (reorders or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp"))


def columns(text: str) -> int:
    """How wide the text is in a terminal."""
    shown = [char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf")]
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)
