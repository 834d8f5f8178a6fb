"""What tells one saved game from another on the site's front page."""

from contextlib import suppress
from datetime import datetime

from rulelang.errors import StoreError
from rulelang.games.store import Head, Store
from rulelang.wording import counted, listed

from ..rooms.room import Room


def who_and_when(rooms: list[Room], store: Store) -> dict[str, str]:
    """By each table's code. The time is that of its latest deal, by this device's clock."""
    dealt = {}
    # The front page must still open if the games are damaged.
    with suppress(StoreError):
        dealt = {game.id: game.started.timestamp() for game in store.games() if type(game) is Head}
    return {
        room.plan.code: _line(room, dealt.get(room.plan.lobby.game or 0, room.plan.opened))
        for room in rooms
    }


def _line(room: Room, started: float) -> str:
    night, time = room.night(), datetime.fromtimestamp(started)
    bots = len(night.names) - len(night.people)
    players = [*night.people, *([counted(bots, "bot")] if bots else [])]
    year = "" if time.year == datetime.now().year else f" {time.year}"
    when = f"{time:%A} {time.day} {time:%B}{year} at {time:%H:%M}"
    return f"{listed(players)} · {when}" if players else when
