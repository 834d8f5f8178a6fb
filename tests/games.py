"""Games set up and played in memory, for tests and benchmarks."""

import random

from rulelang import DECK, parse
from rulelang.cards import shuffled
from rulelang.games.driver import Role
from rulelang.impossible import engine
from rulelang.impossible.actions import End, Pass, Play, StackRound
from rulelang.impossible.bots import Strategy

PLAYERS = ("Ann", "Bob", "Cy", "Dee")


def table_for(secret="add 2 to red cards", players=PLAYERS, *, rounds=0, store=None, **settings):
    """By default with a real deck and the computer as RuleMaster."""
    secret = parse(secret) if isinstance(secret, str) else secret
    settings = {"blind": True, "real_deck": True} | settings
    setup = engine.Setup(players=players, secret=secret, **settings)
    return played(engine.start(setup, store, "referee"), rounds)


def unplayed(view):
    seen = {card for past in view.rounds for card in past.cards}
    return [card for card in shuffled(DECK, random.Random(1)) if card not in seen]


def played(table, rounds):
    for _ in range(rounds):
        view = table.view()
        if view.settings.real_deck:
            table.act(Role.TABLE, StackRound(tuple(unplayed(view)[: view.cards_a_round])))
        else:
            for name in view.waiting_for:
                table.act(name, Play(table.view(name).hand[0]))
    return table


def lone_bot_game(secret, level, seed):
    """Ann is a computer player. The other three play random cards and say nothing."""
    dice, bot = random.Random(f"game {seed}"), Strategy(level, str(seed))
    table = table_for(secret, real_deck=False, seed=seed)
    while not (view := table.view()).over:
        if move := bot.move(table.view("Ann")):
            table.act("Ann", move)
        elif not view.rounds_left:
            table.act(Role.TABLE, End())
        else:
            for name in view.waiting_for:
                table.act(name, Play(shuffled(table.view(name).hand, dice)[0]))
    return view


def race(secret, level, seed):
    """Three bots play, and Ann never guesses."""
    table = table_for(secret, real_deck=False, bots=dict.fromkeys(PLAYERS[1:], level), seed=seed)
    while not (view := table.view("Ann")).over:
        table.act("Ann", Play(view.hand[0]) if view.rounds_left else Pass())
        table.let_bots_move()
    return view
