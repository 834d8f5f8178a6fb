"""HTTP: who is asking, whether they may, and which thread does the work."""

import asyncio
import gzip
import hashlib
import hmac
import json
import re
import secrets
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import asdict
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from ..pages.pad import PATH as PAD
from ..pages.render import STATIC
from ..pages.routes import Pages, code_in, is_move, is_tool
from ..pages.visits import Fields, Page, Reply, Visitor
from ..rooms.room import hashed
from . import limits
from .addresses import Addresses
from .door import PASS, Door
from .limits import Lanes, Rates, Refusal
from .streams import HOST, Streams, Watcher

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_TYPES = {".css": "text/css", ".mjs": "text/javascript", ".svg": "image/svg+xml"}
_DEVICE, _KEY = "rules-device", "rules-host"
_A_YEAR = 365 * 24 * 3600
_TOOL_LANES = 2

Endpoint = Callable[[Request, Visitor], Awaitable[Response]]


class App:
    def __init__(self, pages: Pages, addresses: Addresses) -> None:
        self.pages, self.addresses = pages, addresses
        self.rates, self._lanes, self._door = Rates(), Lanes(), Door(pages.rooms)
        self.streams = Streams(pages, self._lanes)
        self.asgi = Starlette(
            routes=[
                Route("/static/{name}", self._guarded(_static)),
                Route("/live/{path:path}", self._guarded(self._stream)),
                Route("/{path:path}", self._guarded(self._do), methods=["POST"]),
                Route("/{path:path}", self._guarded(self._show)),
            ]
        )

    def _guarded(self, endpoint: Endpoint) -> Callable[[Request], Awaitable[Response]]:
        async def guarded(request: Request) -> Response:
            token = request.cookies.get(_DEVICE, "")
            is_new = not re.fullmatch(r"[\w-]{32}", token)
            token = secrets.token_urlsafe(24) if is_new else token
            visitor = Visitor(hashed(token), self._is_key(request.cookies.get(_KEY, "")))
            try:
                self._admit(request, visitor, is_new)
                response = await endpoint(request, visitor)
            except Refusal as refusal:
                is_new &= refusal.status == 404
                response = self._refused(request, refusal)
            # Only a page sets it: its scripts load side by side, and each would set its own.
            if is_new and response.media_type == "text/html":
                _set_cookie(request, response, _DEVICE, token)
            response.headers.update(_HEADERS)
            response.headers.setdefault("Cache-Control", "no-store")
            return response

        return guarded

    def _is_key(self, text: str) -> bool:
        return hmac.compare_digest(hashed(text), hashed(self.pages.rooms.key))

    def _admit(self, request: Request, visitor: Visitor, is_new: bool) -> None:
        host = request.headers.get("host", "")
        if not self.addresses.allows(host):
            raise Refusal(400, "This server does not answer to that name. See --public-url.")
        # The browser's own goes first, so that it cannot use up what its neighbours share.
        cost = limits.FILE_COST if request.url.path.startswith("/static/") else 1
        is_within = self.rates.device.spend(visitor.device, cost)
        if not (is_within and self.rates.address.spend(_address(request), cost)):
            raise Refusal(429, "That is too many taps. Wait a moment.")
        if request.method != "POST":
            return
        origin = request.headers.get("origin")
        is_own = origin in (None, f"http://{host}", f"https://{host}", self.addresses.public)
        if not is_own or request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise Refusal(403, "That came from another site, so it was not done.")
        if is_new:
            raise Refusal(403, "Your seat is kept in a cookie. Allow cookies, and reload the page.")

    def _table(self, request: Request, visitor: Visitor, typed: str | None) -> str:
        if typed is None:
            return HOST
        shown = request.query_params.get(PASS, "")
        return self._door.enter(visitor, _address(request), typed, shown)

    async def _show(self, request: Request, visitor: Visitor) -> Response:
        path = _path(request)
        if path == "/host" and self._is_key(key := request.query_params.get("key", "")):
            # Sent on, so that the key is not left in the address bar of a shared screen.
            response = RedirectResponse("/host", 303)
            _set_cookie(request, response, _KEY, key)
            return response
        code = self._table(request, visitor, code_in(path, Fields([])))
        if "text/html" in request.headers.get("accept", ""):
            self.pages.arrive(visitor)
        if code:
            # A table where every page polls has no stream to start its bots after a restart.
            self.streams.wake_bots(code)
            self.streams.note_screen(path, code)
        async with self._turn(visitor, path, (code, "pages")):
            page = await asyncio.to_thread(self.pages.show, visitor, path)
        return self._page(request, page)

    def _turn(
        self, visitor: Visitor, path: str, lane: tuple[Any, ...]
    ) -> AbstractAsyncContextManager[None]:
        own = int(visitor.device, 16) % _TOOL_LANES
        if self.pages.rooms.class_of(lane[0]):
            lane += (int(visitor.device, 16) % limits.TABLES_A_CLASS,)
        # A pad does not wait behind somebody's slow check at the workbench.
        return self._lanes.turn(own if is_tool(path) else (path, own) if path == PAD else lane)

    def _page(self, request: Request, page: Page) -> Response:
        if "application/json" in request.headers.get("accept", ""):
            return _compressed(request, json.dumps(asdict(page)), "application/json", page.status)
        return _compressed(request, self.pages.whole(page), "text/html", page.status)

    def _refused(self, request: Request, refusal: Refusal) -> Response:
        if request.method != "POST":
            return self._page(request, self.pages.trouble(str(refusal), refusal.status))
        reply = Reply(str(refusal), refused=True)
        return _compressed(request, json.dumps(asdict(reply)), "application/json", refusal.status)

    async def _do(self, request: Request, visitor: Visitor) -> Response:
        path, fields = _path(request), await _fields(request)
        code = self._table(request, visitor, code_in(path, fields))
        async with self._turn(
            visitor, path, (code, "moves" if is_move(path, fields) else "sheets")
        ):
            reply, fresh = await asyncio.to_thread(self._done, visitor, path, fields)
        if fresh:
            self.streams.resend(visitor, self._channel(visitor, path, code))
        if is_move(path, fields) and not reply.refused:
            for changed in [code] if code else self.streams.codes():
                self.streams.changed(changed)
        body = asdict(reply) | {"fresh": fresh and asdict(fresh)}
        status = 422 if reply.refused else 200
        return _compressed(request, json.dumps(body), "application/json", status)

    def _done(self, visitor: Visitor, path: str, fields: Fields) -> tuple[Reply, Page | None]:
        """The reply, and the page after a move, so that a tap never waits for a stream."""
        reply = self.pages.do(visitor, path, fields)
        page = self.pages.show(visitor, path) if is_move(path, fields) and not reply.go else None
        return reply, page if page and page.live else None

    async def _stream(self, request: Request, visitor: Visitor) -> Response:
        path = _path(request)
        code = self._table(request, visitor, code_in(path, Fields([])))
        if not code and not (visitor.is_host and path == "/host"):
            raise Refusal(403, "Only the host can watch every table.")
        return _Events(
            self.streams, self.streams.open(visitor, path, self._channel(visitor, path, code))
        )

    def _channel(self, visitor: Visitor, path: str, code: str) -> str:
        """A class's board follows many games, so it is drawn at the pace of the host's page."""
        return HOST if self.pages.is_board(visitor, path) else code


class _Events(StreamingResponse):
    def __init__(self, streams: Streams, watcher: Watcher) -> None:
        # The header asks a proxy not to hold events back.
        headers = {"X-Accel-Buffering": "no"}
        super().__init__(streams.events(watcher), headers=headers, media_type="text/event-stream")
        self._streams, self._watcher = streams, watcher

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._streams.close(self._watcher)


def _path(request: Request) -> str:
    return f"/{request.path_params['path']}"


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _set_cookie(request: Request, response: Response, name: str, value: str) -> None:
    secure = request.headers.get("x-forwarded-proto") == "https"
    # Lax, because Strict would be left off when a camera or a chat app opens the link.
    response.set_cookie(name, value, _A_YEAR, httponly=True, samesite="lax", secure=secure)


async def _fields(request: Request) -> Fields:
    too_large = Refusal(413, f"That is over the limit of {limits.LARGEST_BODY // 1024} KiB.")
    stated, body = request.headers.get("content-length", "0"), b""
    if len(stated) > 9 or int(stated) > limits.LARGEST_BODY:
        raise too_large
    try:
        async with asyncio.timeout(limits.SLOWEST_BODY):
            async for chunk in request.stream():
                if len(body := body + chunk) > limits.LARGEST_BODY:
                    raise too_large
        return Fields(parse_qsl(body.decode(errors="replace"), True, max_num_fields=200))
    except (TimeoutError, ClientDisconnect, ValueError):
        raise Refusal(400, "That did not arrive whole, so it was not done.") from None


def _compressed(request: Request, text: str, kind: str, status: int = 200) -> Response:
    body, headers = text.encode(), {"Vary": "Accept, Accept-Encoding"}
    if len(body) > 2_000 and "gzip" in request.headers.get("accept-encoding", ""):
        body, headers = gzip.compress(body, 4), headers | {"Content-Encoding": "gzip"}
    return Response(body, status, headers, kind)


@cache
def _files() -> dict[str, tuple[str, str, str]]:
    """Each static file's text, type and tag."""
    texts = {path: path.read_text("utf-8") for path in STATIC.iterdir() if path.suffix in _TYPES}
    return {
        path.name: (
            text,
            _TYPES[path.suffix],
            f'"{hashlib.sha256(text.encode()).hexdigest()[:16]}"',
        )
        for path, text in texts.items()
    }


async def _static(request: Request, visitor: Visitor) -> Response:
    if not (found := _files().get(request.path_params["name"])):
        raise Refusal(404, "There is no such file.")
    text, kind, tag = found
    is_fresh = request.headers.get("if-none-match") == tag
    response = Response(status_code=304) if is_fresh else _compressed(request, text, kind)
    response.headers.update({"ETag": tag, "Cache-Control": "no-cache"})
    return response
