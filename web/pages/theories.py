"""A pinned theory on the page, and the sheet for writing one."""

from collections.abc import Sequence
from typing import NamedTuple

from rulelang.impossible.guesses import repeated
from rulelang.impossible.story import Cost
from rulelang.impossible.theories import Trial, trial
from rulelang.impossible.view import View
from rulelang.ranking.stacks import Stack

from .editor import Editor
from .render import sheet
from .visits import Reply


class Pinned(NamedTuple):
    """With no `cost`, it cannot be guessed just now."""

    trial: Trial | None = None
    cost: str | None = None
    was_guessed: bool = False


def pinned(view: View) -> Pinned:
    if not (view.you and view.pin and view.may_pin):
        return Pinned()
    tried, cost = trial(view.pin, view.stacks), view.guess_costs[view.you]
    return Pinned(
        tried,
        cost_in_words(view, cost) if cost else None,
        repeated(view, tried.rules) is not None,
    )


def theory_sheet(e: Editor, stacks: Sequence[Stack], at: str, *, is_watched: bool = False) -> Reply:
    offers = filter(None, (reading.offer for reading in e.readings))
    trials = {offer.text: trial(str(offer.rules), stacks) for offer in offers}
    return sheet(
        "impossible/theorising", e=e, trials=trials, stacks=stacks, at=at, is_watched=is_watched
    )


def cost_in_words(view: View, cost: Cost) -> str:
    if cost == "token":
        tokens = view.tokens[view.you or ""]
        return f"for 1 of your {tokens} tokens" if tokens > 1 else "for your last token"
    return "as your last guess" if cost == "last guess" and not view.winner else "for free"
