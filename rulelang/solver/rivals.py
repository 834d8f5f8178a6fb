"""What else a table could take a secret for."""

from collections.abc import Sequence

from rulelang.catalogue.effort import BIT, cost_of
from rulelang.catalogue.equals import solvers_wording
from rulelang.catalogue.pools import solver_pool
from rulelang.ranking.built_rounds import lopsided
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND, Array, sample
from rulelang.ranking.stacks import Stack, Stacks, as_arrays
from rulelang.search.comparer import GLANCE, Comparer, own_stacks
from rulelang.search.pool import HARDEST
from rulelang.search.search import MOST_FITS, NO_LIMIT, Found, search
from rulelang.search.work import ALLOWANCE

# Rows of each size. More are looked for only if all of these are the secret in other words.
_FIRST_FITS = 4_000
_LOPSIDED = 8_192
# Only a secret with idle rules has more wordings than these allow for.
_THOROUGH, _MOST_WORDINGS = 5 * ALLOWANCE, 2_000


class Rivals:
    """The other behaviours of no more rules and, unless `any_effort`, no more effort.

    The secret's effort is that of its plainest wording, and the solver need not know it.
    For one thread.
    """

    def __init__(self, secret: Rules, players: int, *, any_effort: bool = False) -> None:
        # With no work left, a rare rival would pass for the secret in other words. But at a large
        # table each proof can take a second, so there the rare rounds are dealt for all at once.
        is_large = players > CARDS_A_ROUND
        work = _THOROUGH if any_effort and not is_large else ALLOWANCE
        self._comparer = Comparer(secret, players, work)
        self._rounds = [sample(players, GLANCE)]
        if any_effort and is_large:
            self._rounds.append(lopsided(secret, players, _LOPSIDED))
        self._sizes = range(1, min(len(secret), HARDEST) + 1)
        self._cost = NO_LIMIT
        if not any_effort:
            self._cost = min(cost_of(secret), cost_of(solvers_wording(secret, players) or secret))

    def fitting(self, seen: Sequence[Stack], slack: int = 0) -> Found:
        """Their rows, the simplest first. `slack` lets in those that take so many more bits."""
        limit = self._cost + slack * BIT
        for most in (_FIRST_FITS, MOST_FITS):
            found = search(solver_pool(), self._sizes, as_arrays(seen), most=most, limit=limit)
            rows = self._without_the_secret(found.rows)
            if len(rows) or found.complete:
                break
        return Found(rows, found.complete)

    def _without_the_secret(self, rows: Array) -> Array:
        pool, comparer = solver_pool(), self._comparer
        alike = rows
        for rounds in self._rounds:
            alike = pool.narrow(alike, Stacks(rounds, own_stacks(comparer.rules, rounds)))
            if len(alike) > _MOST_WORDINGS:
                break
        twins = {(*row.tolist(),) for row in alike if not comparer.differs(pool.rule_set(row))}
        return rows.compress([(*row,) not in twins for row in rows.tolist()], axis=0)
