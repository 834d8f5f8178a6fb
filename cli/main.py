"""The `rules` command: finds the subcommand, and turns errors into messages and exit statuses."""

import errno
import gc
import io
import os
import re
import sys
from importlib import import_module

import click

from rulelang import RuleLangError, __version__

from . import terminal

# Listed here so that `rules --help` need not import them, or NumPy with them.
COMMANDS = {
    "generate": "Draw a guessable secret.",
    "check": "Say whether a secret is guessable, and why not.",
    "rank": "Stack one round of cards.",
    "explain": "Print the RuleMaster's crib for a secret.",
    "compare": "Say whether two rules rank every round alike.",
    "serve": "Play either game on your phones.",
    "referee": "Run a game with a real deck.",
    "play": "Play alone against the computer.",
    "solve": "Find the secrets that fit some stacks.",
    "puzzle": "Work a secret out from a few stacks.",
    "print": "Make sheets for playing with no computer.",
    "site": "Build a website that needs no server.",
    "history": "List the saved games, or show one.",
    "liars": "Liar's Poker: bids, odds, a referee and opponents.",
}
BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            from difflib import get_close_matches

            if near := get_close_matches(cmd_name, COMMANDS, n=1):
                ctx.fail(f"No such command {cmd_name!r}. Did you mean {near[0]!r}?")
            return None
        folder = ".impossible" if cmd_name in ("referee", "play") else ""
        command: click.Command = import_module(f"{folder}.{cmd_name}", __package__).command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=_Commands)
@click.version_option(__version__)
def rules() -> None:
    """Secret rules for the card game Impossible Poker.

    \b
    Start with:
      rules generate --difficulty 2
      rules check "hearts are trump"
      rules serve
    """


def _as_text(argument: str) -> str:
    """Click would take "-2 to clubs" for an option, so it is given a leading space."""
    return " " + argument if re.match(r"-(?!-[a-z])\S*\s|-\d+\D", argument) else argument


def run(arguments: list[str]) -> int:
    try:
        # Not rules.main(), which on Windows expands the * of "hearts * 2" as a file pattern.
        with rules.make_context("rules", list(map(_as_text, arguments or ["--help"]))) as context:
            rules.invoke(context)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        shown = io.StringIO()
        error.show(shown)
        terminal.complain(shown.getvalue().rstrip())
        return BAD_INPUT
    except RuleLangError as error:
        terminal.complain(error)
        return BAD_INPUT
    except (KeyboardInterrupt, EOFError, click.Abort):
        return INTERRUPTED
    return 0


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument, of no file."""
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_way


def main() -> None:
    # Nothing here multiplies big matrices, and starting those threads slows every command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects and frees none, so frequent collections are wasted.
    gc.set_threshold(200_000)
    terminal.prepare()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more on its way out, and would complain of the same stream again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = PIPE_CLOSED if is_closed_pipe(error) else BAD_INPUT
        if status == BAD_INPUT:
            terminal.complain(f"Stopped: {error.strerror}.")
    gc.freeze()
    sys.exit(status)
