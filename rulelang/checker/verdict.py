"""The four tests of guessability."""

from collections.abc import Iterator
from functools import lru_cache

from rulelang.checker.edits import Edit, drops, group_drops, moves
from rulelang.checker.judge import Judge
from rulelang.checker.lookalikes import nearest
from rulelang.checker.restate import cheapest_equal
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND

MOST_COMPLEX = 12


def total_complexity(rules: Rules) -> int:
    return sum(rule.complexity for rule in rules)


def idle_parts(judge: Judge) -> Iterator[Edit]:
    """The parts that can be dropped without changing a round."""
    return (edit for edit in drops(judge.rules) if judge.same(edit.rules))


def idle_group(judge: Judge) -> tuple[tuple[int, ...], Rules] | None:
    """The fewest rules that cancel out, and the rules left without them."""
    return next((drop for drop in group_drops(judge.rules) if judge.same(drop[1])), None)


def hidden_numbers(judge: Judge) -> Iterator[Edit]:
    for up, down in zip(moves(judge.rules, 1), moves(judge.rules, -1), strict=True):
        if up and down and judge.same(up.rules) and judge.same(down.rules):
            yield up


@lru_cache(maxsize=4096)
def is_guessable(rules: Rules, players: int = CARDS_A_ROUND) -> bool:
    """The verdict of `check`, without the work of explaining it."""
    if players != CARDS_A_ROUND:
        table = Judge(rules, players)
        return is_guessable(rules) and not (any(idle_parts(table)) or idle_group(table))
    judge = Judge(rules)
    if any(idle_parts(judge)) or idle_group(judge) or any(hidden_numbers(judge)):
        return False
    cheapest = cheapest_equal(rules).rules
    return total_complexity(cheapest) <= MOST_COMPLEX and not nearest(cheapest, verdict_only=True)
