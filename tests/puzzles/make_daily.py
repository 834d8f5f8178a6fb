"""Adds so many weeks to the calendar, and changes no day up to the end of this week.

python -m tests.puzzles.make_daily WEEKS
"""

import itertools
import random
import sys
from collections import Counter
from datetime import date
from functools import cache
from typing import NamedTuple

from rulelang.catalogue.effort import effort, is_a_sum
from rulelang.catalogue.player_ideas import RUNNER_UP, ideas_in
from rulelang.generator.generate import unlike_secrets
from rulelang.generator.repeats import shape_of
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.sets import Factors
from rulelang.language.tree import Trump
from rulelang.puzzles import daily
from rulelang.puzzles.links import code_of, puzzle_in
from rulelang.ranking.compiler import stacked
from rulelang.ranking.rounds import sample
from tests.puzzles.readable import PLAYERS, readable_puzzle


class Day(NamedTuple):
    style: str
    rules: int
    least_effort: float
    most_effort: float

    def suits(self, rules):
        is_in_range = self.least_effort <= effort(rules) <= self.most_effort
        return len(rules) == self.rules and is_in_range and not _is_a_chore(rules)


def _is_a_chore(rules):
    """Factors, or a sum beside another rule, can be found only by trying numbers."""
    if any(Factors(12) in rule.sets or (is_a_sum(rule) and len(rules) > 1) for rule in rules):
        return True
    # A card that "always wins" would then come second.
    return RUNNER_UP in ideas_in(rules) and any(isinstance(r, Trump) and r.first for r in rules)


WEEK = (
    Day("kids", 1, 1.0, 2.1),
    Day("classic", 1, 1.4, 2.5),
    Day("classic", 1, 2.5, 3.0),
    Day("classic", 2, 1.4, 2.8),
    Day("classic", 2, 2.9, 3.2),
    Day("classic", 2, 3.3, 3.7),
    Day("classic", 3, 3.0, 3.8),
)
# The days with the fewest secrets to choose from choose first.
CHOOSING = (0, 6, 5, 3, 4, 1, 2)
POOL, SEEDS, YEAR = 1_500, 2, 52 * 7
MOST_STACKS = 8


@cache
def behaviour(rules):
    return stacked(rules, sample(PLAYERS, 1_024)).tobytes()


@cache
def _pool(style, size):
    drawn = itertools.islice(unlike_secrets(size, 0, PLAYERS, style), POOL)
    return [rules_of(secret) for _, secret in drawn]


def _choices(weekday, past, too_long, dice):
    """The freshest secret for each set of ideas, the freshest first."""
    day, played = WEEK[weekday], set(map(behaviour, past[-YEAR:] + too_long))
    staleness = Counter()
    for weeks_ago, rules in enumerate(reversed(past[weekday::7]), 1):
        staleness.update(dict.fromkeys(ideas_in(rules), 6 / weeks_ago))
    for days_ago, rules in enumerate(reversed(past), 1):
        staleness.update(dict.fromkeys(map(shape_of, rules), 10 / days_ago))
        staleness.update(dict.fromkeys(rules, 10 / days_ago))
    if past and not weekday:
        staleness.update(dict.fromkeys(ideas_in(past[-1]), 20))

    def how_stale(rules):
        parts = (*ideas_in(rules), *map(shape_of, rules), *rules)
        return sum(staleness[part] for part in parts) + dice.random()

    def is_allowed(rules):
        return day.suits(rules) and behaviour(rules) not in played

    # Monday would run out if other days took its secrets.
    mondays = set(map(behaviour, _pool("kids", 1))) if weekday else set()
    pool = (rules for rules in _pool(day.style, day.rules) if behaviour(rules) not in mondays)
    best = {}
    for rules in sorted(filter(is_allowed, pool), key=how_stale):
        best.setdefault(ideas_in(rules), rules)
    return list(best.items())


def _with_no_idea_twice(days):
    """One of each day's choices, or None."""
    if not days:
        return []
    for ideas, rules in days[0]:
        others = [[one for one in day if ideas.isdisjoint(one[0])] for day in days[1:]]
        if all(others) and (rest := _with_no_idea_twice(others)) is not None:
            return [rules, *rest]
    return None


def next_week(past, too_long):
    """Seven puzzles. A secret that turns out to need too many stacks is added to `too_long`."""
    dice = random.Random(len(past))
    chosen = _with_no_idea_twice([_choices(day, past, too_long, dice) for day in CHOOSING])
    if chosen is None:
        sys.exit(f"No secrets are left for week {len(past) // 7 + 1}. Raise POOL.")
    week = []
    for weekday in range(7):
        rules, seed = chosen[CHOOSING.index(weekday)], (len(past) + weekday) * SEEDS
        week.append(readable_puzzle(RuleSet(rules), range(seed, seed + SEEDS)))
        if len(week[-1].stacks) > MOST_STACKS:
            too_long.append(rules)
            return next_week(past, too_long)
    return week


def promised(codes, today):
    """The codes, come round as far as the end of this week."""
    days = ((today - daily.FIRST_DAY).days // 7 + 1) * 7
    return list(itertools.islice(itertools.cycle(codes), max(days, len(codes))))


def main(weeks):
    codes = promised(daily.codes(), date.today())
    past, too_long = [rules_of(puzzle_in(code).rules) for code in codes], []
    for _ in range(weeks):
        for puzzle in next_week(past, too_long):
            past.append(rules_of(puzzle.rules))
            codes.append(code_of(puzzle))
    daily.FILE.write_text("".join(f"{code}\n" for code in codes), "utf-8", newline="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]))
