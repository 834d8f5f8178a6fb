"""The four tests of guessability."""

from collections.abc import Iterator
from functools import lru_cache

from rulelang.catalogue.equals import cheapest_equal
from rulelang.checker.lookalikes import nearest
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND
from rulelang.search.comparer import Comparer
from rulelang.search.edits import Edit, drops, group_drops, moves

MOST_COMPLEX = 12


def total_complexity(rules: Rules) -> int:
    return sum(rule.complexity for rule in rules)


def idle_parts(comparer: Comparer) -> Iterator[Edit]:
    """The parts that can be dropped without changing a round."""
    return (edit for edit in drops(comparer.rules) if comparer.same(edit.rules))


def idle_group(comparer: Comparer) -> tuple[tuple[int, ...], Rules] | None:
    """The fewest rules that cancel out, and the rules left without them."""
    return next((drop for drop in group_drops(comparer.rules) if comparer.same(drop[1])), None)


def hidden_numbers(comparer: Comparer) -> Iterator[Edit]:
    for up, down in zip(moves(comparer.rules, 1), moves(comparer.rules, -1), strict=True):
        if up and down and comparer.same(up.rules) and comparer.same(down.rules):
            yield up


@lru_cache(maxsize=4096)
def is_guessable(rules: Rules, players: int = CARDS_A_ROUND) -> bool:
    """The verdict of `check`, without the work of explaining it."""
    if players != CARDS_A_ROUND:
        table = Comparer(rules, players)
        return is_guessable(rules) and not (any(idle_parts(table)) or idle_group(table))
    comparer = Comparer(rules)
    if any(idle_parts(comparer)) or idle_group(comparer) or any(hidden_numbers(comparer)):
        return False
    cheapest = cheapest_equal(rules).rules
    return total_complexity(cheapest) <= MOST_COMPLEX and not nearest(cheapest, verdict_only=True)
