"""The front page, and the pages of whoever has the key."""

from rulelang.errors import GameError
from rulelang.games.driver import Role

from ..rooms.plan import Plan
from ..rooms.room import Room
from ..rooms.rooms import MOST_TABLES, Rooms
from .lobby import setting_up
from .render import confirm, render, sheet
from .visits import CLOSE, Fields, Handler, Here, Page, Reply, Site, Visitor, moment

HOSTING = ("open", "close")
_NO_KEY = "Hosting needs the link that was printed when the server started."


def home(site: Site, rooms: Rooms, visitor: Visitor) -> Page:
    if not site.origins():
        html = render("site/home", site=site, tables=_tables(rooms), damage=rooms.file.damage)
        return Page("Impossible Poker", html)
    own = [room.plan for room in rooms.all() if room.plan.seats_of(visitor.device)]
    return Page("Impossible Poker", render("home", site=site, visitor=visitor, own=own))


def page(site: Site, rooms: Rooms, visitor: Visitor) -> Page:
    if not visitor.is_host:
        raise GameError(_NO_KEY)
    html = render("host", site=site, tables=_tables(rooms), damage=rooms.file.damage)
    return Page("Your tables", html, live=True)


def _tables(rooms: Rooms) -> list[tuple[Plan, str]]:
    return [(room.plan, _progress(room)) for room in rooms.all()]


def _progress(room: Room) -> str:
    plan, view = room.plan, room.view()
    if plan.phase == "secret":
        return f"{plan.rulemaster} is choosing a secret"
    if view is None:
        return "In the lobby" if plan.seats else "Waiting for players"
    if view.over:
        return f"{view.winner} won" if view.winner else "Nobody guessed it"
    number = (
        view.round if plan.choices.game == "liars" else len(view.rounds) + bool(view.rounds_left)
    )
    awaited = ["the RuleMaster" if who is Role.RULEMASTER else who for who in view.waiting_for]
    return f"Round {number}, waiting for {', '.join(awaited) or 'the cards'}"


def do(site: Site, rooms: Rooms, visitor: Visitor, fields: Fields) -> Reply:
    if not visitor.is_host:
        raise GameError(_NO_KEY)
    if fields["do"] == "open":
        count = fields.number("count", 1, MOST_TABLES, 1)
        if len(rooms.all()) + count > MOST_TABLES:
            raise GameError(f"The limit is {MOST_TABLES} tables. Close some first.")
        for _ in range(count):
            rooms.open()
        return Reply()
    if fields["do"] == "alone" and not site.origins():
        return Reply(go=f"{site.prefix}/t/{_alone(rooms, visitor, fields['way']).plan.code}")
    if fields["do"] != "close":
        raise GameError("That is not something that can be done here.")
    room = rooms.find(fields["name"])
    question = f"Close table {room.plan.code}? Its games stay in the history."
    if room.plan.seats and (asked := confirm(fields, question, "Close it")):
        return asked
    rooms.close(room)
    return CLOSE


def _alone(rooms: Rooms, visitor: Visitor, way: str) -> Room:
    """A table on one phone, for a real deck or against bots. It clears those that are idle."""
    for old in rooms.all():
        if old.plan.phase == "lobby" and not old.plan.wins:
            rooms.close(old)
    room = rooms.open()
    if way == "real":
        room.choose("real_deck", "True")
        return room
    room.choose("game", way)
    room.sit("You", visitor.device)
    for _ in range(2 if way == "liars" else 3):
        room.add_bot()
    return room


def manage(here: Here) -> Page:
    if not here.visitor.is_host:
        raise GameError(_NO_KEY)
    view = here.room.view()
    context = setting_up(here) | {
        "view": view,
        "at": moment(here, view),
        "progress": _progress(here.room),
    }
    return Page(f"Manage table {here.plan.code}", render("manage", here=here, **context), live=True)


def claim_page(here: Here, ticket: str) -> Page:
    """Opening the link takes nothing, since a chat app may open it for a preview."""
    seat = here.room.ticketed(ticket)
    return Page("Take a seat", render("claim", here=here, seat=seat, ticket=ticket))


def _claim(here: Here, fields: Fields) -> Reply:
    here.room.claim(fields["ticket"], here.visitor.device)
    return Reply(go=f"{here.site.prefix}/t/{here.plan.code}")


def _hand_on(here: Here, fields: Fields) -> Reply:
    here.require_host()
    path = here.site.invited(f"/t/{here.plan.code}/seat/{here.room.ticket(fields['name'])}")
    return sheet("ticket", name=fields["name"], links=[o + path for o in here.site.origins()])


def _seat_bot(here: Here, fields: Fields) -> None:
    here.require_host()
    here.room.stand_in(fields["name"], bot=not fields["back"])


MOVES: dict[str, Handler] = {"claim": _claim, "hand-on": _hand_on, "seat-bot": _seat_bot}
