"""Whether a table has its screen open."""

import math
import time

# An open screen's stream beats every three seconds, and one with no stream asks every two.
_SILENCE = 5.0


class Screen:
    def __init__(self) -> None:
        self._heard = -math.inf

    def heard(self) -> None:
        self._heard = time.monotonic()

    @property
    def is_open(self) -> bool:
        return time.monotonic() - self._heard < _SILENCE
