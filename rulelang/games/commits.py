"""Lets threads that write at the same moment share one commit.

A commit waits for the disk, and with many tables at play they would queue for it one by one.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

# The most seconds that a finished write waits for others to join it.
_LONGEST_WAIT = 0.02


@dataclass
class _Transaction:
    file: sqlite3.Connection
    writes: int = 0
    failure: BaseException | None = None


class Commits:
    def __init__(self, begin: Callable[[], sqlite3.Connection]) -> None:
        self._begin, self._turn = begin, threading.Condition()
        self._arriving: set[int] = set()
        self._open: _Transaction | None = None

    @contextmanager
    def sharing(self) -> Iterator[sqlite3.Connection]:
        """Returns once the write is committed. A write that raises is undone by itself."""
        self._arriving.add(threading.get_ident())
        with self._turn:
            self._arriving.remove(threading.get_ident())
            own = self._open = self._open or _Transaction(self._begin())
            try:
                own.file.execute("SAVEPOINT write")
                yield own.file
            except BaseException as error:
                self._undo(own, error)
                raise
            own.writes += 1
            try:
                self._turn.wait_for(
                    lambda: self._open is not own or not self._arriving, _LONGEST_WAIT
                )
            finally:
                if self._open is own:
                    self._end(own, None)
        if own.failure:
            raise own.failure

    def _undo(self, own: _Transaction, error: BaseException) -> None:
        # SQLite may have dropped the whole transaction, as it does when the disk is full.
        if own.writes and not isinstance(error, sqlite3.Error):
            try:
                own.file.execute("ROLLBACK TO write")
                return
            except sqlite3.Error as worse:
                error = worse
        self._end(own, error)

    def _end(self, own: _Transaction, failure: BaseException | None) -> None:
        self._open, own.failure = None, failure
        self._turn.notify_all()
        try:
            with closing(own.file):
                own.file.execute("COMMIT") if failure is None else own.file.rollback()
        except BaseException as error:
            own.failure = failure or error
