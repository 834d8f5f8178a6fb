"""A saved game of Liar's Poker, as `rules history` shows it."""

from collections.abc import Iterable

from rulelang.cards import Card
from rulelang.games.store import SavedGame
from rulelang.liars.bids import found
from rulelang.liars.events import replay
from rulelang.liars.game import Game, Raise, Round

from ..saved import Record
from .narration import counts_line, due_line, history_lines


def load(saved: SavedGame) -> Game:
    with saved.replaying():
        return replay(saved.events)


def is_over(saved: SavedGame) -> bool:
    return load(saved).winner is not None


def record(saved: SavedGame) -> Record:
    game = load(saved)
    details: dict[str, object] = {
        "anyone_calls": game.anyone_calls,
        "rank_suits": game.rank_suits,
        "counts": dict(zip(game.players, game.counts, strict=True)),
        "rounds": [_round(game, done) for done in game.rounds],
        "bids": _bids(game, game.bids),
        "turn": None if game.winner else game.players[game.turn],
        "caller": None if game.caller is None else game.players[game.caller],
    }
    lines = [*history_lines(game), counts_line(game), due_line(game)]
    return Record(game.players, game.winner is not None, game.winner, details, lines)


def _round(game: Game, done: Round) -> dict[str, object]:
    hands = {name: _cards(hand) for name, hand in zip(game.players, done.hands, strict=False)}
    return {
        "bids": _bids(game, done.bids),
        "caller": game.players[done.caller],
        "cards": _cards(done.cards),
        "hands": hands or None,
        "holds": done.holds,
        "found": _cards(found(done.bid, done.cards)),
        "loser": game.players[done.loser],
    }


def _bids(game: Game, bids: Iterable[Raise]) -> list[dict[str, str]]:
    return [{"player": game.players[made.seat], "bid": str(made.bid)} for made in bids]


def _cards(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]
