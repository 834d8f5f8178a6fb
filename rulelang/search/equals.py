"""The solver's own ways to say what a rule set does."""

from collections.abc import Iterator
from functools import lru_cache

from rulelang.ranking.compare import same
from rulelang.ranking.compiler import Rules, stacked
from rulelang.ranking.rounds import sample
from rulelang.ranking.stacks import Stacks
from rulelang.search.pool import HARDEST, cost_of, everyday_pool
from rulelang.search.search import NO_LIMIT, search
from rulelang.search.stack_bits import BITS

_GLANCE = 512
# So many that agree at a glance are tried on every round.
_MOST_TRIED = 30


def _lookalikes(rules: Rules, most_rules: int, players: int, limit: int) -> Iterator[Rules]:
    """Rule sets within that length and effort that agree at a glance, the simplest first."""
    pool, few, more = everyday_pool(), sample(players, BITS // players), sample(players, _GLANCE)
    seen = [Stacks(few, stacked(rules, few))]
    rows = search(pool, range(1, most_rules + 1), seen, limit=limit).rows
    return map(pool.rule_set, pool.narrow(rows, Stacks(more, stacked(rules, more)))[:_MOST_TRIED])


@lru_cache(maxsize=64)
def as_known(rules: Rules, players: int) -> Rules | None:
    """The simplest rule set of the solver's that ranks like these rules, if it has one."""
    # Most are known as they are written, and then nothing of more effort need be looked at.
    for limit in (cost_of(rules), NO_LIMIT):
        for other in _lookalikes(rules, HARDEST, players, limit):
            if same(rules, other, players):
                return other
    return None


def has_plainer_equal(rules: Rules, players: int) -> bool:
    """Whether the same can be said with less effort, or with fewer rules and no more effort."""
    cost = cost_of(rules)
    others = _lookalikes(rules, len(rules), players, cost)
    plainer = (other for other in others if len(other) < len(rules) or cost_of(other) < cost)
    return any(same(rules, other, players) for other in plainer)
