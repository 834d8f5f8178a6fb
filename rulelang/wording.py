"""Pieces of messages: quotations, lists, plurals and percentages."""

from collections.abc import Sequence

from rulelang.escaping import printable


def quoted(given: object, limit: int = 40) -> str:
    """A user's words, or whatever else a caller passed, fit to stand inside a message."""
    text = " ".join((given if isinstance(given, str) else safe_repr(given)).split())
    return f'"{printable(text[:limit])}{"..." if len(text) > limit else ""}"'


def safe_repr(given: object) -> str:
    try:
        return repr(given)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "something too long to print"


def listed(items: Sequence[str], last: str = "and") -> str:
    """'a, b and c'."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def percent(share: float) -> str:
    """Never rounded to all or nothing."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "under 0.1%" if share < 0.001 else "over 99.9%" if share > 0.999 else f"{share:.1%}"


def counted(count: int, noun: str) -> str:
    """'1 card', '1,200 cards'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
