"""What either game offers to whoever hosts it: set-up, seats, the score, and what is allowed."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from rulelang.games.driver import Outcome, Step, Who
from rulelang.games.score import Result
from rulelang.games.seats import SeatAction, Standing
from rulelang.games.store import SavedGame, Store


@dataclass(frozen=True)
class Choices:
    """With no `rulemaster` it is the computer. A house rule that is None has its own default."""

    game: Literal["impossible", "liars"] = "impossible"
    real_deck: bool = False
    rulemaster: str | None = None
    difficulty: int = 1
    style: str = "classic"
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    cooperative: bool = False
    helpful: bool | None = None
    last_call: bool | None = None
    level: str = "easy"
    liars_level: str = "strong"
    anyone_calls: bool = False
    rank_suits: bool = False
    odds: bool = False
    quick: bool = False


@dataclass(frozen=True)
class Lineup:
    """Who is about to play, and how. `bots` gives each one's level."""

    choices: Choices
    players: tuple[str, ...]
    bots: Mapping[str, str]
    rulemaster: str | None


class SharedView(Outcome, Protocol):
    """What the views of both games have."""

    @property
    def standings(self) -> Mapping[str, Standing]:
        """Everyone whom the game has had."""

    @property
    def bots(self) -> Mapping[str, str]: ...
    @property
    def round(self) -> int: ...
    @property
    def waiting_for(self) -> tuple[Who, ...]: ...
    @property
    def moment(self) -> str:
        """It changes whenever a move that was meant for the game as it stood would misfire."""


class Table(Protocol):
    """A game in play. `games/driver.py` describes the methods that are not described here."""

    @property
    def id(self) -> int | None: ...
    @property
    def taps(self) -> Collection[str]: ...
    def view(self, viewer: Who = ...) -> SharedView: ...
    def shared_view(self) -> SharedView: ...
    def act(self, actor: Who, action: SeatAction, tap: str = "") -> SharedView | None: ...
    def allows(self, actor: Who, action: SeatAction) -> bool: ...
    def last_step(self, actor: Who) -> Step | None: ...
    def undo(self, actor: Who, number: int | None = None, tap: str = "") -> None: ...
    def bots_are_due(self) -> bool: ...
    def let_bots_move(self, *, just_one: bool = False) -> bool: ...

    def if_gone(self, name: str) -> str:
        """What else their leaving would do, or "". Raises GameError if they cannot leave now."""

    def stop(self) -> None:
        """Gives the game up, if it is not over."""

    def result(self) -> Result | None:
        """What goes into the night's score, once the game is over."""

    def next_choices(self, choices: Choices) -> Choices:
        """The choices for the next game, such as who has earned the next secret."""


@dataclass(frozen=True)
class Game:
    """Impossible Poker or Liar's Poker. `level` picks its bots' level out of the choices."""

    title: str
    has_rulemaster: bool
    level: Callable[[Choices], str]
    start: Callable[[Lineup, Store], Table]
    resume: Callable[[SavedGame], Table]
