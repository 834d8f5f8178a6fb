"""One seat as lines of text, for an agent or a chat bot: `python examples/text_loop.py [SEED]`.

Each line in is `play CARD`, `ask QUESTION`, `guess RULE` or `end`. Each line out is JSON: the
player's view, with an `error` if the line was refused, which costs nothing.
"""

import json
import sys

import rulelang

PLAYER, BOTS = "Agent", ("Bot1", "Bot2", "Bot3")


def obey(game: rulelang.Game, line: str) -> str | None:
    """Why the line was refused, if it was."""
    verb, _, rest = line.strip().partition(" ")
    try:
        if verb == "play":
            game.play(PLAYER, rest)
        elif verb == "guess":
            game.guess(PLAYER, rest)
        elif verb == "end":
            game.end()
        elif verb != "ask":
            return "Say play CARD, ask QUESTION, guess RULE or end."
        elif game.ask(PLAYER, rest) is None:
            return "That question needs a person."
    except rulelang.RuleLangError as error:
        return str(error)
    return None


def main(seed: int | None) -> None:
    game = rulelang.Game([PLAYER, *BOTS], difficulty=1, seed=seed, helpful=True)
    bot = rulelang.bot("easy", seed=seed)
    print(json.dumps(game.view(PLAYER).to_dict()), flush=True)
    for line in sys.stdin:
        error = obey(game, line)
        while (waiting := game.view().waiting_for) and PLAYER not in waiting:
            game.act(waiting[0], bot.move(game.view(waiting[0])))
        view = game.view(PLAYER)
        print(json.dumps(view.to_dict() | {"error": error}), flush=True)
        if view.over:
            break


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else None)
