"""Setting a game up, stopping it, taking an action back, and the More sheet of any game."""

from .choices import chosen
from .games import pages_of
from .render import confirm, render, sheet
from .seats import going_on_without
from .visits import CLOSE, Fields, Handler, Here, Page, Reply


def page(here: Here) -> Page:
    phase = here.night.lobby.phase
    template = "lobby-screen" if here.is_screen else "lobby" if phase == "lobby" else "secret"
    return Page(here.titled(here.night.game.title), render(template, here=here), live=True)


def _choose(here: Here, fields: Fields) -> None:
    here.require_lead()
    here.room.keep(here.night.chosen(chosen(here.night, fields["key"], fields["value"])))


def _start(here: Here, fields: Fields) -> None:
    here.require_lead()
    night, room = here.night, here.room
    if night.rulemaster:
        room.keep(night.awaiting_secret())
    else:
        room.begin(night.game.start(night.ready(), room.store))


def _to_lobby(here: Here, fields: Fields) -> Reply:
    night = here.night
    if not (night.lobby.phase == "secret" and here.holder and here.holder == night.rulemaster):
        here.require_lead()
    if night.is_running and (asked := confirm(fields, "Stop this game for everyone?", "Stop")):
        return asked
    here.room.keep(night.ended())
    return CLOSE


def _undo(here: Here, fields: Fields) -> Reply:
    step = here.night.last_step(here.actor)
    if step is None or fields["step"] != str(step.number):
        message = "Something else has happened since then, so nothing was taken back."
        return Reply(message, refused=True, sheet="")
    here.room.keep(here.night.undo(here.actor, step.number))
    return Reply(f"Took back {step.what}.", sheet="")


def _more(here: Here, fields: Fields) -> Reply:
    here.require_seat()
    night = here.night
    awaited = (name for name in night.people if name in night.awaited and name not in here.names)
    return sheet(
        "more",
        here=here,
        own=pages_of(night).menu(here) if night.is_running else "",
        ending=pages_of(night).ending(),
        step=night.last_step(here.actor) if here.is_in_game else None,
        may_lead=any(map(night.may_lead, here.names)),
        awaited={name: going_on_without(here, name) for name in awaited if here.leads},
    )


MOVES: dict[str, Handler] = {
    "choose": _choose,
    "start": _start,
    "to-lobby": _to_lobby,
    "undo": _undo,
}
SHEETS: dict[str, Handler] = {
    "more": _more,
    "how-to": lambda here, fields: sheet("how-to", game=here.choices.game),
}
