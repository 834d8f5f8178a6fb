"""Each device's RuleMaster's pad, kept in the file of tables."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rulelang.errors import StoreError
from rulelang.games.store import Store
from rulelang.impossible import engine
from rulelang.impossible.pad import Pad

from .plan import Plan, row_of
from .tables_file import TablesFile

MOST_PADS = 200


class OwnPad:
    """One device's. Nothing changes unless it has been saved."""

    def __init__(self, plan: Plan, file: TablesFile, store: Store) -> None:
        self.plan, self._file, self.store = plan, file, store
        self.lock, self.touched = threading.Lock(), plan.opened
        self._table: engine.Table | None = None

    @property
    def pad(self) -> Pad:
        return self.plan.pad or Pad()

    @property
    def table(self) -> engine.Table | None:
        """None between games, and for a game that is damaged."""
        number = self.pad.game
        if number is None:
            return None
        if self._table is None or self._table.id != number:
            self._table = None
            with suppress(StoreError):
                self._table = engine.resume(self.store.game(number))
        return self._table

    def keep(self, pad: Pad, table: engine.Table | None = None) -> None:
        plan = Plan(self.plan.code, time.time(), pad=pad)
        self._file.add(*row_of(plan))
        self.plan, self._table = plan, table


class Pads:
    def __init__(self, file: TablesFile, store: Store) -> None:
        self._file, self._store, self._lock = file, store, threading.Lock()
        self._pads = {plan.code: OwnPad(plan, file, store) for plan in file.plans if plan.pad}

    @contextmanager
    def holding(self, device: str) -> Iterator[OwnPad]:
        with self._lock:
            if device not in self._pads:
                self._make_room()
                self._pads[device] = OwnPad(Plan(device, time.time()), self._file, self._store)
            own = self._pads[device]
            own.touched = time.time()
        with own.lock:
            yield own

    def _make_room(self) -> None:
        """One that was only opened goes first, and then the one idle longest. Its games stay."""
        if len(self._pads) >= MOST_PADS:
            pads = self._pads.values()
            idle = min(pads, key=lambda own: (own.pad.stage > 1, own.touched)).plan
            self._file.remove(idle.code)
            del self._pads[idle.code]
