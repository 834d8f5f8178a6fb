"""One table on the web: the library's night of games, and the phones that hold its seats."""

import hashlib
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from rulelang import GameError
from rulelang.errors import StoreError
from rulelang.games.night import Guest, Lobby, Night
from rulelang.games.store import Store
from rulelang.games.table import Table
from rulelang.impossible import hosting as impossible
from rulelang.liars import hosting as liars

from .door import Door
from .plan import Phone, Plan, Request
from .screen import Screen

GAMES = {"impossible": impossible.GAME, "liars": liars.GAME}
LONGEST_NOTES = 2_000
_MOST_TAPS, _MOST_GONE = 32, 20


def hashed(token: str) -> str:
    """Only this is saved, so the file cannot be used to take a seat."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Room(Door):
    """Change it only inside `tapping`. Nothing changes unless it has been saved."""

    def __init__(self, plan: Plan, save: Callable[[Plan], None], store: Store) -> None:
        self.plan, self._save, self.store = plan, save, store
        self._lock, self._tap = threading.RLock(), ""
        self._table: Table | None = None
        self.screen = Screen()
        # By device. A restart forgets it, which puts every shared phone down.
        self._holders: dict[str, tuple[str, object]] = {}

    @contextmanager
    def tapping(self, tap: str = "") -> Iterator[None]:
        """Holds the table for one tap, which is saved with whatever it changes."""
        with self._lock:
            self._tap = tap
            try:
                yield
            finally:
                self._tap = ""

    def has_made(self, tap: str) -> bool:
        table = self.night().table
        return tap in self.plan.taps or (table is not None and tap in table.taps)

    def night(self, plan: Plan | None = None) -> Night:
        """The table as it stands, or as it stood in that plan."""
        lobby = (plan or self.plan).lobby
        game, table = GAMES[lobby.choices.game], self._table
        if lobby.game is not None and (table is None or table.id != lobby.game):
            with self._lock:
                table = self._table
                if table is None or table.id != lobby.game:
                    table = None
                    with suppress(StoreError):
                        table = game.resume(self.store.game(lobby.game))
                    if lobby.game == self.plan.lobby.game:
                        self._table = table
        return Night(lobby, game, None if lobby.game is None else table, self._tap)

    def keep(
        self,
        lobby: Lobby,
        phones: Mapping[str, Phone] | None = None,
        requests: Mapping[str, Request] | None = None,
    ) -> None:
        """Saves the lobby, and the phones and the requests if they have changed."""
        held = self.plan.phones if phones is None else phones
        guests = tuple(guest for guest in lobby.guests if guest.is_bot or guest.name in held)
        gone = [name for name in held if Guest(name) not in guests]
        forgotten = {*gone[:-_MOST_GONE], *(guest.name for guest in guests if guest.is_bot)}
        plan = replace(
            self.plan,
            lobby=replace(lobby, guests=guests),
            phones={name: phone for name, phone in held.items() if name not in forgotten},
            requests=self.requests if requests is None else requests,
            taps=tuple(filter(None, (*self.plan.taps, self._tap)))[-_MOST_TAPS:],
        )
        try:
            self._save(plan)
        except StoreError:
            # Once the game has the tap, it is made. The plan is then saved with its next change.
            if self._table is None or self._tap not in self._table.taps:
                raise
        self.plan = plan

    def _keep_phone(self, lobby: Lobby, name: str, phone: Phone) -> None:
        self.keep(lobby, {**self.plan.phones, name: phone})

    def begin(self, table: Table) -> None:
        night, phones = self.night(), self.plan.phones
        self.keep(
            night.begun(table),
            {name: Phone(phones[name].device, ticket=phones[name].ticket) for name in night.people},
        )
        self._table, self._holders = table, {}

    # ---- Which phone holds a seat.

    def sit(self, name: str, device: str) -> None:
        night = self.night()
        old = self.plan.phones.get(night.one_who_left(name) or "")
        is_back = old is not None and old.device == device
        name, lobby = night.sit(name, is_back=is_back)
        phone = Phone(device)
        if old:
            taken = replace(phone, moved_from=old.device, is_strangers=True)
            phone = replace(phone, notes=old.notes) if is_back else taken
        self.keep(lobby, {**self.plan.phones, name: phone}, self._others(device))

    def remove(self, name: str, *, by_themselves: bool) -> None:
        lobby, phone = self.night().remove(name), self.plan.phones.get(name)
        if phone:
            self._keep_phone(
                lobby, name, replace(phone, ticket=None, was_removed=not by_themselves)
            )
        else:
            self.keep(lobby)

    def move(self, name: str, device: str) -> None:
        """Gives a person's seat to another phone, and brings them back if they had left."""
        night, old = self.night(), self.plan.phones.get(name)
        lobby = night.sit(name, is_back=True)[1] if night.one_who_left(name) else night.kept(name)
        phone = Phone(device, old.notes, moved_from=old.device) if old else Phone(device)
        requests = {own: asked for own, asked in self.requests.items() if asked.name != name}
        self.keep(lobby, {**self.plan.phones, name: phone}, requests)

    def _seat_called(self, name: str) -> str:
        night = self.night()
        return night.one_who_left(name) or night.person(name)

    def _allow(self, request: Request, device: str) -> None:
        self.move(request.name, device)

    def _keep_requests(self, requests: Mapping[str, Request]) -> None:
        self.keep(self.plan.lobby, requests=requests)

    def ticket(self, name: str) -> str:
        night, ticket = self.night(), secrets.token_urlsafe(16)
        # A game of an earlier release can have a player whom no phone holds.
        phone = self.plan.phones.get(night.person(name), Phone(hashed(secrets.token_hex())))
        self._keep_phone(night.kept(name), name, replace(phone, ticket=hashed(ticket)))
        return ticket

    def ticketed(self, ticket: str) -> str:
        for name, phone in self.plan.phones.items():
            if phone.ticket == hashed(ticket):
                return name
        raise GameError("That link has been used, or replaced. Ask for a new one.")

    def note(self, name: str, notes: str) -> None:
        if len(notes) > LONGEST_NOTES:
            raise GameError(f"Notes hold {LONGEST_NOTES:,} characters at most.")
        self._keep_phone(self.plan.lobby, name, replace(self.plan.phones[name], notes=notes))

    # ---- Who has a phone that several seats share.

    def hand_to(self, name: str, device: str) -> None:
        self._holders[device] = name, self._turn(device, self.night())

    def put_down(self, device: str) -> None:
        self._holders.pop(device, None)

    def holder(self, device: str, night: Night) -> str | None:
        """The phone goes back to the middle when the game turns to another of its seats."""
        name, then = self._holders.get(device, (None, None))
        _, awaited = now = self._turn(device, night)
        if name and now != then and awaited and name not in awaited:
            self.put_down(device)
            return None
        return name

    def _turn(self, device: str, night: Night) -> tuple[str, set[str]]:
        own = (name for name in self.plan.seats_of(device) if name in night.awaited)
        return night.view.moment if night.view else "", set(own)
