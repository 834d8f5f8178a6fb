"""Which of some conditions can hold together in one round."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rulelang.cards import DECK
from rulelang.language.conditions import AtLeast, Condition, More, OddOrEven, Played, Total
from rulelang.language.node import walk
from rulelang.language.sets import CardSet
from rulelang.language.tree import If
from rulelang.ranking import evaluator, membership
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import DECK_AS_ROUND, Array, Rounds

_MOST_STATES = 30_000
_MOST_SITUATIONS = 512


class Tally(NamedTuple):
    """A sum over a round's cards, which reaches `least` or, if that is None, is odd.

    A card in `cards` counts 1, and one in `less` takes 1 away. With neither, it counts its number.
    A condition that is no such sum is kept `whole`, and may hold or not in any situation.
    """

    cards: CardSet | None
    less: CardSet | None
    least: int | None
    whole: Condition | None = None

    @property
    def reads_round(self) -> bool:
        return any(node and node.reads_round for node in (self.cards, self.less, self.whole))

    def weights(self, rounds: Rounds) -> Array:
        rank = evaluator.printed_values(rounds)
        if self.whole:
            return np.broadcast_to(membership.is_met(self.whole, rounds), rank.shape).astype(
                np.int16
            )
        if self.cards is None:
            return rank
        weights = membership.members(self.cards, rounds, rank).astype(np.int16)
        return weights - membership.members(self.less, rounds, rank) if self.less else weights

    def margin(self, total: Array) -> Array:
        """How far past the mark each sum is: above 0 if it holds, and below 0 if not."""
        return (total & 1) * 2 - 1 if self.least is None else 2 * (total - self.least) + 1


class Situation(NamedTuple):
    """Whether each tally holds, and a round in which those of the printed cards do just that."""

    holds: dict[Tally, bool]
    example: tuple[int, ...] | None


def tally_of(condition: Condition, size: int) -> tuple[Tally, bool]:
    """The tally, and whether the condition is that it holds or that it does not."""
    match condition:
        case Played(cards, share):
            return Tally(cards, None, size // 2 + 1 if share == "most" else 1), share != "no"
        case AtLeast(cards, number):
            return Tally(cards, None, number), True
        case More(cards, than):
            return Tally(cards, than, 1), True
        case OddOrEven(cards, odd):
            return Tally(cards, None, None), odd
        case Total(kind, None):
            return Tally(None, None, None), kind == "odd"
        case Total(kind, number):
            assert number is not None
            return Tally(None, None, number + (kind == "above")), kind == "above"
    return Tally(None, None, 1, condition), True


def tallies_in(rules: Rules, size: int) -> list[Tally]:
    conditions = (node.condition for rule in rules for node in walk(rule) if isinstance(node, If))
    return list(dict.fromkeys(tally_of(condition, size)[0] for condition in conditions))


def situations(tallies: Sequence[Tally], size: int) -> list[Situation] | None:
    """Every situation that a round can be in, and maybe more. None if there are too many."""
    counted = [tally for tally in tallies if not tally.reads_round]
    known = _reachable(counted, size)
    if known is None:
        counted, known = [], {(): None}
    free = [tally for tally in tallies if tally not in counted]
    if len(known) << len(free) > _MOST_SITUATIONS:
        return None
    return [
        Situation(dict(zip((*counted, *free), (*truths, *guesses), strict=True)), example)
        for truths, example in known.items()
        for guesses in itertools.product((False, True), repeat=len(free))
    ]


def _reachable(
    tallies: Sequence[Tally], size: int
) -> dict[tuple[bool, ...], tuple[int, ...] | None] | None:
    """Goes through the deck, and keeps one hand for each different list of sums so far."""
    if not tallies:
        return {(): None}
    columns = [np.ones(len(DECK)), *(tally.weights(DECK_AS_ROUND)[:, 0] for tally in tallies)]
    weights = np.array(columns, np.int64).T
    sums, hands = np.zeros((1, len(columns)), np.int64), np.zeros(1, np.int64)
    for card, weight in enumerate(weights):
        room = sums[:, 0] < size
        more = sums[room] + weight
        for at, tally in enumerate(tallies, 1):
            if tally.least is None:
                more[:, at] &= 1
            elif tally.less is None:
                more[:, at] = more[:, at].clip(max=tally.least)
        sums, hands = np.vstack([sums, more]), np.concatenate([hands, hands[room] | 1 << card])
        places = sums - sums.min(axis=0)
        spans = (places.max(axis=0) + 1).tolist()
        if len(sums) > 2 * _MOST_STATES or math.prod(spans) >= 1 << 62:
            return None
        firsts = np.unique(np.ravel_multi_index(tuple(places.T), spans), return_index=True)[1]
        sums, hands = sums[firsts], hands[firsts]
    full = sums[:, 0] == size
    truths = np.array([tally.margin(sums[full, at]) > 0 for at, tally in enumerate(tallies, 1)])
    found = dict(zip(map(tuple, truths.T.tolist()), hands[full].tolist(), strict=True))
    return {
        truth: tuple(card for card in range(len(DECK)) if hand >> card & 1)
        for truth, hand in found.items()
    }
