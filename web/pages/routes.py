"""Which page a path shows, and which handler a tap reaches."""

import re
import threading
from collections import OrderedDict

from rulelang.errors import GameError, RuleLangError, StoreError
from rulelang.games.names import PlayerError

from ..rooms.room import Room
from ..rooms.rooms import NoSuchTable, Rooms
from . import host, impossible, liars, lobby, puzzle, turns, workbench
from .render import render
from .visits import Fields, Handler, Here, Page, Reply, Site, Visitor

_TABLE = re.compile(r"/t/([^/]{1,20})(?:/(screen|manage|seat/[\w-]{1,40}))?/?")
# These only read, so they run beside the table's moves and may be repeated.
_SHEETS: dict[str, Handler] = lobby.SHEETS | impossible.SHEETS | turns.SHEETS | liars.SHEETS
_MOVES: dict[str, Handler] = lobby.MOVES | host.MOVES | impossible.MOVES | turns.MOVES | liars.MOVES
_REMEMBERED = 2_000


def code_in(path: str, fields: Fields) -> str | None:
    """The code of the table that a request is for, as it was typed."""
    if found := _TABLE.fullmatch(path):
        return found[1]
    return fields["code"] if path == "/" and fields["do"] == "join" else None


def is_tool(path: str) -> bool:
    """Whether the page needs no table, and may take a while."""
    return path.startswith(("/bench", "/puzzle"))


def is_move(fields: Fields) -> bool:
    return fields["do"] in _MOVES or fields["do"] in host.HOSTING


class Pages:
    """The whole front end, for a server or for a browser with no server. Any thread may call."""

    def __init__(self, rooms: Rooms, site: Site) -> None:
        self.rooms, self.site = rooms, site
        self._replies: OrderedDict[tuple[str, str, str], Reply] = OrderedDict()
        self._lock = threading.RLock()

    def whole(self, page: Page) -> str:
        return render("shell", page=page)

    def show(self, visitor: Visitor, path: str) -> Page:
        try:
            return self._page(visitor, path)
        except NoSuchTable as error:
            return self.trouble(str(error), 404)
        except RuleLangError as error:
            return self.trouble(str(error), 403)

    def trouble(self, message: str, status: int) -> Page:
        return Page("Not here", render("trouble", site=self.site, message=message), status=status)

    def _page(self, visitor: Visitor, path: str) -> Page:
        if path == "/":
            return host.home(self.site, self.rooms, visitor)
        if path == "/host":
            return host.page(self.site, self.rooms, visitor)
        if path.startswith("/bench") and (page := workbench.page(self.site, path)):
            return page
        if path.startswith("/puzzle") and (page := puzzle.page(self.site, path)):
            return page
        if not (found := _TABLE.fullmatch(path)):
            return self.trouble("There is no such page.", 404)
        room, part = self.rooms.find(found[1]), found[2] or ""
        here = Here(self.site, room, room.plan, visitor, is_screen=part == "screen")
        if part == "manage":
            return host.manage(here)
        if part.startswith("seat/"):
            return host.claim_page(here, part.removeprefix("seat/"))
        if here.plan.phase != "playing" or not (here.seats or here.is_screen):
            return lobby.page(here)
        try:
            return liars.page(here) if here.plan.choices.game == "liars" else impossible.page(here)
        except StoreError:
            return Page("Damaged game", render("damaged", here=here), live=True)

    def do(self, visitor: Visitor, path: str, fields: Fields) -> Reply:
        """Bad input gets a message, and costs nothing."""
        try:
            if path.startswith("/bench"):
                return workbench.run(self.site, path, fields)
            if path.startswith("/puzzle"):
                return puzzle.run(self.site, path, fields)
            if (code := code_in(path, fields)) is not None:
                return self._at_table(self.rooms.find(code), visitor, fields)
            with self._lock:
                key = visitor.device, "", fields["id"]
                if key not in self._replies:
                    return self._kept(key, host.do(self.site, self.rooms, visitor, fields))
                return self._replies[key]
        except StoreError as error:
            # Its message names a folder of the host's computer.
            private = "The host's computer could not save that, so it was not done."
            return Reply(str(error) if visitor.is_host else private, refused=True)
        except RuleLangError as error:
            return Reply(str(error), refused=True)

    def _at_table(self, room: Room, visitor: Visitor, fields: Fields) -> Reply:
        if handler := _SHEETS.get(fields["do"]):
            return _handled(handler, Here(self.site, room, room.plan, visitor), fields)
        if not (handler := _MOVES.get(fields["do"])):
            raise GameError("That is not something that can be done here.")
        with room.lock:
            # A tap that is sent again, after a double tap or a lost reply, is not made again.
            key = visitor.device, room.plan.code, fields["id"]
            reply = self._replies.get(key)
            here = Here(self.site, room, room.plan, visitor)
            return reply or self._kept(key, _handled(handler, here, fields))

    def _kept(self, key: tuple[str, str, str], reply: Reply) -> Reply:
        if 0 < len(key[-1]) <= 64 and not reply.refused:
            with self._lock:
                self._replies[key] = reply
                if len(self._replies) > _REMEMBERED:
                    self._replies.popitem(last=False)
        return reply


def _handled(handler: Handler, here: Here, fields: Fields) -> Reply:
    try:
        return handler(here, fields) or Reply()
    except PlayerError as error:
        raise GameError(error.said_to(here.seat and here.seat.name)) from None
