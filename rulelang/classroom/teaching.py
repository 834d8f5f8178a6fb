"""A class with its groups' games. The class says who sits where, and the games follow."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rulelang.cards import FEWEST_PLAYERS
from rulelang.classroom.groups import Classroom, Group
from rulelang.errors import GameError
from rulelang.games.driver import Role
from rulelang.games.names import namesake, new_name
from rulelang.games.night import Night
from rulelang.games.seats import Join, Leave, SeatAction
from rulelang.games.store import Store
from rulelang.games.table import Lineup
from rulelang.impossible import hosting
from rulelang.impossible.actions import Rename, SitOut
from rulelang.impossible.engine import Table
from rulelang.impossible.story import parse_saved
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet


def is_playing(view: View) -> bool:
    """Whether the group has anything left to do."""
    return any(isinstance(who, str) for who in view.waiting_for)


@dataclass(frozen=True)
class Teaching:
    """`tables` has each group's game by its number, but for any that does not open."""

    classroom: Classroom
    tables: Mapping[int, Table]

    @cached_property
    def views(self) -> dict[int, View]:
        return {number: table.view() for number, table in self.tables.items()}

    @property
    def is_finished(self) -> bool:
        views = (self.views.get(group.number) for group in self.classroom.seated)
        return not any(view and is_playing(view) for view in views)

    @property
    def names(self) -> set[str]:
        """Those who have left a game keep their names in it, and so their answers."""
        return {
            *self.classroom.pupils,
            *(n for view in self.views.values() for n in view.standings),
        }

    # ---- The secret.

    def drawn_secret(self, store: Store) -> RuleSet:
        return hosting.drawn_secret(self.lineup(), store)

    def started(self, store: Store) -> Classroom:
        ready = self.classroom.ready()
        secret = parse_saved(ready.secret) if ready.secret else self.drawn_secret(store)
        games = {
            group.number: hosting.start(self.lineup(group), store, secret, held_back=True).id
            for group in ready.groups
        }
        return ready.begun(str(secret), games)

    def lineup(self, group: Group | None = None) -> Lineup:
        """That group's, or that of any full group."""
        group = group or Group(0, tuple(map(str, range(self.classroom.size))))
        return Night(self.classroom.lobby(group), hosting.GAME).lineup

    def revealed(self) -> Classroom:
        """It cannot be taken back, so a class that is still playing must be ended first."""
        if not self.is_finished:
            self.classroom.require("ended")
        return self.classroom.revealed()

    def stop(self) -> None:
        for table in self.tables.values():
            table.stop()

    # ---- The pupils.

    def joined(self, name: str) -> Classroom:
        return self.classroom.joined(name, self._closed_to(name))

    def renamed(self, old: str, text: str) -> tuple[str, Classroom]:
        """They keep their cards and tokens, and the old name is shown no more."""
        self.classroom.require("joining", "playing", "paused", "ended")
        self.classroom.group_of(old)
        if other := namesake(new := new_name(text, ()), self.names - {old}):
            raise GameError(f"This class already has someone called {other}.")
        if new == old:
            return old, self.classroom
        for number, view in self.views.items():
            if old in view.standings:
                self.tables[number].act(Role.TABLE, Rename(old, new))
        return new, self.classroom.renamed(old, new)

    def may_skip(self, name: str) -> bool:
        table = self.tables.get(self.classroom.group_of(name).number)
        is_awaited = table is not None and name in table.view().waiting_for
        return bool(table and is_awaited and table.allows(Role.TABLE, SitOut(name)))

    def skipped(self, name: str) -> Classroom:
        if not self.may_skip(name):
            raise GameError(f"No round is waiting for {name} now.")
        self.tables[self.classroom.group_of(name).number].act(Role.TABLE, SitOut(name))
        return self.classroom.told(name, "Your teacher let your group play a round without you.")

    def settled(self) -> Classroom:
        """Deals in whoever has come, takes out whoever has gone, and stops revealed games.

        One who cannot be dealt in watches. The class changes only if a group has become too small.
        """
        classroom = self.classroom
        if classroom.phase == "revealed":
            self.stop()
            return classroom
        for group in classroom.seated:
            if (table := self.tables.get(group.number)) and not _seat(table, group.pupils):
                after = classroom.broken_up(group.number, self._closed_to(group.pupils[0]))
                if after != classroom:
                    return after
        return classroom

    def _closed_to(self, name: str) -> set[int]:
        """The groups at which they could only watch."""
        is_open = {
            number: is_playing(table.view()) and table.allows(Role.TABLE, Join(name))
            for number, table in self.tables.items()
        }
        return {group.number for group in self.classroom.groups if not is_open.get(group.number)}


def _seat(table: Table, pupils: tuple[str, ...]) -> bool:
    """False if the game cannot go on, for want of players."""
    players = table.view().players
    actions: list[SeatAction] = [Join(name) for name in pupils if name not in players]
    actions += [Leave(name) for name in players if name not in pupils]
    for action in actions:
        with suppress(GameError):
            table.act(Role.TABLE, action)
    view = table.view()
    has_enough = len(set(view.players) & set(pupils)) >= FEWEST_PLAYERS
    return has_enough or bool(view.winner) or not is_playing(view)
