"""Who is at a table, through a night of games.

Between games that is the lobby's list. During one, the game alone says what has become of everyone
whom it has had, and the list adds only those who are watching. So an undo needs no second record.
"""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from rulelang.cards import MOST_PLAYERS
from rulelang.errors import GameError
from rulelang.games.driver import Role, Step, Who
from rulelang.games.names import BOT_NAMES, namesake, new_name, require_table
from rulelang.games.score import Result
from rulelang.games.seats import HandOver, Join, Leave, SeatAction, Standing, require_dealt_cards
from rulelang.games.table import Choices, Game, Lineup, SharedView, Table
from rulelang.kept import kept_property

# The players, and a RuleMaster.
MOST_SEATS = MOST_PLAYERS + 1
Phase = Literal["lobby", "secret", "playing", "closing"]


class Guest(NamedTuple):
    name: str
    is_bot: bool = False


@dataclass(frozen=True)
class Lobby:
    """In the phase "secret" a person is choosing one, and in "playing" `game` is its saved id.

    In "closing" everyone is shown the night's `results`.
    """

    guests: tuple[Guest, ...] = ()
    choices: Choices = field(default_factory=Choices)
    phase: Phase = "lobby"
    game: int | None = None
    results: tuple[Result, ...] = ()
    # Counts the changes of phase, so that a tap can say which one it was made in.
    stage: int = 0
    # Whoever last took the lead, and until the next phase, from whom.
    leader: str | None = None
    last_leader: str | None = None
    # The game is over, and the list has taken in who left during it.
    is_settled: bool = False


class Seat(NamedTuple):
    """`has_stand_in` is for a person whose cards a bot is playing."""

    name: str
    is_bot: bool
    standing: Standing
    has_stand_in: bool = False


@dataclass(frozen=True)
class Night:
    """A table as it stands. Each change gives the lobby that follows, for the caller to keep.

    `table` is the game in play, if there is one that opens. `tap` is saved with what is done to it.
    """

    lobby: Lobby
    game: Game
    table: Table | None = None
    tap: str = ""

    # ---- Who is here.

    @kept_property
    def view(self) -> SharedView | None:
        return self.table.shared_view() if self.table else None

    @property
    def is_running(self) -> bool:
        return self.view is not None and not self.view.over

    @kept_property
    def _everyone(self) -> tuple[Seat, ...]:
        standings, bots = (self.view.standings, self.view.bots) if self.view else ({}, {})
        guests = dict(self.lobby.guests)
        if self.lobby.is_settled and not self.is_running:
            standings = {n: s for n, s in standings.items() if n in guests and s != "left"}
        guests |= {name: name in bots for name in standings if name not in guests}
        return tuple(
            Seat(name, is_bot, standings.get(name, "watching"), name in bots and not is_bot)
            for name, is_bot in guests.items()
        )

    @kept_property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self._everyone if seat.standing != "left")

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if not seat.is_bot)

    def seat(self, name: str) -> Seat:
        for seat in self.seats:
            if seat.name == name:
                return seat
        raise GameError("Nobody of that name is at this table.")

    def person(self, name: str) -> str:
        if self.seat(name).is_bot:
            raise GameError("That seat is a bot's.")
        return name

    @kept_property
    def awaited(self) -> tuple[str, ...]:
        """The names that the table is waiting for."""
        if self.lobby.phase == "secret" and self.rulemaster:
            return (self.rulemaster,)
        waiting = self.view.waiting_for if self.view else ()
        return tuple(name for name in self.names if self.viewer(name) in waiting)

    def one_who_left(self, name: str) -> str | None:
        """The player of that name who has left the game in play, and could come back to it."""
        gone = (seat.name for seat in self._everyone if seat.standing == "left")
        return namesake(name, gone) if self.is_running else None

    @property
    def leader(self) -> str | None:
        """Who sets the games up: whoever took the lead, or else the person here longest."""

        def unfit(name: str) -> tuple[bool, ...]:
            return not self.may_lead(name), self.seat(name).has_stand_in, name != self.lobby.leader

        return min(self.people, key=unfit, default=None)

    def viewer(self, name: str) -> Who:
        return Role.RULEMASTER if self.seat(name).standing == "rulemaster" else name

    # ---- Coming and going.

    def sit(self, name: str, *, is_back: bool = False) -> tuple[str, Lobby]:
        """Seats a person, who watches any game in play unless their name has been in it."""
        name = self._free(name)
        if gone := self.one_who_left(name):
            self._act(Join(name := gone, is_stranger=not is_back))
        return name, self._with(Guest(name))

    def kept(self, name: str) -> Lobby:
        """With that person on the list, even if only the game had them."""
        return self._with(Guest(self.person(name)))

    def add_bot(self) -> Lobby:
        require_dealt_cards(True, real_deck=self.lobby.choices.real_deck)
        taken = [seat.name for seat in self._everyone]
        numbered = (f"Bot {number}" for number in range(1, len(taken) + 2))
        name = self._free(next(n for n in (*BOT_NAMES, *numbered) if not namesake(n, taken)))
        if self.is_running:
            self._act(Join(name, self._level))
        return self._with(Guest(name, is_bot=True))

    def may_deal_in(self, name: str) -> bool:
        return self._allows(Join(name))

    def deal_in(self, name: str) -> None:
        self._act(Join(self.seat(name).name))

    def if_gone(self, name: str) -> str:
        """What else their leaving would do, or "". Raises GameError if they cannot leave now."""
        return self.table.if_gone(name) if self.table and self._is_in_game(name) else ""

    def remove(self, name: str) -> Lobby:
        self.if_gone(name)
        if self._is_in_game(name):
            self._act(Leave(name))
            if self.seat(name).standing != "rulemaster":
                return replace(self.lobby, is_settled=False)
        lobby = self._settled
        lobby = replace(lobby, guests=tuple(guest for guest in lobby.guests if guest.name != name))
        is_choosing = lobby.phase == "secret" and name == self.rulemaster
        return _moved_on(lobby, "lobby") if is_choosing else lobby

    def may_stand_in(self, name: str) -> bool:
        seat = self.seat(name)
        is_wanted = not (seat.is_bot or seat.has_stand_in or seat.standing == "out")
        return is_wanted and self._allows(HandOver(name, self._level))

    def stand_in(self, name: str, *, bot: bool) -> None:
        """A bot plays the seat, or gives it back. The person keeps it either way."""
        self._act(HandOver(self.person(name), self._level if bot else None))

    def may_lead(self, name: str) -> bool:
        """A leader can end the game, which is not for someone who only watches it."""
        return self._is_in_game(self.person(name)) or not self.is_running

    def led_by(self, name: str) -> Lobby:
        if not self.may_lead(name):
            raise GameError("Only those who are in the game can do that.")
        return replace(self.lobby, leader=name, last_leader=self.leader)

    def last_step(self, actor: Who) -> Step | None:
        """What they could take back. Dealt cards cannot be, nor a leaver whose seat is filled."""
        step = self.table.last_step(actor) if self.table and self.lobby.choices.real_deck else None
        return step if step and len({*self.names, *step.players}) <= MOST_SEATS else None

    def undo(self, actor: Who, number: int) -> Lobby:
        if self.table is None or not self.last_step(actor):
            raise GameError("There is nothing that you can take back.")
        self.table.undo(actor, number, self.tap)
        return replace(self.lobby, is_settled=False)

    def _is_in_game(self, name: str) -> bool:
        return self.seat(name).standing != "watching" and self.is_running

    def _free(self, name: str) -> str:
        name = new_name(name, self.names)
        if len(self.seats) >= MOST_SEATS:
            raise GameError(f"This table is full. It has only {MOST_SEATS} seats.")
        return name

    def _allows(self, action: SeatAction) -> bool:
        return self.table is not None and self.table.allows(Role.TABLE, action)

    def _act(self, action: SeatAction) -> None:
        if self.table is None or not self.is_running:
            raise GameError("No game is being played.")
        self.table.act(Role.TABLE, action, self.tap)

    @property
    def _present(self) -> tuple[Guest, ...]:
        return tuple(Guest(seat.name, seat.is_bot) for seat in self.seats)

    @property
    def _settled(self) -> Lobby:
        """A game that is over records no more comings and goings, so the list takes over."""
        is_over = self.view is not None and self.view.over
        return replace(self.lobby, guests=self._present, is_settled=True) if is_over else self.lobby

    def _with(self, guest: Guest) -> Lobby:
        lobby = self._settled
        return replace(lobby, guests=tuple({g.name: g for g in (*lobby.guests, guest)}.values()))

    # ---- From the lobby to a game, and back.

    @property
    def _level(self) -> str:
        return self.game.level(self.lobby.choices)

    @property
    def rulemaster(self) -> str | None:
        """The person who is to keep the next secret."""
        chosen = self.lobby.choices.rulemaster
        return chosen if self.game.has_rulemaster and chosen in self.people else None

    @property
    def lineup(self) -> Lineup:
        return Lineup(
            self.lobby.choices,
            players=tuple(name for name in self.names if name != self.rulemaster),
            bots={seat.name: self._level for seat in self.seats if seat.is_bot},
            rulemaster=self.rulemaster,
        )

    def _require(self, *phases: Phase) -> None:
        if self.lobby.phase not in phases:
            raise GameError("The table has moved on, so that was not done.")

    def chosen(self, choices: Choices) -> Lobby:
        self._require("lobby")
        return replace(self.lobby, choices=choices)

    def ready(self) -> Lineup:
        """The line-up. Raises GameError if a game cannot start with it."""
        self._require("lobby", "secret")
        lineup = self.lineup
        if len(lineup.players) < 2:
            raise GameError("A game needs at least two players.")
        require_table(len(lineup.players))
        if not self.people:
            raise GameError("A game needs a person. Join the table first.")
        require_dealt_cards(bool(lineup.bots), real_deck=lineup.choices.real_deck)
        return lineup

    @property
    def obstacle(self) -> str:
        """Why a game cannot start, or ""."""
        try:
            self.ready()
        except GameError as error:
            return str(error)
        return ""

    @property
    def results(self) -> tuple[Result, ...]:
        """The night's games so far, with the one on the table if it is over."""
        latest = self.table.result() if self.table else None
        return self.lobby.results + ((latest,) if latest else ())

    def awaiting_secret(self) -> Lobby:
        self._require("lobby")
        self.ready()
        return _moved_on(self.lobby, "secret")

    def begun(self, table: Table) -> Lobby:
        return replace(_moved_on(self.lobby, "playing"), game=table.id)

    def ended(self) -> Lobby:
        """Back in the lobby, with the score kept."""
        self._require("secret", "playing")
        lobby = replace(_moved_on(self.lobby, "lobby"), guests=self._present, game=None)
        if self.table is None:
            return lobby
        self.table.stop()
        return replace(lobby, results=self.results, choices=self.table.next_choices(lobby.choices))

    def closed(self) -> Lobby:
        """At the closing table, which cannot cut a game short."""
        self._require("lobby", "playing")
        if self.is_running or not self.results:
            raise GameError("Finish a game first.")
        return _moved_on(self.lobby if self.table is None else self.ended(), "closing")

    def reopened(self, *, afresh: bool = False) -> Lobby:
        self._require("closing")
        return replace(_moved_on(self.lobby, "lobby"), results=() if afresh else self.results)


def _moved_on(lobby: Lobby, phase: Phase) -> Lobby:
    return replace(lobby, phase=phase, stage=lobby.stage + 1, is_settled=False, last_leader=None)
