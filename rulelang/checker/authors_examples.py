"""The six secrets that the game's authors judge, and what the check says of each."""

from functools import cache

from rulelang.checker.check import check
from rulelang.checker.report import worth_reading
from rulelang.checker.telling import FAULTS

_EXAMPLES = (
    "Add 2 to diamonds",
    "The highest odd card wins",
    "Red cards always win",
    "Add 100 to hearts",
    "Kings always win",
    "Closest to 2 wins",
)


@cache
def judged_examples() -> tuple[tuple[str, str], ...]:
    """Each with the rest of a sentence about it, such as "is fair"."""
    return tuple((text, _verdict(text)) for text in _EXAMPLES)


def _verdict(text: str) -> str:
    findings = worth_reading(check(text))
    return f"is unfair: it {FAULTS[findings[0].code]}" if findings else "is fair"
