"""A refused text is read only so far, and a sound one to its end."""

import pytest

from rulelang import RuleError, parse
from rulelang.english.rules.limits import STOPPED
from rulelang.english.rules.parse import parse_all

LONG = "red 2s, " * 28 + "black 3s always win"
SLIP = LONG.replace("black", "blakc")


def messages(read, text):
    with pytest.raises(RuleError) as raised:
        read(text)
    return [problem.message for problem in raised.value.problems]


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (parse, f"{SLIP}\n" * 16),
        (parse_all, f"{SLIP}\n---\n" * 100),
        (parse_all, "lowest wins; closest to 7\n---\n" + f"{LONG}\n---\n" * 100),
    ],
    ids=["one set", "many sets", "sound sets after a clash"],
)
def test_reading_stops_soon_after_a_problem(read, text):
    *found, last = messages(read, text)
    assert last == STOPPED
    assert 1 <= len(found) <= 4
    assert STOPPED not in found


def test_every_slip_of_an_ordinary_file_is_named():
    found = messages(parse_all, "add 2 to heatrs\nlowest wins\n---\n" * 30)
    assert len(found) == 30
    assert STOPPED not in found


def test_a_long_sound_text_is_read_whole_with_progress():
    told = []
    assert len(parse_all(f"{LONG}\n---\n" * 7, lambda *counts: told.append(counts))) == 7
    assert told == [(5, 7)]
