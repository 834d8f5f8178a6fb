"""What a person or a bot can do. decide.py works out what follows."""

from dataclasses import dataclass

from rulelang.cards import Card
from rulelang.games.seats import SeatAction
from rulelang.impossible.story import TurnKind
from rulelang.ranking.stacks import Stack

# ---- By a player.


@dataclass(frozen=True)
class Play:
    card: Card


@dataclass(frozen=True)
class Ask:
    """With `refer`, a question that is not understood goes to a RuleMaster who is a person."""

    text: str
    refer: bool = False


@dataclass(frozen=True)
class Guess:
    """With `refer`, a guess that cannot be read goes to a RuleMaster who is a person."""

    text: str
    refer: bool = False


@dataclass(frozen=True)
class Pass:
    """Gives up the turns that are left after the last round, or the guess at a last call."""


@dataclass(frozen=True)
class Pin:
    """A theory to try on the stacks, for free and in private. None takes it down."""

    text: str | None


# ---- By anyone, or about anyone by the host.


@dataclass(frozen=True)
class GetHint:
    pass


@dataclass(frozen=True)
class StackRound:
    """A real deck's round all at once, or with `fixes` the correction of that round."""

    cards: tuple[Card, ...]
    fixes: int | None = None


@dataclass(frozen=True)
class SitOut:
    player: str


@dataclass(frozen=True)
class SitIn:
    """Takes back sitting out."""

    player: str


@dataclass(frozen=True)
class Rename:
    """The new name must be one that the game has never had."""

    player: str
    name: str


@dataclass(frozen=True)
class End:
    """Gives up, or closes a last call. Only `by_host` does that to a game that is held back."""

    by_host: bool = False


# ---- By a RuleMaster who is a person.


@dataclass(frozen=True)
class GiveStack:
    """The stack of a round, or the correction of one, under a secret that is refereed by hand."""

    stack: Stack
    fixes: int | None = None


@dataclass(frozen=True)
class GiveHint:
    """One of `watching.hints_to_give`, for the whole table."""

    text: str


@dataclass(frozen=True)
class Ruling:
    """The answer or verdict that the player waits for. None declines, at no cost."""

    player: str
    yes: bool | None


@dataclass(frozen=True)
class Judge:
    """A verdict on a guess that was said aloud. With no text, it overrules one just made."""

    player: str
    correct: bool
    text: str = ""


@dataclass(frozen=True)
class Amend:
    """Changes the answer to a question, or accepts a wrong guess, by its place among the turns."""

    turn: int
    yes: bool


# ---- By whoever holds the pad, at a table that keeps its own turns.


@dataclass(frozen=True)
class Heard:
    """Someone's question or guess, for the computer to answer. It costs nothing."""

    action: TurnKind
    text: str


@dataclass(frozen=True)
class GotIt:
    """Someone said the secret. Once the game is won, it names the `player` who did."""

    player: str | None = None


@dataclass(frozen=True)
class SpendToken:
    player: str


# ---- By a program, for a person who has ruled.


@dataclass(frozen=True)
class Ruled:
    """A question or a guess in any words, with its answer, at the usual cost."""

    player: str
    action: TurnKind
    text: str
    yes: bool


Action = (
    Play
    | Ask
    | Guess
    | Pass
    | Pin
    | GetHint
    | StackRound
    | SeatAction
    | SitOut
    | SitIn
    | Rename
    | End
    | GiveStack
    | GiveHint
    | Ruling
    | Judge
    | Amend
    | Heard
    | GotIt
    | SpendToken
    | Ruled
)
