"""A screen for one person's eyes, which leaves nothing behind on any terminal."""

import os
import sys
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from prompt_toolkit.output import Output

ANY_OTHER = "any other key"


def is_possible() -> bool:
    with _terminal() as stream:
        return stream is not None and os.environ.get("TERM") not in ("dumb", "unknown")


@contextmanager
def _terminal() -> Iterator[TextIO | None]:
    """The terminal that is being typed at, wherever the output has been sent."""
    if stream := next((s for s in (sys.stdout, sys.stderr) if s.isatty()), None):
        yield stream
        return
    try:
        device = os.open(os.ttyname(sys.stdin.fileno()), os.O_WRONLY | os.O_NOCTTY)
    except (AttributeError, OSError):
        yield None
        return
    with open(device, "w", encoding=sys.stdin.encoding, errors="replace") as opened:
        yield opened


def show(text: str, keys: Mapping[str, str] | None) -> str:
    """Shows the text until a key is pressed, or one of `keys` if given, and returns that key."""
    from prompt_toolkit.output import create_output

    with _terminal() as stream:
        return _run(text, keys, _wiping(create_output(stream)))


def _wiping(output: "Output") -> "Output":
    """Some terminals copy a screen to the scrollback when it is cleared, so each row is erased."""

    def wipe() -> None:
        for row in range(output.get_size().rows, 0, -1):
            # The Windows console counts from 0, and escape sequences from 1.
            output.cursor_goto(row - (not hasattr(output, "term")), 0)
            output.erase_end_of_line()

    output.erase_down = wipe  # type: ignore[method-assign]
    return output


def _run(text: str, keys: Mapping[str, str] | None, output: "Output") -> str:
    from prompt_toolkit.application import Application
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.layout import FormattedTextControl, Layout, Window

    choices = "\n".join(f"{key}: {meaning}" for key, meaning in (keys or {}).items())
    first_row = 0

    def rows(block: str) -> list[str]:
        width = max(20, output.get_size().columns) - 1
        return [row for line in block.split("\n") for row in textwrap.wrap(line, width) or [""]]

    def page() -> tuple[list[str], bool]:
        """The rows that fit, and whether they are the last."""
        room = max(3, output.get_size().rows - len(rows(choices)) - 4)
        left = rows(text)[first_row:]
        return left[:room], len(left) <= room

    bindings = KeyBindings()

    @bindings.add("<any>")
    @bindings.add("enter")
    @bindings.add("c-c")
    def _(event: KeyPressEvent) -> None:
        nonlocal first_row
        shown, is_last = page()
        if event.data == "\x03":
            event.app.exit(exception=KeyboardInterrupt)
        elif not is_last:
            first_row += len(shown)
        elif not keys or event.data.lower() in keys or ANY_OTHER in keys:
            event.app.exit(result=event.data.lower())

    def screen() -> list[tuple[str, str]]:
        # The last frame is drawn again on the way out, and without a second screen it would stay.
        if application.is_done:
            return []
        shown, is_last = page()
        footer = rows(
            (choices or "Press any key to hide this.") if is_last else "Press any key for more."
        )
        # A window that shrinks pushes its top rows into the scrollback, so those are left empty.
        margin = max(0, output.get_size().rows - len(shown) - len(footer) - 3) * 2 // 3
        return [
            ("", "\n" * margin),
            ("reverse", " PRIVATE "),
            ("", "\n".join(["", "", *shown, "", ""])),
            ("bold", "\n".join(footer)),
        ]

    window = Window(FormattedTextControl(screen, show_cursor=False))  # type: ignore[arg-type]
    application = Application[str](
        Layout(window), key_bindings=bindings, full_screen=True, output=output
    )
    return application.run()
