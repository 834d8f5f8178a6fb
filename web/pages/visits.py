"""What a browser asks of the pages, and what it gets back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulelang import GameError, RuleLangError
from rulelang.games.driver import Role, Who
from rulelang.games.names import PlayerError
from rulelang.games.night import Night
from rulelang.games.table import Choices
from rulelang.kept import kept_property

from ..rooms.plan import Plan
from ..rooms.room import Room


@dataclass(frozen=True)
class Visitor:
    """`device` is the hash of the browser's cookie."""

    device: str
    is_host: bool


@dataclass(frozen=True)
class Site:
    """`prefix` goes before each path in a link. `origins` are where phones can reach it."""

    prefix: str
    origins: Callable[[], Sequence[str]]
    # A table's path as it goes in a QR code or a link for another device.
    invited: Callable[[str], str] = str


@dataclass(frozen=True)
class Page:
    """A `live` page is sent again whenever it changes."""

    title: str
    html: str
    live: bool = False
    status: int = 200


@dataclass(frozen=True)
class Reply:
    """`sheet` is shown over the page, and "" closes it. `done` names a draft that is used up.

    `keep` is a puzzle's new entry, for the browser to store.
    """

    message: str = ""
    refused: bool = False
    sheet: str | None = None
    page: str | None = None
    go: str | None = None
    done: str | None = None
    keep: str | None = None


CLOSE = Reply(sheet="")


class Offer(NamedTuple):
    """A button."""

    do: str
    label: str
    fields: Mapping[str, object] = {}


class Showing(NamedTuple):
    """The game that moments belong to, and whether a screen other than this one plays them."""

    game: str
    has_screen: bool
    is_elsewhere: bool


class MovedOn(GameError):
    """A tap that was meant for the table as it no longer is."""

    def __init__(self) -> None:
        super().__init__("The game had moved on, so that tap did not count. You lost nothing.")


class Fields:
    """What was sent with a tap. A field that is missing is empty."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.pairs = list(pairs)

    def __getitem__(self, name: str) -> str:
        return next(reversed(self.all(name)), "")

    def all(self, name: str) -> list[str]:
        return [value for key, value in self.pairs if key == name]

    def number(self, name: str, low: int, high: int, default: int | None = None) -> int:
        text = self[name].strip()
        if not text and default is not None:
            return default
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise RuleLangError(f"The {name} must be a whole number from {low} to {high:,}.")
        return int(text)


@dataclass(frozen=True)
class Here:
    """A visitor at a table, as it stood when they came. On the table screen nobody has a seat."""

    site: Site
    room: Room
    plan: Plan
    visitor: Visitor
    is_screen: bool = False

    @kept_property
    def night(self) -> Night:
        return self.room.night(self.plan)

    @property
    def showing(self) -> Showing:
        has_screen = self.is_screen or self.room.screen.is_open
        return Showing(
            f"{self.plan.code} {self.stage}", has_screen, has_screen and not self.is_screen
        )

    @property
    def choices(self) -> Choices:
        return self.plan.lobby.choices

    @kept_property
    def names(self) -> tuple[str, ...]:
        """The seats on this device."""
        own = () if self.is_screen else self.plan.seats_of(self.visitor.device)
        return tuple(name for name in self.night.names if name in own)

    @property
    def is_shared(self) -> bool:
        """It stays so when a sharer's seat goes, or they would be left with the other's cards."""
        if self.plan.lobby.phase == "lobby":
            return len(self.names) > 1
        phones = self.plan.phones.values()
        return sum(self.visitor.device in (phone.device, phone.moved_from) for phone in phones) > 1

    @kept_property
    def holder(self) -> str | None:
        """Whose seat the device is showing."""
        if self.names and self.is_shared:
            holder = self.room.holder(self.visitor.device, self.night)
            return holder if holder in self.names else None
        return next(iter(self.names), None)

    @property
    def name(self) -> str:
        if self.holder is None:
            raise GameError("Take your seat first." if self.names else "Join the table first.")
        return self.holder

    @property
    def viewer(self) -> Who:
        return self.night.viewer(self.holder) if self.holder else Role.TABLE

    @property
    def is_in_game(self) -> bool:
        standings = (self.night.seat(name).standing for name in self.names)
        return self.visitor.is_host or any(standing != "watching" for standing in standings)

    @property
    def actor(self) -> Who:
        """For what any player may do, a shared phone or the host's acts as the table."""
        if not self.is_in_game:
            raise GameError("Only those who are in the game can do that.")
        is_watching = self.holder and self.night.seat(self.holder).standing == "watching"
        return Role.TABLE if is_watching else self.viewer

    @property
    def leads(self) -> bool:
        return self.visitor.is_host or self.night.leader in self.names

    @property
    def stage(self) -> str:
        """Names this game, or this stay in the lobby."""
        return f"{self.plan.lobby.stage}-{self.plan.lobby.game or 0}."

    @property
    def at(self) -> str:
        """Names the stage, and the moment within it. Every tap says which it was made at."""
        return self.stage + (f"{self.night.view.moment}." if self.night.view else "")

    def titled(self, title: str) -> str:
        """A page's title, with the table's code if others could join by it."""
        return f"{title}, table {self.plan.code}" if self.site.origins() else title

    def require_current(self, fields: Fields) -> None:
        if fields["at"] != self.at:
            raise MovedOn

    def require_seat(self) -> None:
        if not self.names and not self.visitor.is_host:
            raise GameError("Join the table first.")

    def require_lead(self) -> None:
        if not self.leads:
            leader = self.night.leader
            raise GameError(f"Only {f'{leader} or ' if leader else ''}the host can do that.")

    def require_host(self) -> None:
        if not self.visitor.is_host:
            raise GameError("Only the host can do that.")


Handler = Callable[[Here, Fields], Reply | None]


def handled(handler: Handler, here: Here, fields: Fields) -> Reply:
    if fields["at"] and not fields["at"].startswith(here.stage):
        raise MovedOn
    try:
        return handler(here, fields) or Reply()
    except PlayerError as error:
        raise GameError(error.said_to(here.holder)) from None


class Now(NamedTuple):
    """The one thing to do, and who is awaited."""

    headline: str
    detail: str
    is_yours: bool = False
