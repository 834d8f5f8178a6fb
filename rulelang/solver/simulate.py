"""The solver's difficulty: how many rounds it needs to find a secret."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rulelang.cards import DECK, shuffled
from rulelang.catalogue.equals import solvers_wording
from rulelang.catalogue.pools import solver_pool
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import Ranker, Rules
from rulelang.ranking.rounds import Array
from rulelang.ranking.stacks import Stack, as_arrays, cards_of
from rulelang.search.search import search
from rulelang.solver.likelihood import MOST_CHECKED, favourite
from rulelang.solver.solve import distinct

_QUICK = 3_000_000
# Only so many of the simplest fits are sorted into behaviours.
_MOST_FITS = 600


class Simulation(NamedTuple):
    """The rounds that each game took, or None where the deck ran out first."""

    rounds: tuple[int | None, ...]
    rounds_in_a_game: int


def catalogue_size(secret: RuleSet, players: int = 4) -> int | None:
    """The fewest everyday rules that rank like the secret, or None if no three do."""
    known = solvers_wording(rules_of(secret), players)
    return None if known is None else len(known)


def random_game(secret: RuleSet, players: int, dice: random.Random) -> list[Stack]:
    deck, rank = shuffled(DECK, dice), Ranker(secret)
    return [
        rank(deck[at : at + players]).tiers for at in range(0, len(DECK) - players + 1, players)
    ]


def rounds_needed(secret: RuleSet, seen: Sequence[Stack], difficulty: int) -> int | None:
    """The first round after which the secret is the solver's best candidate, and stays so."""
    pool, complete, so_far = solver_pool(), False, list[Array]()
    for count, stack in enumerate(seen, 1):
        if complete:
            rows = pool.narrow(so_far[-1], *as_arrays([stack]))
        else:
            sizes = range(1, difficulty + 1)
            rows, complete = search(pool, sizes, as_arrays(seen[:count]), most=_MOST_FITS)
        so_far.append(rows)
    needed, size = None, len(cards_of(seen[-1]))
    for count in range(len(seen), 0, -1):
        rows = so_far[count - 1]
        is_settled = needed and np.array_equal(rows, so_far[count])
        if not (is_settled or _leads(rules_of(secret), rows, size, difficulty)):
            break
        needed = count
    return needed


def _leads(secret: Rules, rows: Array, size: int, difficulty: int) -> bool:
    rows, _ = distinct(rows, [size], difficulty, _QUICK)
    found = list(map(solver_pool().rule_set, rows[:MOST_CHECKED]))
    return bool(found) and same(secret, favourite(found), size)


def simulate(secret: RuleSet, players: int, games: int) -> Simulation | None:
    """Games of random cards and no questions. None if the solver does not know such a rule."""
    difficulty = catalogue_size(secret, players)
    if difficulty is None:
        return None
    dice = random.Random(0)
    needed = (
        rounds_needed(secret, random_game(secret, players, dice), difficulty) for _ in range(games)
    )
    return Simulation(tuple(needed), len(DECK) // players)
