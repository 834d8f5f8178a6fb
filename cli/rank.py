"""`rules rank`."""

import click

from rulelang import Ranker, parse_cards

from .options import json_option
from .render import numbered, ranking_json, why_json, why_text
from .sources import read_rules
from .terminal import print_json, say, show_stack


@click.command("rank")
@click.argument("rule")
@click.argument("cards", nargs=-1, required=True)
@click.option("--why", is_flag=True, help="Say why each card is where it is.")
@json_option
def command(rule: str, cards: tuple[str, ...], why: bool, as_json: bool) -> None:
    """Stack one round from best to worst, with tied cards side by side.

    RULE is a file, - for standard input, or the rule itself in quotes. CARDS are typed like
    KH QD 7S 7C.
    """
    rules = read_rules(rule)
    played = parse_cards(" ".join(cards))
    ranking = Ranker(rules)(played)
    if as_json:
        print_json(ranking_json(ranking) | (why_json(rules, played) if why else {}))
        return
    say(show_stack(ranking.tiers))
    if not ranking.winners:
        say("No winner: every card is out.")
    if why:
        say(f"\n{numbered(rules)}\n", "bold")
        say(why_text(rules, played))
