"""How much anyone may ask of the server. The manual's table of limits states these."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

LARGEST_BODY = 32 * 1024
SLOWEST_BODY = 10.0
MOST_STREAMS, STREAMS_A_TABLE, STREAMS_A_DEVICE = 500, 40, 4
WAITING_IN_A_LANE = 24
# A whole class taps at once, so it has this many times a table's lanes and streams.
TABLES_A_CLASS = 6
# So many at once, and then so many a second. A browser runs out long before its address.
WRONG_CODES_A_DEVICE, WRONG_CODES_AN_ADDRESS, WRONG_CODES = (5, 1 / 20), (40, 1 / 6), (100, 1 / 2)
_MOST_BUCKETS = 10_000


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


# A page loads some thirty scripts and styles, and a few quick reloads must still get them all.
FILE_COST = 0.1


class Rate:
    """For each key, `burst` at once and then so many a second."""

    def __init__(self, burst: int, a_second: float) -> None:
        self.burst, self.a_second = burst, a_second
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def left(self, key: str) -> float:
        left, then = self._buckets.get(key, (self.burst, 0.0))
        return min(self.burst, left + (time.monotonic() - then) * self.a_second)

    def spend(self, key: str, cost: float = 1) -> bool:
        if (left := self.left(key)) < cost:
            return False
        self._buckets[key] = left - cost, time.monotonic()
        self._buckets.move_to_end(key)
        if len(self._buckets) > _MOST_BUCKETS:
            self._buckets.popitem(last=False)
        return True


class Rates:
    def __init__(self) -> None:
        self.device = Rate(120, 20)
        # Through a tunnel, or a school's router, everyone has one address.
        self.address = Rate(2_000, 500)


class Lanes:
    """Work in one lane runs in turn, so that nobody holds more threads than they have lanes."""

    def __init__(self) -> None:
        self._locks: dict[object, asyncio.Lock] = {}
        self._waiting: Counter[object] = Counter()

    @asynccontextmanager
    async def turn(self, lane: object) -> AsyncIterator[None]:
        if self._waiting[lane] >= WAITING_IN_A_LANE:
            raise Refusal(503, "Too much is waiting here already. Try again in a moment.")
        self._waiting[lane] += 1
        try:
            async with self._locks.setdefault(lane, asyncio.Lock()):
                yield
        finally:
            self._waiting[lane] -= 1
            if not self._waiting[lane]:
                del self._waiting[lane], self._locks[lane]
