"""The bots' pace: a move at a time, slowly enough to follow."""

from rulelang.errors import StoreError

from ..rooms.room import Room
from .games import pages_of


def pause(room: Room) -> float | None:
    """The seconds to wait before the next bot's move, or None if none is due."""
    night = room.night()
    is_due = night.table is not None and night.table.bots_are_due()
    return pages_of(night).bot_pause(night) if is_due else None


def move(room: Room) -> bool:
    """False if no bot moved, such as when its move could not be saved."""
    with room.tapping():
        try:
            table = room.night().table
            return table is not None and table.let_bots_move(just_one=True)
        except StoreError:
            return False
