"""Joining a table, setting a game up, and what a seat can do in any game."""

from rulelang.errors import GameError, RuleLangError
from rulelang.impossible.engine import is_helpful

from ..rooms.room import LONGEST_NOTES
from .render import confirm, render, sheet
from .visits import CLOSE, Fields, Handler, Here, Page, Reply, moment


def page(here: Here) -> Page:
    plan = here.plan
    if not here.seats and not here.is_screen:
        return Page(f"Join table {plan.code}", render("join", here=here), live=True)
    template = "lobby-screen" if here.is_screen else "lobby" if plan.phase == "lobby" else "secret"
    return Page(f"Table {plan.code}", render(template, here=here, **setting_up(here)), live=True)


def setting_up(here: Here) -> dict[str, object]:
    plan, obstacle = here.plan, ""
    try:
        here.room.require_ready()
    except RuleLangError as error:
        obstacle = "A game needs at least two players." if len(plan.players) < 2 else str(error)
    people = len(plan.players) - len(plan.bots)
    helpful = is_helpful(plan.choices.helpful, cooperative=plan.choices.cooperative, people=people)
    return {"obstacle": obstacle, "helpful": helpful}


def _join(here: Here, fields: Fields) -> Reply:
    if not here.seats:
        here.room.sit(fields["name"], here.visitor.device)
    return Reply(go=f"{here.site.prefix}/t/{here.plan.code}" if fields["code"] else None)


def _share(here: Here, fields: Fields) -> Reply:
    if not here.seats:
        raise GameError("Join the table first.")
    here.room.sit(fields["name"], here.visitor.device)
    return CLOSE


def _hold(here: Here, fields: Fields) -> Reply:
    """Passes a shared phone to one of its seats or, with no name, back to the middle."""
    name = fields["name"]
    if name and name not in (seat.name for seat in here.seats):
        raise GameError("That seat is not on this phone.")
    if name and (asked := confirm(fields, f"Hand the phone to {name}.", f"I am {name}")):
        return asked
    if here.seats:
        here.room.holders[here.visitor.device] = name
    return CLOSE


def _choose(here: Here, fields: Fields) -> None:
    here.require_lead()
    here.room.choose(fields["key"], fields["value"])


def _add_bot(here: Here, fields: Fields) -> None:
    here.require_lead()
    here.room.add_bot()


def _remove(here: Here, fields: Fields) -> Reply:
    seat = here.plan.seat(fields["name"])
    if seat.device is None:
        here.require_lead()
    elif seat not in here.seats:
        here.require_host()
    question = "Leave this table?" if seat == here.seat else f"Remove {seat.name} from the table?"
    if seat.device and (asked := confirm(fields, question, "Yes")):
        return asked
    here.room.remove(seat.name)
    return CLOSE


def _start(here: Here, fields: Fields) -> None:
    here.require_lead()
    room, plan = here.room, here.plan
    room.require_ready()
    if plan.choices.game == "liars":
        room.start_liars()
    elif plan.rulemaster:
        room.await_secret()
    else:
        room.start_impossible(room.drawn_secret())


def _to_lobby(here: Here, fields: Fields) -> Reply:
    if not (here.plan.phase == "secret" and here.seat and here.name == here.plan.rulemaster):
        here.require_lead()
    view = here.room.view()
    if (
        view
        and not view.over
        and (asked := confirm(fields, "Stop this game for everyone?", "Stop"))
    ):
        return asked
    here.room.to_lobby()
    return CLOSE


def _deal_in(here: Here, fields: Fields) -> None:
    if not here.room.view():
        raise GameError("No game is being played.")
    here.room.deal_in(here.name)


def _take_back(here: Here, fields: Fields) -> None:
    here.room.stand_in(here.name, bot=False)


def _note(here: Here, fields: Fields) -> None:
    here.room.note(here.name, fields["notes"].replace("\r\n", "\n"))


def _notepad(here: Here, fields: Fields) -> Reply:
    return sheet("notes", seat=here.plan.seat(here.name), longest=LONGEST_NOTES)


def _more(here: Here, fields: Fields) -> Reply:
    here.require_seat()
    view = here.room.view()
    return sheet("more", here=here, view=view, at=moment(here, view))


MOVES: dict[str, Handler] = {
    "join": _join,
    "share": _share,
    "hold": _hold,
    "choose": _choose,
    "add-bot": _add_bot,
    "remove": _remove,
    "start": _start,
    "to-lobby": _to_lobby,
    "deal-in": _deal_in,
    "take-back": _take_back,
    "note": _note,
}
SHEETS: dict[str, Handler] = {
    "notepad": _notepad,
    "more": _more,
    "how-to": lambda here, fields: sheet("how-to", game=here.plan.choices.game),
    "sharing": lambda here, fields: sheet("share"),
}
