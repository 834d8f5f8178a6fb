"""`rules liars odds`, and `odds` at the prompt."""

from dataclasses import dataclass
from fractions import Fraction

import click

from rulelang import Card, parse_cards
from rulelang.liars import Bid, odds, odds_table, parse_bid
from rulelang.liars.bids import raises, require_raise
from rulelang.liars.chances import likeliest
from rulelang.liars.telling import percent
from rulelang.wording import counted

from ..options import json_option
from ..terminal import print_json, say, show_cards
from .options import rank_suits_option

_SHOWN = 10


@click.command("odds")
@click.argument("words", nargs=-1, metavar="[BID]")
@click.option("--hand", default="", metavar="CARDS", help='Your own cards, such as "7h 8h ks".')
@click.option(
    "--total", type=int, required=True, metavar="N", help="The cards in play, yours included."
)
@click.option("--above", metavar="BID", help="The standing bid, which must be raised.")
@rank_suits_option
@json_option
def command(
    words: tuple[str, ...],
    hand: str,
    total: int,
    above: str | None,
    rank_suits: bool,
    as_json: bool,
) -> None:
    """Give one bid's exact chance, or the likeliest raises."""
    standing = None if above is None else parse_bid(above)
    position = Position(parse_cards(hand), total, standing, rank_suits)
    bid = parse_bid(" ".join(words)) if words else None
    if bid:
        require_raise(bid, standing, rank_suits)
    if as_json:
        print_json(_as_json(position, bid))
    elif bid:
        say_chance(position, bid)
    else:
        say_raises(position)


@dataclass(frozen=True)
class Position:
    hand: tuple[Card, ...]
    total: int
    standing: Bid | None
    rank_suits: bool

    def chance(self, bid: Bid) -> Fraction:
        return odds(bid, hand=self.hand, total=self.total)

    def raises(self) -> list[tuple[Bid, Fraction]]:
        table = odds_table(hand=self.hand, total=self.total)
        return [
            (bid, table[bid]) for bid in likeliest(table, raises(self.standing, self.rank_suits))
        ]


def say_chance(position: Position, bid: Bid) -> None:
    chance = position.chance(bid)
    exactly = "certain" if chance == 1 else str(chance) if chance else "impossible"
    say(f"{bid}: {percent(chance)} ({exactly})")


def say_raises(position: Position) -> None:
    ranked = position.raises()
    holding = f"With {show_cards(position.hand)} in hand and" if position.hand else "With"
    say(f"{holding} {counted(position.total, 'card')} in play:")
    if position.standing:
        say("The standing bid", "bold")
        _say_row(position.standing, position.chance(position.standing))
    possible = [(bid, chance) for bid, chance in ranked[:_SHOWN] if chance]
    what = "raise" if position.standing else "bid"
    if possible:
        say(f"The likeliest {what}s", "bold")
    else:
        say(f"No {what} can hold." if ranked else "Nothing raises it.")
    for bid, chance in possible:
        _say_row(bid, chance)


def _say_row(bid: Bid, chance: Fraction) -> None:
    say(f"{percent(chance):>6}  {bid}")


def _as_json(position: Position, bid: Bid | None) -> dict[str, object]:
    def entry(bid: Bid, chance: Fraction) -> dict[str, object]:
        return {"bid": str(bid), "odds": str(chance)}

    above = position.standing
    asked = {
        "hand": [str(card) for card in position.hand],
        "total": position.total,
        "above": entry(above, position.chance(above)) if above else None,
    }
    if bid:
        return asked | entry(bid, position.chance(bid))
    return asked | {"raises": [entry(*pair) for pair in position.raises()]}
