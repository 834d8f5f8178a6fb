"""A whole game of Impossible Poker between four bots: `python examples/bots_game.py [SEED]`."""

import sys

import rulelang


def main(seed: int) -> None:
    players = ["Ann", "Bob", "Cy", "Dee"]
    game = rulelang.Game(players, difficulty=2, seed=seed)
    bots = {name: rulelang.bot("strong", seed=seat) for seat, name in enumerate(players)}
    while waiting := game.view().waiting_for:
        name = waiting[0]
        game.act(name, bots[name].move(game.view(name)))

    table = game.view()
    for number, stack in enumerate(table.stacks, 1):
        print(f"Round {number}: {stack}")
        for turn in table.turns:
            if turn.round == number:
                print(f"  {turn.player}: {turn.reading} -> {'yes' if turn.answer else 'no'}")
    print(f"{table.winner or 'Nobody'} won. The secret was:\n{table.secret}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 7)
