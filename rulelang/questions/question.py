"""A question is a read-back and a test of the secret. These are the parts that all sorts share."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rulelang.errors import Senseless
from rulelang.language.printer import is_singular, set_text
from rulelang.language.sets import ALL, CardSet, printed, reads_worth
from rulelang.questions.probe import Probe, inside
from rulelang.ranking.rounds import Array

Test = Callable[[Probe], bool]


@dataclass(frozen=True)
class Question:
    """Of two readings of the same words, the one with more `weight` is meant."""

    reading: str
    test: Test = field(compare=False)
    # Whether two wordings of one behaviour can get different answers.
    by_wording: bool = field(default=False, compare=False)
    # What it asks after "if a king is played", where that is not the same question.
    in_some_rounds: "Question | None" = field(default=None, compare=False)
    weight: int = 0
    # Only ever suggested.
    is_doubtful: bool = False
    # What else the same words could mean. The player is then offered them all, and picks.
    or_else: tuple["Question", ...] = ()

    @property
    def senses(self) -> tuple["Question", ...]:
        return replace(self, or_else=()), *self.or_else


def of_wording(reading: str, test: Test, in_some_rounds: Question | None = None) -> Question:
    return Question(reading, test, True, in_some_rounds)


def weighing(weight: int, question: Question) -> Question:
    return replace(question, weight=weight)


def one_of(likeliest: Question, *others: Question) -> Question:
    """For everyday words that could mean any of these."""
    first, *rest = (sense for question in (likeliest, *others) for sense in question.senses)
    return replace(first, or_else=tuple(rest))


def doubtful(question: Question) -> Question:
    return replace(question, is_doubtful=True)


@dataclass(frozen=True)
class Subject:
    """Whom a question is about: any one of the `choices`, and all of it if `whole`."""

    name: str
    choices: tuple[CardSet, ...]
    whole: bool = False
    singular: bool = False
    weight: int = 0

    @property
    def do(self) -> str:
        return f"{'Does' if self.singular else 'Do'} {self.name}"

    @property
    def are(self) -> str:
        return f"{'Is' if self.singular else 'Are'} {self.name}"


SOME_CARDS = Subject("some cards", (ALL,), weight=1)


@dataclass(frozen=True)
class Amount:
    """The numbers that a question allows, such as "more than 2". It takes arrays too."""

    text: str
    allows: Callable[[Array], Array] = field(compare=False)
    exactly: int | None = None


def name_of(cards: CardSet) -> str:
    if cards == ALL or reads_worth(cards) or printed(cards) == frozenset():
        raise Senseless
    return set_text(cards)


def do(cards: CardSet) -> str:
    return f"{'Does' if is_singular(cards) else 'Do'} {name_of(cards)}"


def are(cards: CardSet) -> str:
    return f"{'Is' if is_singular(cards) else 'Are'} {name_of(cards)}"


def deck_mask(cards: CardSet) -> Array:
    if not printed(cards):
        raise Senseless
    return inside(cards)


def end_of(end: str) -> tuple[bool, str]:
    return (True, "high") if end.startswith("high") else (False, "low")


def plural(amount: Amount) -> str:
    return "" if amount.text.split()[-1] == "1" else "s"
