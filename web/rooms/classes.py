"""A class on the web: the library's class, and the phone that each pupil holds.

It is saved as one plan. Each group is an ordinary `Room`, made from that plan, with no code of its
own: so no move is half saved, and the only way to a group is through its class.
"""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from rulelang.classroom.groups import MOST_PUPILS, Classroom, Group
from rulelang.classroom.teaching import Teaching
from rulelang.games.names import new_name
from rulelang.games.store import Store
from rulelang.impossible.engine import Table

from .door import Door
from .plan import Phone, Plan, Request
from .room import Room

_MOST_TAPS = 2 * MOST_PUPILS


class ClassRoom(Door):
    """Change it only inside `tapping`. Nothing changes unless it has been saved.

    Pages read it with no lock, so each takes `plan` once, and finds the groups from that.
    """

    _most_requests = MOST_PUPILS

    def __init__(self, plan: Plan, save: Callable[[Plan], None], store: Store) -> None:
        self.plan, self._save, self.store = plan, save, store
        self._lock, self._tap = threading.RLock(), ""
        self._rooms: dict[int, Room] = {}
        # The taps made in each group, by its number, and under None those made on the whole class.
        self._changes: Counter[int | None] = Counter()
        self._adopt(plan)

    @property
    def classroom(self) -> Classroom:
        return self.plan.classroom or Classroom()

    def teaching(self) -> Teaching:
        plan = self.plan
        classroom = plan.classroom or Classroom()
        tables = {
            group.number: self._rooms[group.number].night(_plan_of(group, plan)).table
            for group in classroom.groups
        }
        return Teaching(classroom, {n: t for n, t in tables.items() if isinstance(t, Table)})

    def room_of(self, device: str) -> Room | None:
        return self._rooms.get(self._number(device) or 0)

    def place_of(self, device: str, plan: Plan) -> tuple[Room, Plan] | None:
        """The pupil's group, and its plan as it stood in that plan of the class."""
        group = _group_of(device, plan)
        return (self._rooms[group.number], _plan_of(group, plan)) if group else None

    def version(self, device: str) -> tuple[int, int]:
        """It changes whenever that pupil's page may have."""
        return self._changes[None], self._changes[self._number(device)]

    def _number(self, device: str) -> int | None:
        group = _group_of(device, self.plan)
        return group.number if group else None

    @contextmanager
    def tapping(self, tap: str = "", device: str = "") -> Iterator[None]:
        """Holds the class for one tap. That of a pupil's `device` changes only their group."""
        with self._lock:
            self._tap, number = tap, self._number(device)
            try:
                yield
            finally:
                self._tap = ""
                self._changes[number] += 1

    def has_made(self, tap: str, device: str) -> bool:
        room = self.room_of(device)
        return tap in self.plan.taps or (room is not None and room.has_made(tap))

    def keep(
        self,
        classroom: Classroom,
        phones: Mapping[str, Phone] | None = None,
        requests: Mapping[str, Request] | None = None,
    ) -> None:
        """Saves the class, and then makes the games agree with it."""
        asking = self.requests if requests is None else requests
        pupils = classroom.pupils
        plan = replace(
            self.plan,
            classroom=classroom,
            phones=self.plan.phones if phones is None else phones,
            requests={own: one for own, one in asking.items() if one.is_new or one.name in pupils},
            taps=tuple(dict.fromkeys(filter(None, (*self.plan.taps, self._tap))))[-_MOST_TAPS:],
        )
        self._save(plan)
        self._adopt(plan)
        try:
            self.settle()
        finally:
            self._changes[None] += 1

    def settle(self) -> None:
        if (classroom := self.teaching().settled()) != self.classroom:
            self.keep(classroom)

    def _adopt(self, plan: Plan) -> None:
        """No room is dropped, since a page may still be reading an earlier plan."""
        for group in (plan.classroom or Classroom()).groups:
            own = _plan_of(group, plan)
            self._rooms.setdefault(group.number, Room(own, self._keep_notes, self.store)).plan = own
        self.plan = plan

    def _keep_notes(self, own: Plan) -> None:
        """They are all that a pupil can change in a group's plan."""
        self._save(plan := replace(self.plan, phones={**self.plan.phones, **own.phones}))
        self.plan = plan

    # ---- Which phone is which pupil.

    def join(self, text: str, device: str) -> None:
        """One who was removed, or who comes once the games have begun, must ask the teacher."""
        earlier = self.plan.seats_of(device)
        if self.classroom.phase == "joining" and not earlier:
            self._sit(text, device)
        else:
            # This refuses at once if the class is full.
            self.teaching().joined(text, earlier, self.plan.phones)
            self._ask(new_name(text, ()), device, is_new=True)

    def _sit(self, text: str, device: str) -> None:
        phones, earlier = self.plan.phones, self.plan.seats_of(device)
        name, classroom = self.teaching().joined(text, earlier, phones)
        others = {other: phone for other, phone in phones.items() if other not in earlier}
        notes = phones[name].notes if name in earlier else ""
        self.keep(classroom, others | {name: Phone(device, notes)}, self._others(device))

    def remove(self, name: str) -> None:
        classroom, phones = self.classroom.without(name), self.plan.phones
        self.keep(classroom, {**phones, name: replace(phones[name], was_removed=True)})

    def rename(self, old: str, text: str) -> None:
        new, classroom = self.teaching().renamed(old, text)
        phones = dict(self.plan.phones)
        phones[new] = phones.pop(old)
        self.keep(classroom, phones)

    def play_again(self) -> None:
        """Notes were about the last secret. Whoever was removed stays out."""
        phones = self.plan.phones.items()
        fresh = {name: Phone(own.device, was_removed=own.was_removed) for name, own in phones}
        self.keep(self.classroom.again(), fresh)

    def _seat_called(self, name: str) -> str:
        self.classroom.group_of(name)
        return name

    def _allow(self, request: Request, device: str) -> None:
        if request.is_new:
            self._sit(request.name, device)
            return
        old = self.plan.phones[request.name]
        phones = {name: own for name, own in self.plan.phones.items() if own.device != device}
        phones[request.name] = Phone(device, old.notes, moved_from=old.device)
        self.keep(self.classroom, phones, self._others(device))

    def _keep_requests(self, requests: Mapping[str, Request]) -> None:
        self.keep(self.classroom, requests=requests)


def _group_of(device: str, plan: Plan) -> Group | None:
    names, groups = plan.seats_of(device), plan.classroom.groups if plan.classroom else ()
    return next((group for group in groups for name in names if name in group.pupils), None)


def _plan_of(group: Group, plan: Plan) -> Plan:
    classroom = plan.classroom or Classroom()
    phones = {name: plan.phones[name] for name in group.pupils}
    return Plan(plan.code, plan.opened, classroom.lobby(group), phones, classroom=classroom)
