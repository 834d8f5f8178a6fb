"""What a text may have meant, for a person to confirm."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from rulelang.english.parser.near_readings import NearReading
from rulelang.english.rules.comments import doubts, uncommented
from rulelang.english.rules.near_rules import near_rules
from rulelang.english.rules.parse import LARGEST_TEXT, parse, read, read_past_comments
from rulelang.errors import RuleError, RuleLangError
from rulelang.language.blanks import has_blanks
from rulelang.language.ruleset import RuleSet
from rulelang.wording import quoted

_MOST_SUGGESTIONS = 3
_PUNCTUATION = " \t\r\n,.;:!?"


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
    with suppress(RuleError):
        return (Suggestion(read(text)),)
    if len(text) > LARGEST_TEXT:
        return ()
    plain = uncommented(text)
    found = _from_lattice(plain, text)
    if plain != text:
        with suppress(RuleError):
            dropped = tuple(doubt.line[len(doubt.code) :].strip() for doubt in doubts(text))
            as_comment = Suggestion(read_past_comments(text), dropped, ("",) * len(dropped))
            found[1:1] = [as_comment] if all(s.rules != as_comment.rules for s in found) else []
    return tuple(found[:_MOST_SUGGESTIONS])


def _from_lattice(text: str, typed: str) -> list[Suggestion]:
    """A reading that is less likely than one with a blank would invent what was left out."""
    whole = itertools.takewhile(lambda found: not has_blanks(found.rules), near_rules(text))
    return [_suggestion(RuleSet(rules), near, typed) for rules, near in whole]


def _suggestion(rules: RuleSet, near: NearReading, text: str) -> Suggestion:
    def shown() -> Iterator[tuple[str, str]]:
        for start, end, read_as in near.changes:
            if typed := " ".join(text[start:end].strip(_PUNCTUATION).split()):
                yield typed, read_as

    return Suggestion(rules, tuple(typed for typed, _ in shown()), tuple(to for _, to in shown()))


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
        second = read_past_comments(text, loses="_LAST")
    except RuleError:
        return (first,)
    return tuple(dict.fromkeys((first, second)))
