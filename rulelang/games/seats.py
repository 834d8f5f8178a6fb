"""Who is in a game, and the ways to come and go. These are the same in both games."""

from dataclasses import dataclass
from typing import Literal

from rulelang.errors import GameError
from rulelang.games.events import Event

# "Watching" is for someone at the table whom the game in play has never had.
Standing = Literal["playing", "next round", "out", "rulemaster", "watching", "left"]


@dataclass(frozen=True)
class Join:
    """With a `level`, the newcomer is a bot.

    A name that has left is that player coming back, to all that was theirs, unless `is_stranger`.
    """

    name: str
    level: str | None = None
    is_stranger: bool = False


@dataclass(frozen=True)
class Leave:
    player: str


@dataclass(frozen=True)
class HandOver:
    """Gives a seat to a bot of this level, or with None back to a person."""

    player: str
    level: str | None


SeatAction = Join | Leave | HandOver


def require_dealt_cards(has_bots: bool, *, real_deck: bool) -> None:
    if has_bots and real_deck:
        raise GameError(
            "A bot cannot hold real cards. Play without bots, or let the computer deal."
        )


def handed_over(player: str, level: str | None, *, real_deck: bool) -> Event:
    require_dealt_cards(bool(level), real_deck=real_deck)
    return {"type": "bot", "player": player, "level": level}
