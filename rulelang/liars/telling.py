"""A game in plain sentences, for any front end. `you` is the player who is being told."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from rulelang.cards import Card
from rulelang.liars.bids import found, size
from rulelang.liars.story import Called, Opening, Round, Said, Seating, TakenBack
from rulelang.liars.view import TableView
from rulelang.wording import counted, listed

Show = Callable[[Iterable[Card]], str]


def percent(chance: Fraction) -> str:
    """Rounding never makes a bid look certain, or impossible, when it is not."""
    tenths = round(chance * 1000)
    if chance in (0, 1):
        return f"{chance * 100}%"
    return {0: "<0.1%", 1000: ">99.9%"}.get(tenths, f"{tenths / 10}%")


def does(name: str, verb: str, you: str | None) -> str:
    """'Ann calls', but 'You call'."""
    return f"You {verb}" if name == you else f"{name} {verb}s"


def outcome(winners: Sequence[str], you: str | None) -> str:
    """'Ann wins', or 'You and Ann share the win'."""
    if len(winners) == 1:
        return does(winners[0], "win", you)
    names = ["You"] * (you in winners) + [name for name in winners if name != you]
    return f"{listed(names)} share the win"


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


def verdict(done: Round, show: Show) -> str:
    cards, bid = found(done.bid, done.cards), str(done.bid).capitalize()
    if not done.cards:
        return f"{bid} {'holds' if done.holds else 'does not hold'}."
    if done.holds:
        return f"{bid} holds: {show(cards)}."
    if not cards:
        return f"{bid} does not hold: no card of it is there."
    short = counted(size(done.bid) - len(cards), "card")
    return f"{bid} does not hold: {short} short, with only {show(cards)}."


def fate(done: Round, you: str | None) -> str:
    is_you = done.loser == you
    if done.knocks_out:
        then = "are out" if is_you else "is out"
    else:
        then = f"now {'hold' if is_you else 'holds'} {done.counts[done.loser] + 1} cards"
    return f"{does(done.loser, 'lose', you)} and {then}."


def odds_of_your_call(done: Round) -> str:
    return f"By your own cards, the chance that your call was right: {percent(done.odds_of_call)}."
