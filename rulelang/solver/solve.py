"""The secrets that fit some stacks."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from rulelang.arguments import require_between
from rulelang.cards import DECK, Card, shuffled
from rulelang.catalogue.pools import solver_pool
from rulelang.language.ruleset import RuleSet
from rulelang.ranking.compare import witness
from rulelang.ranking.compiler import Ranking, Rules
from rulelang.ranking.rounds import Array
from rulelang.ranking.stacks import Stack, as_arrays, cards_of, read_stacks
from rulelang.search.behaviours import THOROUGH, groups
from rulelang.search.pool import HARDEST
from rulelang.search.search import MOST_FITS, search
from rulelang.solver.likelihood import favourite, information, rounds_of
from rulelang.solver.suspects import suspects
from rulelang.wording import counted

_LEADERS = 30
_ROUNDS_TRIED = 400


@dataclass(frozen=True)
class Solution:
    """`candidates` are simplest first, one for each behaviour, and `best` is the first.

    `exact` is false when too many fitted to list them all, or to be sure of telling all apart.
    `next_round` best separates the leaders. When nothing fits, `suspects` are the lines, from 1,
    without any one of which something would, the likeliest mistake first.
    """

    best: RuleSet | None
    candidates: tuple[RuleSet, ...]
    exact: bool
    next_round: tuple[Card, ...] | None
    suspects: tuple[int, ...]

    def __repr__(self) -> str:
        # There can be tens of thousands of candidates.
        candidates = counted(len(self.candidates), "rule set")
        return (
            f"Solution(best={self.best!r}, candidates=<{candidates}>, exact={self.exact}, "
            f"next_round={self.next_round}, suspects={self.suspects})"
        )


def solve(stacks: Iterable[Ranking | str] | str, *, difficulty: int | None = None) -> Solution:
    """`difficulty` is the exact number of rules, as announced. Without it, 1 to 3."""
    if difficulty is not None:
        difficulty = require_between("difficulty", difficulty, 1, HARDEST)
    lines = read_stacks(stacks)
    seen = list(lines.values())
    rows, complete = search(solver_pool(), _sizes(difficulty), as_arrays(seen))
    rows, exact = distinct(rows, tables_of(seen), difficulty)
    if not len(rows):
        return Solution(None, (), complete, None, suspects(lines, difficulty))
    found = list(map(solver_pool().rule_set, rows))
    found.insert(0, found.pop(found.index(favourite(found))))
    candidates = tuple(map(RuleSet, found))
    next_round = _next_round(found[:_LEADERS], seen)
    return Solution(candidates[0], candidates, exact and complete, next_round, ())


def _sizes(difficulty: int | None) -> range:
    return range(1, (difficulty or HARDEST) + 1)


def fits(seen: Sequence[Stack], difficulty: int | None, most: int = MOST_FITS) -> Array:
    """The rows of up to that many rules that fit: fewest rules first, then least effort."""
    return search(solver_pool(), _sizes(difficulty), as_arrays(seen), most=most).rows


def tables_of(seen: Sequence[Stack]) -> list[int]:
    """The sizes of the rounds, the commonest first, and then the largest."""
    counts = Counter(len(cards_of(stack)) for stack in seen)
    return sorted(counts, key=lambda size: (-counts[size], -size))


def distinct(
    rows: Array, tables: Sequence[int], difficulty: int | None, budget: int = THOROUGH
) -> tuple[Array, bool]:
    """The first row of each behaviour. Sets that only pad a shorter one go last."""
    labels, exact = groups(solver_pool(), rows, tables, budget)
    wanted = np.count_nonzero(rows, axis=1) >= (difficulty or 0)
    firsts = np.sort(np.unique(labels[wanted], return_index=True)[1])
    padded = np.isin(labels[wanted][firsts], labels[~wanted])
    return rows[wanted][firsts[np.argsort(padded, kind="stable")]], exact


def _next_round(leaders: Sequence[Rules], seen: Sequence[Stack]) -> tuple[Card, ...] | None:
    if len(leaders) == 1:
        return None
    size = tables_of(seen)[0]
    played = {card for stack in seen for card in cards_of(stack)}
    dice = random.Random(0)
    for cards in ([card for card in DECK if card not in played], DECK):
        if len(cards) >= size:
            rounds = rounds_of(shuffled(cards, dice)[:size] for _ in range(_ROUNDS_TRIED))
            bits = information(leaders, 1 / np.arange(1, len(leaders) + 1), rounds)
            if bits.max() > 0:
                return rounds.round(int(bits.argmax()))
    return witness(leaders[0], leaders[1], size)
