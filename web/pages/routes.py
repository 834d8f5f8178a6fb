"""Which page a path shows, and which handler a tap reaches."""

import re
import threading
from collections import OrderedDict
from dataclasses import replace

from rulelang import GameError, RuleLangError
from rulelang.errors import StoreError

from ..rooms.classes import ClassRoom
from ..rooms.room import Room, hashed
from ..rooms.rooms import NoSuchTable, Rooms
from . import (
    classroom,
    host,
    impossible,
    liars,
    lobby,
    pad,
    play_now,
    puzzles,
    score,
    seats,
    turns,
    workbench,
)
from .games import pages_of
from .render import render
from .visits import CLOSE, Fields, Handler, Here, MovedOn, Page, Reply, Site, Visitor, handled

_TABLE = re.compile(r"/t/([^/]{1,20})(?:/(screen|manage|seat/[\w-]{1,40}))?/?")
# These only read, so they run beside the table's moves and may be repeated.
_SHEETS: dict[str, Handler] = (
    seats.SHEETS | lobby.SHEETS | impossible.SHEETS | turns.SHEETS | liars.SHEETS
)
_MOVES: dict[str, Handler] = (
    seats.MOVES | lobby.MOVES | score.MOVES | impossible.MOVES | turns.MOVES | liars.MOVES
)
_BY_CODE = ("join", "ask-seat", "answer-seat")
_REMEMBERED = 2_000


def code_in(path: str, fields: Fields) -> str | None:
    """The code of the table that a request is for, as it was typed."""
    if found := _TABLE.fullmatch(path):
        return found[1]
    return fields["code"] if path in ("/", "/host") and fields["do"] in _BY_CODE else None


def is_tool(path: str) -> bool:
    """Whether the page needs no table, and may take a while."""
    return path.startswith(("/bench", *puzzles.PATHS))


def is_move(path: str, fields: Fields) -> bool:
    """Whether it may change a table that others are watching."""
    moves = (_MOVES, host.HOSTING, classroom.MOVES)
    return path != pad.PATH and any(fields["do"] in names for names in moves)


class Pages:
    """The whole front end, for a server or for a browser with no server. Any thread may call."""

    def __init__(self, rooms: Rooms, site: Site) -> None:
        self.rooms, self.site = rooms, site
        self._replies: OrderedDict[str, Reply] = OrderedDict()
        # A table's tap takes only the second, so the two never wait for each other.
        self._hosting, self._remembering = threading.Lock(), threading.Lock()

    def whole(self, page: Page) -> str:
        return render("shell", page=page)

    def arrive(self, visitor: Visitor) -> None:
        """A page is opened afresh, as after Back, so whoever held a shared phone may have gone."""
        for room in (*self.rooms.all(), *self.rooms.owned()):
            room.put_down(visitor.device)

    def is_board(self, visitor: Visitor, path: str) -> bool:
        """Whether the page is about every group of a class."""
        if (found := _TABLE.fullmatch(path)) and self.rooms.class_of(found[1]):
            return classroom.is_board(visitor, found[2] or "")
        return False

    def show(self, visitor: Visitor, path: str) -> Page:
        try:
            return self._page(visitor, path)
        except NoSuchTable as error:
            return self.trouble(str(error) if self.site.origins() else "That game is closed.", 404)
        except RuleLangError as error:
            return self.trouble(str(error), 403)

    def trouble(self, message: str, status: int) -> Page:
        return Page("Not here", render("trouble", site=self.site, message=message), status=status)

    def _page(self, visitor: Visitor, path: str) -> Page:
        if path == "/":
            return host.home(self.site, self.rooms, visitor)
        if path == "/host":
            return host.page(self.site, self.rooms, visitor)
        if path == pad.PATH:
            return pad.page(self.site, self.rooms.pads, visitor)
        if path.startswith("/bench") and (page := workbench.page(self.site, path)):
            return page
        if path.startswith(puzzles.PATHS):
            return puzzles.page(self.site, path)
        if not (found := _TABLE.fullmatch(path)):
            return self.trouble("There is no such page.", 404)
        if taught := self.rooms.class_of(found[1]):
            return classroom.page(self.site, taught, visitor, found[2] or "")
        room, part = self.rooms.find(found[1]), found[2] or ""
        here = self._here(room, visitor, is_screen=part == "screen")
        if part == "manage":
            return host.manage(here)
        if part.startswith("seat/"):
            return seats.claim_page(here, part.removeprefix("seat/"))
        if not (here.names or here.is_screen):
            return seats.door(here)
        if here.plan.lobby.phase == "closing":
            return score.page(here)
        if here.plan.lobby.phase != "playing":
            return lobby.page(here)
        if here.night.table is None:
            return Page("Damaged game", render("damaged", here=here), live=True)
        return pages_of(here.night).page(here)

    def _here(self, room: Room, visitor: Visitor, *, is_screen: bool = False) -> Here:
        """A device's own table is closed to every other, so it has no address to give out."""
        if room.plan.owner not in (None, visitor.device):
            raise NoSuchTable
        site = replace(self.site, origins=tuple) if room.plan.owner else self.site
        return Here(site, room, room.plan, visitor, is_screen)

    def do(self, visitor: Visitor, path: str, fields: Fields) -> Reply:
        """Bad input gets a message, and costs nothing."""
        try:
            if path == pad.PATH or fields["do"] == "pad":
                return self._on_pad(visitor, fields)
            if fields["do"] == "play-now":
                with self._hosting:
                    return play_now.play(self.site, self.rooms, visitor)
            if path.startswith("/bench"):
                return workbench.run(self.site, path, fields)
            if path.startswith(puzzles.PATHS):
                return puzzles.run(self.site, path, fields)
            if (code := code_in(path, fields)) is not None:
                if taught := self.rooms.class_of(code):
                    return self._in_class(taught, visitor, fields)
                return self._at_table(self.rooms.find(code), visitor, fields)
            with self._hosting:
                tap = _tap_id(visitor, fields)
                if tap not in self._replies:
                    return self._kept(tap, host.do(self.site, self.rooms, visitor, fields, tap))
                return self._replies[tap]
        except MovedOn as error:
            return Reply(str(error), refused=True, sheet="")
        except StoreError as error:
            # Its message names a folder of the host's computer.
            private = "The host's computer could not save that, so it was not done."
            return Reply(str(error) if visitor.is_host else private, refused=True)
        except RuleLangError as error:
            return Reply(str(error), refused=True)

    def _on_pad(self, visitor: Visitor, fields: Fields) -> Reply:
        with self.rooms.pads.holding(visitor.device) as own:
            tap = _tap_id(visitor, fields)
            if tap in self._replies:
                return self._replies[tap]
            reply = pad.do(pad.OnPad(self.site, own, tap), fields)
            return self._kept(tap, reply) if reply.page else reply

    def _at_table(self, room: Room, visitor: Visitor, fields: Fields) -> Reply:
        if handler := _SHEETS.get(fields["do"]):
            return handled(handler, self._here(room, visitor), fields)
        if not (handler := _MOVES.get(fields["do"])):
            raise GameError("That is not something that can be done here.")
        with room.tapping(tap := _tap_id(visitor, fields)):
            # A tap that is sent again, after a lost reply or a restart, is not made again.
            if tap and (tap in self._replies or room.has_made(tap)):
                return self._replies.get(tap, CLOSE)
            return self._kept(tap, handled(handler, self._here(room, visitor), fields))

    def _in_class(self, room: ClassRoom, visitor: Visitor, fields: Fields) -> Reply:
        at = classroom.AtClass(self.site, room, visitor, tap := _tap_id(visitor, fields))
        if classroom.is_sheet(fields):
            return classroom.do(at, fields)
        with room.tapping(tap, "" if visitor.is_host else visitor.device):
            if tap and (tap in self._replies or room.has_made(tap, visitor.device)):
                return self._replies.get(tap, CLOSE)
            return self._kept(tap, classroom.do(at, fields))

    def _kept(self, tap: str, reply: Reply) -> Reply:
        if tap and not reply.refused:
            with self._remembering:
                self._replies[tap] = reply
                if len(self._replies) > _REMEMBERED:
                    self._replies.popitem(last=False)
        return reply


def _tap_id(visitor: Visitor, fields: Fields) -> str:
    return fields["id"] and hashed(f"{visitor.device} {fields['id']}")[:16]
