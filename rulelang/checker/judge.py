"""Holds one rule set against many others, within an allowance of work.

Work is counted, never timed, so a report is the same on every machine.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from rulelang.cards import INDEX, Card
from rulelang.language.node import Node, parts
from rulelang.language.ruleset import value_bound
from rulelang.language.sets import CardSet, printed
from rulelang.ranking import compare
from rulelang.ranking.compare import differs
from rulelang.ranking.compiler import Rules, stacked, table_of
from rulelang.ranking.rounds import CARDS_A_ROUND, Array, Rounds, every_round, finished, sample

# A unit of work is one step of a rule set on one round of four cards.
ALLOWANCE = 300_000_000
GLANCE = 512
# Setting a step up costs as much as running it on this many rounds.
_OVERHEAD = 5_000
_LONG_LOOK = 8_192
# Past four cards `compare` keeps its own bound, and this is about what it may spend.
_SEARCH = ALLOWANCE * 2 // 5
# Past this size values take 64 bits, and are slower.
_LARGE_VALUE = 1_000


@lru_cache(maxsize=4096)
def weight(rules: Rules) -> int:
    """The steps that it takes to stack a round."""
    steps = 2 + sum(map(_steps, rules))
    return steps * (3 if value_bound(rules, CARDS_A_ROUND) > _LARGE_VALUE else 1)


def _steps(node: Node) -> int:
    if isinstance(node, CardSet) and printed(node) is not None:
        return 1
    return 1 + sum(map(_steps, parts(node)))


def work_of(rules: Rules, count: int, size: int = CARDS_A_ROUND) -> int:
    """The work of stacking so many rounds of that size."""
    steps = weight(rules) if table_of(rules) is None else 2
    return (steps * count * size * (size + 12)) // 64 + weight(rules) * _OVERHEAD


@lru_cache(maxsize=32)
def own_stacks(rules: Rules, rounds: Rounds) -> Array:
    return finished(stacked(rules, rounds))


def differences(rules: Rules, other: Rules, rounds: Rounds) -> int:
    return int(np.count_nonzero(differs(own_stacks(rules, rounds), stacked(other, rounds))))


class Allowance:
    """`sampled` says whether some work was refused."""

    def __init__(self, work: int = ALLOWANCE) -> None:
        self._left, self.sampled = work, False

    def spend(self, work: int) -> bool:
        if work > self._left:
            self.sampled = True
            return False
        self._left -= work
        return True


class Judge(Allowance):
    """For one thread. With no work left it calls nothing the same, since that takes a proof."""

    def __init__(self, rules: Rules, players: int = CARDS_A_ROUND, work: int = ALLOWANCE) -> None:
        super().__init__(work)
        self.rules, self.players = rules, players
        # A rare round that showed up one change is the likeliest to show up the next.
        self.telling: Rounds | None = None
        self._known = {rules: True}

    def same(self, other: Rules) -> bool:
        if other not in self._known:
            self._known[other] = self._same(other)
        return self._known[other]

    def _same(self, other: Rules) -> bool:
        if not self.spend(weight(other) * _OVERHEAD):
            return False
        if table_of(self.rules) is not None and table_of(other) is not None:
            return table_of(self.rules) == table_of(other)
        for rounds in self._rounds():
            if not self.spend(work_of(other, rounds.count, self.players)):
                return False
            found = differs(own_stacks(self.rules, rounds), stacked(other, rounds))
            if found.any():
                if rounds.count > GLANCE and rounds is not self.telling:
                    self._remember(rounds.round(int(found.argmax())))
                return False
        if self.players <= CARDS_A_ROUND:
            return True
        if not self.spend(_SEARCH):
            return False
        alike, proved = compare.judge(self.rules, other, self.players)
        self.sampled |= not proved
        if not alike and (cards := compare.witness(self.rules, other, self.players)):
            self._remember(cards)
        return alike

    def _rounds(self) -> Iterator[Rounds]:
        yield sample(self.players, GLANCE)
        yield from [self.telling] if self.telling else []
        if self.players <= CARDS_A_ROUND:
            yield from every_round(self.players)
        else:
            yield sample(self.players, _LONG_LOOK)

    def _remember(self, cards: Iterable[Card]) -> None:
        new = np.array([[INDEX[card]] for card in cards])
        self.telling = Rounds(np.hstack([self.telling.cards, new]) if self.telling else new)
