"""The nearest thing to an unguessable rule set that keeps its idea and passes the check."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rulelang.catalogue.equals import simplest_wording
from rulelang.catalogue.thresholds import is_round
from rulelang.checker.favourites import favourites, keeps
from rulelang.checker.lookalikes import ROUNDS_A_GAME, is_clearly_rare, likelier_nudges
from rulelang.checker.related_rules import related_rules
from rulelang.checker.verdict import (
    MOST_COMPLEX,
    idle_group,
    idle_parts,
    is_guessable,
    total_complexity,
)
from rulelang.language.combine import is_empty
from rulelang.language.conditions import Total
from rulelang.language.node import Node, walk
from rulelang.language.ruleset import Clash, RuleSet, assemble, rules_of
from rulelang.language.transforms import Multiply
from rulelang.ranking.compiler import Rules
from rulelang.ranking.evaluator import evaluate
from rulelang.ranking.rounds import CARDS_A_ROUND, sample
from rulelang.search.comparer import GLANCE, Comparer, differences
from rulelang.search.edits import Slot, can_stand, drops, moves
from rulelang.search.work import Allowance, steps_of, work_of

_FURTHEST_MOVE = 6
# The share of rounds that tells a secret from a look-alike with something to spare.
_COMFORTABLE = 2.5 / ROUNDS_A_GAME
# For each of the two stages of the search.
_WORK = 150_000_000
# In rounds stacked, about what a glance takes, and the full test. Most ideas fail the first.
_GLANCE_ROUNDS, _TEST_ROUNDS = 60_000, 2_000_000


def repair(rules: Rules, suspects: Sequence[int], players: int) -> RuleSet | None:
    """`suspects` are the places of the rules at fault, which are changed first."""
    tried, wanted = {rules}, favourites(rules)
    comparer = Comparer(rules, players, _WORK // 3)
    changes, fewer = (
        (idea for idea in ideas if keeps(idea, wanted))
        for ideas in (_small_changes(comparer, suspects), _fewer_rules(rules))
    )
    for ideas in (itertools.chain(_restatements(comparer), changes), fewer):
        work = Allowance(_WORK)
        for idea in ideas:
            if work.sampled:
                break
            if idea and idea not in tried and (found := _passing(idea, players, work)):
                return found
            tried.add(idea)
    return None


def _passing(idea: Rules, players: int, work: Allowance) -> RuleSet | None:
    if total_complexity(idea) > MOST_COMPLEX or not work.spend(steps_of(idea) * _GLANCE_ROUNDS):
        return None
    with suppress(Clash):
        idea = rules_of(assemble(idea))
        if any(is_empty(cards) for rule in idea for cards in rule.sets) or fails_at_a_glance(idea):
            return None
        # It would pass, but nobody wants a secret under which most rounds have no winner.
        if evaluate(idea, sample(CARDS_A_ROUND, GLANCE)).key.any(axis=0).mean() < 1 / 2:
            return None
        if work.spend(work_of(idea, _TEST_ROUNDS)) and is_guessable(idea):
            if is_guessable(idea, players):
                return RuleSet(idea)
            # To show that a part does nothing at a large table is the slowest test of all.
            work.spend(_WORK // 2 if players > CARDS_A_ROUND else 0)
    return None


def fails_at_a_glance(rules: Rules, *, strictly: bool = False) -> bool:
    """Whether a drop or a nudge, on a small sample, shows it to be unguessable as written.

    `strictly` gives the rules no benefit of the doubt, and so fails some that are just guessable.
    """
    rounds = sample(CARDS_A_ROUND, GLANCE)

    def is_rare(count: int) -> bool:
        return count < GLANCE * _COMFORTABLE if strictly else is_clearly_rare(count, GLANCE)

    if any(is_rare(differences(rules, edit.rules, rounds)) for edit in drops(rules)):
        return True
    counts = (differences(rules, edit.rules, rounds) for edit in likelier_nudges(rules))
    return any(count and is_rare(count) for count in counts)


def _restatements(comparer: Comparer) -> Iterator[Rules]:
    """These rank as the rules do, so they treat a favourite alike even if they do not name it."""
    yield _trimmed(comparer)
    yield simplest_wording(comparer.rules)


def _small_changes(comparer: Comparer, suspects: Sequence[int]) -> Iterator[Rules]:
    rules = comparer.rules
    # With another number, rules that cancelled out would still be a roundabout way to say one.
    can_move = total_complexity(rules) <= MOST_COMPLEX and not idle_group(comparer)
    for distance in range(1, _FURTHEST_MOVE + 1) if can_move else ():
        edits = [*moves(rules, distance), *moves(rules, -distance)]
        ideas = (edit.rules for edit in edits if edit and edit.at in suspects)
        yield from (idea for idea in ideas if _arbitrary(idea) <= _arbitrary(rules))
    for at in suspects or range(len(rules)):
        ideas = (Slot(at).put(rules, rule) for rule in related_rules(rules[at]))
        yield from ideas if can_move or len(rules) == 1 else ()


def _arbitrary(rules: Rules) -> set[Node]:
    """Numbers that may pass but that nobody would choose, as in "above 29" or "multiply by 0"."""
    return {
        node
        for rule in rules
        for node in walk(rule)
        if (isinstance(node, Total) and node.number and not is_round(node.number))
        or (isinstance(node, Multiply) and node.number < 1)
    }


def _trimmed(comparer: Comparer) -> Rules:
    """Without the parts that do nothing at this table."""
    rules = comparer.rules
    if not any(idle_parts(comparer)) and (group := idle_group(comparer)):
        return group[1]
    while left := next((edit.rules for edit in drops(rules) if comparer.same(edit.rules)), None):
        rules = left
    return rules


def _fewer_rules(rules: Rules) -> Iterator[Rules]:
    for size in range(min(3, len(rules) - 1), 0, -1):
        yield from filter(can_stand, itertools.combinations(rules, size))
    for rule in rules if len(rules) > 1 else ():
        yield from ((kin,) for kin in related_rules(rule))
