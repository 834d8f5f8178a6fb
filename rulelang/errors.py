"""The errors that bad input raises."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulelang.escaping import columns, printable

_QUOTED_WIDTH = 160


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
        marked = max(1, columns(printable(text[start : start + self.length])))
        return [f"  {text}", "  " + " " * columns(printable(text[:start])) + "^" * marked]


class RuleError(RuleLangError):
    """Rule text that cannot be read, or rules that contradict each other."""

    def __init__(self, problems: str | Sequence[Problem]) -> None:
        self._problems = (Problem(problems),) if isinstance(problems, str) else tuple(problems)
        super().__init__("\n\n".join(problem.describe() for problem in self._problems))

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Each thing wrong with the text, in order."""
        return self._problems
