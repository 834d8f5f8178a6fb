"""Taking a seat, sharing a phone, leaving and coming back, in any game."""

from dataclasses import replace

from rulelang import GameError

from ..rooms.plan import Request
from ..rooms.room import LONGEST_NOTES
from .games import pages_of
from .render import confirm, render, sheet
from .visits import CLOSE, Fields, Handler, Here, Offer, Page, Reply


def door(here: Here) -> Page:
    """For a phone with no seat. If it had one, the page says what became of it."""
    device, phones = here.visitor.device, here.plan.phones
    html = render(
        "join",
        here=here,
        gone={name: phones[name] for name in here.plan.seats_of(device)},
        moved={name: phones[name] for name in sorted(phones) if phones[name].moved_from == device},
        request=here.room.requests.get(device),
    )
    return Page(here.titled("Join"), html, live=True)


def going_on_without(here: Here, name: str) -> list[Offer]:
    """The ways not to wait for that person, short of removing them."""
    night = here.night
    if night.seat(name).has_stand_in:
        return [Offer("seat-bot", "Give it back", {"name": name, "back": 1})]
    bot = [Offer("seat-bot", "Seat a bot", {"name": name})] * night.may_stand_in(name)
    return bot + pages_of(night).going_on_without(here, name) if night.is_running else []


def _sit(here: Here, fields: Fields) -> Reply | None:
    """A sheet, if the name is that of someone who left from another phone."""
    gone = here.night.one_who_left(fields["name"])
    if gone and gone not in here.plan.seats_of(here.visitor.device) and not fields["stranger"]:
        asked = sheet("namesake", name=gone, do=fields["do"], code=fields["code"])
        return replace(asked, refused=True)
    here.room.sit(fields["name"], here.visitor.device)
    return None


def _at_table(here: Here, fields: Fields) -> Reply:
    """Closes the sheet, and goes to the table if the tap came from the front page."""
    return Reply(sheet="", go=f"{here.site.prefix}/t/{here.plan.code}" if fields["code"] else None)


def _join(here: Here, fields: Fields) -> Reply:
    return (None if here.names else _sit(here, fields)) or _at_table(here, fields)


def _share(here: Here, fields: Fields) -> Reply:
    if not here.names:
        raise GameError("Join the table first.")
    return _sit(here, fields) or CLOSE


def _ask_for_seat(here: Here, fields: Fields) -> Reply:
    here.room.ask_for(fields["name"], here.visitor.device)
    return _at_table(here, fields)


def _answer_request(here: Here, fields: Fields) -> None:
    here.require_host()
    request = Request(fields["name"], fields.number("number", 10, 99))
    here.room.answer(request, allow=bool(fields["allow"]))


def claim_page(here: Here, ticket: str) -> Page:
    """Opening the link takes nothing, since a chat app may open it for a preview."""
    name = here.room.ticketed(ticket)
    return Page("Take a seat", render("claim", here=here, name=name, ticket=ticket))


def _claim(here: Here, fields: Fields) -> Reply:
    here.room.move(here.room.ticketed(fields["ticket"]), here.visitor.device)
    return Reply(go=f"{here.site.prefix}/t/{here.plan.code}")


def _hand_on(here: Here, fields: Fields) -> Reply:
    here.require_host()
    path = here.site.invited(f"/t/{here.plan.code}/seat/{here.room.ticket(fields['name'])}")
    return sheet("ticket", name=fields["name"], links=[o + path for o in here.site.origins()])


def _hold(here: Here, fields: Fields) -> Reply:
    """Passes a shared phone to one of its seats or, with no name, back to the middle."""
    if not (name := fields["name"]):
        here.room.put_down(here.visitor.device)
        return CLOSE
    if name not in here.names:
        raise GameError("That seat is not on this phone.")
    if asked := confirm(fields, f"Hand the phone to {name}.", f"I am {name}", is_final=False):
        return asked
    here.room.hand_to(name, here.visitor.device)
    return CLOSE


def _add_bot(here: Here, fields: Fields) -> None:
    here.require_lead()
    here.room.keep(here.night.add_bot())


def _remove(here: Here, fields: Fields) -> Reply:
    seat = here.night.seat(name := fields["name"])
    if seat.is_bot or (name in here.night.awaited and name not in here.names):
        here.require_lead()
    elif name not in here.names:
        here.require_host()
    is_own, effect = here.holder == name, here.night.if_gone(name)
    question = "Leave this table?" if is_own else f"Remove {name} from the table?"
    if (effect or not seat.is_bot) and (asked := confirm(fields, f"{question} {effect}", "Yes")):
        return asked
    here.room.remove(name, by_themselves=name in here.names)
    return CLOSE


def _seat_bot(here: Here, fields: Fields) -> Reply:
    if fields["name"] in here.night.awaited:
        here.require_lead()
    else:
        here.require_host()
    here.night.stand_in(fields["name"], bot=not fields["back"])
    return CLOSE


def _take_lead(here: Here, fields: Fields) -> Reply:
    name, leader = (
        here.holder or next(filter(here.night.may_lead, here.names), None) or here.name,
        here.night.leader,
    )
    lobby = here.night.led_by(name)
    if asked := confirm(fields, f"Take over from {leader}, and pick the games?", "Take over"):
        return asked
    here.room.keep(lobby)
    return CLOSE


def _notepad(here: Here, fields: Fields) -> Reply:
    return sheet("notes", notes=here.plan.phones[here.name].notes, longest=LONGEST_NOTES)


MOVES: dict[str, Handler] = {
    "join": _join,
    "share": _share,
    "ask-seat": _ask_for_seat,
    "answer-seat": _answer_request,
    "claim": _claim,
    "hand-on": _hand_on,
    "hold": _hold,
    "add-bot": _add_bot,
    "remove": _remove,
    "seat-bot": _seat_bot,
    "take-lead": _take_lead,
    "deal-in": lambda here, fields: here.night.deal_in(here.name),
    "take-back": lambda here, fields: here.night.stand_in(here.name, bot=False),
    "note": lambda here, fields: here.room.note(here.name, fields["notes"].replace("\r\n", "\n")),
}
SHEETS: dict[str, Handler] = {"notepad": _notepad, "sharing": lambda here, fields: sheet("share")}
