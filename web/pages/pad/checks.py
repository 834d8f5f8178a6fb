"""Checking what the table says: a guess, a question, and who got it."""

from rulelang import GameError
from rulelang.impossible import actions, telling
from rulelang.impossible.pad import telling_round
from rulelang.impossible.story import SOMEONE

from ..editor import editor
from ..render import sheet
from ..turns import last_guess, question_in, writing
from ..visits import Fields, Reply
from .on_pad import Handler, OnPad


def _guessing(on: OnPad, fields: Fields) -> Reply:
    earlier = last_guess(on.view.turns, "Start from the last guess")
    draft, style = on.draft("guessing"), on.pad.choices.style
    return sheet(
        "pad/guessing", on=on, e=editor(fields, "guessing", draft, style=style, earlier=earlier)
    )


def _asking(on: OnPad, fields: Fields) -> Reply:
    context = writing(fields, on.draft("asking"))
    reading, near, problem = question_in(context["text"])
    return sheet("pad/asking", **context, on=on, reading=reading, near=near, problem=problem)


def _guess(on: OnPad, fields: Fields) -> Reply:
    on.act(actions.Heard("guess", fields["say"]))
    view, draft = on.view, on.draft("guessing")
    turn = view.turns[-1]
    if view.over or turn.guessed is None:
        return Reply(sheet="", done=draft)
    against = telling_round(view, turn.guessed)
    shown = sheet("pad/answer", view=view, turn=turn, telling=telling, against=against)
    return Reply(sheet=shown.sheet, done=draft)


def _ask(on: OnPad, fields: Fields) -> Reply:
    if not on.act(actions.Heard("ask", fields["say"])):
        raise GameError("The computer can't answer that one. Try other words.")
    # Only the one who asked may see a private answer.
    turn = on.table.view(SOMEONE).turns[-1]
    shown = sheet("pad/answer", view=on.view, turn=turn, telling=telling, against=None)
    return Reply(sheet=shown.sheet, done=on.draft("asking"))


def _got_it(on: OnPad, fields: Fields) -> None:
    on.act(actions.GotIt(fields["name"] or None))


MOVES: dict[str, Handler] = {"guess": _guess, "ask": _ask, "got-it": _got_it}
SHEETS: dict[str, Handler] = {"guessing": _guessing, "asking": _asking}
