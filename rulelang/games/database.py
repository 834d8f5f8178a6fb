"""A private SQLite file with a format version, and plain words for all that can go wrong."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from rulelang.errors import StoreError
from rulelang.games.commits import Commits
from rulelang.wording import quoted

Upgrade = Callable[[sqlite3.Connection], None]
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
)


class Spoiled(StoreError):
    """A file that is damaged, and not merely busy, read-only or from a newer release."""


def home() -> Path:
    """The folder that games are saved in."""
    if not (named := os.environ.get("RULES_HOME")):
        from platformdirs import user_data_path

        return user_data_path("rulelang", False)
    try:
        return Path(named).expanduser()
    except RuntimeError:
        raise StoreError(f"RULES_HOME is {quoted(named)}, but no such user has a home.") from None


class Database:
    """`upgrades` take the file from nothing to format 1, from there to format 2, and so on.

    Text is read as bytes, because a damaged row may not be text at all.
    """

    def __init__(self, path: Path, mark: bytes, upgrades: Sequence[Upgrade]) -> None:
        self.path, self._mark, self._upgrades = path, int.from_bytes(mark), upgrades
        self._commits = Commits(self._begin)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Creates no file. One that is missing, or old and read-only, is imitated in memory."""
        with self._explaining("The saved games could not be opened"), ExitStack() as opened:
            path = self.path if self.path.exists() else ":memory:"
            file = opened.enter_context(closing(self._connect(path)))
            if self._version(file) < len(self._upgrades) and not self._upgraded(file):
                old, file = file, opened.enter_context(closing(self._connect(":memory:")))
                old.backup(file)
                self._upgrade(file)
            file.execute("BEGIN")
            yield file

    @contextmanager
    def as_it_is(self) -> Iterator[sqlite3.Connection | None]:
        """In whichever format it has, so that damage is found first. None if there is no file."""
        with self._explaining("The saved games could not be opened"):
            if not self.path.exists():
                yield None
                return
            with closing(self._connect(self.path)) as file:
                self._version(file)
                yield file

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is saved before this returns, or none."""
        with self._explaining("The action was not saved"), self._commits.sharing() as file:
            yield file

    def _begin(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The file holds secrets, so it is private from its first byte. One that is there is
        # left unopened, since closing it would drop the locks that other threads hold.
        if not self.path.exists():
            os.close(os.open(self.path, os.O_CREAT | os.O_RDWR, 0o600))
        with ExitStack() as on_failure:
            file = on_failure.enter_context(closing(self._connect(self.path)))
            file.execute("BEGIN IMMEDIATE")
            if not self._version(file):
                self.path.chmod(0o600)
            self._upgrade(file)
            on_failure.pop_all()
        return file

    def damaged(self, how: str) -> Spoiled:
        return Spoiled(
            f"{self.path} is damaged: {how}. It has not been changed. "
            "Move it aside, or set RULES_HOME to another folder, to start afresh."
        )

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        file = sqlite3.connect(path, isolation_level=None, timeout=10, check_same_thread=False)
        file.text_factory = bytes
        return file

    def _upgraded(self, file: sqlite3.Connection) -> bool:
        if not self._version(file):
            return False
        try:
            file.execute("BEGIN IMMEDIATE")
            self._upgrade(file)
            file.execute("COMMIT")
        except sqlite3.OperationalError:
            file.rollback()
            return False
        return True

    def _upgrade(self, file: sqlite3.Connection) -> None:
        if due := self._upgrades[self._version(file) :]:
            for upgrade in due:
                upgrade(file)
            file.execute(f"PRAGMA application_id = {self._mark}")
            file.execute(f"PRAGMA user_version = {len(self._upgrades)}")

    def _version(self, file: sqlite3.Connection) -> int:
        """0 for an empty file. Raises for one that this release must not touch."""
        mark, version, tables = file.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > len(self._upgrades):
            raise StoreError(
                f"{self.path} was saved by a newer rulelang (format {version}; this one reads "
                f"{len(self._upgrades)}). It has not been changed. Upgrade rulelang to open it."
            )
        if (mark or version or tables) and (mark != self._mark or version < 1):
            raise self.damaged("it is not a file of saved games")
        return int(version)

    @contextmanager
    def _explaining(self, outcome: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"{outcome}: {self.path}: {error.strerror}.") from None
        # SQLite's own message quotes a damaged schema, and a damaged length asks for any memory.
        except (UnicodeDecodeError, MemoryError):
            raise self.damaged("SQLite cannot read it") from None
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in _DAMAGE:
                raise self.damaged("SQLite cannot read it") from None
            cause = "the disk is full" if code == sqlite3.SQLITE_FULL else error
            raise StoreError(f"{outcome}: {self.path}: {cause}.") from None
