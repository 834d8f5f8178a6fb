"""What the browser's worker calls, in place of a server. All goes in and out as JSON."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from urllib.parse import parse_qsl

from rulelang.games.store import Store

from ..pages import bots
from ..pages.render import keep_templates_in
from ..pages.routes import Pages, code_in
from ..pages.visits import Fields, Site, Visitor
from ..rooms.rooms import NoSuchTable, Rooms

# Only a built site has it.
TEMPLATES = Path(__file__).with_name("compiled_templates")
SITE = Site("#", lambda: ())
# There is one device, and it is its own host.
_VISITOR = Visitor("0", is_host=True)


def start(folder: str) -> Callable[[str, str, str], str]:
    if TEMPLATES.is_dir():
        keep_templates_in(TEMPLATES)
    pages = Pages(Rooms(Store(Path(folder))), SITE)

    def answer(job: str, path: str, body: str) -> str:
        """After a tap or a bot's move: the reply, the page, and the wait before the next bot."""
        reply, pause = None, None
        if job == "show":
            pages.arrive(_VISITOR)
        if job == "tap":
            reply = asdict(pages.do(_VISITOR, path, Fields(parse_qsl(body, True))))
        with suppress(NoSuchTable):
            room = pages.rooms.find(code_in(path, Fields([])) or "")
            if job == "bots":
                bots.move(room)
            pause = bots.pause(room)
        is_wanted = job == "show" or path == "/" or path.startswith("/t/")
        page = asdict(pages.show(_VISITOR, path)) if is_wanted else None
        return json.dumps({"reply": reply, "page": page, "pause": pause})

    return answer
