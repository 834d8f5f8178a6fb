"""What a browser asks of the pages, and what it gets back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulelang.errors import GameError, RuleLangError
from rulelang.impossible.view import View
from rulelang.liars.story import Opening
from rulelang.liars.view import TableView

from ..rooms.plan import Plan, Seat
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
    """`sheet` is shown over the page, and "" closes it. `done` names a draft that is used up."""

    message: str = ""
    refused: bool = False
    sheet: str | None = None
    page: str | None = None
    go: str | None = None
    done: str | None = None


CLOSE = Reply(sheet="")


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

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return () if self.is_screen else self.plan.seats_of(self.visitor.device)

    @cached_property
    def seat(self) -> Seat | None:
        """Of several seats on one device, the one whose player is holding it."""
        holder = self.room.holders.get(self.visitor.device)
        return next((s for s in self.seats if len(self.seats) == 1 or s.name == holder), None)

    @property
    def name(self) -> str:
        if self.seat is None:
            raise GameError("Take your seat first." if self.seats else "Join the table first.")
        return self.seat.name

    @property
    def leads(self) -> bool:
        return self.visitor.is_host or self.plan.leader in self.seats

    @property
    def table(self) -> Any:
        return self.room.table(self.plan)

    def require_seat(self) -> None:
        if not self.seats and not self.visitor.is_host:
            raise GameError("Join the table first.")

    def require_lead(self) -> None:
        if not self.leads:
            leader = self.plan.leader
            raise GameError(f"Only {f'{leader.name} or ' if leader else ''}the host can do that.")

    def require_host(self) -> None:
        if not self.visitor.is_host:
            raise GameError("Only the host can do that.")


Handler = Callable[[Here, Fields], Reply | None]


def moment(here: Here, view: object) -> str:
    """Names the round of either game, as far as an action depends on it."""
    if isinstance(view, TableView):
        deals = sum(isinstance(item, Opening) for item in view.story)
        return f"{here.plan.game}.{deals}.{len(view.bids)}"
    return f"{here.plan.game}.{len(view.rounds)}" if isinstance(view, View) else ""


def require_current(moment: str, fields: Fields) -> None:
    """An action names its round, so a late tap cannot land in the next one."""
    if fields["at"] != moment:
        raise GameError("The game had moved on, so that was not done. It cost nothing.")
