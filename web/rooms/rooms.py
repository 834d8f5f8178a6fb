"""Every open table and class, and the host's key, kept in a file beside the saved games."""

import json
import secrets
import threading
import time
from contextlib import suppress

from rulelang import GameError
from rulelang.classroom.groups import Classroom
from rulelang.errors import StoreError
from rulelang.games.store import Store

from .classes import ClassRoom
from .codes import new_code
from .pads import Pads
from .plan import Plan, from_saved, row_of
from .room import Room
from .tables_file import TablesFile

MOST_TABLES, MOST_CLASSES = 60, 8


class NoSuchTable(GameError):
    def __init__(self) -> None:
        super().__init__("No table has that code. Are the letters right? It may have been closed.")


class Rooms:
    def __init__(self, store: Store) -> None:
        self.store, self._lock = store, threading.Lock()
        self.file = TablesFile(store.path.parent, lambda text: from_saved(json.loads(text)))
        self.key = self.file.key
        plans = [plan for plan in self.file.plans if not plan.pad]
        self._rooms = {plan.code: self._room(plan) for plan in plans if not plan.classroom}
        self._classes = {plan.code: self._class(plan) for plan in plans if plan.classroom}
        self.pads = Pads(self.file, store)

    def all(self) -> list[Room]:
        """The host's tables, the oldest first."""
        return [room for room in self._by_age() if not room.plan.owner]

    def owned(self) -> list[Room]:
        """The tables that are one device's own, the oldest first."""
        return [room for room in self._by_age() if room.plan.owner]

    def _by_age(self) -> list[Room]:
        return sorted(self._rooms.copy().values(), key=lambda room: room.plan.opened)

    def find(self, code: str) -> Room:
        with suppress(KeyError):
            return self._rooms[_as_kept(code)]
        raise NoSuchTable

    def classes(self) -> list[ClassRoom]:
        return sorted(self._classes.copy().values(), key=lambda room: room.plan.opened)

    def class_of(self, code: str) -> ClassRoom | None:
        return self._classes.get(_as_kept(code))

    def plan_of(self, code: str) -> Plan:
        """A table's or a class's."""
        return (self.class_of(code) or self.find(code)).plan

    def open(self, tap: str = "", *, owner: str | None = None) -> Room:
        with self._lock:
            if not owner and len(self.all()) >= MOST_TABLES:
                raise GameError(f"The limit is {MOST_TABLES} tables. Close one first.")
            plan = self._new_plan(tap, owner=owner)
            room = self._rooms[plan.code] = self._room(plan)
        return room

    def open_class(self, tap: str = "") -> ClassRoom:
        with self._lock:
            if len(self._classes) >= MOST_CLASSES:
                raise GameError(f"The limit is {MOST_CLASSES} classes. Close one first.")
            plan = self._new_plan(tap, classroom=Classroom())
            room = self._classes[plan.code] = self._class(plan)
        return room

    def _new_plan(
        self, tap: str, *, owner: str | None = None, classroom: Classroom | None = None
    ) -> Plan:
        taken = {*self._rooms, *self._classes}
        # Nobody types the code of their own table, so it is too long to be hit upon.
        while (code := secrets.token_hex(8).upper() if owner else new_code()) in taken:
            pass
        plan = Plan(code, time.time(), taps=(tap,) if tap else (), owner=owner, classroom=classroom)
        self.file.add(*row_of(plan))
        return plan

    def close(self, room: Room | ClassRoom) -> None:
        with self._lock:
            self.file.remove(room.plan.code)
            self._rooms.pop(room.plan.code, None)
            self._classes.pop(room.plan.code, None)

    def _class(self, plan: Plan) -> ClassRoom:
        room = ClassRoom(plan, self._save, self.store)
        # The server may have stopped after saving a change, and before the games had it.
        with suppress(StoreError):
            room.settle()
        return room

    def _room(self, plan: Plan) -> Room:
        return Room(plan, self._save, self.store)

    def _save(self, plan: Plan) -> None:
        self.file.change(*row_of(plan))


def _as_kept(code: str) -> str:
    return "".join(code.split()).upper()
