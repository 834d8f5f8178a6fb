"""Is there a simpler way to say this? The checker, the solver and the generator all ask here.

Rule sets that might rank the same come from a search of a pool, or from small changes of wording.
A `Comparer` then proves each or refutes it, within its allowance of work.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rulelang.catalogue.effort import cost_of
from rulelang.catalogue.pools import catalogue_pool, solver_pool, whole_pool
from rulelang.catalogue.rewordings import cheaper_wordings, in_one_order, with_a_plainer_part
from rulelang.language.tree import HIGHEST, NoNumbers
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND, sample
from rulelang.ranking.stacks import Stacks
from rulelang.search.comparer import GLANCE, Comparer, differences, own_stacks
from rulelang.search.pool import HARDEST, Pool
from rulelang.search.search import NO_LIMIT, search
from rulelang.search.work import ALLOWANCE

# The cheapest so many of each size are found, and the first so many of those are put to the proof.
_MOST_FITS, _MOST_PROOFS = 1_000, 30


class Restated(NamedTuple):
    """If it was `sampled`, the rules are still equal, but may not be the cheapest."""

    rules: Rules
    sampled: bool


def _equals(
    comparer: Comparer, pool: Pool, most_rules: int, limit: int, *, shortest_first: bool = False
) -> Iterator[Rules]:
    """The pool's rule sets that rank the same, within that length and cost, the cheapest first."""
    rounds = sample(comparer.players, GLANCE)
    seen = Stacks(rounds, own_stacks(comparer.rules, rounds))
    rows = search(pool, range(1, most_rules + 1), [seen], most=_MOST_FITS, limit=limit).rows
    if not shortest_first:
        rows = rows[np.lexsort((*rows.T, np.count_nonzero(rows, axis=1), pool.effort(rows)))]
    return filter(comparer.same, map(pool.rule_set, rows[:_MOST_PROOFS]))


def _is_by_card(rules: Rules) -> bool:
    """If so, no rule that looks at the rest of the round can help to say it more simply."""
    return not any(rule.reads_round for rule in rules)


@lru_cache(maxsize=256)
def cheapest_equal(rules: Rules) -> Restated:
    """Where a small set of known rules is as cheap as any, only the behaviour decides which."""
    comparer = Comparer(rules, work=ALLOWANCE // 2)
    for plain in ((HIGHEST,), (NoNumbers(),)):
        if comparer.same(plain):
            return Restated(plain, False)
    while cheaper := next(filter(comparer.same, cheaper_wordings(rules, comparer)), None):
        rules = cheaper
    found = next(_equals(comparer, whole_pool(_is_by_card(rules)), HARDEST, cost_of(rules)), None)
    return Restated(found or in_one_order(rules, comparer), comparer.sampled)


def simplest_wording(rules: Rules) -> Rules:
    """The cheapest equal, or the rules as they are if they cost no more."""
    return min(rules, cheapest_equal(rules).rules, key=cost_of)


@lru_cache(maxsize=64)
def solvers_wording(rules: Rules, players: int) -> Rules | None:
    """The simplest rule set of the solver's that ranks like these rules, if it has one."""
    pool, comparer = solver_pool(), Comparer(rules, players)
    # Most are known as they are written, and then nothing of more effort need be looked at.
    for limit in (cost_of(rules), NO_LIMIT):
        if found := next(_equals(comparer, pool, HARDEST, limit, shortest_first=True), None):
            return found
        if pool.row(rules):
            return rules
    return None


def seems_to_have_a_plainer_part(rules: Rules) -> bool:
    """The commonest simpler equals, such as black first for red last, with no search or proof."""
    cheaper = (other for other in with_a_plainer_part(rules) if cost_of(other) < cost_of(rules))
    return not all(differences(rules, other, sample(CARDS_A_ROUND, GLANCE)) for other in cheaper)


def has_shorter_equal(rules: Rules) -> bool:
    """Whether fewer of the catalogue's rules rank the same, with whatever effort."""
    fewer = min(len(rules) - 1, HARDEST)
    if not fewer:
        return False
    return any(_equals(Comparer(rules), catalogue_pool(_is_by_card(rules)), fewer, NO_LIMIT))


def has_simpler_equal(rules: Rules, players: int) -> bool:
    """Whether the same can be said with less effort or fewer rules."""
    cost = cost_of(rules)

    def is_simpler(other: Rules) -> bool:
        return len(other) < len(rules) or cost_of(other) < cost

    if is_simpler(cheapest_equal(rules).rules) or has_shorter_equal(rules):
        return True
    # More rule sets rank alike at a small table than at one of four.
    if players >= CARDS_A_ROUND:
        return False
    return any(map(is_simpler, _equals(Comparer(rules, players), solver_pool(), len(rules), cost)))
