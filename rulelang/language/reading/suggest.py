"""What a text may have meant, for a person to confirm."""

import re
from dataclasses import dataclass, field

from rulelang.errors import RuleError, RuleLangError, quoted
from rulelang.language.reading.parser import parse
from rulelang.language.ruleset import RuleSet


@dataclass(frozen=True)
class Suggestion:
    """A reading, and the typed words that were skipped or respelt to reach it."""

    rules: RuleSet
    changed: tuple[str, ...] = ()
    # What each of `changed` was read as, or "" if it was skipped.
    _read_as: tuple[str, ...] = field(default=(), repr=False, compare=False)


def suggest(text: str) -> tuple[Suggestion, ...]:
    """Up to three readings, the best first. If `parse` reads the text, that is the only one."""
    if not isinstance(text, str):
        raise RuleLangError(f"Expected the text of a rule, not {quoted(text)}.")
    try:
        return (Suggestion(parse(text)),)
    except RuleError as error:
        respelt = error.problems[0].suggestion
    if not respelt or len(respelt.split()) != len(text.split()):
        return ()
    slips = [(a, b) for a, b in zip(text.split(), respelt.split(), strict=True) if a != b]
    return (Suggestion(parse(respelt), tuple(a for a, _ in slips), tuple(b for _, b in slips)),)


def changes(suggestion: Suggestion) -> str:
    """Such as `skipped "ok wait"; read "lowst" as "lowest"`, or "" if nothing was changed."""
    pairs = list(zip(suggestion.changed, suggestion._read_as, strict=True))
    skipped = ", ".join(quoted(typed, len(typed)) for typed, read in pairs if not read)
    respelt = ", ".join(f"{quoted(typed)} as {quoted(read)}" for typed, read in pairs if read)
    return "; ".join(
        filter(None, (skipped and f"skipped {skipped}", respelt and f"read {respelt}"))
    )


def table_readings(text: str) -> tuple[RuleSet, ...]:
    """What `parse` reads, and then "rank last" if the text says that some cards lose."""
    first = parse(text)
    try:
        second = parse(re.sub(r"(?i)\bloses?\b", "rank last", text))
    except RuleError:
        return (first,)
    return tuple(dict.fromkeys((first, second)))
