"""The daily puzzle, which is the same on every device and in every release.

`daily.txt` has one link's code a line, for whole weeks from FIRST_DAY, and then comes round again.
So neither FIRST_DAY nor a line may ever change. `python -m tests.puzzles.make_daily WEEKS` adds
weeks at the end. If the file has already come round, it first writes out the days that have been
played again, so that they too stay as they were. Release it before the first new day.
"""

from datetime import date
from functools import cache
from pathlib import Path

from rulelang.puzzles.links import puzzle_in
from rulelang.puzzles.puzzle import Puzzle

FILE = Path(__file__).with_name("daily.txt")
# A Monday.
FIRST_DAY = date(2026, 11, 30)


def puzzle_of(day: date) -> Puzzle:
    return puzzle_in(code_of_day(day))


def code_of_day(day: date) -> str:
    return codes()[(day - FIRST_DAY).days % len(codes())]


@cache
def codes() -> tuple[str, ...]:
    return tuple(FILE.read_text("utf-8").split())
