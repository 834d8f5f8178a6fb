"""The prompt that every game runs at: a real terminal, or commands piped in a line at a time."""

import sys
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from rulelang import GameError, RuleLangError
from rulelang.escaping import printable
from rulelang.games.names import PlayerError
from rulelang.wording import listed, quoted

from . import private, terminal
from .files import piped_lines
from .terminal import say

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import Completer

T = TypeVar("T")


@dataclass(frozen=True)
class Command:
    usage: str
    help: str
    run: Callable[[str], None]


class Table(ABC):
    """One game as the prompt sees it."""

    farewell = "Stop for now. The game is saved."

    @abstractmethod
    def commands(self) -> Mapping[str, Command]:
        """By first word. The one under "" takes any other line. `help` and `quit` are built in."""

    @abstractmethod
    def status_line(self) -> str: ...

    @abstractmethod
    def is_over(self) -> bool: ...

    def completions(self, before: Sequence[str]) -> Iterable[str]:
        """What may follow these words, of which there is at least one."""
        return ()


class Prompt:
    """Piped, it asks nothing: every question takes its default. `you` is the player at the keys."""

    def __init__(self, you: str | None = None) -> None:
        self._you = you
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        self._piped: Iterator[str | RuleLangError] = iter(()) if self.interactive else piped_lines()
        self._session: PromptSession[str] | None = None

    def run(self, table: Table) -> None:
        """Takes commands until the game is over, or `quit`, or the end of the input."""
        while not table.is_over():
            line = self._read(table)
            if isinstance(line, RuleLangError):
                terminal.complain(line)
                continue
            if line is None or line.strip().lower() in ("quit", "exit"):
                return
            try:
                self.obey(table, line)
            except PlayerError as error:
                terminal.complain(error.said_to(self._you))
            except RuleLangError as error:
                terminal.complain(error)
            except (KeyboardInterrupt, EOFError):
                return

    def obey(self, table: Table, line: str) -> None:
        word, rest, *_ = [*line.split(maxsplit=1), "", ""]
        commands = table.commands()
        if not word or word.startswith("#"):
            return
        if word.lower() in ("help", "?"):
            _help(commands, table.farewell)
        elif word.lower() in commands:
            command = commands[word.lower()]
            if rest.strip() and " " not in command.usage:
                raise GameError(f"`{command.usage}` takes nothing after it.")
            command.run(rest.strip())
        else:
            commands[""].run(line.strip())

    def ask(self, question: str, read: Callable[[str], T], *, default: str = "") -> T:
        """Asks until `read` accepts the answer."""
        if not self.interactive:
            return read(default)
        while True:
            answer = self._answer(f"{question} [{default}] " if default else f"{question} ")
            try:
                return read(answer.strip() or default)
            except RuleLangError as error:
                terminal.complain(error)

    def choose(self, question: str, choices: Sequence[str], *, default: str = "") -> str:
        def read(answer: str) -> str:
            for choice in choices:
                if answer and choice.startswith(answer.lower()):
                    return choice
            raise GameError(f"Answer {listed(choices, 'or')}.")

        return self.ask(f"{question} ({'/'.join(choices)})", read, default=default)

    def confirm(self, question: str, *, default: bool = False) -> bool:
        return self.choose(question, ("yes", "no"), default="yes" if default else "no") == "yes"

    def pick(self, question: str, options: Sequence[str]) -> int | None:
        """Lists the options, of which Enter takes the first. Piped, it takes none."""
        say(question)
        for number, option in enumerate(options, 1):
            say(f"{number}. {option}", indent=2)
        if not self.interactive:
            return None
        numbers = [str(number) for number in range(1, len(options) + 1)]

        def read(answer: str) -> int | None:
            if answer in numbers:
                return int(answer) - 1
            if answer.lower() in ("y", "yes", "n", "no", "none"):
                return 0 if answer.lower().startswith("y") else None
            raise GameError(f"Answer {listed([*numbers, 'no'], 'or')}.")

        return self.ask(f"Enter takes the first. ({'/'.join(numbers)}/no)", read, default="1")

    def hidden(self, question: str) -> str:
        """A line that is not echoed, not even as stars, and that no history keeps."""
        from getpass import getpass

        say(question)
        return getpass("(hidden) ")

    @property
    def has_privacy(self) -> bool:
        return not self.interactive or private.is_possible()

    def private(self, text: str, keys: Mapping[str, str] | None = None) -> str:
        """Shows text on a screen of its own until a key is pressed, or one of `keys` if given.

        Returns that key, or "" where nobody could press one.
        """
        if not self.interactive:
            say("\n".join(f"[private] {line}".rstrip() for line in text.split("\n")), wrap=False)
            return ""
        if not self.has_privacy:
            say("This terminal has no second screen, so nothing private can be shown on it.")
            return ""
        return private.show(printable(text), keys)

    def _answer(self, question: str) -> str:
        from prompt_toolkit import PromptSession

        *above, last = textwrap.wrap(printable(question), terminal.width() - 10)
        for line in above:
            say(line)
        return PromptSession[str]().prompt(last + " ")

    def _read(self, table: Table) -> str | RuleLangError | None:
        if not self.interactive:
            return next(self._piped, None)
        from prompt_toolkit import PromptSession

        self._session = self._session or PromptSession(reserve_space_for_menu=3)
        status = "\n".join(textwrap.wrap(printable(table.status_line()), terminal.width()))
        try:
            return self._session.prompt(
                "> ",
                completer=_completer(table),
                complete_while_typing=False,
                bottom_toolbar=status,
            )
        except (KeyboardInterrupt, EOFError):
            return None


def unknown_command(line: str, commands: Iterable[str], otherwise: str) -> GameError:
    from difflib import get_close_matches

    word = line.split()[0]
    near = get_close_matches(word.lower(), [*commands, "help", "quit"], n=1, cutoff=0.7)
    advice = f"Did you mean `{near[0]}`?" if near else "`help` lists the commands."
    return GameError(f"{quoted(word)} is neither a command nor {otherwise}. {advice}")


def _help(commands: Mapping[str, Command], farewell: str) -> None:
    rows = [(command.usage, command.help) for command in commands.values()]
    rows.append(("quit", farewell))
    column = max(len(usage) for usage, _ in rows) + 2
    side_by_side = column + max(len(text) for _, text in rows) <= terminal.width()
    for usage, text in rows:
        say(f"{usage:{column}}{text}" if side_by_side else f"{usage}\n    {text}")


def _completer(table: Table) -> "Completer":
    from prompt_toolkit.completion import Completer, Completion
    from prompt_toolkit.document import Document

    class Words(Completer):
        def get_completions(self, document: Document, event: object) -> Iterator[Completion]:
            *before, start = document.text_before_cursor.lstrip().split(" ")
            before = [word for word in before if word]
            words = table.completions(before) if before else [*table.commands(), "help", "quit"]
            for word in filter(None, words):
                if word.lower().startswith(start.lower()):
                    yield Completion(word, -len(start))

    return Words()
