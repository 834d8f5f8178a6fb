"""A class on the web: the library's class, and the phone that each pupil holds.

It is saved as one plan. Each group is an ordinary `Room`, made from that plan, with no code of its
own: so no move is half saved, and the only way to a group is through its class.
"""

import secrets
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from rulelang import GameError
from rulelang.classroom.groups import MOST_PUPILS, Classroom, Group, own_name
from rulelang.classroom.teaching import Teaching
from rulelang.games.store import Store
from rulelang.impossible.engine import Table

from .plan import Phone, Plan, Request
from .room import Room

_MOST_TAPS = 2 * MOST_PUPILS


class ClassRoom:
    """Change it only inside `tapping`. Nothing changes unless it has been saved."""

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

    @property
    def requests(self) -> Mapping[str, Request]:
        return self.plan.requests

    def teaching(self) -> Teaching:
        classroom, rooms = self.classroom, self._rooms
        tables = {number: room.night().table for number, room in rooms.items()}
        return Teaching(classroom, {n: t for n, t in tables.items() if isinstance(t, Table)})

    def room_of(self, device: str) -> Room | None:
        return self._rooms.get(self._number(device) or 0)

    def version(self, device: str) -> tuple[int, int]:
        """It changes whenever that pupil's page may have."""
        return self._changes[None], self._changes[self._number(device)]

    def _number(self, device: str) -> int | None:
        return next((n for n, room in self._rooms.items() if room.plan.seats_of(device)), None)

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
        plan = replace(
            self.plan,
            classroom=classroom,
            phones=self.plan.phones if phones is None else phones,
            requests={own: one for own, one in asking.items() if one.name in classroom.pupils},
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
        classroom = plan.classroom or Classroom()

        def room(group: Group) -> Room:
            phones = {name: plan.phones[name] for name in group.pupils}
            own = Plan(plan.code, plan.opened, classroom.lobby(group), phones, classroom=classroom)
            found = self._rooms.get(group.number) or Room(own, self._keep_notes, self.store)
            found.plan = own
            return found

        self._rooms, self.plan = {group.number: room(group) for group in classroom.groups}, plan

    def _keep_notes(self, own: Plan) -> None:
        """They are all that a pupil can change in a group's plan."""
        self._save(plan := replace(self.plan, phones={**self.plan.phones, **own.phones}))
        self.plan = plan

    # ---- Which phone is which pupil.

    def sit(self, text: str, device: str) -> None:
        """One who was removed has their own name back, and anyone else a name of their own."""
        teaching, phones = self.teaching(), self.plan.phones
        earlier = self.plan.seats_of(device)
        name = own_name(text, {*teaching.names, *phones} - {*earlier})
        classroom = teaching.joined(name)
        if name != own_name(text, ()):
            classroom = classroom.told(name, f"That name was taken, so you are {name}.")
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
        """Notes were about the last secret, and the names of those who have gone are free."""
        classroom, phones = self.classroom.again(), self.plan.phones
        self.keep(classroom, {name: Phone(phones[name].device) for name in classroom.pupils})

    def ask_for(self, name: str, device: str) -> None:
        self.classroom.group_of(name)
        taken = {request.number for request in self.requests.values()}
        number = secrets.choice([number for number in range(10, 100) if number not in taken])
        latest = dict(list(self.requests.items())[1 - MOST_PUPILS :])
        self.keep(self.classroom, requests=latest | {device: Request(name, number)})

    def answer(self, request: Request, *, allow: bool) -> None:
        device = next((own for own, asked in self.requests.items() if asked == request), None)
        if device is None:
            raise GameError("That phone is no longer asking.")
        phones = dict(self.plan.phones)
        if allow:
            old = phones[request.name]
            phones = {name: phone for name, phone in phones.items() if phone.device != device}
            phones[request.name] = Phone(device, old.notes, moved_from=old.device)
        self.keep(self.classroom, phones, self._others(device))

    def _others(self, device: str) -> dict[str, Request]:
        return {own: asked for own, asked in self.requests.items() if own != device}
