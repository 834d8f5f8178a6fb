"""The errors that bad input raises."""

import operator
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import SupportsIndex

_QUOTED_WIDTH = 160
_LONGEST_SEED = 2048  # In bits. Python can be set to refuse to print more than 640 digits.
_SEED_PRIME = 2**61 - 1


class RuleLangError(ValueError):
    """The root of every error about bad input."""


class CardError(RuleLangError):
    """Cards that cannot be read, or that one deck cannot hold."""


class GameError(RuleLangError):
    """A move that the game does not allow now. Nothing has changed."""


class StoreError(RuleLangError):
    """A game that cannot be saved or opened."""


class Senseless(Exception):
    """Words or parts that come to nothing. Raised by a meaning, it strikes out that reading.

    The message, if there is one, is shown when no reading is left. It never reaches a caller.
    """


@dataclass(frozen=True)
class Problem:
    """One thing wrong with a text. Lines and columns count from 1, and 0 is nowhere."""

    message: str
    line: int = 0
    column: int = 0
    length: int = 1
    text: str = ""
    suggestion: str | None = None

    def describe(self, source: str | None = None, width: int = _QUOTED_WIDTH) -> str:
        place = [source] if source else []
        if self.line:
            place += [f"line {self.line}", f"column {self.column}"]
        headline, *details = self.message.split("\n")
        lines = [f"{', '.join(place)}: {headline}" if place else headline]
        if self.text:
            lines += self._marked(width - 4)
        lines += details
        if self.suggestion:
            lines.append(f"Did you mean: {self.suggestion}")
        return "\n".join(printable(line) for line in lines)

    def _marked(self, width: int) -> list[str]:
        text, start = self.text.replace("\t", " "), self.column - 1
        if len(text) > width and start > width // 2:
            cut = start - width // 2 + 3
            text, start = "..." + text[cut:], start - cut + 3
        if len(text) > width:
            text = text[: width - 3] + "..."
        marked = max(1, _cells(printable(text[start : start + self.length])))
        return [f"  {text}", "  " + " " * _cells(printable(text[:start])) + "^" * marked]


class RuleError(RuleLangError):
    """Rule text that cannot be read, or rules that contradict each other."""

    def __init__(self, problems: str | Sequence[Problem]) -> None:
        self._problems = (Problem(problems),) if isinstance(problems, str) else tuple(problems)
        super().__init__("\n\n".join(problem.describe() for problem in self._problems))

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Each thing wrong with the text, in order."""
        return self._problems


def problems_of(error: RuleError) -> tuple[Problem, ...]:
    return error.problems


def printable(text: str) -> str:
    """The text with everything that could steer a terminal spelled out. Newlines stay."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _steers(char) else char for char in text)


def _steers(char: str) -> bool:
    reorders = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return char != "\n" and (reorders or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp"))


def _cells(text: str) -> int:
    shown = [char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf")]
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)


def quoted(given: object, limit: int = 40) -> str:
    """A user's words, or whatever else a caller passed, fit to stand inside a message."""
    text = " ".join((given if isinstance(given, str) else _repr(given)).split())
    return f'"{printable(text[:limit])}{"..." if len(text) > limit else ""}"'


def _repr(given: object) -> str:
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


def whole_number(name: str, number: object) -> int:
    """A plain int, from Python's or NumPy's."""
    try:
        if isinstance(number, SupportsIndex):
            return operator.index(number)
    except TypeError:  # An array has __index__, which works only if it holds one integer.
        pass
    raise RuleLangError(f"The {name} must be a whole number, not {quoted(_repr(number))}.")


def require_between(name: str, number: object, low: int, high: int) -> int:
    """The number as a plain int, which cannot overflow as one of NumPy's can."""
    if isinstance(number, bool):
        raise RuleLangError(f'The {name} must be a whole number, not "{number}".')
    whole = whole_number(name, number)
    if not low <= whole <= high:
        given = whole if whole.bit_length() <= 64 else "such a huge number"
        raise RuleLangError(f"The {name} must be from {low} to {high:,}, not {given}.")
    return whole


def seed_of(seed: object) -> int | None:
    """A seed that can be printed and saved: a huge one is folded, and any other is unchanged."""
    if seed is None:
        return None
    whole = whole_number("seed", seed)
    return whole if whole.bit_length() <= _LONGEST_SEED else whole % _SEED_PRIME
