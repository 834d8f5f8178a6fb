"""How late people would think of a rule set. The table itself is `language/costs.py`."""

from collections.abc import Sequence

import numpy as np

from rulelang.language import costs
from rulelang.language.measures import OfRank
from rulelang.language.node import walk
from rulelang.language.transforms import ACES_HIGH, Transform, Worth
from rulelang.language.tree import Distance, Gap, Rule, flattened


def effort_bits(rules: Sequence[Rule]) -> float:
    """The description length of the rules as they are written."""
    return (
        sum(rule.effort for rule in rules)
        + costs.EACH_SUM * sum(map(is_a_sum, flattened(rules)))
        + costs.ARITHMETIC_INTO_DISTANCE * feeds_a_distance(rules)
    )


def effort(rules: Sequence[Rule]) -> float:
    """From 1.0, which a child gets in a few rounds, to 5.0, which hardly any table would."""
    return round(float(np.interp(effort_bits(rules), costs.SCALE, (1, 2, 3, 4, 5))), 1)


def is_a_sum(rule: Rule) -> bool:
    """Whether a card's new value has to be worked out, not just remembered."""
    return isinstance(rule, Transform) and not isinstance(rule, Worth | OfRank)


def feeds_a_distance(rules: Sequence[Rule]) -> bool:
    """Whether a distance is measured from changed values, so that neither shows by itself."""
    if not any(isinstance(r, Transform) and r != ACES_HIGH for r in flattened(rules)):
        return False
    return any(isinstance(node, Distance | Gap) for rule in rules for node in walk(rule))
