"""Which moments a page of Impossible Poker brings. templates/moments/ draws them."""

from functools import lru_cache
from typing import NamedTuple

from rulelang.impossible.clearest import clearest_round
from rulelang.impossible.story import Round, TakenBack, Turn
from rulelang.impossible.view import View

_clearest = lru_cache(maxsize=32)(clearest_round)
# A slow phone misses pages, and so may get two moments in one.
_KEPT = 2


class Moment(NamedTuple):
    """`key` is the same for every viewer, so a phone that is handed round plays it once."""

    key: str
    shown: Round | Turn


def latest_moments(view: View) -> list[Moment]:
    """The last round and the guesses around it, oldest first. Nothing from before an undo."""
    found: list[Moment] = []
    undos = guesses = 0
    for item in view.story:
        if isinstance(item, TakenBack):
            found, undos = [], undos + 1
        elif isinstance(item, Round):
            found = [old for old in found[-1:] if isinstance(old.shown, Turn)]
            found.append(Moment(f"round-{item.number}-{undos}", item))
        elif isinstance(item, Turn) and item.action == "guess" and not item.at_last_call:
            guesses += 1
            found += [] if item.answer else [Moment(f"guess-{guesses}-{undos}", item)]
    # The winning guess comes last even if it is an old one, which the RuleMaster has accepted.
    won = (t for t in view.turns if t.action == "guess" and t.answer and t.player == view.winner)
    return [*found, *(Moment(f"won-{undos}", turn) for turn in won)][-_KEPT:]


def replayed(view: View) -> Round | None:
    return _clearest(view.secret, view.rounds) if view.over and view.secret else None
