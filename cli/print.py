"""`rules print`."""

import sys
import tempfile
import webbrowser
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import click

from rulelang import RuleLangError
from rulelang.generator.batch import Batch

from . import terminal
from .generator_options import batch_options
from .sources import read_rule_sets
from .terminal import complain, say

_FILLS_PAGES = {"cards": 16, "kit": 1, "puzzles": 6}


@click.command("print")
@click.argument("what", type=click.Choice(list(_FILLS_PAGES)))
@click.argument("file", required=False)
@click.option("--rule", metavar="FILE", help="The same as FILE.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    metavar="FILE",
    help="Write the page here, and do not open it.",
)
@batch_options(difficulty=1, count=None)
def command(what: str, file: str | None, rule: str | None, out: Path | None, batch: Batch) -> None:
    """Make sheets for playing with no computer, as one page to print on A4 or Letter.

    WHAT is cards (a deck of secrets, 16 by default), kit (the rules, tokens and record sheets) or
    puzzles (6 by default). FILE has your own secrets, with --- between them.
    """
    if out and out.suffix.lower() == ".pdf":
        raise RuleLangError("This writes HTML. Name a .html file, and print that to PDF.")
    own = read_rule_sets(source) if (source := file or rule) else None
    batch = replace(batch, count=batch.count or _FILLS_PAGES[what])
    # By name, because type checkers know that package by its folder, `web`.
    paper = import_module("rulelang.web.pages.paper")
    with terminal.waiting("Laying out the sheets"):
        page, shortfall = paper.document(what, batch, own)
    if shortfall:
        complain(shortfall)
    if str(out) == "-" or (out is None and not sys.stdout.isatty()):
        sys.stdout.buffer.write(page.encode())
        return
    path = out or Path(tempfile.mkdtemp(prefix="rules-"), f"{what}.html")
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise RuleLangError(f"{path} cannot be written: {str(error.strerror).lower()}.") from None
    say(f"Wrote {path}. Print it from a browser, at 100% scale.")
    if out is None and terminal.has_display():
        webbrowser.open(path.resolve().as_uri())
