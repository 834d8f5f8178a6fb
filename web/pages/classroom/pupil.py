"""A pupil's phone: joining, waiting, and the ordinary game with nobody leading it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from rulelang import GameError
from rulelang.classroom.groups import Classroom, Group
from rulelang.classroom.teaching import is_short
from rulelang.errors import StoreError
from rulelang.games.names import namesake
from rulelang.impossible.engine import Table

from ...rooms.plan import Plan
from .. import impossible, lobby, seats, turns
from ..render import render, sheet
from ..visits import Fields, Handler, Here, Page, Reply, handled
from .at_class import AtClass

_HALTED = {
    "paused": "Your teacher has paused the game, so that was not done. It cost nothing.",
    "ended": "Time is up, so that was not done.",
}


class InGroup(Here):
    """One pupil to a phone, and only the teacher leads."""

    @property
    def is_shared(self) -> bool:
        return False

    @property
    def leads(self) -> bool:
        return False

    def require_lead(self) -> None:
        raise GameError("Only the teacher can do that.")

    @property
    def classroom(self) -> Classroom:
        return self.plan.classroom or Classroom()

    @property
    def pupil(self) -> str:
        (name,) = self.plan.seats_of(self.visitor.device)
        return name

    @property
    def group(self) -> Group:
        return self.classroom.group_of(self.pupil)

    @property
    def is_short(self) -> bool:
        table = self.night.table
        return isinstance(table, Table) and is_short(table.view(), self.group)


def _in_group(at: AtClass, plan: Plan) -> InGroup | None:
    place = at.room.place_of(at.visitor.device, plan)
    return InGroup(at.site, *place, at.visitor) if place else None


def page(at: AtClass) -> Page:
    return _page(at, at.room.version(at.visitor.device))


@lru_cache(maxsize=512)
def _page(at: AtClass, version: object) -> Page:
    """A move in one group draws that group's pages again, and not the whole class's."""
    if (here := _in_group(at, plan := at.room.plan)) is None:
        return _door(at, plan)
    classroom, name, group = here.classroom, here.pupil, here.group
    if here.night.table is None or here.is_short:
        html = render("class/waiting", here=here, classroom=classroom, group=group)
    else:
        html = impossible.page(here).html
    notice = render("class/notice", phase=classroom.phase, news=classroom.news.get(name))
    return Page(f"{group.name}, class {at.code}", html + notice, live=True)


def _door(at: AtClass, plan: Plan) -> Page:
    device = at.visitor.device
    html = render(
        "class/join",
        at=at,
        removed=plan.seats_of(device),
        moved=[name for name, phone in plan.phones.items() if phone.moved_from == device],
        request=plan.requests.get(device),
    )
    return Page(f"Join class {at.code}", html, live=True)


def do(at: AtClass, fields: Fields) -> Reply:
    here, what = _in_group(at, at.room.plan), fields["do"]
    if what in JOINING:
        # From the front page, it goes on to the class.
        joined = Reply(sheet="", go=at.link if fields["code"] else None)
        return (None if here else JOINING[what](at, fields)) or joined
    if here is None:
        raise GameError("Join the class first.")
    if what in SHEETS:
        return handled(SHEETS[what], here, fields)
    if what not in _WHILE_HALTED:
        if refusal := _HALTED.get(at.classroom.phase):
            raise GameError(refusal)
        if here.is_short:
            raise GameError("Your group needs another player, so that was not done.")
    with here.room.tapping(at.tap):
        reply = handled(MOVES[what], here, fields)
    # The move has been made, so it must not be reported as lost.
    with suppress(StoreError):
        if here.name in at.classroom.news:
            at.room.keep(at.classroom.told(here.name, ""))
        elif set(here.night.names) != set(here.group.pupils):
            # The game still has a pupil who has gone, and may have begun to wait for them.
            at.room.settle()
    return reply


def _join(at: AtClass, fields: Fields) -> Reply | None:
    if (other := namesake(fields["name"], at.classroom.pupils)) and not fields["stranger"]:
        return replace(sheet("class/namesake", name=other, code=fields["code"]), refused=True)
    at.room.join(fields["name"], at.visitor.device)
    return None


def _more(here: Here, fields: Fields) -> Reply:
    own = impossible.menu(here) if here.night.is_running else ""
    return sheet("class/pupil-more", here=here, own=own)


JOINING: dict[str, Callable[[AtClass, Fields], Reply | None]] = {
    "join": _join,
    "ask-seat": lambda at, fields: at.room.ask_for(fields["name"], at.visitor.device),
}
# Any move shows that a pupil has read their news, and "heard" does nothing else.
_WHILE_HALTED: dict[str, Handler] = {"note": seats.MOVES["note"], "heard": lambda *_: Reply()}
MOVES = impossible.MOVES | turns.MOVES | _WHILE_HALTED | {"deal-in": seats.MOVES["deal-in"]}
SHEETS: dict[str, Handler] = (
    lobby.SHEETS
    | impossible.SHEETS
    | turns.SHEETS
    | {"notepad": seats.SHEETS["notepad"], "more": _more}
)
