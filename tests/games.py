"""Whole games played in memory, for tests and benchmarks."""

import random

from rulelang import DECK
from rulelang.cards import shuffled
from rulelang.impossible.game import apply, dealt_hands, replay, round_event, start_event
from rulelang.impossible.player import Bot, view_of
from rulelang.impossible.turns import bot_turn

PLAYERS = ("Ann", "Bob", "Cy", "Dee")


def lone_bot_game(secret, level, seed):
    """Ann is a computer player. The other three play random cards and say nothing."""
    dice = random.Random(f"game {seed}")
    deal, bot = shuffled(DECK, dice), Bot(level, str(seed))
    game = replay([start_event(PLAYERS, secret, cooperative=False, blind=True)])
    while game.rounds_left and not game.over:
        own, *others = dealt_hands(game, deal).values()
        cards = [bot.card(view_of(game, "Ann", tuple(own)))]
        cards += [shuffled(hand, dice)[0] for hand in others]
        game = apply(game, round_event(game, cards))
        while event := bot_turn(game, "Ann", bot):
            game = apply(game, event)
    return game
