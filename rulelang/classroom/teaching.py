"""A class with its groups' games. The class says who sits where, and the games follow."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rulelang.cards import FEWEST_PLAYERS
from rulelang.classroom.groups import Classroom, Group, own_name
from rulelang.errors import GameError
from rulelang.games.driver import Role
from rulelang.games.names import namesake, new_name
from rulelang.games.night import Night
from rulelang.games.seats import Join, Leave, SeatAction
from rulelang.games.store import Store
from rulelang.games.table import Lineup
from rulelang.impossible import hosting
from rulelang.impossible.actions import Pass, Rename, SitOut
from rulelang.impossible.engine import Table
from rulelang.impossible.story import Seating, parse_saved
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet


def is_playing(view: View) -> bool:
    """Whether the group has anything left to do."""
    return any(isinstance(who, str) for who in view.waiting_for)


def is_short(view: View, group: Group) -> bool:
    """Whether it has rounds to play, and too few pupils to play them."""
    has_enough = len(set(view.players) & set(group.pupils)) >= FEWEST_PLAYERS
    return bool(view.rounds_left) and not (has_enough or view.over)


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

    def joined(
        self, text: str, earlier: Collection[str], kept: Collection[str]
    ) -> tuple[str, Classroom]:
        """`earlier` are the names that this pupil had until removed. `kept` are not free either."""
        name = own_name(text, {*self.names, *kept} - {*earlier})
        for old in earlier:
            if number := self.won_in(old):
                return old, self.classroom.returned(old, number)
        is_numbered = name != new_name(text, ())
        # The games know them by the spelling that they had.
        name = namesake(name, earlier) or name
        after = self.classroom.joined(name, self._closed_to(name))
        news = f"That name was taken, so you are {name}."
        return name, after.told(name, news) if is_numbered else after

    def won_in(self, name: str) -> int | None:
        """The group that they were playing in once it had the secret. They can be in no other."""
        for number, view in self.views.items():
            if view.winner:
                won = next(turn for turn in view.turns if turn.action == "guess" and turn.answer)
                since = view.story[view.story.index(won) :]
                if name in view.players or Seating(name, "leaves") in since:
                    return number
        return None

    def places_for(self, name: str) -> list[Group]:
        return [] if self.won_in(name) else self.classroom.places_for(name)

    def moved(self, name: str, number: int) -> Classroom:
        if self.won_in(name):
            raise GameError(f"{name}'s group has the secret, so {name} stays in it for this game.")
        return self.classroom.moved(name, number)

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
            if (table := self.tables.get(group.number)) and is_short(_seat(table, group), group):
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


def _seat(table: Table, group: Group) -> View:
    players, pupils = table.view().players, group.pupils
    actions: list[SeatAction] = [Join(name) for name in pupils if name not in players]
    actions += [Leave(name) for name in players if name not in pupils]
    for action in actions:
        with suppress(GameError):
            table.act(Role.TABLE, action)
    # A game keeps its last two players, so one who has gone gives up their last guess.
    for name in table.view().players:
        if name not in pupils and table.allows(name, Pass()):
            table.act(name, Pass())
    return table.view()
