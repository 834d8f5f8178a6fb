"""How likely each rule set is to be the secret, and which rounds would tell them apart."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np

from rulelang.cards import INDEX, Card
from rulelang.catalogue.search import everyday_pool
from rulelang.catalogue.shorter import has_shorter_equal
from rulelang.checking.generate import kinds
from rulelang.checking.verdict import is_guessable
from rulelang.ranking.compiler import Rules, stacked
from rulelang.ranking.rounds import Array, Rounds, finished

# So many of the simplest fits are put through the check, which is too slow for all of them.
MOST_CHECKED = 12


@cache
def _chances() -> Array:
    chance = dict.fromkeys(everyday_pool().rules, 0.0)
    for kind in kinds():
        for rule in kind:
            chance[rule] += 1 / len(kind)
    return finished(np.array([1.0, *list(chance.values())[1:]]))


def likelihood(rows: Array) -> Array:
    """In proportion to how often each would be drawn, kind first, as `generate` and people do."""
    weights: Array = _chances()[rows].prod(axis=1)
    return weights


def simplest_first(rows: Array) -> Array:
    """By number of rules, then complexity, then likelihood."""
    complexity = everyday_pool().complexity[rows].sum(axis=1)
    # Rounded, so that the order does not hang on a float's last digit.
    rarity = np.round(-np.log(likelihood(rows)), 6)
    return rows[np.lexsort((rarity, complexity, np.count_nonzero(rows, axis=1)))]


@lru_cache(maxsize=1 << 14)
def is_fair(rules: Rules) -> bool:
    """Whether a RuleMaster could have announced it: guessable, with no rule to spare."""
    return is_guessable(rules) and not has_shorter_equal(rules)


def favourite(fits: Sequence[Rules]) -> Rules:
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
