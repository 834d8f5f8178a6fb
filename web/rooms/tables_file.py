"""The file of open tables and the host's key. Damage is told, and the damaged file is kept."""

import hashlib
import re
import secrets
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rulelang.catalogue.choices import STYLES
from rulelang.errors import StoreError
from rulelang.games.database import Database, Spoiled
from rulelang.wording import counted, listed

from .plan import Plan
from .shapes import fits

_ADD = "REPLACE INTO tables (plan, checksum, code) VALUES (?, ?, ?)"
_CODE, _KEY = re.compile("[A-Z]{4}"), re.compile(rb"[\w-]{24,}")


class TablesFile:
    """`plans` are those that it held at first. `damage` is all that the host must be told."""

    def __init__(self, folder: Path, read: Callable[[str], Plan]) -> None:
        self._file, self._read = _database(folder / "tables.sqlite3"), read
        self.key, self.damage = "", list[str]()
        self.plans: list[Plan] = []
        self.on_damage: Callable[[str], None] = lambda message: None
        self._rows: list[tuple[str, int, str]] = []
        self._lost: list[str] = []
        if not self._is_sound():
            self._mend()
        with self._file.writing() as database:
            self.key = _key(database)

    def add(self, text: str, code: str) -> None:
        with self._writing() as database:
            database.execute(_ADD, _summed(text, code))

    def change(self, text: str, code: str) -> None:
        """A table that has been closed meanwhile stays closed."""
        with self._writing() as database:
            row = _summed(text, code)
            database.execute("UPDATE tables SET plan = ?, checksum = ? WHERE code = ?", row)

    def remove(self, code: str) -> None:
        with self._writing() as database:
            database.execute("DELETE FROM tables WHERE code = ?", (code,))

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._file.writing() as database:
                # A file that was emptied or deleted would be made afresh, with none of the tables.
                if _key(database) != self.key:
                    raise self._file.damaged("it has lost the host's key")
                yield database
        except Spoiled:
            message = (
                f"{self._file.path} was damaged or removed during play, so no change to a table "
                "can be saved. Start again, and whatever can still be read will be kept."
            )
            if message not in self.damage:
                self.damage.append(message)
                self.on_damage(message)
            raise StoreError(message) from None

    def _is_sound(self) -> bool:
        """Gathers what it can. Each part is read by itself, so one fault does not hide the rest."""
        sound = []
        for part in (self._read_key, self._read_tables, _is_whole):
            try:
                with self._file.as_it_is() as database:
                    if database is None:
                        return True
                    sound.append(part(database))
            except Spoiled:
                sound.append(False)
        return all(sound)

    def _read_key(self, database: sqlite3.Connection) -> bool:
        self.key = _key(database)
        return bool(self.key)

    def _read_tables(self, database: sqlite3.Connection) -> bool:
        is_sound = True
        query = "SELECT CAST(plan AS BLOB), checksum, CAST(code AS BLOB) FROM tables"
        for text, checksum, label in database.execute(query):
            code = (label or b"").decode(errors="replace")
            plan = self._plan(text) if zlib.crc32(text or b"") == checksum else None
            if plan and plan.code not in (other.code for other in self.plans):
                self.plans.append(plan)
                self._rows.append((text.decode(), checksum, plan.code))
                is_sound &= plan.code == code
            else:
                self._lost.append(code)
        return is_sound and not self._lost

    def _plan(self, text: bytes) -> Plan | None:
        try:
            plan = self._read(text.decode())
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
            return None
        if not (fits(plan, Plan) and (plan.pad or plan.owner or _CODE.fullmatch(plan.code))):
            return None
        if plan.classroom and not set(plan.classroom.pupils) <= set(plan.phones):
            return None
        return plan if (plan.pad or plan.classroom or plan.lobby).choices.style in STYLES else None

    def _mend(self) -> None:
        """The copy is made first and the swap is one step, so a crash here loses nothing."""
        path = self._file.path
        fresh = _database(path.with_name("tables.new.sqlite3"))
        try:
            data = path.read_bytes()
            copy = path.with_name(f"tables.damaged-{hashlib.sha256(data).hexdigest()[:8]}.sqlite3")
            copy.touch(0o600)
            copy.write_bytes(data)
            fresh.path.unlink(missing_ok=True)
            with fresh.writing() as database:
                if key := self.key:
                    row = key, zlib.crc32(key.encode())
                    database.execute("UPDATE host SET key = ?, checksum = ?", row)
                database.executemany(_ADD, self._rows)
            fresh.path.replace(path)
        except OSError as error:
            raise self._file.damaged(f"no copy of it can be kept ({error.strerror})") from None
        self.damage.append(
            f"The file of open tables was damaged. {' '.join(self._losses())} "
            f"Saved games are in another file. The damaged one is kept as {copy}."
        )

    def _losses(self) -> Iterator[str]:
        for code in filter(_CODE.fullmatch, self._lost):
            yield f"Table {code} could not be read, so its players must join a new one."
        codes = [plan.code for plan in self.plans if not plan.pad]
        kept = f"{counted(len(codes), 'table')} could be read: {listed(codes, 'and')}."
        yield f"{kept} Any other is lost." if codes else "No table could be read."
        if not self.key:
            yield "The host's key was lost, so there is a new link to the host's page."


def _summed(text: str, code: str) -> tuple[str, int, str]:
    return text, zlib.crc32(text.encode()), code


def _key(database: sqlite3.Connection) -> str:
    """Empty if it is damaged."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    rows = database.execute("SELECT * FROM host").fetchall()
    key, *checksum = rows[0] if len(rows) == 1 else (None,)
    if not (isinstance(key, bytes) and _KEY.fullmatch(key)):
        return ""
    return key.decode() if checksum == ([zlib.crc32(key)] if version > 1 else []) else ""


def _is_whole(database: sqlite3.Connection) -> bool:
    """This finds a row that has dropped out of its table, since the index still has it."""
    return database.execute("PRAGMA integrity_check").fetchall() == [(b"ok",)]


def _database(path: Path) -> Database:
    return Database(path, b"tabl", (_format_1, _format_2))


def _format_1(database: sqlite3.Connection) -> None:
    database.execute("CREATE TABLE host (key TEXT NOT NULL)")
    database.execute("CREATE TABLE tables (code TEXT PRIMARY KEY, plan TEXT, checksum INTEGER)")
    database.execute("INSERT INTO host VALUES (?)", (secrets.token_urlsafe(18),))


def _format_2(database: sqlite3.Connection) -> None:
    """Adds a checksum to the key, so that a changed key is not taken for the host's."""
    database.create_function("checksum_of", 1, zlib.crc32)
    database.execute("ALTER TABLE host ADD COLUMN checksum INTEGER")
    database.execute("UPDATE host SET checksum = checksum_of(CAST(key AS BLOB))")
