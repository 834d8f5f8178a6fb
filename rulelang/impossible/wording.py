"""What a player may have meant, for them to confirm before anything is judged."""

from dataclasses import dataclass

from rulelang.english.rules.suggest import changes, suggest, table_readings
from rulelang.errors import RuleError
from rulelang.language.ruleset import RuleSet
from rulelang.questions.ask import ask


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
    if not others:
        return (Offer(text, first),), None
    tied = Offer(text, first, "those cards all tie at the bottom")
    return (tied, *(Offer(str(r), r, "those cards keep their order") for r in others)), None


def read_back(question: str) -> tuple[str | None, tuple[str, ...]]:
    """How the question is understood or, if it is not, others that would be."""
    # Neither depends on the secret, so any will do.
    answer = ask("lowest wins", question)
    return None if answer.answer is None else answer.reading, answer.suggestions
