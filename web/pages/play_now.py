"""Play now: one tap to a dealt game against bots, at a table that is one device's own."""

import time
from dataclasses import replace

from rulelang import GameError
from rulelang.games.names import YOU
from rulelang.games.ready_made import READY_MADE

from ..rooms.room import Room
from ..rooms.rooms import Rooms
from .visits import Reply, Site, Visitor

_BOTS = {"impossible": 3, "liars": 2}
MOST_OWN_TABLES = 40
# The seconds after its deal for which a game in play is never cleared away.
_KEPT_FOR = 3600


def own_table(rooms: Rooms, visitor: Visitor) -> Room | None:
    return next((room for room in rooms.owned() if room.plan.owner == visitor.device), None)


def is_playing(room: Room | None) -> bool:
    return room is not None and room.night().is_running and bool(room.night().people)


def play(site: Site, rooms: Rooms, visitor: Visitor) -> Reply:
    """A game in play is gone back to, so a second tap loses nothing. Call it a tap at a time."""
    room = own_table(rooms, visitor) or _open(rooms, visitor)
    with room.tapping():
        if not is_playing(room):
            _deal(room, visitor)
    return Reply(go=f"{site.prefix}/t/{room.plan.code}")


def sit_with_bots(room: Room, visitor: Visitor) -> None:
    room.sit(YOU, visitor.device)
    for _ in range(_BOTS[room.night().lobby.choices.game]):
        room.keep(room.night().add_bot())


def _open(rooms: Rooms, visitor: Visitor) -> Room:
    if len(tables := rooms.owned()) >= MOST_OWN_TABLES:
        stale = time.time() - _KEPT_FOR
        spare = (room for room in tables if room.plan.opened < stale or not is_playing(room))
        if not (oldest := next(spare, None)):
            raise GameError("Too many people are playing against bots here. Try again later.")
        rooms.close(oldest)
    return rooms.open(owner=visitor.device)


def _deal(room: Room, visitor: Visitor) -> None:
    """The table keeps its score, and its owner's last choices for Impossible Poker."""
    night = room.night()
    if (lobby := night.lobby).phase != "lobby":
        lobby = night.reopened() if lobby.phase == "closing" else night.ended()
    is_new = not lobby.stage or lobby.choices.game != "impossible"
    choices = READY_MADE["first"].choices if is_new else lobby.choices
    choices = replace(choices, real_deck=False, rulemaster=None)
    room.plan = replace(room.plan, opened=time.time())
    room.keep(replace(lobby, guests=(), choices=choices), phones={})
    sit_with_bots(room, visitor)
    night = room.night()
    room.begin(night.game.start(night.ready(), room.store))
