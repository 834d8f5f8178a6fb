"""The shortcuts for large tables, held against every round of a small one."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rulelang import parse
from rulelang.language.changes import ChangesValue
from rulelang.language.ruleset import rules_of
from rulelang.language.sets import ALL, OfRound
from rulelang.language.tree import HIGHEST, Trump
from rulelang.ranking.built_rounds import every_different_round
from rulelang.ranking.compiler import stacked
from rulelang.ranking.proof import doubtful
from rulelang.ranking.rounds import every_round
from rulelang.ranking.situations import situations, tallies_in
from rulelang.search.edits import drops, nudges
from tests.strategies import rule_sets


def are_alike(one, other, pieces):
    return all((stacked(one, rounds) == stacked(other, rounds)).all() for rounds in pieces)


@settings(max_examples=50)
@given(rule_sets(3), st.sampled_from([2, 3]))
@example(parse("only red cards can win; spades +2; closest to the average wins"), 3)
@example(parse("hearts win; add 1 to hearts; farthest from any other card wins"), 3)
@example(parse("face cards are worth 0; face cards cannot win; second highest wins"), 2)
def test_neither_shortcut_calls_different_rules_the_same(rule_set, size):
    rules = rules_of(rule_set)
    for other in [rules[::-1], *(edit.rules for edit in [*drops(rules), *nudges(rules)][:5])]:
        alike = are_alike(rules, other, every_round(size))
        assert alike or doubtful(rules, other, size) != []
        assert alike == are_alike(rules, other, every_different_round(rules + other, size, 10**6))


def test_the_situations_are_just_those_that_some_round_is_in():
    rules = parse(
        "if the total is above 35, hearts win; if the total is odd, clubs +1; "
        "if no face card is played, spades +2; "
        "if more odd cards than red cards are played, lowest wins"
    )
    tallies, (rounds,) = tallies_in(rules_of(rules), 3), every_round(3)
    truths = np.array([tally.margin(tally.weights(rounds).sum(axis=0)) > 0 for tally in tallies])
    met = dict(zip(map(tuple, rounds.cards.T.tolist()), map(tuple, truths.T.tolist()), strict=True))
    found = {tuple(s.holds.values()): s.example for s in situations(tallies, 3)}
    assert set(found) == set(met.values())
    assert len(found) < 2 ** len(tallies)
    assert all(met[cards] == holds for holds, cards in found.items())


class Unheard:
    forms = ideas = own_numbers = ()
    gist, needs_round, own_complexity, own_effort = "", True, 1, 1.0


class NewSet(Unheard, OfRound):
    pass


class NewTransform(Unheard, ChangesValue):
    def bound(self, before, cards_in_round):
        return before

    def outcomes(self, value):
        return (value,)


@pytest.mark.parametrize("rule", [Trump(NewSet()), NewTransform(ALL)])
def test_nothing_is_proved_of_a_node_that_reads_the_round_in_an_unknown_way(rule):
    assert doubtful((rule,), (HIGHEST,), 5) != []
    # There are 6,175 rounds of five ranks, and far more once the suits may matter.
    assert every_different_round((HIGHEST,), 5, 10_000) is not None
    assert every_different_round((rule,), 5, 10_000) is None
