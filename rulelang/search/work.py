"""Work is counted, never timed, so that an answer is the same on every machine."""

from functools import lru_cache

from rulelang.language.node import Node
from rulelang.language.ruleset import value_bound
from rulelang.language.sets import CardSet, printed
from rulelang.ranking.compiler import Rules, table_of
from rulelang.ranking.rounds import CARDS_A_ROUND

# A unit of work is one step of a rule set on one round of four cards. This is about a second's.
ALLOWANCE = 300_000_000
# Setting a step up costs as much as running it on this many rounds.
SETTING_UP = 5_000
# Making each card's key, and turning keys into tiers. Rules that have a table need no others.
_LAST_STEPS = 2
# Past this size values take 64 bits, and are so many times slower.
_LARGE_VALUE, _SLOWER = 1_000, 3


class Allowance:
    """`sampled` says whether some work was refused."""

    def __init__(self, work: int = ALLOWANCE) -> None:
        self._left, self.sampled = work, False

    def spend(self, work: int) -> bool:
        if work > self._left:
            self.sampled = True
            return False
        self._left -= work
        return True


@lru_cache(maxsize=4096)
def steps_of(rules: Rules) -> int:
    """The steps that it takes to stack a round."""
    steps = _LAST_STEPS + sum(map(_steps, rules))
    return steps * (_SLOWER if value_bound(rules, CARDS_A_ROUND) > _LARGE_VALUE else 1)


def _steps(node: Node) -> int:
    if isinstance(node, CardSet) and printed(node) is not None:
        return 1
    return 1 + sum(map(_steps, node.parts))


def work_of(rules: Rules, count: int, size: int = CARDS_A_ROUND) -> int:
    """The work of stacking so many rounds of that size."""
    steps = steps_of(rules) if table_of(rules) is None else _LAST_STEPS
    return _at_size(steps * count, size, own_work=12) + steps_of(rules) * SETTING_UP


def cards_stacked(size: int, count: int) -> int:
    """The work of one row of a pool on so many rounds, in cards of four-card rounds."""
    return _at_size(CARDS_A_ROUND * count, size, own_work=4)


def _at_size(work: int, size: int, own_work: int) -> int:
    """Scales work from four cards a round.

    Each card is held against every other, and by itself takes `own_work` times as long as one such
    comparison.
    """
    return work * size * (size + own_work) // (CARDS_A_ROUND * (CARDS_A_ROUND + own_work))
