"""What a player may have meant, for them to confirm before anything is judged."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulelang.english.rules.bands import Band
from rulelang.english.rules.suggest import changes, suggest, table_readings
from rulelang.errors import RuleError
from rulelang.language.printer import rule_text
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import Trump
from rulelang.questions.ask import ask
from rulelang.wording import quoted


@dataclass(frozen=True)
class Offer:
    """`text` is what to submit for this reading, and `note` says what was changed to reach it."""

    text: str
    rules: RuleSet
    note: str = ""


def offers(text: str) -> tuple[tuple[Offer, ...], RuleError | None]:
    """The readings of a rule, the best first, and the error if they are only suggestions."""
    try:
        first, *others = table_readings(text)
    except RuleError as error:
        return tuple(Offer(str(s.rules), s.rules, changes(s)) for s in suggest(text)), error
    readings = first, *others
    return tuple(
        Offer(text if r == first else str(r), r, _note(r, readings)) for r in readings
    ), None


def _note(reading: RuleSet, readings: Sequence[RuleSet]) -> str:
    """What sets this reading apart from the others of the same words."""
    rules, notes = rules_of(reading), []
    alike = [rules_of(other) for other in readings if set(rules_of(other)) == set(rules)]
    if len(alike) < len(readings):
        is_tied = rules_of(readings[0]) in alike
        notes.append(f"those cards {'all tie at the bottom' if is_tied else 'keep their order'}")
    if other := next((other for other in alike if other != rules), None):
        mine, theirs = (
            [rule for rule in each if isinstance(rule, Band)] for each in (rules, other)
        )
        band = next(one for one, rival in zip(mine, theirs, strict=True) if one != rival)
        what = quoted(rule_text(band), 80) if isinstance(band, Trump) else "the suit"
        notes.append(f"{what} decides first")
    return "; ".join(notes)


def read_back(question: str) -> tuple[str | None, tuple[str, ...]]:
    """How the question is understood or, if it is not, others that would be."""
    # Neither depends on the secret, so any will do.
    answer = ask("lowest wins", question)
    return None if answer.answer is None else answer.reading, answer.suggestions
