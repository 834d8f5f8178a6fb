"""`rules rank`."""

import click

from rulelang import Ranker, parse_cards
from rulelang.ranking.why import working

from .options import json_option
from .render import numbered, ranking_json
from .sources import read_rules
from .terminal import print_json, say, show_card, show_stack


@click.command("rank")
@click.argument("rule")
@click.argument("cards", nargs=-1, required=True)
@click.option("--why", is_flag=True, help="Show each card's working.")
@json_option
def command(rule: str, cards: tuple[str, ...], why: bool, as_json: bool) -> None:
    """Stack one round from best to worst, with tied cards side by side.

    RULE is a file, - for standard input, or the rule itself in quotes. CARDS are typed like
    KH QD 7S 7C.
    """
    rules = read_rules(rule)
    played = parse_cards(" ".join(cards))
    ranking = Ranker(rules)(played)
    rows, remarks = working(rules, played) if why else ([], [])
    if as_json:
        steps = [{**vars(row), "card": str(row.card)} for row in rows]
        print_json(ranking_json(ranking) | ({"why": steps} if why else {}))
        return
    say(show_stack(ranking.tiers))
    if not ranking.winners:
        say("No winner: every card is out.")
    if not why:
        return
    say(f"\n{numbered(rules)}\n", "bold")
    by_card = {row.card: row for row in rows}
    for place, tier in enumerate(ranking.tiers, 1):
        for card in tier:
            say(f"{place}. {show_card(card):>3}  worth {by_card[card].value}")
            for step in by_card[card].steps:
                say(step, indent=8)
    say("\n".join(["", *remarks]))
