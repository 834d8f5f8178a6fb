"""What else a table could take a secret for."""

from collections.abc import Iterator, Sequence

import numpy as np

from rulelang.catalogue.effort import BIT, cost_of
from rulelang.catalogue.equals import solvers_wording
from rulelang.catalogue.pools import solver_pool
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import Rules, stacked
from rulelang.ranking.rounds import sample
from rulelang.ranking.stacks import Stack, Stacks, as_arrays
from rulelang.search.behaviours import groups
from rulelang.search.pool import HARDEST
from rulelang.search.search import search
from rulelang.solver.solve import tables_of

_GLANCE = 512
_BUDGET = 20_000_000
# So many wordings that agree with the secret at a glance are tried on every round.
_MOST_TWINS = 30


def rivals(secret: Rules, seen: Sequence[Stack], players: int, slack: int = 0) -> Iterator[Rules]:
    """Each other behaviour that fits the stacks, in no more rules and with no more effort.

    The simplest come first. The secret's effort is that of its plainest wording, and it need not
    be one that the solver knows. `slack` lets in those that take so many more bits.
    """
    pool, sizes = solver_pool(), range(1, min(len(secret), HARDEST) + 1)
    limit = min(cost_of(secret), cost_of(solvers_wording(secret, players) or secret))
    rows = search(pool, sizes, as_arrays(seen), limit=limit + slack * BIT).rows
    rounds = sample(players, _GLANCE)
    alike = pool.narrow(rows, Stacks(rounds, stacked(secret, rounds)))
    twins = {
        row.tobytes()
        for at, row in enumerate(alike)
        if at >= _MOST_TWINS or same(secret, pool.rule_set(row), players)
    }
    rows = rows[np.array([row.tobytes() not in twins for row in rows], bool)]
    labels, _ = groups(pool, rows, sorted({players, *tables_of(seen)}), _BUDGET)
    return map(pool.rule_set, rows[np.sort(np.unique(labels, return_index=True)[1])])
