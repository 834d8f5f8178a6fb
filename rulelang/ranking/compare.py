"""Whether two rule sets stack every round alike."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb

import numpy as np

from rulelang.arguments import require_between
from rulelang.cards import DECK, Card
from rulelang.language.node import walk
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking import evaluator
from rulelang.ranking.compiler import Rules, as_rule_set, stacked, table_of
from rulelang.ranking.rounds import (
    LARGEST_EXACT,
    PIECE,
    SAMPLE,
    Array,
    Rounds,
    deal,
    every_round,
    sample,
)

Round = tuple[Card, ...]

_GLANCE = 512
_WORK = 8_000_000_000


@dataclass(frozen=True)
class Comparison:
    """`witness` is a round that they stack differently. The agreements are shares of all rounds."""

    same: bool
    exact: bool
    witness: tuple[Card, ...] | None
    agreement: float
    winner_agreement: float


def compare(a: RuleSet | str, b: RuleSet | str, *, players: int = 4) -> Comparison:
    """A verdict that is not `exact` rests on a sample. Past five cards, so do the agreements."""
    players = require_between("number of players", players, 2, len(DECK))
    one, other = rules_of(as_rule_set(a)), rules_of(as_rule_set(b))
    found, exact = _verdict(one, other, players)
    if not found:
        return Comparison(True, exact, None, 1.0, 1.0)
    total = differing = other_winner = 0
    for rounds in _many_rounds(one + other, players):
        first, second = stacked(one, rounds), stacked(other, rounds)
        total += rounds.count
        differing += int(np.count_nonzero(differs(first, second)))
        other_winner += int(np.count_nonzero(differs(first == 0, second == 0)))
    # The witness is one round that differs, even if the sample has none.
    return Comparison(False, True, found, 1 - max(differing, 1) / total, 1 - other_winner / total)


def differs(first: Array, second: Array) -> Array:
    """The rounds in which two arrays of tiers disagree."""
    found: Array = (first != second).any(axis=-2)
    return found


def contests(rules: Rules, rounds: Rounds) -> Array:
    """Who beats whom, by the table if the rules have one."""
    table = table_of(rules)
    if table is None:
        return evaluator.contests(rules, rounds)
    return evaluator.contests_of(rounds.look_up(table))


def upsets(first: Array, second: Array) -> Array:
    """1 for each round in which two arrays of contests disagree, made up to whole bytes with 0."""
    return np.unpackbits(np.bitwise_or.reduce(first ^ second, axis=-2), axis=-1)


def same(one: Rules, other: Rules, players: int = 4) -> bool:
    return judge(one, other, players)[0]


def judge(one: Rules, other: Rules, players: int = 4) -> tuple[bool, bool]:
    """Whether they stack every round alike, and whether that is proved rather than sampled."""
    if table_of(one) is not None and table_of(other) is not None:
        return table_of(one) == table_of(other), True
    found, proved = _verdict(one, other, players)
    return found is None, proved


def shares_differing(rules: Rules, others: Sequence[Rules], players: int = 4) -> list[float]:
    """The share of all rounds that each of the others stacks differently."""
    total, counts = 0, [0] * len(others)
    for rounds in every_round(players) if others else ():
        total += rounds.count
        own = contests(rules, rounds)
        for at, other in enumerate(others):
            counts[at] += int(np.count_nonzero(upsets(own, contests(other, rounds))))
    return [count / total for count in counts]


def witness(one: Rules, other: Rules, players: int = 4) -> Round | None:
    """A round that they stack differently: if it can, an ordinary one with a different winner."""
    return _verdict(one, other, players)[0]


@lru_cache(maxsize=256)
def _verdict(one: Rules, other: Rules, players: int) -> tuple[Round | None, bool]:
    """A witness, if one is found, and whether the answer is certain."""
    if one == other:
        return None, True
    if found := _witness_in(one, other, [sample(players, _GLANCE)]):
        return found, True
    first, second = table_of(one), table_of(other)
    if first is not None and second is not None:
        return _witness_of_tables(first, second, players), True
    if players < LARGEST_EXACT:
        return _witness_in(one, other, every_round(players)), True
    return _at_a_large_table(one, other, players)


def _witness_of_tables(first: bytes, second: bytes, players: int) -> Round | None:
    signs = [np.sign(np.subtract.outer(list(table), list(table))) for table in (first, second)]
    for pair in np.argwhere(signs[0] != signs[1])[:1].tolist():
        spread = (index * 15 % len(DECK) for index in range(len(DECK)))
        return tuple(DECK[index] for index in list(dict.fromkeys([*pair, *spread]))[:players])
    return None


def _at_a_large_table(one: Rules, other: Rules, players: int) -> tuple[Round | None, bool]:
    # Most commands never get here, so they do not wait for these to load.
    from rulelang.ranking import built_rounds, proof, situations

    both = one + other
    wanted = proof.doubtful(one, other, players)
    if wanted == []:
        return None, True
    most = _affordable(both, players)
    if (every := built_rounds.every_different_round(both, players, min(most, SAMPLE))) is not None:
        return _witness_in(one, other, every), True
    start = built_rounds.lopsided(both, players, min(most // 16, PIECE // 2))
    found = _witness_in(one, other, [start])
    if not found and (tallies := situations.tallies_in(both, players)):
        wanted = wanted or [
            situations.Situation({tally: holds}, None)
            for tally in tallies
            for holds in (True, False)
        ]
        walk = built_rounds.meeting(wanted, tallies, start, min(most, SAMPLE) // 4)
        found = _witness_in(one, other, walk)
    found = found or _witness_in(one, other, _many_rounds(both, players))
    return found, bool(found) or not is_sampled(both, players)


def _affordable(rules: Rules, players: int) -> int:
    """How many rounds can be stacked by all these rules in about a second."""
    nodes = [node for rule in rules for node in walk(rule)]
    # These hold each card against every other, as stacking itself does.
    slow = sum(node.reads_round and not any(s.reads_round for s in node.sets) for node in nodes)
    return _WORK // (players * (4 * len(nodes) + players * (4 + slow)))


def is_sampled(rules: Rules, players: int) -> bool:
    """Whether there are too many rounds of that size to stack by all these rules."""
    if players == LARGEST_EXACT:
        return _affordable(rules, players) < comb(len(DECK), players)
    return players > LARGEST_EXACT


def _many_rounds(rules: Rules, players: int) -> Iterator[Rounds]:
    """Every round, or else a fixed sample, which long rules and large tables make smaller."""
    if not is_sampled(rules, players):
        return every_round(players)
    most = min(_affordable(rules, players), SAMPLE)
    dice = random.Random(players)
    return (deal(players, min(PIECE, most - done), dice) for done in range(0, most, PIECE))


def _witness_in(one: Rules, other: Rules, pieces: Iterable[Rounds]) -> Round | None:
    for rounds in pieces:
        first, second = stacked(one, rounds), stacked(other, rounds)
        differing = differs(first, second)
        if differing.any():
            on_top = differs(first == 0, second == 0)
            return rounds.round(int((on_top if on_top.any() else differing).argmax()))
    return None
