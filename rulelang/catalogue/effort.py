"""How late people would think of a rule set. The table itself is `language/costs.py`."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from rulelang.language import costs
from rulelang.language.measures import OfRank
from rulelang.language.transforms import ACES_HIGH, Transform, Worth
from rulelang.language.tree import Among, Distance, Gap, If, Rule, flattened

# A cost is effort in whole parts of a bit, so that no order hangs on a float's last digit.
BIT = 20
_REMEMBERED = Worth | OfRank


def effort_bits(rules: Sequence[Rule]) -> float:
    """The description length of the rules as they are written."""
    surcharge = costs.ARITHMETIC_INTO_DISTANCE * feeds_a_distance(rules)
    return sum(map(_bits, rules)) + surcharge


@lru_cache(maxsize=1 << 13)
def cost_of(rules: tuple[Rule, ...]) -> int:
    return round(BIT * effort_bits(rules))


@lru_cache(maxsize=1 << 12)
def _bits(rule: Rule) -> float:
    sums = sum(map(is_a_sum, flattened((rule,)))) if isinstance(rule, If) else is_a_sum(rule)
    return rule.effort + costs.EACH_SUM * sums


def effort(rules: Sequence[Rule]) -> float:
    """From 1.0, which a child gets in a few rounds, to 5.0, which hardly any table would."""
    return effort_of_cost(cost_of(tuple(rules)))


@lru_cache(maxsize=1_024)
def effort_of_cost(cost: int) -> float:
    return round(float(np.interp(cost / BIT, costs.SCALE, (1, 2, 3, 4, 5))), 1)


def is_a_sum(rule: Rule) -> bool:
    """Whether a card's new value has to be worked out, not just remembered."""
    return isinstance(rule, Transform) and not isinstance(rule, _REMEMBERED)


def feeds_a_distance(rules: Sequence[Rule]) -> bool:
    """Whether a distance is measured from changed values, so that neither shows by itself."""
    if len(rules) == 1 and not isinstance(rules[0], If):
        return False
    parts = list(flattened(rules))
    return any(isinstance(part, Distance | Gap) for part in map(_aim_of, parts)) and any(
        isinstance(part, Transform) and part != ACES_HIGH for part in parts
    )


def _aim_of(rule: Rule) -> Rule:
    return rule.aim if isinstance(rule, Among) else rule
