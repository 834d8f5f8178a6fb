"""One person's results over the days, and their streak.

A result is kept for good as one letter, its *mark*, so that years of them are small.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from rulelang.puzzles.attempt import Attempt

# A score above this is recorded as this.
TOP_SCORE = 9
_DAY = timedelta(days=1)
_MONTH = re.compile(r"([0-9]{4})-([0-9]{2})(\S{31})")


@dataclass(frozen=True)
class Result:
    """Only a puzzle that was solved has a score, and only one solved on time adds to a streak."""

    state: Literal["begun", "solved", "gave up"]
    score: int = 0
    is_on_time: bool = False

    @property
    def mark(self) -> str:
        if self.state != "solved":
            return "-" if self.state == "begun" else "x"
        return ("0123456789" if self.is_on_time else "ABCDEFGHIJ")[min(self.score, TOP_SCORE)]


_RESULTS = (
    Result("begun"),
    Result("gave up"),
    *(Result("solved", n, on_time) for n in range(TOP_SCORE + 1) for on_time in (True, False)),
)
_BY_MARK = {result.mark: result for result in _RESULTS}


def result_of(mark: str) -> Result | None:
    return _BY_MARK.get(mark)


def settled(before: Result | None, after: Result) -> Result:
    """The first ending stands, even if the puzzle is somehow played again."""
    return before if before and before.state != "begun" else after


def result_after(attempt: Attempt, day: date | None, *, opened: date, today: date) -> Result:
    """`day` is the puzzle's own, if it is a daily one."""
    if attempt.ending != "solved":
        return Result(attempt.ending or "begun")
    on_time = bool(day and is_on_time(day, opened=opened, solved=today))
    return Result("solved", attempt.score, on_time)


def is_on_time(day: date, *, opened: date, solved: date) -> bool:
    """By the end of its own day, or past the midnight that fell while it was open."""
    return solved <= day or (opened == day and solved - day == _DAY)


@dataclass(frozen=True)
class Record:
    results: Mapping[date, Result]

    @classmethod
    def read(cls, text: str) -> "Record":
        """Months such as 2027-01, each followed by 31 marks. What is damaged is left out."""
        results = {}
        for month in filter(None, map(_MONTH.fullmatch, text.split())):
            for day, mark in enumerate(month[3], 1):
                if result := result_of(mark):
                    with suppress(ValueError):
                        results[date(int(month[1]), int(month[2]), day)] = result
        return cls(results)

    @property
    def scores(self) -> list[int]:
        return [result.score for result in self.results.values() if result.state == "solved"]

    def _runs(self) -> dict[int, int]:
        """For each day that was solved on time, by its number, the days in a row that it ends."""
        runs: dict[int, int] = {}
        for day in sorted(day.toordinal() for day, r in self.results.items() if r.is_on_time):
            runs[day] = runs.get(day - 1, 0) + 1
        return runs

    def streak(self, today: date) -> int:
        """Yesterday's streak is alive until today's puzzle is given up, or the day is out."""
        runs, day = self._runs(), today.toordinal()
        if self.results.get(today) == Result("gave up"):
            return 0
        return runs.get(day) or runs.get(day - 1, 0)

    @property
    def best_streak(self) -> int:
        return max(self._runs().values(), default=0)


def next_rung(results: Sequence[Result | None]) -> int | None:
    """The first unfinished rung from the highest one tried, or else one that was skipped.

    Rungs count from 1, and one that was given up is finished.
    """
    highest = max((n for n, result in enumerate(results, 1) if result), default=1)
    unfinished = [n for n, result in enumerate(results, 1) if not result or result.state == "begun"]
    return min(unfinished, key=lambda n: (n < highest, n), default=None)
