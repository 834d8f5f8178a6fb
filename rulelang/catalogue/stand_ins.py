"""The catalogue rules that could stand in a rule's place, tried many at once."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache

from rulelang.catalogue.effort import effort_bits
from rulelang.catalogue.rules import CATALOGUE
from rulelang.language.transforms import ACES_HIGH, Transform
from rulelang.language.tree import Aim, Extreme, Filter, Rule, Trump
from rulelang.ranking import evaluator
from rulelang.ranking.compare import upsets
from rulelang.ranking.compiler import Rules
from rulelang.ranking.evaluator import Choice
from rulelang.ranking.rounds import Rounds
from rulelang.search.comparer import own_contests
from rulelang.search.edits import Slot
from rulelang.search.work import steps_of

STAND_INS = (ACES_HIGH, *CATALOGUE)


@cache
def _families() -> tuple[tuple[tuple[float, ...], Rules], ...]:
    """The rules that can share a Choice, and their efforts, the least first."""
    families: dict[object, list[tuple[float, int, Rule]]] = {}
    for at, rule in enumerate(STAND_INS):
        family = next(kind for kind in (Transform, Filter, Trump, Aim) if isinstance(rule, kind))
        place = rule.place if isinstance(rule, Extreme) else 1
        families.setdefault((family, place), []).append((effort_bits((rule,)), at, rule))
    ordered = map(sorted, families.values())
    return tuple((tuple(row[0] for row in rows), tuple(row[2] for row in rows)) for rows in ordered)


@cache
def _cheapest(family: int, count: int) -> Choice:
    return Choice(_families()[family][1][:count])


def stand_ins(rules: Rules, slot: Slot, most: float) -> Iterator[Choice]:
    """The rules of up to that many bits that might stand in the slot."""
    neighbours = getattr(rules[slot.at], slot.branch) if slot.branch else rules
    aims = sum(isinstance(rule, Aim) for rule in neighbours) - isinstance(slot.rule(rules), Aim)
    for family, (bits, members) in enumerate(_families()):
        if (count := bisect_right(bits, most)) and not (aims and isinstance(members[0], Aim)):
            yield _cheapest(family, count)


def work_of_choice(rules: Rules, choice: Choice, rounds: Rounds) -> int:
    return steps_of(rules) * len(choice.rules) * int(rounds.count)


def differences_of_each(
    rules: Rules, arranged: Rules, slot: Slot, choice: Choice, rounds: Rounds
) -> list[int]:
    """For each of the choice, put in a slot of `arranged`, the rounds that tell it from `rules`."""
    theirs = evaluator.contests(slot.put(arranged, choice), rounds)
    found: list[int] = upsets(theirs, own_contests(rules, rounds)).sum(axis=-1, dtype="u4").tolist()
    return found
