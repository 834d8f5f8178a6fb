"""Every open table, and the host's key, kept in a file beside the saved games."""

import json
import secrets
import threading
import time
from contextlib import suppress

from rulelang import GameError
from rulelang.games.store import Store

from .codes import new_code
from .pads import Pads
from .plan import Plan, from_saved, row_of
from .room import Room
from .tables_file import TablesFile

MOST_TABLES = 60


class NoSuchTable(GameError):
    def __init__(self) -> None:
        super().__init__("No table has that code. Check the letters, or it may have been closed.")


class Rooms:
    def __init__(self, store: Store) -> None:
        self.store, self._lock = store, threading.Lock()
        self.file = TablesFile(store.path.parent, lambda text: from_saved(json.loads(text)))
        self.key = self.file.key
        self._rooms = {plan.code: self._room(plan) for plan in self.file.plans if not plan.pad}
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
            return self._rooms["".join(code.split()).upper()]
        raise NoSuchTable

    def open(self, tap: str = "", *, owner: str | None = None) -> Room:
        with self._lock:
            if not owner and len(self.all()) >= MOST_TABLES:
                raise GameError(f"The limit is {MOST_TABLES} tables. Close one first.")
            # Nobody types the code of their own table, so it is too long to be hit upon.
            while (code := secrets.token_hex(8).upper() if owner else new_code()) in self._rooms:
                pass
            plan = Plan(code, time.time(), taps=(tap,) if tap else (), owner=owner)
            self.file.add(*row_of(plan))
            room = self._rooms[code] = self._room(plan)
        return room

    def close(self, room: Room) -> None:
        with self._lock:
            self.file.remove(room.plan.code)
            self._rooms.pop(room.plan.code, None)

    def _room(self, plan: Plan) -> Room:
        return Room(plan, self._save, self.store)

    def _save(self, plan: Plan) -> None:
        self.file.change(*row_of(plan))
