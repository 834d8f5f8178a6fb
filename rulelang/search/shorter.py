"""Whether fewer catalogue rules would rank the same."""

import itertools
from functools import cache

import numpy as np

from rulelang.language.transforms import Transform
from rulelang.ranking import evaluator
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import Rules, stacked, table_of
from rulelang.ranking.rounds import CARDS_A_ROUND, DECK_AS_ROUND, Array, finished, sample
from rulelang.ranking.stacks import Stacks
from rulelang.search.search import fitting, whole_pool

# What one catalogue transform can make of a card: from 1 - 12 to 13 × 4.
_LEAST_VALUE, _MOST_VALUE = -11, 52


def has_shorter_equal(rules: Rules) -> bool:
    """For up to three rules."""
    if len(rules) == 1:
        return False
    pool = whole_pool()
    few, more = (sample(CARDS_A_ROUND, count) for count in (16, 128))
    rows = fitting(pool, range(1, len(rules)), [Stacks(few, stacked(rules, few))])
    rows = pool.narrow(rows, Stacks(more, stacked(rules, more)))
    if any(same(rules, pool.rule_set(row)) for row in rows):
        return True
    table = table_of(rules)
    return len(rules) > 2 and table is not None and _is_two_transforms(table)


@cache
def _outcomes() -> Array:
    """`[card, value - _LEAST_VALUE, transform]`: what each transform makes of that value."""
    values = np.arange(_LEAST_VALUE, _MOST_VALUE + 1, dtype=np.int16) + np.zeros_like(
        DECK_AS_ROUND.cards
    )
    transforms = (rule for rule in whole_pool().rules if isinstance(rule, Transform))
    changed = np.array([evaluator.changed(rule, DECK_AS_ROUND, values) for rule in transforms])
    return finished(np.ascontiguousarray(changed.transpose(1, 2, 0)))


def _is_two_transforms(table: bytes) -> bool:
    """The search takes one transform at most, so pairs of them are tried here, card by card."""
    outcomes = _outcomes()
    cards = np.arange(len(table))
    once = outcomes[cards, cards % 13 + 1 - _LEAST_VALUE] - _LEAST_VALUE
    firsts = np.arange(once.shape[1])
    fits = np.ones((len(firsts), len(firsts)), bool)
    for low, high in itertools.pairwise(sorted(range(len(table)), key=table.__getitem__)):
        below, above = (outcomes[card, once[card, firsts]] for card in (low, high))
        fits &= below < above if table[low] < table[high] else below == above
        alive = fits.any(axis=1)
        firsts, fits = firsts[alive], fits[alive]
        if not len(firsts):
            return False
    return True
