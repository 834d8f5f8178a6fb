"""What is saved of a table: the library's lobby, and which phone holds each seat."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from rulelang.classroom.groups import Classroom, Group
from rulelang.games.night import Guest, Lobby
from rulelang.games.score import Result
from rulelang.games.table import Choices
from rulelang.impossible.pad import Pad


@dataclass(frozen=True)
class Phone:
    """`device` is the hash of a cookie. One device may hold several seats."""

    device: str
    notes: str = ""
    # The hash of a link that hands the seat to a new phone.
    ticket: str | None = None
    # These let a page say why its seat is gone.
    moved_from: str | None = None
    is_strangers: bool = False
    was_removed: bool = False


@dataclass(frozen=True)
class Request:
    """A phone asks for a seat. It shows the host its `number`, in case another asks too."""

    name: str
    number: int
    # It wants a new seat in a class, and not that of a pupil who is there.
    is_new: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Plan:
    """`phones` is by name, and keeps those who have gone, so that they can come back."""

    code: str
    opened: float
    lobby: Lobby = field(default_factory=Lobby)
    phones: Mapping[str, Phone] = field(default_factory=dict)
    # The latest taps that changed it.
    taps: tuple[str, ...] = ()
    # By the device that asks.
    requests: Mapping[str, Request] = field(default_factory=dict)
    # A RuleMaster's pad is saved as a table with no seats, whose code is its device.
    pad: Pad | None = None
    # The one device that can reach a table which Play now opened.
    owner: str | None = None
    # A class is saved as a table with no seats too, but with a phone for each pupil.
    # The plans of its groups, which are made from that one, also have this.
    classroom: Classroom | None = None

    def seats_of(self, device: str) -> tuple[str, ...]:
        """The names that the device holds, or held until they went."""
        return tuple(sorted(name for name, phone in self.phones.items() if phone.device == device))


def to_saved(plan: Plan) -> dict[str, Any]:
    """These keys are the format. A seat with no device is a bot's."""
    lobby, phones = asdict(plan.lobby), {name: asdict(own) for name, own in plan.phones.items()}
    seats = [
        {"name": name, **phones.pop(name, {"device": None})} for name, _ in lobby.pop("guests")
    ]
    gone = [{"name": name, **phone} for name, phone in phones.items()]
    own = {"code": plan.code, "opened": plan.opened, "taps": plan.taps}
    own |= {"pad": asdict(plan.pad)} if plan.pad else {}
    own |= {"owner": plan.owner} if plan.owner else {}
    own |= {"class": asdict(plan.classroom)} if plan.classroom else {}
    requests = [{"device": device, **asdict(asked)} for device, asked in plan.requests.items()]
    return own | lobby | {"seats": seats, "gone": gone, "requests": requests}


def from_saved(saved: Mapping[str, Any]) -> Plan:
    guests = tuple(Guest(seat["name"], not seat["device"]) for seat in saved["seats"])
    # Earlier releases kept the list up to date themselves.
    lobby = Lobby(**{"is_settled": True, **_known(Lobby, saved)})
    lobby = replace(lobby, guests=guests, choices=_choices(saved), results=_results(saved))
    held = (seat for seat in (*saved.get("gone", ()), *saved["seats"]) if seat["device"])
    phones = {seat["name"]: Phone(**_known(Phone, seat)) for seat in held}
    requests = {r["device"]: Request(**_known(Request, r)) for r in saved.get("requests", ())}
    taps = tuple(saved.get("taps", ()))
    pad = _pad(saved["pad"]) if "pad" in saved else None
    classroom = _classroom(saved["class"]) if "class" in saved else None
    plan = Plan(saved["code"], saved["opened"], lobby, phones, taps, requests, pad)
    return replace(plan, owner=saved.get("owner"), classroom=classroom)


def _results(saved: Mapping[str, Any]) -> tuple[Result, ...]:
    """Earlier releases kept only how often each person had won each game."""
    wins = saved.get("wins", {})
    earlier = (Result(game, (name,)) for game in wins for name in Counter(wins[game]).elements())
    return (*earlier, *map(_result, saved.get("results", ())))


def _result(saved: Mapping[str, Any]) -> Result:
    lists: dict[str, Any] = {key: tuple(own) for key, own in saved.items() if type(own) is list}
    return Result(**_known(Result, saved) | lists)


def _pad(saved: Mapping[str, Any]) -> Pad:
    return replace(Pad(**_known(Pad, saved)), choices=_choices(saved), names=tuple(saved["names"]))


def _classroom(saved: Mapping[str, Any]) -> Classroom:
    groups = tuple(
        replace(Group(**_known(Group, group)), pupils=tuple(group["pupils"]))
        for group in saved["groups"]
    )
    return replace(Classroom(**_known(Classroom, saved)), choices=_choices(saved), groups=groups)


def _choices(saved: Mapping[str, Any]) -> Choices:
    choices = _known(Choices, saved["choices"])
    choices |= {name: tuple(choices.get(name, ())) for name in ("include", "exclude")}
    return Choices(**choices)


def row_of(plan: Plan) -> tuple[str, str]:
    return json.dumps(to_saved(plan)), plan.code


def _known(kind: type, saved: Mapping[str, Any]) -> dict[str, Any]:
    return {field.name: saved[field.name] for field in fields(kind) if field.name in saved}
