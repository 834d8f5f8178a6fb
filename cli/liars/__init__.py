"""The `rules liars` commands."""

import click

from . import bids, chart, odds, play, referee


@click.group("liars", commands=[m.command for m in (bids, odds, chart, referee, play)])
def command() -> None:
    """Liar's Poker: bluff about the cards of all the players together.

    \b
    Start with:
      rules liars play
      rules liars referee
      rules liars bids
    """
