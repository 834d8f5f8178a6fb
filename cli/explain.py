"""`rules explain`."""

import click

from rulelang import Card, Ranker, RuleSet
from rulelang.cards import RANK_LETTERS, RANKS, SUIT_SYMBOLS, SUITS
from rulelang.checker.crib import crib
from rulelang.ranking.stacks import cards_of

from . import terminal
from .options import json_option, players_option
from .render import numbered, ranking_json, rule_lines, why_json, why_text
from .sources import read_rule_sets
from .terminal import print_json, say, show_stack

_GRID_WIDTH = 42


@click.command("explain")
@click.argument("rule")
@players_option
@json_option
def command(rule: str, players: int, as_json: bool) -> None:
    """Print the RuleMaster's crib: every card's place, and sample rounds with their reasons.

    RULE is a file, - for standard input, or the rule itself in quotes. A file may hold several
    secrets, with --- between them.
    """
    secrets = read_rule_sets(rule)
    if as_json:
        cribs = [_as_json(rules, players) for rules in secrets]
        print_json(cribs if len(cribs) > 1 else cribs[0])
        return
    for number, rules in enumerate(secrets, 1):
        if len(secrets) > 1:
            say("\n" * (number > 1) + f"== Secret {number}", "bold")
        _show(rules, players)


def _as_json(rules: RuleSet, players: int) -> dict[str, object]:
    found = crib(rules, players)
    return {
        "rules": rule_lines(rules),
        "places": _places_json(Ranker(rules).places or {}) or None,
        "grids": [vars(grid) | {"places": _places_json(grid.places)} for grid in found.grids],
        "rounds": [ranking_json(r) | why_json(rules, cards_of(r.tiers)) for r in found.rounds],
    }


def _places_json(places: dict[Card, int | None]) -> dict[str, int | None]:
    return {str(card): place for card, place in places.items()}


def _show(rules: RuleSet, players: int) -> None:
    found = crib(rules, players)
    say(numbered(rules) + "\n", "bold")
    say(found.instruction + "\n")
    for grid in found.grids:
        if grid.when:
            say(grid.when, "bold")
        say(_drawn(grid.places) + "\n", wrap=False)
        if grid.then:
            say(grid.then + "\n", "bold")
    say("Sample rounds:")
    for ranking in found.rounds:
        say("\n" + show_stack(ranking.tiers) + "  (no winner)" * (not ranking.winners), indent=2)
        say(why_text(rules, cards_of(ranking.tiers)), indent=4)


def _drawn(grid: dict[Card, int | None]) -> str:
    """Suits down and ranks across, or the other way round on a narrow terminal."""
    rows = [["", *RANK_LETTERS.values()]]
    for suit in SUITS:
        name = SUIT_SYMBOLS[suit] if terminal.is_fancy() else suit[0].upper()
        rows.append([name, *(str(grid[Card(rank, suit)] or "-") for rank in RANKS)])
    if terminal.width() < _GRID_WIDTH:
        rows = [list(column) for column in zip(*rows, strict=True)]
    return "\n".join(f"{row[0]:>2}" + "".join(f"{cell:>3}" for cell in row[1:]) for row in rows)
