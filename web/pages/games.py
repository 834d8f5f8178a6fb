"""Each game's own pages, behind what they have in common."""

from typing import Protocol

from rulelang.games.night import Night

from . import impossible, liars
from .visits import Here, Offer, Page


class GamePages(Protocol):
    """Each game also has a folder of templates, with `setup.html` and `how-to.html` in it."""

    def page(self, here: Here) -> Page: ...

    def menu(self, here: Here) -> str:
        """Its own part of the More sheet, while a game is being played."""

    def going_on_without(self, here: Here, name: str) -> list[Offer]:
        """Its own ways not to wait for someone, besides a bot and removing them."""

    def ending(self) -> Offer:
        """The button that stops a game early."""

    def bot_pause(self, night: Night) -> float:
        """The seconds before a bot's move."""


_PAGES: dict[str, GamePages] = {"impossible": impossible, "liars": liars}


def pages_of(night: Night) -> GamePages:
    return _PAGES[night.lobby.choices.game]
