"""Asks the RuleMaster for the answer or the verdict that a player waits for."""

from rulelang.games.names import does, whose
from rulelang.impossible import telling
from rulelang.impossible.actions import Ruling
from rulelang.impossible.guesses import closeness
from rulelang.impossible.story import Turn
from rulelang.impossible.view import View

from ..private import ANY_OTHER
from ..prompt import Prompt
from ..terminal import say
from . import record

_MEANS = {"y": True, "n": False, "d": None}


def ask_for(prompt: Prompt, view: View, turn: Turn) -> Ruling | None:
    """None where it has to be typed as a command, because the input is piped."""
    player = turn.player
    if turn.guessed and view.secret:
        near = closeness(view.secret, turn.guessed, turn.table)
        if near.difference is None or not prompt.has_privacy:
            return Ruling(player, near.difference is None)
        text = f"{telling.how_close(turn, near)}\n{record.both_ways(near.difference)}"
        key = prompt.private(text, {"y": "accept it", ANY_OTHER: "it is incorrect"})
        return Ruling(player, key == "y")
    if not prompt.interactive:
        how = (
            "answer yes|no|decline" if turn.action == "ask" else f"judge {player} correct|incorrect"
        )
        say(f"{does(player, 'waits')} for the RuleMaster: type `{how}`.")
        return None
    if turn.action == "ask" and prompt.has_privacy:
        text = f"RuleMaster, this one is for you. {does(player, 'asks')}:\n{turn.wording}"
        key = prompt.private(text, {"y": "yes", "n": "no", "d": "decline, at no cost"})
        return Ruling(player, _MEANS[key])
    question = (
        f"is {whose(player)} guess correct" if turn.action == "guess" else "what is the answer"
    )
    return Ruling(
        player, _MEANS[prompt.choose(f"RuleMaster, {question}?", ("yes", "no", "decline"))[0]]
    )
