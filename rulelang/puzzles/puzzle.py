"""A puzzle is its secret and its stacks, however they were chosen."""

from collections.abc import Iterable
from dataclasses import dataclass

from rulelang.cards import Cards
from rulelang.language.ruleset import RuleSet
from rulelang.ranking.compiler import Ranker, Ranking
from rulelang.ranking.stacks import cards_of


@dataclass(frozen=True)
class Puzzle:
    """`stacks` are to be shown, in this order, and `rules` are the answer."""

    rules: RuleSet
    stacks: tuple[Ranking, ...]


def puzzle_from(secret: RuleSet, rounds: Iterable[Cards]) -> Puzzle:
    """These very rounds, stacked by the secret. Nothing is searched, so it need not be fair."""
    return Puzzle(secret, tuple(map(Ranker(secret), rounds)))


def players_of(puzzle: Puzzle) -> int:
    return len(cards_of(puzzle.stacks[0].tiers))
