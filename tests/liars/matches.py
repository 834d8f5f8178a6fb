"""Whole games between bots, for the tests and the benchmark."""

from math import sqrt
from random import Random

from rulelang import liars
from rulelang.liars.game import Challenge, Raise, Show, after, new_game, shuffled_deal


def play(bots, luck, rank_suits=False):
    """The finished game, in which each player is named by the number of their seat."""
    game = new_game(tuple(map(str, range(len(bots)))), rank_suits=rank_suits)
    while not game.winner:
        game = after(game, shuffled_deal(game.counts, luck))
        while (move := bots[game.turn].move(game.view(game.turn))) is not liars.CALL:
            game = after(game, Raise(game.turn, move))
        game = after(game, Challenge(game.turn))
        game = after(game, Show(sum(game.hands, ())))
    return game


def wins(level, rivals, seeds, make=liars.bot):
    """How many games, one for each seed, `level` wins. It takes each seat in turn."""
    won = 0
    for seed in seeds:
        seat = seed % (len(rivals) + 1)
        levels = [*rivals[:seat], level, *rivals[seat:]]
        bots = [make(name, seed=seed * 10 + at) for at, name in enumerate(levels)]
        won += play(bots, Random(f"deals {seed}")).winner == str(seat)
    return won


def wilson(won, games, z=1.96):
    """The 95% interval of a win rate."""
    middle = (won + z * z / 2) / (games + z * z)
    half = z * sqrt(won * (games - won) / games + z * z / 4) / (games + z * z)
    return middle - half, middle + half
