"""`rules print`."""

import sys
import tempfile
import webbrowser
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import click

from rulelang import RuleLangError
from rulelang.english.rules import blank_lines
from rulelang.generator.batch import Batch
from rulelang.language.ruleset import one_line
from rulelang.puzzles.new_puzzle import caveat
from rulelang.wording import counted

from . import terminal
from .generator_options import batch_options
from .prompt import Prompt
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
    source = file or rule
    own = read_rule_sets(source, str if what == "kit" else _settle_blank_lines) if source else []
    batch = replace(batch, count=batch.count or _FILLS_PAGES[what])
    # By name, because type checkers know that package by its folder, `web`.
    paper = import_module("rulelang.web.pages.paper")
    with terminal.waiting("Laying out the sheets"):
        page, shortfall = paper.document(what, batch, own)
        unguessable = [] if what == "kit" else paper.unguessable(own, batch.players)
    for number, report, finding in unguessable:
        complain(f'Secret {number}, "{one_line(report.rules)}", is not guessable.')
        complain(f"  {finding.message}")
        if finding.repair:
            complain(f"  Try this instead, which is guessable: {one_line(finding.repair)}")
    for number, secret in enumerate(own if what == "puzzles" else (), 1):
        is_told = any(number == other for other, *_ in unguessable)
        if not is_told and (doubt := caveat(secret, batch.players)):
            complain(f"Puzzle {number}: {doubt}")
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


def _settle_blank_lines(text: str) -> str:
    """Asks what they mean. A script cannot be asked, so there they mean nothing, as everywhere."""
    if not (counts := blank_lines.two_counts(text)):
        return text
    fewer, more = (counted(count, "secret") for count in counts)
    if not (sys.stdout.isatty() and (prompt := Prompt()).interactive):
        complain(
            f"Blank lines do not separate secrets, so this is read as {fewer}. "
            f"To print {more}, put a line of --- between them."
        )
        return text
    say(f"There are blank lines between your rules, so this could be {fewer} or {more}.")
    is_apart = prompt.confirm("Does each blank line start a new secret?", default=True)
    return blank_lines.apart(text) if is_apart else text
