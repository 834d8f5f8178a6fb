"""A table's seats and choices. They are saved as they are, so their fields are the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from rulelang.catalogue.choices import STYLES, TOPICS
from rulelang.errors import GameError
from rulelang.impossible.bots import LEVELS as IMPOSSIBLE_LEVELS
from rulelang.impossible.new_secret import Wish
from rulelang.liars.bots import LEVELS as LIARS_LEVELS


@dataclass(frozen=True)
class Seat:
    """`device` is the hash of a cookie, and a bot has none. One device may hold several seats."""

    name: str
    device: str | None
    notes: str = ""
    # The hash of a link that hands the seat to a new phone.
    ticket: str | None = None


@dataclass(frozen=True)
class Choices:
    """With no `rulemaster` it is the computer, and with no `helpful` the game's own default."""

    game: Literal["impossible", "liars"] = "impossible"
    real_deck: bool = False
    rulemaster: str | None = None
    difficulty: int = 1
    style: str = "classic"
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    cooperative: bool = False
    helpful: bool | None = None
    level: str = "easy"
    liars_level: str = "strong"
    anyone_calls: bool = False
    rank_suits: bool = False
    odds: bool = False

    @property
    def wish(self) -> Wish:
        return Wish(self.style, self.include, self.exclude)

    def chosen(self, key: str, text: str) -> "Choices":
        """With one choice made. A topic is switched on or off, and is never in both lists."""
        value: Any = next((v for v in _OPTIONS.get(key, ()) if str(v) == text), None)
        if value is None:
            raise GameError("That is not one of the choices.")
        if key not in ("include", "exclude"):
            return replace(self, **{key: value})
        lists: Any = {name: set(getattr(self, name)) for name in ("include", "exclude")}
        is_on = value in lists[key]
        lists = {name: topics - {value} for name, topics in lists.items()}
        lists[key] |= set() if is_on else {value}
        return replace(
            self, include=tuple(sorted(lists["include"])), exclude=tuple(sorted(lists["exclude"]))
        )


_YES_OR_NO = (False, True)
_OPTIONS: dict[str, tuple[object, ...]] = {
    "game": ("impossible", "liars"),
    "real_deck": _YES_OR_NO,
    "difficulty": (1, 2, 3),
    "style": tuple(STYLES),
    "include": tuple(TOPICS),
    "exclude": tuple(TOPICS),
    "cooperative": _YES_OR_NO,
    "helpful": _YES_OR_NO,
    "level": IMPOSSIBLE_LEVELS,
    "liars_level": tuple(LIARS_LEVELS),
    "anyone_calls": _YES_OR_NO,
    "rank_suits": _YES_OR_NO,
    "odds": _YES_OR_NO,
}


@dataclass(frozen=True)
class Plan:
    """In the phase "secret" a person is choosing one, and in "playing" `game` is its saved id."""

    code: str
    opened: float
    seats: tuple[Seat, ...] = ()
    choices: Choices = Choices()
    phase: Literal["lobby", "secret", "playing"] = "lobby"
    game: int | None = None
    # For each of the two games, the night's wins by name.
    wins: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.device)

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if not seat.device)

    @property
    def leader(self) -> Seat | None:
        """The person who has been here longest, who sets the games up."""
        return next(iter(self.people), None)

    @property
    def rulemaster(self) -> str | None:
        chosen = self.choices.rulemaster if self.choices.game == "impossible" else None
        return chosen if chosen in [seat.name for seat in self.people] else None

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(name for name in self.names if name != self.rulemaster)

    def seat(self, name: str) -> Seat:
        for seat in self.seats:
            if seat.name == name:
                return seat
        raise GameError("Nobody of that name is at this table.")

    def seats_of(self, device: str) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.device == device)


def from_saved(saved: Mapping[str, Any]) -> Plan:
    choices = {f.name: saved["choices"].get(f.name, f.default) for f in fields(Choices)}
    choices |= {name: tuple(choices[name]) for name in ("include", "exclude")}
    seats = tuple(Seat(**seat) for seat in saved["seats"])
    return Plan(**{**saved, "seats": seats, "choices": Choices(**choices)})
