"""The RuleMaster's crib."""

import itertools
from collections import defaultdict
from dataclasses import dataclass

from rulelang.cards import Card
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking.compare import differs
from rulelang.ranking.compiler import Ranker, Ranking, stacked
from rulelang.ranking.rounds import Rounds, sample
from rulelang.search.edits import drops

_WITH_GRID, _ALONE = 3, 8
_ROUNDS_TRIED = 256
_PARTS_TRIED = 12


@dataclass(frozen=True)
class Crib:
    """`places` is empty where a card's place depends on the round, and None marks a card out."""

    places: dict[Card, int | None]
    rounds: list[Ranking]


def crib(rules: RuleSet, players: int) -> Crib:
    rounds, rank = sample(players, _ROUNDS_TRIED), Ranker(rules)
    grid = rank.places or {}
    chosen = _varied(rules, rounds)[: _WITH_GRID if grid else _ALONE]
    return Crib(grid, [rank(rounds.round(number)) for number in chosen])


def _varied(rules: RuleSet, rounds: Rounds) -> list[int]:
    """One round of each sort, then another of each. A sort is which parts of the secret matter."""
    own = stacked(rules_of(rules), rounds)
    parts = itertools.islice(drops(rules_of(rules)), _PARTS_TRIED)
    matters = [differs(own, stacked(part.rules, rounds)) for part in parts]
    sorts: defaultdict[tuple[bool, ...], list[int]] = defaultdict(list)
    for number, tells_apart in enumerate(own.max(axis=0)):
        sorts[bool(tells_apart), *(bool(part[number]) for part in matters)].append(number)
    best_first = sorted(sorts, key=lambda sort: (sort[0], sum(sort)), reverse=True)
    turns = itertools.zip_longest(*map(sorts.__getitem__, best_first))
    return [number for turn in turns for number in turn if number is not None]
