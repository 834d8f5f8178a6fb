"""`rules liars bids`."""

import sys

import click

from rulelang.liars import BIDS
from rulelang.liars.bids import Kind, of_kind

from ..options import json_option
from ..terminal import print_json, say


@click.command("bids")
@json_option
def command(as_json: bool) -> None:
    """List all 340 bids, lowest first."""
    if as_json:
        print_json([str(bid) for bid in BIDS])
        return
    say("\n".join(map(str, BIDS)))
    # The list scrolls past, so a terminal is left showing the gist of it.
    if sys.stdout.isatty():
        say()
        say_kinds()
        say("Suits tie, unless a game is started with --rank-suits.")


def say_kinds() -> None:
    say("Lowest first:", "bold")
    for number, kind in enumerate(Kind, 1):
        say(f"{number}. {kind.value} ({len(of_kind(kind))} bids)", indent=2)
    say("A flush ranks below a straight, and the ace is high.")
