"""The things that happen in a game, in the form in which views show them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rulelang.cards import Card
from rulelang.english.rules.parse import parse
from rulelang.language.ruleset import RuleSet
from rulelang.ranking.stacks import Stack

TurnKind = Literal["ask", "guess"]
Cost = Literal["inquiry", "token", "last guess", "nothing"]
# All that a wrong guess has wrong: its ties, or which of two rules decides first.
NearMiss = Literal["ties", "order"]
# Who asks or guesses at a table that keeps its own turns.
SOMEONE = "Someone"

parse_saved = lru_cache(maxsize=256)(parse)


@dataclass(frozen=True)
class Round:
    """The cards as they came, the stack that was announced, and who played each, if known."""

    number: int
    cards: tuple[Card, ...]
    stack: Stack
    players: tuple[str, ...] = ()


@dataclass(frozen=True)
class Turn:
    """A question or a guess, made after round `after` at a table of `table` players.

    `answer` is None while the RuleMaster is awaited, and in the view of one who may not know it.
    `rules_right`, `fits` and `near_miss` are what the helpful house rule tells of a wrong guess.
    """

    action: TurnKind
    player: str
    after: int
    table: int
    cost: Cost
    text: str
    reading: str | None
    answer: bool | None = None
    by_hand: bool = False
    rules_right: int | None = None
    fits: bool | None = None
    near_miss: NearMiss | None = None
    # It was found correct on a sample of the rounds, not on all.
    sampled: bool = False
    # It was put to a person, so its answer came later.
    waited: bool = False
    # Somebody had already guessed the secret.
    at_last_call: bool = False
    # The viewer may not know its words yet, so they are empty.
    is_hidden: bool = False

    @property
    def guessed(self) -> RuleSet | None:
        return parse_saved(self.reading) if self.action == "guess" and self.reading else None

    @property
    def wording(self) -> str:
        return (self.reading or self.text).replace("\n", "; ")


@dataclass(frozen=True)
class Hint:
    """For one player, or for the table if `player` is None. One that is "given" is a person's."""

    player: str | None
    after: int
    kind: Literal["count", "card", "rule", "given"]
    text: str
    card: Card | None = None


@dataclass(frozen=True)
class Fix:
    number: int
    before: Stack
    after: Stack


@dataclass(frozen=True)
class TakenBack:
    """An undo. A stack that it took back has been seen, so it is kept."""

    what: str
    stack: Stack = ()


@dataclass(frozen=True)
class Seating:
    player: str
    change: Literal[
        "joins", "leaves", "sits out", "sits in", "spends a token", "hands the secret over"
    ]


@dataclass(frozen=True)
class Amended:
    """The RuleMaster changed the answer to the question at that place among the turns."""

    turn: int
    player: str
    wording: str


Happening = Round | Turn | Hint | Fix | TakenBack | Seating | Amended
