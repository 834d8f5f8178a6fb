"""A game in words."""

from collections.abc import Iterable

from rulelang.errors import counted
from rulelang.liars.bids import found, raises, size
from rulelang.liars.game import Game, Raise, Round

from ..terminal import show_cards


def does(name: str, verb: str) -> str:
    """'Ann calls', but 'You call'."""
    return f"{name} {_agreeing(name, verb)}"


def _agreeing(name: str, verb: str) -> str:
    if verb == "be":
        return "are" if name == "You" else "is"
    return verb if name == "You" else verb + "s"


def bid_line(game: Game, made: Raise) -> str:
    return f"{does(game.players[made.seat], 'bid')} {made.bid}."


def call_line(game: Game, seat: int) -> str:
    return f"{does(game.players[seat], 'call')}."


def counts_line(game: Game) -> str:
    seats = zip(game.players, game.counts, strict=True)
    return "Cards: " + ", ".join(f"{name} ({count or 'out'})" for name, count in seats) + "."


def round_title(game: Game) -> str:
    return f"Round {len(game.rounds) + 1}: {game.total} cards in play"


def due_line(game: Game) -> str:
    """What the game is waiting for."""
    if game.winner:
        return f"{does(game.winner, 'win')}."
    if game.caller is not None:
        return f"Type the {game.total} cards shown."
    name = game.players[game.turn]
    return f"{name} to {choice(game)}." if game.bids else f"{does(name, 'open')}."


def choice(game: Game) -> str:
    """What the player whose turn it is may do."""
    if not game.bids:
        return "open with a bid"
    return (
        "raise or call" if raises(game.standing, game.rank_suits) else "call, as no bid is higher"
    )


def shown_lines(game: Game, done: Round) -> list[str]:
    if not done.hands:
        return [f"Shown: {show_cards(done.cards)}"]
    hands = zip(game.players, done.hands, strict=True)
    return [f"{name}: {show_cards(hand)}" for name, hand in hands if hand]


def verdict_lines(game: Game, done: Round) -> list[str]:
    cards, bid = found(done.bid, done.cards), str(done.bid).capitalize()
    if done.holds:
        verdict = f"{bid} holds: {show_cards(cards)}."
    elif cards:
        short = counted(size(done.bid) - len(cards), "card")
        verdict = f"{bid} does not hold: {short} short, with only {show_cards(cards)}."
    else:
        verdict = f"{bid} does not hold: no card of it is there."
    loser = game.players[done.loser]
    if done.knocks_out:
        fate = f"{_agreeing(loser, 'be')} out"
    else:
        fate = f"now {_agreeing(loser, 'hold')} {done.counts[done.loser] + 1} cards"
    return [verdict, f"{does(loser, 'lose')} and {fate}."]


def history_lines(game: Game) -> list[str]:
    """Every round so far. The hands of the round in progress stay hidden."""
    lines = []
    for number, done in enumerate(game.rounds, 1):
        told = _bidding(game, done.bids, done.caller)
        told += shown_lines(game, done) + verdict_lines(game, done)
        lines += [f"Round {number}", *(f"  {line}" for line in told)]
    if game.bids:
        told = _bidding(game, game.bids, game.caller)
        lines += [f"Round {len(game.rounds) + 1}", *(f"  {line}" for line in told)]
    return lines


def _bidding(game: Game, bids: Iterable[Raise], caller: int | None) -> list[str]:
    called = [] if caller is None else [call_line(game, caller)]
    return [bid_line(game, made) for made in bids] + called
