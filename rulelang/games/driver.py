"""Runs either game: a lock, one transaction an action, undo, and the bots' turns.

A saved row is one of these, or in format 1 a bare event of Impossible Poker:

    start    the game's settings, and optionally moves
    action   moves: the events of one action; follows: undo takes it back with the action before
    undo

An action or an undo may have a `tap`, which lets a front end see that it has been made already.
"""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import reduce
from typing import Generic, NamedTuple, NoReturn, Protocol, Self, TypeVar

from rulelang.errors import GameError
from rulelang.games.events import Event
from rulelang.games.store import SavedGame, Store, Summary


class Role(Enum):
    """A viewer or an actor who is no player. As an actor, the table is whoever hosts it."""

    RULEMASTER = "RuleMaster"
    TABLE = "table"


Who = str | Role


def player_of(actor: Who) -> str:
    if isinstance(actor, Role):
        raise GameError("Only a player can do that.")
    return actor


def require_host(actor: Who) -> None:
    if not isinstance(actor, Role):
        raise GameError("Only the host can do that.")


class Outcome(Protocol):
    @property
    def players(self) -> tuple[str, ...]: ...
    @property
    def over(self) -> bool: ...
    @property
    def winner(self) -> str | None: ...


class Step(NamedTuple):
    """What an undo would take back, and who was playing before it. Its `number` is its own."""

    number: int
    what: str
    players: tuple[str, ...]


State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View", bound=Outcome)


@dataclass(frozen=True)
class Engine(Generic[State, Action, View]):
    """A game, as pure functions."""

    start: Callable[[Event], State]
    decide: Callable[[State, Who, Action], Sequence[Event]]
    apply: Callable[[State, Event], State]
    view: Callable[[State, Who], View]
    # The bots whose turn it may be, each with its way of choosing a move.
    bots: Callable[[State], Iterable[tuple[str, Callable[[View], Action | None]]]]
    # Whether the action is no step of its own for undo.
    follows: Callable[[Action], bool]
    # Raises GameError unless the actor may go back from the first state to the second.
    require_undoable: Callable[[State, State, Who], None]
    # What lies between the two states, in words, given the step's first event.
    step_name: Callable[[State, State, Event], str]
    # The earlier state, with what was seen since and cannot be unseen, given the step's name.
    taken_back: Callable[[State, State, str], State]


class Driver(Generic[State, Action, View]):
    """One game. Nothing changes unless it has been saved, and any thread may call."""

    def __init__(self, engine: Engine[State, Action, View], start: Event) -> None:
        self._engine, self._lock = engine, threading.Lock()
        self._saved: SavedGame | None = None
        self._state = reduce(engine.apply, start.get("moves", ()), engine.start(start))
        self._steps: list[tuple[State, Event, int]] = []
        self._rows = 0
        self._shared: tuple[State, View] | None = None
        self.taps: set[str] = set()

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "A game cannot be pickled or deep-copied, though its views can. "
            "Make it with save=True, and open it again with Game.resume(game.id)."
        )

    @classmethod
    def new(
        cls, engine: Engine[State, Action, View], start: Event, store: Store | None, kind: str
    ) -> Self:
        driver = cls(engine, start)
        driver._saved = store.start(kind, start, driver.summary()) if store else None
        return driver

    @classmethod
    def resume(cls, engine: Engine[State, Action, View], saved: SavedGame) -> Self:
        with saved.replaying():
            start, *rows = saved.events
            driver = cls(engine, start)
            for row in rows:
                driver._record(row)
            driver.summary()
        driver._saved = saved
        return driver

    @property
    def id(self) -> int | None:
        return self._saved.head.id if self._saved else None

    def view(self, viewer: Who = Role.TABLE) -> View:
        return self._engine.view(self._state, viewer)

    def shared_view(self) -> View:
        """The table's view, made once for all the pages that show one state."""
        state, kept = self._state, self._shared
        if kept is None or kept[0] is not state:
            kept = self._shared = state, self._engine.view(state, Role.TABLE)
        return kept[1]

    def summary(self) -> Summary:
        return self._summary(self._state)

    def act(self, actor: Who, action: Action, tap: str = "") -> View | None:
        """What the actor sees straight afterwards, or None if the action came to nothing."""
        with self._lock:
            if not (events := self._engine.decide(self._state, actor, action)):
                return None
            self._record(_row(events, self._engine.follows(action)), tap)
            return self.view(actor)

    def foresee(self, actor: Who, action: Action) -> View:
        """What the table would see after the action. It may give away what the action would."""
        state = self._state
        events = self._engine.decide(state, actor, action)
        return self._engine.view(reduce(self._engine.apply, events, state), Role.TABLE)

    def allows(self, actor: Who, action: Action) -> bool:
        with suppress(GameError):
            return bool(self._engine.decide(self._state, actor, action))
        return False

    def last_step(self, actor: Who) -> Step | None:
        """None if they can take nothing back."""
        with self._lock, suppress(GameError):
            before, event, number = self._undoable(actor)
            name = self._engine.step_name(self._state, before, event)
            return Step(number, name, self._summary(before).players)
        return None

    def undo(self, actor: Who, number: int | None = None, tap: str = "") -> None:
        """With a `number`, only if that step is still the last."""
        with self._lock:
            if number is not None and [number] != [step[-1] for step in self._steps[-1:]]:
                raise GameError("That is no longer the last thing done, so nothing was taken back.")
            self._undoable(actor)
            self._record({"type": "undo"}, tap)

    def _undoable(self, actor: Who) -> tuple[State, Event, int]:
        if not self._steps:
            raise GameError("There is nothing to undo.")
        self._engine.require_undoable(self._state, self._steps[-1][0], actor)
        return self._steps[-1]

    def bots_are_due(self) -> bool:
        return any(self._engine.bots(self._state))

    def let_bots_move(self, *, just_one: bool = False) -> bool:
        """Makes the bots' moves until a person is awaited. False if there were none."""
        with self._lock:
            state, events = self._state, list[Event]()
            while not (just_one and events) and (move := self._bot_move(state)):
                state = reduce(self._engine.apply, move, state)
                events += move
            if events:
                self._record(_row(events, follows=True))
            return bool(events)

    def _bot_move(self, state: State) -> Sequence[Event]:
        for name, choose in self._engine.bots(state):
            if (action := choose(self._engine.view(state, name))) is not None:
                return self._engine.decide(state, name, action)
        return ()

    def _summary(self, state: State) -> Summary:
        view = self._engine.view(state, Role.TABLE)
        return Summary(view.players, view.over, view.winner)

    def _record(self, row: Event, tap: str = "") -> None:
        row = row | {"tap": tap} if tap else row
        events = row["moves"] if row["type"] == "action" else [row]
        if is_undo := row["type"] == "undo":
            before, event, _ = self._steps[-1]
            name = self._engine.step_name(self._state, before, event)
            state = self._engine.taken_back(self._state, before, name)
        else:
            state = reduce(self._engine.apply, events, self._state)
        if self._saved:
            self._saved.append(row, self._summary(state))
        self._rows += 1
        if is_undo:
            self._steps.pop()
        elif not row.get("follows"):
            self._steps.append((self._state, events[0], self._rows))
        if "tap" in row:
            self.taps.add(row["tap"])
        self._state = state


def _row(events: Sequence[Event], follows: bool) -> Event:
    return {"type": "action", "moves": list(events)} | ({"follows": True} if follows else {})
