"""How likely each rule set is to be the secret, and which rounds would tell them apart."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np

from rulelang.cards import INDEX, Card
from rulelang.catalogue.effort import BIT
from rulelang.catalogue.equals import has_shorter_equal
from rulelang.catalogue.pools import solver_pool
from rulelang.checker.verdict import is_guessable
from rulelang.ranking.compiler import Rules, stacked
from rulelang.ranking.rounds import Array, Rounds

# So many of the simplest fits are put through the check, which is too slow for all of them.
MOST_CHECKED = 12


def likelihood(rows: Array) -> Array:
    """In proportion to how soon each would be thought of: a bit of effort halves it."""
    weights: Array = 0.5 ** (solver_pool().effort(rows) / BIT)
    return weights


@lru_cache(maxsize=1 << 14)
def is_fair(rules: Rules) -> bool:
    """Whether a RuleMaster could have announced it: guessable, with no rule to spare."""
    return is_guessable(rules) and not has_shorter_equal(rules)


def favourite(fits: Sequence[Rules], is_fair: Callable[[Rules], bool] = is_fair) -> Rules:
    """Of some fits, simplest first, the first that is fair, if one comes early."""
    early = (rules for rules in fits[:MOST_CHECKED] if len(rules) == len(fits[0]))
    return next(filter(is_fair, early), fits[0])


def rounds_of(hands: Iterable[Sequence[Card]]) -> Rounds:
    return Rounds(np.array([[INDEX[card] for card in cards] for cards in hands]).T)


def information(fits: Sequence[Rules], weights: Array, rounds: Rounds) -> Array:
    """For each round, how many bits its stack would tell about which of the fits is the secret."""
    tiers = np.array([stacked(rules, rounds) for rules in fits])
    shares = weights / weights.sum()
    bits = np.zeros(rounds.count)
    for own, share in zip(tiers, shares, strict=True):
        bits -= share * np.log2(shares @ (tiers == own).all(axis=1))
    return np.round(bits, 9)
