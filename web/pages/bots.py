"""The bots' pace: a move at a time, slowly enough to follow."""

from rulelang.errors import StoreError
from rulelang.liars.view import TableView

from ..rooms.room import Room

_CARD, _BID, _AFTER_SHOWDOWN, _UNWATCHED = 0.15, 1.2, 5.0, 0.25


def pause(room: Room) -> float | None:
    """The seconds to wait before the next bot's move, or None if none is due."""
    plan, view = room.plan, room.view()
    if view is None or not room.table(plan).bots_are_due():
        return None
    if not isinstance(view, TableView):
        return _CARD
    if all(name in view.bots for name, count in view.counts.items() if count):
        return _UNWATCHED
    return _AFTER_SHOWDOWN if view.rounds and not view.bids else _BID


def move(room: Room) -> bool:
    """False if no bot moved, such as when its move could not be saved."""
    with room.lock:
        try:
            return room.plan.phase == "playing" and room.table(room.plan).let_bots_move(
                just_one=True
            )
        except StoreError:
            return False
