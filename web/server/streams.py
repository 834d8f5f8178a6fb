"""Sends each open page a fresh copy of itself when its table changes, and paces the bots."""

import asyncio
import json
import logging
import math
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from dataclasses import asdict, dataclass, field

from ..pages import bots
from ..pages.routes import Pages
from ..pages.visits import Page, Visitor
from ..rooms.room import Room
from ..rooms.rooms import NoSuchTable
from . import limits
from .limits import Lanes, Refusal

# served.mjs gives up on a stream that misses two of these.
HEARTBEAT = 3.0
BOT_RETRY = 1.0
_BOT_GLANCE = 1.0
# The host's page is about every table, and has no code.
HOST = ""
_HOST_PAUSE = 0.4


@dataclass(eq=False)
class Watcher:
    """A slow phone misses the pages in between, and gets the latest."""

    visitor: Visitor
    path: str
    code: str
    page: Page | None = None
    sent: Page | None = None
    ending: str | None = None
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self, how: str) -> None:
        self.ending = how
        self.woken.set()


class Streams:
    def __init__(self, pages: Pages, lanes: Lanes) -> None:
        self._pages, self._lanes = pages, lanes
        self._watchers: list[Watcher] = []
        self._stale: set[str] = set()
        self._stirred: set[str] = set()
        self._tasks: dict[tuple[str, str], asyncio.Task[None]] = {}

    def open(self, visitor: Visitor, path: str, code: str) -> Watcher:
        own = [w for w in self._watchers if w.visitor.device == visitor.device]
        if len(own) >= limits.STREAMS_A_DEVICE:
            # Six streams block a browser's other requests, so its oldest page asks now and then.
            own[0].end("poll")
            self._watchers.remove(own[0])
        at_table = sum(watcher.code == code for watcher in self._watchers)
        tables = limits.TABLES_A_CLASS if self._pages.rooms.class_of(code) else 1
        if (
            len(self._watchers) >= limits.MOST_STREAMS
            or at_table >= tables * limits.STREAMS_A_TABLE
        ):
            raise Refusal(503, "Too many pages are open on this table, or on this server.")
        self._watchers.append(watcher := Watcher(visitor, path, code))
        self._refresh(code)
        self.wake_bots(code)
        return watcher

    def close(self, watcher: Watcher) -> None:
        with suppress(ValueError):
            self._watchers.remove(watcher)

    async def events(self, watcher: Watcher) -> AsyncIterator[str]:
        while True:
            self.note_screen(watcher.path, watcher.code)
            try:
                await asyncio.wait_for(watcher.woken.wait(), HEARTBEAT)
            except TimeoutError:
                yield "event: beat\ndata:\n\n"
                continue
            watcher.woken.clear()
            if watcher.ending:
                yield f"event: {watcher.ending}\ndata:\n\n"
                return
            if (page := watcher.page) and page != watcher.sent:
                watcher.sent = page
                yield f"data: {json.dumps(asdict(page))}\n\n"
                if not page.live:
                    return

    def note_screen(self, path: str, code: str) -> None:
        if path.rstrip("/").endswith("/screen"):
            with suppress(NoSuchTable):
                self._pages.rooms.find(code).screen.heard()

    def changed(self, code: str) -> None:
        self._refresh(code)
        self._refresh(HOST)
        self.wake_bots(code)

    def resend(self, visitor: Visitor, code: str) -> None:
        """This browser has had a page by another way, so its streams must have the last word."""
        for watcher in self._watchers:
            if (watcher.visitor.device, watcher.code) == (visitor.device, code):
                watcher.page = watcher.sent = None
        self._refresh(code)

    def codes(self) -> set[str]:
        return {watcher.code for watcher in self._watchers}

    def shut_down(self) -> None:
        for watcher in self._watchers:
            watcher.end("bye")
        for task in self._tasks.values():
            task.cancel()

    def _start(self, job: str, code: str, work: Callable[[], Coroutine[None, None, None]]) -> None:
        """At most one of each job runs for a table."""

        async def run() -> None:
            try:
                await work()
            except Exception:
                logging.exception("Table %s could not be brought up to date.", code)
            finally:
                del self._tasks[job, code]

        if (job, code) not in self._tasks:
            self._tasks[job, code] = asyncio.create_task(run())

    def _refresh(self, code: str) -> None:
        async def draw() -> None:
            while code in self._stale:
                self._stale.remove(code)
                watchers = [watcher for watcher in self._watchers if watcher.code == code]
                pages = await asyncio.to_thread(self._drawn, watchers) if watchers else []
                for watcher, page in zip(watchers, pages, strict=True):
                    # A page that is sent unchanged would tell that someone did something private.
                    if page != watcher.page:
                        watcher.page = page
                        watcher.woken.set()
                if code == HOST and watchers:
                    await asyncio.sleep(_HOST_PAUSE)

        self._stale.add(code)
        self._start("draw", code, draw)

    def _drawn(self, watchers: list[Watcher]) -> list[Page]:
        return [self._pages.show(watcher.visitor, watcher.path) for watcher in watchers]

    def wake_bots(self, code: str) -> None:
        async def play() -> None:
            while code in self._stirred:
                self._stirred.remove(code)
                with suppress(NoSuchTable):
                    await self._bot_move(self._pages.rooms.find(code))

        self._stirred.add(code)
        self._start("bots", code, play)

    async def _bot_move(self, room: Room) -> None:
        left = math.inf
        while left > 0:
            if (pause := await asyncio.to_thread(bots.pause, room)) is None:
                return
            # The time to read a showdown is cut short once everyone has moved on.
            left = min(left, pause)
            await asyncio.sleep(min(left, _BOT_GLANCE))
            left -= _BOT_GLANCE
        code = room.plan.code
        with suppress(Refusal):
            async with self._lanes.turn((code, "moves")):
                if await asyncio.to_thread(bots.move, room):
                    self.changed(code)
                    return
        # Everyone may be waiting for this bot, so no tap will come to wake it.
        await asyncio.sleep(BOT_RETRY)
        self._stirred.add(code)
