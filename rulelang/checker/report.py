"""What `check` finds."""

from dataclasses import dataclass

from rulelang.cards import Card
from rulelang.language.ruleset import RuleSet


@dataclass(frozen=True)
class Finding:
    """`code` is no-effect, hidden-number, rarely-revealed or too-complex."""

    code: str
    message: str
    repair: RuleSet | None


@dataclass(frozen=True)
class TableFigures:
    """How often a game of this size tells the rules from the same look-alike."""

    players: int
    rounds: int
    telling_rounds: float
    exact: bool


@dataclass(frozen=True)
class Report:
    """`example` is a round that the rules and their nearest look-alike stack differently.

    `effort` is how late people would think of the rules, from 1.0 to 5.0.
    """

    rules: RuleSet
    guessable: bool
    findings: tuple[Finding, ...]
    notes: tuple[str, ...]
    lookalike: RuleSet
    telling_rounds: float
    example: tuple[Card, ...] | None
    table: TableFigures
    effort: float


def worth_reading(report: Report) -> list[Finding]:
    """A rule that does nothing also shows rarely, of course."""
    idle = any(finding.code == "no-effect" for finding in report.findings)
    return [f for f in report.findings if not (idle and f.code == "rarely-revealed")]
