"""The front page, and the pages of whoever has the key."""

from rulelang import GameError
from rulelang.games.names import YOU
from rulelang.games.night import Night
from rulelang.wording import listed

from ..rooms.room import Room
from ..rooms.rooms import MOST_TABLES, Rooms
from . import classroom
from .choices import chosen
from .games import pages_of
from .play_now import is_playing, own_table, sit_with_bots
from .render import confirm, render
from .seats import going_on_without
from .visits import CLOSE, Fields, Here, Page, Reply, Site, Visitor
from .who_and_when import who_and_when

HOSTING = ("open", "close")
_NO_KEY = "This is only for the host. Are you the host? Open the link that the server printed."


def home(site: Site, rooms: Rooms, visitor: Visitor) -> Page:
    playing = is_playing(table := own_table(rooms, visitor))
    if not site.origins():
        about = who_and_when([*rooms.all(), *rooms.owned()], rooms.store)
        shown = {"tables": _tables(rooms), "damage": rooms.file.damage, "about": about}
        waiting = about[table.plan.code] if table and playing else ""
        html = render("site/home", **shown, is_playing=playing, waiting=waiting)
        return Page("Impossible Poker", html)
    own = [room.plan for room in rooms.all() if Here(site, room, room.plan, visitor).names]
    own += [room.plan for room in rooms.classes() if room.room_of(visitor.device)]
    html = render("home", site=site, visitor=visitor, own=own, is_playing=playing)
    return Page("Impossible Poker", html)


def page(site: Site, rooms: Rooms, visitor: Visitor) -> Page:
    if not site.origins():
        return home(site, rooms, visitor)
    if not visitor.is_host:
        raise GameError(_NO_KEY)
    html = render(
        "host", site=site, tables=_tables(rooms), classes=rooms.classes(), damage=rooms.file.damage
    )
    return Page("Your tables", html, live=True)


def _tables(rooms: Rooms) -> list[tuple[Room, Night, str]]:
    return [(room, night := room.night(), _progress(night)) for room in rooms.all()]


def _progress(night: Night) -> str:
    if night.lobby.phase == "secret":
        return f"{night.rulemaster} is choosing a secret"
    if night.lobby.phase == "closing":
        return "Showing tonight's results"
    if (view := night.view) is None:
        return "In the lobby" if night.seats else "Waiting for players"
    if view.over:
        otherwise = "Nobody guessed it" if night.game.has_rulemaster else "The win was shared"
        return f"{view.winner} won" if view.winner else otherwise
    return f"Round {view.round}, waiting for {listed(night.awaited) or 'the cards'}"


def do(site: Site, rooms: Rooms, visitor: Visitor, fields: Fields, tap: str) -> Reply:
    if not visitor.is_host:
        raise GameError(_NO_KEY)
    if any(tap in room.plan.taps for room in rooms.all()):
        return CLOSE
    if fields["do"] in classroom.HOSTING and site.origins():
        return classroom.host(site, rooms, fields, tap)
    if fields["do"] == "open":
        count = fields.number("count", 1, MOST_TABLES, 1)
        if len(rooms.all()) + count > MOST_TABLES:
            raise GameError(f"The limit is {MOST_TABLES} tables. Close some first.")
        for _ in range(count):
            rooms.open(tap)
        return Reply()
    if fields["do"] == "alone" and not site.origins():
        return Reply(go=f"{site.prefix}/t/{_alone(rooms, visitor, fields['way'], tap).plan.code}")
    if fields["do"] != "close":
        raise GameError("That is not something that can be done here.")
    room = rooms.find(fields["name"])
    question = f"Close table {room.plan.code}? Its games stay in the history."
    if not site.origins():
        question = "Close this game? You cannot come back to it."
    if room.night().seats and (asked := confirm(fields, question, "Close it")):
        return asked
    rooms.close(room)
    return CLOSE


def _alone(rooms: Rooms, visitor: Visitor, way: str, tap: str) -> Room:
    """A table on one phone, for a real deck or against bots. It clears those that are untouched."""
    for old in rooms.all():
        lobby = old.plan.lobby
        if lobby.phase == "lobby" and not lobby.results and set(old.plan.phones) <= {YOU}:
            rooms.close(old)
    room = rooms.open(tap)
    with room.tapping():
        choice = ("real_deck", "True") if way == "real" else ("game", way)
        room.keep(room.night().chosen(chosen(room.night(), *choice)))
        if way != "real":
            sit_with_bots(room, visitor)
    return room


def manage(here: Here) -> Page:
    if not here.site.origins():
        raise GameError("There is no such page.")
    if not here.visitor.is_host:
        raise GameError(_NO_KEY)
    night = here.night
    html = render(
        "manage",
        here=here,
        progress=_progress(night),
        ending=pages_of(night).ending(),
        offers={name: going_on_without(here, name) for name in night.people},
    )
    return Page(f"Manage table {here.plan.code}", html, live=True)
