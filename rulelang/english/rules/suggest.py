"""What a text may have meant, for a person to confirm."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from rulelang.english.parser.near_readings import NearReading
from rulelang.english.rules.bands import order_matters
from rulelang.english.rules.comments import doubts, uncommented
from rulelang.english.rules.in_context import without_usual_ends
from rulelang.english.rules.near_rules import near_rules
from rulelang.english.rules.parse import LARGEST_TEXT, parse, read, read_past_comments
from rulelang.errors import RuleError, RuleLangError
from rulelang.language.blanks import has_blanks
from rulelang.language.ruleset import RuleSet, one_line, rules_of
from rulelang.wording import quoted

_MOST_SUGGESTIONS, _MOST_READINGS, _MOST_JOINTS = 3, 4, 12
_PLAIN_JOINT = re.compile(
    r"(?i)(,? ?(\b(and|n|also|plus)\b|&)|,)(?! *(and|but|then|next|after|finally|lastly)\b)"
)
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
    found = (_suggestion(RuleSet(rules), near, typed) for rules, near in whole)
    return list(itertools.islice(filter(_reads_back, found), _MOST_SUGGESTIONS))


def _reads_back(suggestion: Suggestion) -> bool:
    """Some tangled sets print as words that could mean something else."""
    with suppress(RuleError):
        return read(str(suggestion.rules)) == suggestion.rules
    return False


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
    """What `parse` reads, and then what else the words may mean to a player.

    Cards that "lose" may rank last, and of two bands joined by "and", either may decide first.
    "Aces are low" may be only a reminder.
    """
    first = parse(text)
    found = [first, *_other_orders(text, first, "_LOSES")]
    with suppress(RuleError):
        if (last := read_past_comments(text, loses="_LAST")) != first:
            found += [last, *_other_orders(text, last, "_LAST")]
    if (plain := without_usual_ends(text, rules_of(first))) and len(plain) < len(rules_of(first)):
        found.append(RuleSet(tuple(plain)))
    return tuple(dict.fromkeys(found))[:_MOST_READINGS]


def _other_orders(text: str, said: RuleSet, loses: str) -> Iterator[RuleSet]:
    """The same rules in another order, as they are read with "above all" for one "and"."""
    rules = rules_of(said)
    if text.strip() in (str(said), one_line(said)):
        return
    if not any(itertools.starmap(order_matters, itertools.combinations(rules, 2))):
        return
    for joint in itertools.islice(_PLAIN_JOINT.finditer(text), _MOST_JOINTS):
        with suppress(RuleError):
            stressed = f"{text[: joint.start()]}, above all {text[joint.end() :]}"
            other = read_past_comments(stressed, loses=loses)
            if Counter(rules_of(other)) == Counter(rules):
                yield other
