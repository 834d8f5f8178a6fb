"""Liar's Poker at a table that plays game after game."""

from rulelang.games import kinds
from rulelang.games.store import Store
from rulelang.games.table import Game, Lineup
from rulelang.liars import engine


def start(lineup: Lineup, store: Store) -> engine.Table:
    setup = engine.Setup(
        players=lineup.players,
        real_deck=lineup.choices.real_deck,
        anyone_calls=lineup.choices.anyone_calls,
        rank_suits=lineup.choices.rank_suits,
        quick=lineup.choices.quick,
        bots=lineup.bots,
    )
    return engine.start(setup, store, kinds.LIARS_PHONES)


GAME = Game("Liar's Poker", False, lambda choices: choices.liars_level, start, engine.resume)
