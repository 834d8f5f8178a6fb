"""A class's one address: the teacher's board for the host, and for anyone else their own group."""

from rulelang import GameError

from ...rooms.classes import ClassRoom
from ...rooms.rooms import NoSuchTable, Rooms
from ..render import confirm
from ..visits import CLOSE, Fields, Page, Reply, Site, Visitor
from . import pupil, teacher
from .at_class import AtClass as AtClass

HOSTING = ("teach", "close-class")
MOVES = {*HOSTING, *teacher.MOVES, *pupil.JOINING, *pupil.MOVES}
_SHEETS = {*teacher.SHEETS, *pupil.SHEETS}


def is_board(visitor: Visitor, part: str) -> bool:
    return visitor.is_host or part == "screen"


def page(site: Site, room: ClassRoom, visitor: Visitor, part: str) -> Page:
    at = AtClass(site, room, visitor)
    return (
        teacher.page(at, is_screen=part == "screen") if is_board(visitor, part) else pupil.page(at)
    )


def is_sheet(fields: Fields) -> bool:
    return fields["do"] in _SHEETS


def do(at: AtClass, fields: Fields) -> Reply:
    if at.visitor.is_host:
        return teacher.do(at, fields)
    if fields["do"] not in {*pupil.JOINING, *pupil.MOVES, *pupil.SHEETS}:
        raise GameError("Only the teacher can do that.")
    return pupil.do(at, fields)


def host(site: Site, rooms: Rooms, fields: Fields, tap: str) -> Reply:
    """Opens or closes a class, from the host's page. One that nobody has joined is used again."""
    if fields["do"] == "teach":
        unused = (room for room in rooms.classes() if not room.plan.phones or tap in room.plan.taps)
        return Reply(
            go=f"{site.prefix}/t/{(next(unused, None) or rooms.open_class(tap)).plan.code}"
        )
    if (room := rooms.class_of(fields["name"])) is None:
        raise NoSuchTable
    question = f"Close class {room.plan.code}? Its games end, and stay in the history."
    if room.classroom.pupils and (asked := confirm(fields, question, "Close it")):
        return asked
    with room.tapping():
        rooms.close(room)
        room.teaching().stop()
    return CLOSE
