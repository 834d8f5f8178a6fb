"""Holds one rule set against many others, within an allowance of work."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from rulelang.cards import INDEX, Card
from rulelang.ranking import compare
from rulelang.ranking.compare import contests, upsets
from rulelang.ranking.compiler import Rules, stacked, table_of
from rulelang.ranking.rounds import CARDS_A_ROUND, Array, Rounds, every_round, finished, sample
from rulelang.search.work import ALLOWANCE, SETTING_UP, Allowance, steps_of, work_of

# Rounds. Nearly all rule sets that differ do so in the first sample.
GLANCE, _LONG_LOOK = 512, 8_192
# Past four cards `compare` keeps its own bound, and this is about what it may spend.
_LARGE_TABLE = 120_000_000
_FEW_RULES = 6


@lru_cache(maxsize=32)
def own_stacks(rules: Rules, rounds: Rounds) -> Array:
    """As `stacked`, for rules that will be asked about again."""
    return finished(stacked(rules, rounds))


def own_contests(rules: Rules, rounds: Rounds) -> Array:
    """As `contests`, for rules that will be asked about again."""
    is_small = rounds.cards.size <= GLANCE * CARDS_A_ROUND
    return (_many_kept if is_small else _few_kept)(rules, rounds)


def _finished_contests(rules: Rules, rounds: Rounds) -> Array:
    return finished(contests(rules, rounds))


_few_kept = lru_cache(maxsize=32)(_finished_contests)
_many_kept = lru_cache(maxsize=16_384)(_finished_contests)


def differences(rules: Rules, other: Rules, rounds: Rounds) -> int:
    # A batch of secrets meets the same few rules with a part dropped, again and again.
    theirs = own_contests(other, rounds) if rounds.count <= GLANCE else contests(other, rounds)
    return int(np.count_nonzero(upsets(own_contests(rules, rounds), theirs)))


@lru_cache(maxsize=256)
def is_plainly_same(rules: Rules, other: Rules, players: int = CARDS_A_ROUND) -> bool:
    """Whether their structure proves it, which for a few rules is quicker than every round."""
    if players != CARDS_A_ROUND or len(rules) + len(other) > _FEW_RULES:
        return False
    if table_of(rules) is not None and table_of(other) is not None:
        return table_of(rules) == table_of(other)
    from rulelang.ranking import proof

    return proof.doubtful(rules, other, players) == []


class Comparer(Allowance):
    """For one thread. With no work left it calls nothing the same, and nothing different."""

    def __init__(self, rules: Rules, players: int = CARDS_A_ROUND, work: int = ALLOWANCE) -> None:
        super().__init__(work)
        self.rules, self.players = rules, players
        # A rare round that showed up one change is the likeliest to show up the next.
        self.telling: Rounds | None = None
        self._known: dict[Rules, bool | None] = {rules: True}

    def same(self, other: Rules) -> bool:
        return self._verdict(other) is True

    def differs(self, other: Rules) -> bool:
        return self._verdict(other) is False

    def _verdict(self, other: Rules) -> bool | None:
        if other not in self._known:
            self._known[other] = self._same(other)
        return self._known[other]

    def _same(self, other: Rules) -> bool | None:
        if not self.spend(steps_of(other) * SETTING_UP):
            return None
        if table_of(self.rules) is not None and table_of(other) is not None:
            return table_of(self.rules) == table_of(other)
        for rounds in self._rounds():
            if not self.spend(work_of(other, rounds.count, self.players)):
                return None
            if rounds.count > GLANCE and is_plainly_same(self.rules, other, self.players):
                continue
            found = upsets(own_contests(self.rules, rounds), contests(other, rounds))
            if found.any():
                if rounds.count > GLANCE and rounds is not self.telling:
                    self._remember(rounds.round(int(found.argmax())))
                return False
        if self.players <= CARDS_A_ROUND:
            return True
        if not self.spend(_LARGE_TABLE):
            return None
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
