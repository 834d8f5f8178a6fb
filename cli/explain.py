"""`rules explain`."""

import click

from rulelang.cards import RANK_LETTERS, RANKS, SUIT_SYMBOLS, SUITS, Card
from rulelang.ranking.compiler import Ranker
from rulelang.ranking.rounds import sample
from rulelang.ranking.working import places

from . import terminal
from .options import json_option, players_option
from .render import numbered, ranking_json, rule_lines
from .sources import read_rules
from .terminal import print_json, say, show_stack

_SAMPLES_WITH_GRID, _SAMPLES_ALONE = 3, 8
_GRID_WIDTH = 42


@click.command("explain")
@click.argument("rule")
@players_option
@json_option
def command(rule: str, players: int, as_json: bool) -> None:
    """Print the RuleMaster's crib: every card's place, and some sample rounds.

    RULE is a file, - for standard input, or the rule itself in quotes.
    """
    rules = read_rules(rule)
    grid = dict(places(rules) or ())
    rounds = sample(players, _SAMPLES_WITH_GRID if grid else _SAMPLES_ALONE)
    rankings = [Ranker(rules)(rounds.round(number)) for number in range(rounds.count)]
    if as_json:
        print_json(
            {
                "rules": rule_lines(rules),
                "places": {str(card): place for card, place in grid.items()} or None,
                "rounds": list(map(ranking_json, rankings)),
            }
        )
        return
    say(numbered(rules) + "\n", "bold")
    if grid:
        out = ", and - is out" if None in grid.values() else ""
        say(f"Each card's place. 1 is the best, equal places tie{out}.\n")
        say(_drawn(grid), wrap=False)
    else:
        say("A card's place depends on the rest of the round, so there is no grid.")
    say("\nSample rounds:")
    for ranking in rankings:
        say(show_stack(ranking.tiers) + ("" if ranking.winners else "  (no winner)"), indent=2)


def _drawn(grid: dict[Card, int | None]) -> str:
    """Suits down and ranks across, or the other way round on a narrow terminal."""
    rows = [["", *RANK_LETTERS.values()]]
    for suit in SUITS:
        name = SUIT_SYMBOLS[suit] if terminal.is_fancy() else suit[0].upper()
        rows.append([name, *(str(grid[Card(rank, suit)] or "-") for rank in RANKS)])
    if terminal.width() < _GRID_WIDTH:
        rows = [list(column) for column in zip(*rows, strict=True)]
    return "\n".join(f"{row[0]:>2}" + "".join(f"{cell:>3}" for cell in row[1:]) for row in rows)
