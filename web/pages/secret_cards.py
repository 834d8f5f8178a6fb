"""A secret as a printed card: its grids, and as many worked rounds as there is room for."""

import math
from dataclasses import dataclass

from rulelang import Card, RuleSet
from rulelang.cards import RANKS, SUITS
from rulelang.checker.crib import Crib, Grid, crib
from rulelang.checker.effort_rating import effort_rating
from rulelang.language.ruleset import rules_of
from rulelang.ranking.rounds import CARDS_A_ROUND
from rulelang.ranking.stacks import cards_of
from rulelang.ranking.why import Why, why

# The room on a card in millimetres, and for each size of type in paper.css, the height of a line
# and about how many letters it holds.
_ROOM, _ROW, _BRANCH_ROW, _GAP = 53.0, 3.7, 2.8, 1.2
_BOLD, _WORDY, _SMALL = (5.1, 30), (3.6, 46), (2.8, 66)
_MOST_WORKED = 3

# Some suits, and the places that they share.
Row = tuple[list[str], tuple[int | None, ...]]


@dataclass(frozen=True)
class SecretCard:
    number: int
    effort: float
    crib: Crib
    rows: list[list[Row]]
    worked: list[Why]
    is_wordy: bool
    is_large: bool


def secret_card(number: int, rules: RuleSet, players: int) -> SecretCard:
    found = crib(rules, min(players, CARDS_A_ROUND))
    has_branches = len(found.grids) > 1
    rows = [_rows(grid, merge=has_branches) for grid in found.grids]
    is_wordy = len(rules) > 2 or len(str(rules)) > 60 or has_branches
    notes = [found.instruction, *(text for grid in found.grids for text in (grid.when, grid.then))]
    row = _BRANCH_ROW if has_branches else _ROW
    room = _ROOM - _height(str(rules).split("\n"), _WORDY if is_wordy else _BOLD)
    room -= _height(notes, _SMALL) + sum(row * (1 + len(each)) + _GAP for each in rows)
    worked = [why(rules, cards_of(ranking.tiers)) for ranking in found.rounds[:_MOST_WORKED]]
    fitting = []
    is_large = room < 0
    for each in worked:
        lines = [" ".join(each.remarks), *(f"1. 10H  {card.words}" for card in each.cards)]
        if (needed := _height(lines, _SMALL) + _GAP) <= room:
            fitting.append(each)
            room -= needed
    is_large = is_large or not (rows or fitting)
    # Even a whole page has no room for rounds beside eight grids.
    shown = worked[: max(0, _MOST_WORKED - len(rows) // 2)] if is_large else fitting
    effort = effort_rating(rules_of(rules))
    return SecretCard(number, effort, found, rows, shown, is_wordy, is_large)


def _height(texts: list[str], size: tuple[float, int]) -> float:
    line, letters = size
    return line * sum(math.ceil(len(text) / letters) for text in texts)


def _rows(grid: Grid, *, merge: bool) -> list[Row]:
    rows = [([suit], tuple(grid.places[Card(rank, suit)] for rank in RANKS)) for suit in SUITS]
    if not merge:
        return rows
    alike: dict[tuple[int | None, ...], list[str]] = {}
    for suits, places in rows:
        alike.setdefault(places, []).extend(suits)
    return [(suits, places) for places, suits in alike.items()]
