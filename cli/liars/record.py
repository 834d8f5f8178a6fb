"""A saved game of Liar's Poker, as `rules history` shows it."""

from collections.abc import Iterable

from rulelang import Card
from rulelang.games import kinds
from rulelang.games.store import SavedGame
from rulelang.liars import engine
from rulelang.liars.bids import found
from rulelang.liars.story import Round, Said

from ..saved import Record
from .narration import counts_line, due_line, history_lines


def record(saved: SavedGame) -> Record:
    view = engine.resume(saved).view()
    you = view.players[0] if saved.head.kind == kinds.LIARS_PLAY else None
    details: dict[str, object] = {
        "anyone_calls": view.settings.anyone_calls,
        "rank_suits": view.settings.rank_suits,
        "quick": view.settings.quick,
        "winners": view.winners,
        "counts": view.counts,
        "rounds": list(map(_round, view.rounds)),
        "bids": _bids(view.bids),
        "turn": view.turn,
        "caller": view.caller,
    }
    lines = [*history_lines(view.story, you), counts_line(view.counts), due_line(view, you)]
    return Record(details, lines)


def _round(done: Round) -> dict[str, object]:
    return {
        "bids": _bids(done.bids),
        "caller": done.caller,
        "cards": _cards(done.cards),
        "hands": {name: _cards(hand) for name, hand in done.hands.items()} or None,
        "holds": done.holds,
        "found": _cards(found(done.bid, done.cards)),
        "loser": done.loser,
    }


def _bids(bids: Iterable[Said]) -> list[dict[str, str]]:
    return [{"player": said.player, "bid": str(said.bid)} for said in bids]


def _cards(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]
