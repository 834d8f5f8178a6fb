"""Saved games: each is a list of actions, and all are in one SQLite file."""

import json
import sqlite3
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from rulelang.errors import StoreError
from rulelang.games.database import Database, home
from rulelang.games.events import Event
from rulelang.wording import quoted

_HEAD = "id, kind, started, actions, summary"


class Summary(NamedTuple):
    """What a list of games shows, kept so that listing replays nothing."""

    players: tuple[str, ...]
    over: bool
    winner: str | None


@dataclass(frozen=True)
class Head:
    """A game without its actions. One from format 1 has no summary until it is replayed."""

    id: int
    kind: str
    started: datetime
    actions: int
    summary: Summary | None


@dataclass(frozen=True)
class Damaged:
    id: int


@dataclass
class SavedGame:
    store: "Store"
    head: Head
    events: list[Event]

    def append(self, event: Event, summary: Summary | None = None) -> None:
        """Commits the action, or raises StoreError and changes nothing."""
        head = replace(self.head, actions=self.head.actions + 1, summary=summary)
        with self.store.file.writing() as database:
            if not _update(database, head, self.head.actions):
                raise StoreError(
                    f"The action was not saved: game {head.id} has moved on in another window. "
                    "Carry on there, or quit here and resume it."
                )
            _insert(database, head, event)
        self.head = head
        self.events.append(event)

    @contextmanager
    def replaying(self) -> Iterator[None]:
        """Reports events that make no sense as damage, without quoting them: one is the secret."""
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError):
            raise self.store.spoiled(self.head.id) from None


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or home()) / "games.sqlite3"
        self.file = Database(self.path, b"rule", (_format_1, _format_2))

    def start(self, kind: str, event: Event, summary: Summary | None = None) -> SavedGame:
        now = datetime.now(UTC).replace(microsecond=0)
        with self.file.writing() as database:
            head = Head(_newest(database) + 1, kind, now, 1, summary)
            row = _row(head)
            database.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", (*row, _checksum(*row)))
            _insert(database, head, event)
        return SavedGame(self, head, [event])

    def require_sound(self) -> None:
        with self.file.reading() as database:
            _newest(database)

    def games(self) -> list[Head | Damaged]:
        """Every game, oldest first."""
        with self.file.reading() as database:
            rows = database.execute(f"SELECT {_HEAD}, checksum FROM games").fetchall()
            # A game whose own row is lost still has its first action.
            starts = database.execute("SELECT game FROM events WHERE number = 0").fetchall()
        found: dict[int, Head | Damaged] = {n: Damaged(n) for (n,) in starts if isinstance(n, int)}
        found |= {row[0]: _head(row) for row in rows}
        return [found[number] for number in sorted(found)]

    def newest_first(self, kind: str) -> Iterator[Head]:
        with self.file.reading() as database:
            rows = database.execute(
                f"SELECT {_HEAD}, checksum FROM games WHERE kind = ? ORDER BY id DESC", (kind,)
            ).fetchall()
        return (head for head in map(_head, rows) if isinstance(head, Head))

    def game(self, name: str | int) -> SavedGame:
        """The game with this id, or the newest for "last"."""
        name = name.strip().lower() if isinstance(name, str) else name
        with self.file.reading() as database:
            if not (newest := _newest(database)):
                raise StoreError("There are no saved games yet.")
            is_number = isinstance(name, str) and name.isdecimal() and len(name) < 18
            number = newest if name == "last" else int(name) if is_number else name
            if not isinstance(number, int) or not 1 <= number <= newest:
                shown = f" {quoted(name)}" if isinstance(name, str) else " with that id"
                raise StoreError(f"There is no game{shown}. The last one is game {newest}.")
            row = database.execute(f"SELECT {_HEAD}, checksum FROM games WHERE id = ?", (number,))
            head = _head(row.fetchone() or (number, None))
            rows = database.execute(
                "SELECT game, number, body, checksum FROM events WHERE game = ? ORDER BY number",
                (number,),
            ).fetchall()
        sound = [row[1] for row in rows if _checksum(*row[:-1]) == row[-1] and row[0] == number]
        if isinstance(head, Damaged) or not rows or sound != list(range(head.actions)):
            raise self.spoiled(number)
        game = SavedGame(self, head, [])
        with game.replaying():
            game.events += [dict(json.loads(row[2])) for row in rows]
        return game

    def first_events(self, kinds: Collection[str]) -> list[Event]:
        """How each game of these kinds began, oldest first. Damaged ones are left out."""
        with self.file.reading() as database:
            rows = database.execute(
                "SELECT game, number, body, events.checksum FROM events JOIN games ON id = game "
                f"WHERE number = 0 AND kind IN ({', '.join('?' * len(kinds))}) ORDER BY game",
                tuple(kinds),
            ).fetchall()
        events = []
        for row in rows:
            # Format 1 had no checksums, so its damage may have been given one.
            with suppress(ValueError, TypeError):
                events += [dict(json.loads(row[2]))] if _checksum(*row[:-1]) == row[-1] else []
        return events

    def remember(self, summaries: Mapping[Head, Summary]) -> None:
        with self.file.writing() as database:
            for head, summary in summaries.items():
                _update(database, replace(head, summary=summary), head.actions)

    def spoiled(self, number: int) -> StoreError:
        return StoreError(
            f"In {self.path}, game {number} cannot be replayed: it is damaged. "
            "It has not been changed, and the other games are not affected."
        )


def _format_1(database: sqlite3.Connection) -> None:
    database.execute(
        "CREATE TABLE games (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, started TEXT NOT NULL)"
    )
    database.execute(
        "CREATE TABLE events (game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL, "
        "body TEXT NOT NULL, PRIMARY KEY (game, number))"
    )


def _format_2(database: sqlite3.Connection) -> None:
    """Adds a checksum to every row, and to each game its length and its summary."""
    database.create_function("checksum_of", -1, _checksum)
    for statement in (
        "ALTER TABLE games ADD COLUMN actions INTEGER",
        "ALTER TABLE games ADD COLUMN summary TEXT",
        "ALTER TABLE games ADD COLUMN checksum INTEGER",
        "ALTER TABLE events ADD COLUMN checksum INTEGER",
        "CREATE INDEX starts ON events (game) WHERE number = 0",
        "UPDATE games SET actions = (SELECT count(*) FROM events WHERE game = id)",
        "UPDATE games SET checksum = "
        "checksum_of(id, CAST(kind AS BLOB), CAST(started AS BLOB), actions, summary)",
        "UPDATE events SET checksum = checksum_of(game, number, CAST(body AS BLOB))",
    ):
        database.execute(statement)


def _checksum(*cells: object) -> int:
    return zlib.crc32(b"\n".join(c if isinstance(c, bytes) else str(c).encode() for c in cells))


def _newest(database: sqlite3.Connection) -> int:
    ends = "SELECT (SELECT max(id) FROM games), (SELECT max(game) FROM events)"
    return max((n for n in database.execute(ends).fetchone() if isinstance(n, int)), default=0)


def _row(head: Head) -> tuple[object, ...]:
    summary = head.summary and json.dumps(head.summary)
    return head.id, head.kind, head.started.isoformat(), head.actions, summary


def _head(row: tuple[Any, ...]) -> Head | Damaged:
    if _checksum(*row[:-1]) != row[-1]:
        return Damaged(row[0])
    try:
        number, kind, started, actions, summary, _ = row
        if summary:
            players, over, winner = json.loads(summary)
            summary = Summary(tuple(players), over, winner)
        when = datetime.fromisoformat(started.decode())
        return Head(number, kind.decode(), when, actions, summary)
    # Format 1 had no checksums, so its damage may have been given one.
    except (ValueError, AttributeError):
        return Damaged(row[0])


def _update(database: sqlite3.Connection, head: Head, actions_before: int) -> bool:
    """False if the game has another number of actions by now."""
    row = _row(head)
    done = database.execute(
        "UPDATE games SET actions = ?, summary = ?, checksum = ? WHERE id = ? AND actions = ?",
        (*row[-2:], _checksum(*row), head.id, actions_before),
    )
    return done.rowcount == 1


def _insert(database: sqlite3.Connection, head: Head, event: Event) -> None:
    row = head.id, head.actions - 1, json.dumps(event)
    database.execute("INSERT INTO events VALUES (?, ?, ?, ?)", (*row, _checksum(*row)))
