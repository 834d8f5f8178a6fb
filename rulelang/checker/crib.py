"""The RuleMaster's crib."""

import itertools
from collections import defaultdict
from dataclasses import dataclass

from rulelang.cards import DECK, Card
from rulelang.language.conditions import Condition, Total
from rulelang.language.printer import PLACES
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import Extreme, If
from rulelang.ranking.compare import differs
from rulelang.ranking.compiler import Ranker, Ranking, stacked
from rulelang.ranking.in_force import in_force, stated
from rulelang.ranking.rounds import Rounds, sample
from rulelang.ranking.why import why
from rulelang.search.edits import drops
from rulelang.wording import listed

_WITH_GRID, _ALONE = 3, 8
_ROUNDS_TRIED = 256
_PARTS_TRIED = 12
# Each one doubles the grids.
_MOST_CONDITIONS = 3


@dataclass(frozen=True)
class Grid:
    """Each card's place, with None for out. `when` and `then` are sentences, and may be empty."""

    when: str
    places: dict[Card, int | None]
    then: str


@dataclass(frozen=True)
class Crib:
    """Just one of the grids fits any round. There are none if cards change each other's places."""

    rules: RuleSet
    grids: list[Grid]
    rounds: list[Ranking]

    @property
    def instruction(self) -> str:
        """How to read the grids."""
        if not self.grids:
            return (
                "There is no grid, because a card's place depends on the other cards in the round."
            )
        start = "Use the grid that fits" if len(self.grids) > 1 else "Each card's place"
        has_out = any(None in grid.places.values() for grid in self.grids)
        end = " A card with a dash cannot win, and goes last." * has_out
        return f"{start}: 1 is the best, and equal places tie.{end}"


def crib(rules: RuleSet, players: int) -> Crib:
    rounds, rank, grids = sample(players, _ROUNDS_TRIED), Ranker(rules), _grids(rules)
    varied = [rounds.round(number) for number in _varied(rules, rounds)[:_ALONE]]
    # Where there is room for one round only, it should be the one with the most to show.
    first = max(varied, key=lambda cards: len({row.decided_by for row in why(rules, cards).cards}))
    chosen = list(dict.fromkeys([first, *varied]))[: _WITH_GRID if grids else _ALONE]
    return Crib(rules, grids, list(map(rank, chosen)))


def _grids(rules: RuleSet) -> list[Grid]:
    written = rules_of(rules)
    conditions = list(dict.fromkeys(rule.condition for rule in written if isinstance(rule, If)))
    if len(conditions) > _MOST_CONDITIONS:
        return []
    grids = []
    for truths in itertools.product((True, False), repeat=len(conditions)):
        holds: dict[Condition, bool] = dict(zip(conditions, truths, strict=True))
        facts = list(dict.fromkeys(itertools.starmap(stated, holds.items())))
        if any(stated(condition, not truth) in facts for condition, truth in holds.items()):
            continue
        if not _has_a_total(holds):
            continue
        aim, rest = in_force(written, holds.__getitem__)
        then = ""
        if isinstance(aim, Extreme) and aim.place > 1:
            aim, then = Extreme(aim.highest), PLACES[aim.place]
        if not (places := Ranker(RuleSet((aim, *rest))).places):
            return []
        if then:
            unless = ", unless it has a dash" * (None in places.values())
            then = f"Then move the {then} best to the top{unless}. Tied cards count as one."
        grids.append(Grid(f"If {listed(facts)}:" if facts else "", places, then))
    return grids


def _has_a_total(holds: dict[Condition, bool]) -> bool:
    """Whether some total can be all that is said of it."""

    def is_so(test: Total, total: int) -> bool:
        edge = test.number or 0
        ways = {
            "odd": total % 2,
            "even": 1 - total % 2,
            "above": total > edge,
            "below": total < edge,
        }
        return bool(ways[test.kind])

    tests = [(test, truth) for test, truth in holds.items() if isinstance(test, Total)]
    totals = range(1, sum(card.rank for card in DECK) + 1)
    return any(all(is_so(test, total) == truth for test, truth in tests) for total in totals)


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
