"""The solver's difficulty: how many rounds it needs to find a secret."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rulelang.cards import DECK, shuffled
from rulelang.catalogue.equals import solvers_wording
from rulelang.catalogue.pools import solver_pool
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking.compiler import Ranker, Rules
from rulelang.ranking.rounds import Array
from rulelang.ranking.stacks import Stack, as_arrays
from rulelang.search.comparer import Comparer
from rulelang.search.search import Found, search
from rulelang.solver.likelihood import MOST_CHECKED, favourite, is_fair
from rulelang.solver.solve import distinct

# Only so many of the simplest fits are sorted into behaviours, with so many cards stacked.
_MOST_FITS, _SORTING = 600, 3_000_000
# A search is a step, and so is the check of a candidate. Sorting the fits is a quarter of one.
# After so many steps, no new game is begun.
_MOST_STEPS, _A_SORTING = 100, 0.25
# Rounds of two cards rule out so little that a search of them takes longer.
_A_SEARCH_OF_PAIRS = 1.75


class Simulation(NamedTuple):
    """The rounds that each game took, or None where the deck ran out first."""

    rounds: tuple[int | None, ...]
    rounds_in_a_game: int


def random_game(secret: RuleSet, players: int, dice: random.Random) -> list[Stack]:
    deck, rank = shuffled(DECK, dice), Ranker(secret)
    return [
        rank(deck[at : at + players]).tiers for at in range(0, len(DECK) - players + 1, players)
    ]


def simulate(secret: RuleSet, players: int, games: int) -> Simulation | None:
    """Games of random cards and no questions, or fewer of them if they take much work.

    None if the solver does not know such a rule.
    """
    known = solvers_wording(rules_of(secret), players)
    if known is None:
        return None
    solver, dice = Solver(known, players), random.Random(0)
    needed: list[int | None] = []
    while len(needed) < games and solver.steps < _MOST_STEPS:
        needed.append(solver.rounds_needed(random_game(secret, players, dice)))
    return Simulation(tuple(needed), len(DECK) // players)


class Solver:
    """Plays games against a secret whose number of rules it is told. For one thread."""

    def __init__(self, secret: Rules, players: int) -> None:
        self._comparer, self._difficulty = Comparer(secret, players), len(secret)
        self._steps, self._checked = 0.0, set[Rules]()
        # About the first round after which one search finds all that fits.
        self._first_search = 1

    @property
    def steps(self) -> float:
        return self._steps + len(self._checked)

    def rounds_needed(self, seen: Sequence[Stack]) -> int | None:
        """The first round after which the secret is the best candidate, and stays so."""
        needed, later = None, None
        for count, rows in self._fits_from_the_end(seen):
            if not ((later is not None and np.array_equal(rows, later)) or self._leads(rows)):
                break
            needed, later = count, rows
        return needed

    def _fits_from_the_end(self, seen: Sequence[Stack]) -> Iterator[tuple[int, Array]]:
        """What fits after each round. The early rounds take longest, and are seldom asked for."""
        fits: dict[int, Array] = {}
        start, complete = min(self._first_search, len(seen)), False
        for count in range(start, len(seen) + 1):
            if complete:
                fits[count] = solver_pool().narrow(fits[count - 1], *as_arrays([seen[count - 1]]))
            else:
                fits[count], complete = self._search(seen[:count])
                self._first_search = count if count > start else max(1, count - 1)
        for count in range(len(seen), 0, -1):
            yield count, fits[count] if count in fits else self._search(seen[:count]).rows

    def _search(self, seen: Sequence[Stack]) -> Found:
        self._steps += _A_SEARCH_OF_PAIRS if self._comparer.players == 2 else 1
        sizes = range(1, self._difficulty + 1)
        return search(solver_pool(), sizes, as_arrays(seen), most=_MOST_FITS)

    def _leads(self, rows: Array) -> bool:
        self._steps += _A_SORTING
        rows, _ = distinct(rows, [self._comparer.players], self._difficulty, _SORTING)
        found = list(map(solver_pool().rule_set, rows[:MOST_CHECKED]))
        if all(map(self._comparer.differs, found)):
            return False
        return not self._comparer.differs(favourite(found, self._is_fair))

    def _is_fair(self, rules: Rules) -> bool:
        self._checked.add(rules)
        return is_fair(rules)
