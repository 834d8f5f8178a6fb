"""Whole games between bots, for the tests and the benchmark."""

from math import sqrt

from rulelang import liars


def play(bots, seed, rank_suits=False):
    """The finished game, in which each player is named by the number of their seat."""
    game = liars.Game(map(str, range(len(bots))), seed=seed, rank_suits=rank_suits)
    while turn := game.turn:
        game.act(turn, bots[int(turn)].move(game.view(turn)))
    return game._table.view()


def wins(level, rivals, seeds, make=liars.bot):
    """How many games, one for each seed, `level` wins. It takes each seat in turn."""
    won = 0
    for seed in seeds:
        seat = seed % (len(rivals) + 1)
        levels = [*rivals[:seat], level, *rivals[seat:]]
        bots = [make(name, seed=seed * 10 + at) for at, name in enumerate(levels)]
        won += play(bots, seed).winner == str(seat)
    return won


def wilson(won, games, z=1.96):
    """The 95% interval of a win rate."""
    middle = (won + z * z / 2) / (games + z * z)
    half = z * sqrt(won * (games - won) / games + z * z / 4) / (games + z * z)
    return middle - half, middle + half
