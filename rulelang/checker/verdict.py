"""The four tests of guessability."""

from collections.abc import Iterator
from functools import lru_cache

from rulelang.catalogue.equals import cheapest_equal
from rulelang.checker.lookalikes import nearest
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND, sample
from rulelang.search.comparer import GLANCE, Comparer, differences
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
    for up, down in numbers_hidden_at_a_glance(comparer.rules):
        if comparer.same(up.rules) and comparer.same(down.rules):
            yield up


def numbers_hidden_at_a_glance(rules: Rules) -> Iterator[tuple[Edit, Edit]]:
    """Each number moved up and down, if a small sample shows neither move."""
    rounds = sample(CARDS_A_ROUND, GLANCE)
    for up, down in zip(moves(rules, 1), moves(rules, -1), strict=True):
        if up and down and not any(differences(rules, edit.rules, rounds) for edit in (up, down)):
            yield up, down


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
