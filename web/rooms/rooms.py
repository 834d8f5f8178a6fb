"""Every open table, and the host's key, kept in a file beside the saved games."""

import json
import secrets
import sqlite3
import threading
import time
import zlib
from contextlib import suppress
from dataclasses import asdict

from rulelang.errors import GameError
from rulelang.games.database import Database
from rulelang.games.store import Store

from .plan import Plan, from_saved
from .room import Room

MOST_TABLES = 60
CODE_LENGTH = 4
# With no vowels, a code spells nothing, and none is taken for a digit.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


class NoSuchTable(GameError):
    def __init__(self) -> None:
        super().__init__("No table has that code. It may have been closed: ask the host.")


def _format_1(database: sqlite3.Connection) -> None:
    database.execute("CREATE TABLE host (key TEXT NOT NULL)")
    database.execute("CREATE TABLE tables (code TEXT PRIMARY KEY, plan TEXT, checksum INTEGER)")
    database.execute("INSERT INTO host VALUES (?)", (secrets.token_urlsafe(18),))


class Rooms:
    def __init__(self, store: Store) -> None:
        self.store, self._lock = store, threading.Lock()
        self._file = Database(store.path.with_name("tables.sqlite3"), b"tabl", (_format_1,))
        with self._file.writing() as database:
            key = database.execute("SELECT CAST(key AS BLOB) FROM host").fetchone()
            rows = database.execute("SELECT CAST(plan AS BLOB), checksum FROM tables").fetchall()
        if not key or not (key[0] or b"").isascii() or len(key[0]) < 24:
            raise self._file.damaged("it has lost the host's key")
        self.key: str = key[0].decode()
        # A damaged row spoils only its own table.
        plans = (from_saved(json.loads(p)) for p, sum_ in rows if zlib.crc32(p or b"") == sum_)
        self._rooms = {plan.code: self._room(plan) for plan in plans}

    def all(self) -> list[Room]:
        """The oldest first."""
        return sorted(self._rooms.copy().values(), key=lambda room: room.plan.opened)

    def find(self, code: str) -> Room:
        with suppress(KeyError):
            return self._rooms["".join(code.split()).upper()]
        raise NoSuchTable

    def open(self) -> Room:
        with self._lock:
            if len(self._rooms) >= MOST_TABLES:
                raise GameError(f"The limit is {MOST_TABLES} tables. Close one first.")
            code = ""
            while not code or code in self._rooms:
                code = "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))
            with self._file.writing() as database:
                plan = Plan(code, time.time())
                database.execute(
                    "REPLACE INTO tables (plan, checksum, code) VALUES (?, ?, ?)", _row(plan)
                )
            room = self._rooms[code] = self._room(plan)
        return room

    def close(self, room: Room) -> None:
        with self._lock:
            with self._file.writing() as database:
                database.execute("DELETE FROM tables WHERE code = ?", (room.plan.code,))
            self._rooms.pop(room.plan.code, None)

    def _room(self, plan: Plan) -> Room:
        return Room(plan, self._save, self.store)

    def _save(self, plan: Plan) -> None:
        with self._file.writing() as database:
            database.execute("UPDATE tables SET plan = ?, checksum = ? WHERE code = ?", _row(plan))


def _row(plan: Plan) -> tuple[str, int, str]:
    text = json.dumps(asdict(plan))
    return text, zlib.crc32(text.encode()), plan.code
