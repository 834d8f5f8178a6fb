"""`rules compare`."""

from dataclasses import asdict

import click

from rulelang import compare
from rulelang.language.ruleset import rules_of
from rulelang.ranking.compare import is_sampled
from rulelang.wording import percent

from .options import json_option
from .render import both_ways, cards_json, numbered
from .sources import read_rules
from .terminal import print_json, say


@click.command("compare")
@click.argument("first", metavar="RULE")
@click.argument("second", metavar="RULE")
@click.option(
    "--players",
    type=click.IntRange(2, 52),
    default=4,
    show_default=True,
    help="How many cards a round has.",
)
@json_option
@click.pass_context
def command(context: click.Context, first: str, second: str, players: int, as_json: bool) -> None:
    """Say whether two rules stack every round alike, and if not, show a round that differs.

    Each RULE is a file, - for standard input, or the rule itself in quotes. The exit status is 0
    if they are the same, and 1 if not.
    """
    if first == second == "-":
        context.fail("Only one of the two rules can come from standard input.")
    named = ("First", read_rules(first)), ("Second", read_rules(second))
    result = compare(named[0][1], named[1][1], players=players)
    if as_json:
        print_json({**asdict(result), "witness": cards_json(result.witness)})
        context.exit(0 if result.same else 1)
    for name, rules in named:
        say(f"{name}:")
        say(numbered(rules), "bold", indent=2)
    say()
    if result.witness:
        both = rules_of(named[0][1]) + rules_of(named[1][1])
        say("Different.", "bold red")
        say(
            f"They stack {percent(result.agreement)} of {players}-card rounds alike, and put the "
            f"same cards on top in {percent(result.winner_agreement)}."
            + (" Those figures are from a sample." if is_sampled(both, players) else "")
        )
        say("\nA round that shows the difference:")
        say(both_ways(result.witness, *named), indent=2)
    elif result.exact:
        say("The same.", "bold green")
        say(f"They stack every possible round of {players} cards alike.")
    else:
        say("The same, as far as a sample shows.", "bold green")
        say(
            f"They stack every round of {players} cards that was tried alike: random ones, and "
            "ones built from their own conditions and sets. That is not a proof."
        )
    context.exit(0 if result.same else 1)
