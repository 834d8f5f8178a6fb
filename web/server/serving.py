"""Starting and stopping the server."""

import asyncio
import errno
import gc
import socket
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

import segno
import uvicorn

from rulelang import RuleLangError
from rulelang.games.store import Store

from ..pages.routes import Pages
from ..pages.visits import Site
from ..rooms.rooms import MOST_TABLES, Rooms
from . import limits
from .addresses import Addresses, public_origin
from .app import App
from .door import invited
from .lock import only_server

# Enough for every lane of every table at once. A thread is made only when it is needed.
_THREADS = 5 * MOST_TABLES
_CONNECTIONS = 4 * limits.MOST_STREAMS


class Serving:
    """A server that has its port, and a table to join."""

    def __init__(
        self,
        host: str,
        port: int,
        public_url: str | None,
        warn: Callable[[str], None] = lambda message: None,
    ) -> None:
        public = None if public_url is None else public_origin(public_url)
        (store := Store()).require_sound()
        with ExitStack() as held:
            # Before the port, which the server that is running has probably taken.
            leave_link = held.enter_context(only_server(store.path.parent))
            self._socket = held.enter_context(_listening(host, port))
            addresses = Addresses(host, self._socket.getsockname()[1], public)
            rooms = Rooms(store)
            rooms.file.on_damage = warn
            for message in rooms.file.damage:
                warn(message)
            site = Site("", addresses.origins, partial(invited, rooms.key))
            self.app = App(Pages(rooms, site), addresses)
            self.code = (rooms.all() or [rooms.open()])[-1].plan.code
            self.host_link = f"{addresses.own}/host?key={rooms.key}"
            leave_link(self.host_link)
            self._held = held.pop_all()
        self.join_links = [f"{origin}/t/{self.code}" for origin in addresses.origins()]
        self.invitation = addresses.origins()[0] + site.invited(f"/t/{self.code}")
        self.is_reachable = addresses.is_reachable

    def drawn_code(self, *, blocks: bool) -> str:
        """The first join link as a QR code, light on dark."""
        rows = [list(row) for row in segno.make_qr(self.invitation).matrix_iter(border=4)]
        if not blocks:
            return "\n".join("".join("  " if dark else "##" for dark in row) for row in rows)
        pairs = zip(rows[::2], [*rows[1::2], [1] * len(rows)], strict=False)
        return "\n".join(
            "".join("█▄▀ "[bool(top) + 2 * bool(low)] for top, low in zip(*pair, strict=True))
            for pair in pairs
        )

    def run(self, announce: Callable[[], None]) -> None:
        _allow_many_files()
        # A long check in one thread then keeps the others waiting for a shorter time.
        sys.setswitchinterval(0.001)
        gc.freeze()
        gc.set_threshold(20_000)
        config = uvicorn.Config(
            self.app.asgi,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_CONNECTIONS,
            timeout_graceful_shutdown=3,
            timeout_keep_alive=30,
        )
        with self._held, suppress(KeyboardInterrupt):
            _Server(config, self.app, announce).run([self._socket])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, app: App, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._app, self._announce = app, announce

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        await super().startup(sockets)
        self._announce()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Otherwise it would wait for the streams, which never end.
        self._app.streams.shut_down()
        await super().shutdown(sockets)


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise RuleLangError(
                f"Port {port} is busy with another program. Pass --port 0 to pick a free one."
            ) from None
        cause = (
            "that port is not allowed"
            if code == errno.EACCES
            else "it is no address of this computer"
        )
        raise RuleLangError(f"Cannot listen on {host}, port {port}: {cause}.") from None
    # Each event goes out at once, without waiting to fill a packet.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_files() -> None:
    """macOS starts with 256, and a stream takes one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < 2 * _CONNECTIONS:
            with suppress(ValueError, OSError):
                wanted = 2 * _CONNECTIONS
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard)
                )
