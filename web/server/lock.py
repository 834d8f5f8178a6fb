"""One server to a folder, since a second would save its own seats over the first one's."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from rulelang import RuleLangError
from rulelang.errors import StoreError


@contextmanager
def only_server(folder: Path) -> Iterator[Callable[[str], object]]:
    """Gives a way to leave this server's link, which any other is then pointed to."""
    lock, link = folder / "serve.lock", folder / "serve.link"

    def leave(text: str) -> None:
        # Only a courtesy, so a full disk does not stop the game here.
        with suppress(OSError):
            link.touch(0o600)
            link.write_text(text, "utf-8")

    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite's lock works on every system, and ends with its process, however that ends.
            file = held.enter_context(closing(sqlite3.connect(lock, 0.3, check_same_thread=False)))
            file.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            link.unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"Tables cannot be saved in {folder}: {error.strerror}.") from None
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise RuleLangError(_running(link)) from None
            raise StoreError(
                f"{lock} cannot be used: {error}. "
                "Delete it if it is there, and check that its folder can be written to."
            ) from None
        try:
            yield leave
        finally:
            with suppress(OSError):
                link.unlink()


def _running(link: Path) -> str:
    with suppress(OSError, ValueError):
        if address := link.read_text("utf-8"):
            return (
                f"`rules serve` is already running. Its host's page is:\n  {address}\n"
                "Open more tables there, or stop it with Ctrl-C in its own window."
            )
    return "Another `rules serve` is just starting. Its window will show its link."
