"""The calendar's shape, and that its days stay as they are."""

import random
import zlib
from datetime import date, timedelta
from functools import cache

import pytest

from rulelang.catalogue.player_ideas import ideas_in
from rulelang.generator.worth_playing import may_hold
from rulelang.language.ruleset import rules_of
from rulelang.puzzles import daily
from rulelang.puzzles.daily import FIRST_DAY, codes, puzzle_of
from tests.puzzles.make_daily import MOST_STACKS, WEEK, YEAR, behaviour, promised
from tests.puzzles.readable import half_answers, has_one_answer, refutations


@cache
def puzzles():
    return [puzzle_of(FIRST_DAY + timedelta(days)) for days in range(len(codes()))]


def secrets():
    return [rules_of(puzzle.rules) for puzzle in puzzles()]


def test_no_released_day_has_changed():
    assert date(2026, 11, 30) == FIRST_DAY
    assert zlib.crc32(" ".join(codes()[:364]).encode()) == 4162672988


def test_it_is_whole_weeks_from_a_monday_and_comes_round_again():
    assert FIRST_DAY.weekday() == len(codes()) % 7 == 0
    assert len(codes()) >= YEAR
    assert puzzle_of(FIRST_DAY + timedelta(len(codes()) + 2)) == puzzles()[2]


def test_each_week_goes_from_a_childs_rule_to_three_rules_with_no_idea_twice():
    every = secrets()
    for monday in range(0, len(every), 7):
        week = every[monday : monday + 7]
        assert list(map(len, week)) == [1, 1, 1, 2, 2, 2, 3]
        assert may_hold("kids", *week[0])
        assert all(day.suits(rules) for day, rules in zip(WEEK, week, strict=True))
        ideas = [idea for rules in week for idea in ideas_in(rules)]
        assert len(ideas) == len(set(ideas)), FIRST_DAY + timedelta(monday)


def test_no_secret_comes_twice_in_a_year():
    last_seen = {}
    for day, rules in enumerate(secrets()):
        assert day - last_seen.get(behaviour(rules), -YEAR) >= YEAR
        last_seen[behaviour(rules)] = day


def test_no_day_has_too_few_stacks_or_too_many_to_read():
    assert all(3 <= len(puzzle.stacks) <= MOST_STACKS for puzzle in puzzles())


@pytest.mark.parametrize("weekday", range(7))
def test_a_sample_of_days_is_fair(weekday):
    for puzzle in random.Random(weekday).sample(puzzles()[weekday::7], 2):
        assert all(refutations(puzzle, other) >= 2 for other in half_answers(puzzle.rules))
        assert has_one_answer(puzzle)


def test_one_day_reads_one_code(monkeypatch):
    read = []
    monkeypatch.setattr(daily, "puzzle_in", read.append)
    puzzle_of(FIRST_DAY + timedelta(9))
    assert read == [codes()[9]]


def test_new_weeks_go_after_every_day_that_has_been_played():
    fortnight = list("ABCDEFGhijklmn")
    assert promised(fortnight, FIRST_DAY + timedelta(3)) == fortnight
    assert promised(fortnight, FIRST_DAY + timedelta(13)) == fortnight
    assert promised(fortnight, FIRST_DAY + timedelta(14)) == [*fortnight, *"ABCDEFG"]
