"""The four tests of guessability."""

from collections.abc import Iterator
from functools import lru_cache

from rulelang.checking.edits import Edit, drops, group_drops, moves
from rulelang.checking.lookalikes import nearest, simplest_wording
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND

MOST_COMPLEX = 12


def total_complexity(rules: Rules) -> int:
    return sum(rule.complexity for rule in rules)


def idle_parts(rules: Rules, players: int = CARDS_A_ROUND) -> Iterator[Edit]:
    """The parts that can be dropped without changing a round."""
    return (edit for edit in drops(rules) if same(rules, edit.rules, players))


def idle_group(rules: Rules, players: int = CARDS_A_ROUND) -> tuple[tuple[int, ...], Rules] | None:
    """The fewest rules that cancel out, and the rules left without them."""
    return next((drop for drop in group_drops(rules) if same(rules, drop[1], players)), None)


def hidden_numbers(rules: Rules) -> Iterator[Edit]:
    for up, down in zip(moves(rules, 1), moves(rules, -1), strict=True):
        if up and down and same(rules, up.rules) and same(rules, down.rules):
            yield up


@lru_cache(maxsize=4096)
def is_guessable(rules: Rules, players: int = CARDS_A_ROUND) -> bool:
    """The verdict of `check`, without the work of explaining it."""
    if total_complexity(rules) > MOST_COMPLEX or any(hidden_numbers(rules)):
        return False
    for size in sorted({CARDS_A_ROUND, players}):
        if any(idle_parts(rules, size)) or idle_group(rules, size):
            return False
    return nearest(simplest_wording(rules)[0], verdict_only=True) is None
