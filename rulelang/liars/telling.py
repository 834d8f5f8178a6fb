"""A game in plain sentences, for any front end. `you` is the player who is being told."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from rulelang.cards import RANK_NAMES, Card, plural_name
from rulelang.games import names
from rulelang.liars.bets import Tally, tallies
from rulelang.liars.bids import found
from rulelang.liars.counting import Wanted, wanted
from rulelang.liars.story import Called, Opening, Round, Said, Seating, TakenBack
from rulelang.liars.view import TableView
from rulelang.wording import listed

Show = Callable[[Iterable[Card]], str]
_TOO_FEW = ("no", "only one", "only two", "only three", "only four")


def percent(chance: Fraction) -> str:
    """Rounding never makes a bid look certain, or impossible, when it is not."""
    tenths = round(chance * 1000)
    if chance in (0, 1):
        return f"{chance * 100}%"
    return {0: "<0.1%", 1000: ">99.9%"}.get(tenths, f"{tenths / 10}%")


def does(name: str, verb: str, you: str | None) -> str:
    """'Ann calls', but 'You call'."""
    return names.does(names.YOU if name == you else name, f"{verb}s")


def outcome(winners: Sequence[str], you: str | None) -> str:
    """'Ann wins', or 'You and Ann share the win'."""
    if len(winners) == 1:
        return does(winners[0], "win", you)
    return f"{_together(winners, you)} share the win"


def sentence(item: Said | Called | Seating | TakenBack, you: str | None) -> str:
    match item:
        case Said(player, bid):
            return f"{does(player, 'bid', you)} {bid}."
        case Called(player):
            return f"{does(player, 'call', you)}."
        case Seating(player, "leaves"):
            return f"{does(player, 'leave', you)}."
        case Seating(player, "watches"):
            return f"{does(player, 'come', you)} back to watch."
        case Seating(player, change):
            return f"{does(player, 'join', you)}{' from the next round' * (change != 'joins')}."
        case TakenBack(what):
            return f"Took back {what}."


def news(view: TableView) -> list[str]:
    """What has changed the table in this round, which neither the bids nor a showdown show."""
    changes: list[Seating | TakenBack] = []
    is_redealt = False
    for before, item in itertools.pairwise(view.story):
        match before, item:
            case _, Round():
                changes, is_redealt = [], False
            case _, TakenBack() as change:
                changes.append(change)
            case _, Seating(player) as change:
                # Only someone's latest coming or going is still true.
                changes = [old for old in changes if getattr(old, "player", None) != player]
                changes.append(change)
            case Seating(_, "leaves"), Opening():
                is_redealt = True
    dealt_in = {Seating(name, "joins next"): Seating(name, "joins") for name in view.counts}
    told = [dealt_in.get(item, item) if isinstance(item, Seating) else item for item in changes]
    again = ["The round starts again, with new cards."] if is_redealt else []
    return [sentence(item, view.you) for item in told] + again


def call(done: Round, you: str | None) -> str:
    bidder = "your" if done.bidder == you else names.whose(done.bidder)
    return f"{does(done.caller, 'call', you)} {bidder} bid a lie"


def verdict(done: Round, show: Show) -> str:
    judged = f"{str(done.bid).capitalize()} was {'true' if done.holds else 'a lie'}"
    if not done.cards:
        return f"{judged}."
    there = show(found(done.bid, done.cards)) if done.holds else _lacking(done)
    return f"{judged}: the table has {there}."


def _lacking(done: Round) -> str:
    """'only one nine', 'no kings and only two fours', 'no six or seven of hearts'."""
    needed = Counter(wanted(done.bid))
    there = {want: sum(map(want.fits, done.cards)) for want in needed}
    short = [want for want in needed if there[want] < needed[want]]

    def name(want: Wanted, is_one: bool) -> str:
        if want.rank is None:
            return str(want.suit).removesuffix("s" * is_one)
        return RANK_NAMES[want.rank] if is_one else plural_name(want.rank)

    if max(needed.values()) == 1:
        suit = f" of {done.bid.suit}" if done.bid.suit else ""
        return f"no {listed([name(want, True) for want in short], 'or')}{suit}"
    return listed([f"{_TOO_FEW[there[want]]} {name(want, there[want] == 1)}" for want in short])


def fate(done: Round, you: str | None) -> str:
    loser = names.YOU if done.loser == you else done.loser
    then = "is out" if done.knocks_out else f"holds {done.counts[done.loser] + 1} cards"
    now = "" if done.knocks_out else "now "
    return f"{names.does(loser, 'loses')} and {now}{names.verb_for(loser, then)}."


def odds_of_your_call(done: Round) -> str:
    return f"Going by your own cards, your call had a {percent(done.odds_of_call)} chance."


def bets(done: Round, you: str | None) -> str:
    """'You and Ann bet right. Bob bet wrong.'"""
    sides = {
        side: [name for name, bet in done.bets.items() if (bet == done.holds) == is_right]
        for side, is_right in (("right", True), ("wrong", False))
    }
    return " ".join(f"{_together(own, you)} bet {side}." for side, own in sides.items() if own)


def best_at_betting(view: TableView) -> str:
    """Nothing, unless someone has bet right."""
    found = tallies(view.story)
    best = next(iter(found.values()), Tally())
    if not best.right:
        return ""
    who = _together([name for name, tally in found.items() if tally == best], view.you)
    return f"Best at betting: {who}, with {best.right} right out of {best.made}."


def _together(players: Sequence[str], you: str | None) -> str:
    return listed([names.YOU] * (you in players) + [name for name in players if name != you])
