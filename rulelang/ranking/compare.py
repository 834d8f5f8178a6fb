"""Whether two rule sets stack every round alike."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rulelang.cards import DECK, Card
from rulelang.errors import require_between
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking.compiler import Rules, as_rule_set, stacked, table_of
from rulelang.ranking.rounds import LARGEST_EXACT, Array, Rounds, every_round, sample

_GLANCE = 512


@dataclass(frozen=True)
class Comparison:
    """`witness` is a round that they stack differently. The agreements are shares of all rounds."""

    same: bool
    exact: bool
    witness: tuple[Card, ...] | None
    agreement: float
    winner_agreement: float


def compare(a: RuleSet | str, b: RuleSet | str, *, players: int = 4) -> Comparison:
    """Compares by table if neither looks at the rest of the round, otherwise round by round.

    Past five cards the rounds are a sample of a million, and a verdict from them is not `exact`.
    """
    players = require_between("number of players", players, 2, len(DECK))
    one, other = rules_of(as_rule_set(a)), rules_of(as_rule_set(b))
    by_table = table_of(one) is not None and table_of(other) is not None
    exact = by_table or players <= LARGEST_EXACT
    if one == other or (by_table and table_of(one) == table_of(other)):
        return Comparison(True, exact, None, 1.0, 1.0)
    total = differing = other_winner = 0
    for rounds in every_round(players):
        first, second = stacked(one, rounds), stacked(other, rounds)
        total += rounds.count
        differing += int(np.count_nonzero(differs(first, second)))
        other_winner += int(np.count_nonzero(differs(first == 0, second == 0)))
    found = witness(one, other, players) if differing or by_table else None
    return Comparison(not found, exact, found, 1 - differing / total, 1 - other_winner / total)


def differs(first: Array, second: Array) -> Array:
    """The rounds in which two arrays of tiers disagree."""
    found: Array = np.any(first != second, axis=-2)
    return found


def same(one: Rules, other: Rules, players: int = 4) -> bool:
    if table_of(one) is not None and table_of(other) is not None:
        return table_of(one) == table_of(other)
    return one == other or witness(one, other, players) is None


def judge(one: Rules, other: Rules, players: int = 4) -> tuple[bool, bool]:
    """Whether they stack every round alike, and whether that is proved rather than sampled."""
    alike = same(one, other, players)
    by_table = table_of(one) is not None and table_of(other) is not None
    return alike, not alike or by_table or one == other or players <= LARGEST_EXACT


def shares_differing(rules: Rules, others: Sequence[Rules], players: int = 4) -> list[float]:
    """The share of all rounds that each of the others stacks differently."""
    total, counts = 0, [0] * len(others)
    for rounds in every_round(players) if others else ():
        total += rounds.count
        own = stacked(rules, rounds)
        for at, other in enumerate(others):
            counts[at] += int(np.count_nonzero(differs(own, stacked(other, rounds))))
    return [count / total for count in counts]


def witness(one: Rules, other: Rules, players: int = 4) -> tuple[Card, ...] | None:
    """A round that they stack differently: if it can, an ordinary one with a different winner."""
    if found := _witness_in(one, other, sample(players, _GLANCE)):
        return found
    first, second = table_of(one), table_of(other)
    if first is None or second is None:
        return next(filter(None, (_witness_in(one, other, r) for r in every_round(players))), None)
    signs = [np.sign(np.subtract.outer(list(table), list(table))) for table in (first, second)]
    for pair in np.argwhere(signs[0] != signs[1])[:1].tolist():
        spread = (index * 15 % len(DECK) for index in range(len(DECK)))
        return tuple(DECK[index] for index in list(dict.fromkeys([*pair, *spread]))[:players])
    return None


def _witness_in(one: Rules, other: Rules, rounds: Rounds) -> tuple[Card, ...] | None:
    first, second = stacked(one, rounds), stacked(other, rounds)
    differing = differs(first, second)
    if not differing.any():
        return None
    on_top = differs(first == 0, second == 0)
    return rounds.round(int((on_top if on_top.any() else differing).argmax()))
