"""One small round that shows what some readings do, and how they differ."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from rulelang.cards import Card
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import HIGHEST, Filter, Trump
from rulelang.ranking.compare import differs
from rulelang.ranking.compiler import Rules, stacked
from rulelang.ranking.rounds import CARDS_A_ROUND, sample
from rulelang.search.edits import drops

_ROUNDS_TRIED, _MOST_NEIGHBOURS = 256, 8
# Telling the readings apart matters more than all that one of them can show.
_APART = 2 * _MOST_NEIGHBOURS


def showing_round(readings: Sequence[RuleSet]) -> tuple[Card, ...]:
    rounds = sample(CARDS_A_ROUND, _ROUNDS_TRIED)
    stacks = [stacked(rules_of(rules), rounds) for rules in readings]
    worth = np.minimum(stacks[0].max(axis=0), 2) / 2
    for one, other in itertools.combinations(stacks, 2):
        worth += _APART * differs(one, other)
    for near in itertools.islice(_neighbours(rules_of(readings[0])), _MOST_NEIGHBOURS):
        worth += differs(stacks[0], stacked(near, rounds))
    return rounds.round(int(worth.argmax()))


def _neighbours(rules: Rules) -> Iterator[Rules]:
    """What the rules might be taken for, as "rank last" is for "cannot win"."""
    yield (HIGHEST,)
    for at, rule in enumerate(rules):
        match rule:
            case Trump(cards, first):
                yield (*rules[:at], Filter(cards, first), *rules[at + 1 :])
            case Filter(cards, keeps):
                yield (*rules[:at], Trump(cards, keeps), *rules[at + 1 :])
    yield from (edit.rules for edit in drops(rules))
