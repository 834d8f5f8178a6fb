from datetime import date

import pytest

from rulelang.puzzles.record import Record, Result, is_on_time, next_rung, result_of, settled

DECEMBER = "2026-12" + "012.x-A".ljust(29, ".") + "30"


@pytest.mark.parametrize(
    ("january", "day", "streak"),
    [("", 1, 2), ("", 2, 0), ("-", 1, 2), ("x", 1, 0), ("9", 1, 3), ("9", 2, 3), ("A0", 2, 1)],
)
def test_a_streak_is_days_in_a_row_solved_on_time(january, day, streak):
    record = Record.read(f"2027-01{january.ljust(31, '.')} {DECEMBER}")
    assert (record.streak(date(2027, 1, day)), record.best_streak) == (streak, 3)


def test_the_marks_are_kept_for_good():
    assert [result_of(mark) for mark in "-x0C"] == [
        Result("begun"),
        Result("gave up"),
        Result("solved", 0, is_on_time=True),
        Result("solved", 2),
    ]
    assert Result("solved", 40, is_on_time=True).mark == "9"


def test_damage_spoils_no_other_day():
    record = Record.read(f"2026-13{'0' * 31} 2026-11 ??? 2027-02?{'.' * 27}000 {DECEMBER}")
    assert record == Record.read(DECEMBER) and record.scores == [0, 1, 2, 0, 3, 0]


def test_only_the_midnight_that_falls_while_it_is_open_is_forgiven():
    first, second, third = (date(2027, 1, day) for day in (1, 2, 3))
    assert is_on_time(first, opened=first, solved=second)
    assert not is_on_time(first, opened=second, solved=second)
    assert not is_on_time(first, opened=first, solved=third)


def test_the_first_ending_stands_and_the_ladder_goes_on_past_it():
    begun, gave_up, solved = map(result_of, "-x0")
    assert (settled(solved, begun), settled(gave_up, solved)) == (solved, gave_up)
    assert settled(begun, solved) == solved
    assert next_rung([solved, gave_up, begun, None]) == 3 and not next_rung([solved])
    assert next_rung([None, solved, None]) == 3 and next_rung([None, solved, gave_up]) == 1
