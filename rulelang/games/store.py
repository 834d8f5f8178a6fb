"""Saved games: each is a list of events, and all are in one SQLite file."""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from rulelang.errors import RuleLangError, StoreError, quoted

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"rule")
_TABLES = (
    "CREATE TABLE games (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, started TEXT NOT NULL)",
    """CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (game, number))""",
)

Event = dict[str, Any]
UNDO: Event = {"type": "undo"}


def standing(events: Sequence[Event]) -> list[Event]:
    """The events that no undo has taken back. The first, which starts the game, always stands."""
    kept: list[Event] = []
    for event in events:
        if event != UNDO:
            kept.append(event)
        elif len(kept) > 1:
            kept.pop()
    return kept


@dataclass
class SavedGame:
    store: "Store"
    id: int
    kind: str
    started: datetime
    events: list[Event]

    def append(self, event: Event) -> None:
        """Commits the event, or raises StoreError and changes nothing."""
        with self.store._writing() as database:
            try:
                _insert(database, self.id, len(self.events), event)
            except sqlite3.IntegrityError:
                raise StoreError(
                    f"The action was not saved: game {self.id} has moved on in another window. "
                    "Carry on there, or quit here and resume it."
                ) from None
        self.events.append(event)

    @contextmanager
    def replaying(self) -> Iterator[None]:
        """Reports events that make no sense as damage, without quoting them: one is the secret."""
        try:
            yield
        except (RuleLangError, LookupError, TypeError, ValueError, AttributeError):
            raise self.store._damaged(f"game {self.id} cannot be replayed") from None


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        home = folder or os.environ.get("RULES_HOME") or user_data_path("rulelang", False)
        self.path = Path(home).expanduser() / "games.sqlite3"

    def start(self, kind: str, event: Event) -> SavedGame:
        now = datetime.now(UTC).replace(microsecond=0)
        with self._writing() as database:
            row = (kind, now.isoformat())
            made = database.execute("INSERT INTO games (kind, started) VALUES (?, ?)", row)
            number = made.lastrowid or 0
            _insert(database, number, 0, event)
        return SavedGame(self, number, kind, now, [event])

    def games(self) -> list[SavedGame]:
        """Every game, oldest first."""
        games: dict[int, SavedGame] = {}
        with self._explaining("The saved games could not be opened"):
            if not self.path.exists():
                return []
            with closing(self._connect()) as database:
                database.execute("BEGIN")
                if not self._is_ours(database):
                    return []
                heads = database.execute("SELECT id, kind, started FROM games").fetchall()
                rows = database.execute("SELECT * FROM events ORDER BY game, number").fetchall()
        try:
            for number, kind, started in sorted(heads):
                games[number] = SavedGame(self, number, kind, datetime.fromisoformat(started), [])
            for number, place, body in rows:
                if place != len(games[number].events):
                    raise self._damaged(f"game {number} has lost an action")
                games[number].events.append(dict(json.loads(body)))
        except StoreError:
            raise
        except (KeyError, TypeError, ValueError):
            raise self._damaged("a game in it cannot be read") from None
        return list(games.values())

    def game(self, name: str) -> SavedGame:
        """The game with this id, or the newest for "last"."""
        games = self.games()
        for game in reversed(games):
            if name.lower() in ("last", str(game.id)):
                return game
        if not games:
            raise StoreError("There are no saved games yet.")
        raise StoreError(f"There is no game {quoted(name)}. `rules history` lists the games.")

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, isolation_level=None, timeout=10)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._explaining("The action was not saved"):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The file holds secrets, so it is private from its first byte.
            os.close(os.open(self.path, os.O_CREAT | os.O_RDWR, 0o600))
            with closing(self._connect()) as database:
                database.execute("BEGIN IMMEDIATE")
                if not self._is_ours(database):
                    self.path.chmod(0o600)
                    for table in _TABLES:
                        database.execute(table)
                    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                yield database
                database.execute("COMMIT")

    def _is_ours(self, database: sqlite3.Connection) -> bool:
        """False for an empty file. Raises for one that this version must not touch."""
        (application,) = database.execute("PRAGMA application_id").fetchone()
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{self.path} was saved by a newer rulelang (format {version}; this one reads "
                f"{FORMAT_VERSION}). It has not been changed. Upgrade rulelang to open it."
            )
        (tables,) = database.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if not (application or version or tables):
            return False
        if application != _APPLICATION_ID or version < 1:
            raise self._damaged("it is not a file of saved games")
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self._damaged("it fails SQLite's own check")
        return True

    @contextmanager
    def _explaining(self, outcome: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"{outcome}: {self.path}: {error.strerror}.") from None
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise self._damaged("SQLite cannot read it") from None
            cause = "the disk is full" if code == sqlite3.SQLITE_FULL else error
            raise StoreError(f"{outcome}: {self.path}: {cause}.") from None

    def _damaged(self, how: str) -> StoreError:
        return StoreError(
            f"{self.path} is damaged: {how}. It has not been changed. "
            "Move it aside, or set RULES_HOME to another folder, to start afresh."
        )


def _insert(database: sqlite3.Connection, game: int, number: int, event: Event) -> None:
    database.execute("INSERT INTO events VALUES (?, ?, ?)", (game, number, json.dumps(event)))
