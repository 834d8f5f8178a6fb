"""The nearest thing to an unguessable rule set that passes the check."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rulelang.catalogue.rules import EVERYDAY, kind_of
from rulelang.checking.edits import Slot, can_stand, drops, moves, nudges
from rulelang.checking.kindred import kindred
from rulelang.checking.lookalikes import differences, is_clearly_rare, simplest_wording
from rulelang.checking.verdict import (
    MOST_COMPLEX,
    idle_group,
    idle_parts,
    is_guessable,
    total_complexity,
)
from rulelang.language.combine import is_empty
from rulelang.language.ruleset import LARGEST_NUMBER, Clash, RuleSet, assemble, rules_of
from rulelang.language.tree import Rule
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND, sample

_FURTHEST_MOVE = 6
_SWAPS_A_RULE = 30
_GLANCE = 512
_COMFORTABLE = 2.5 / 13
# Of the full test, which is slow. Most ideas fail a quicker one first.
_MOST_TESTS = 12


def repair(rules: Rules, suspects: Sequence[int], players: int) -> RuleSet | None:
    """`suspects` are the places of the rules at fault, which are changed first."""
    tried = {rules}
    for ideas in (_small_changes(rules, suspects, players), _fewer_rules(rules, players)):
        tests = 0
        for idea in ideas:
            with suppress(Clash):
                rule_set = assemble(idea)
                idea = rules_of(rule_set)
                if idea not in tried and _is_hopeful(idea):
                    tests += 1
                    if is_guessable(idea, players):
                        return rule_set
            tried.add(idea)
            if tests == _MOST_TESTS:
                break
    return None


def fails_at_a_glance(rules: Rules, *, strictly: bool = False) -> bool:
    """Whether a drop or a nudge, on a small sample, shows it to be unguessable as written.

    `strictly` gives the rules no benefit of the doubt, and so fails some that are just guessable.
    """
    rounds = sample(CARDS_A_ROUND, _GLANCE)

    def is_rare(count: int) -> bool:
        return count < _GLANCE * _COMFORTABLE if strictly else is_clearly_rare(count, _GLANCE)

    if any(is_rare(differences(rules, edit.rules, rounds)) for edit in drops(rules)):
        return True
    counts = (differences(rules, edit.rules, rounds) for edit in nudges(rules))
    return any(count and is_rare(count) for count in counts)


def _is_hopeful(rules: Rules) -> bool:
    numbers = (edit.number for edit in moves(rules, 0) if edit)
    if total_complexity(rules) > MOST_COMPLEX or any(abs(n) > LARGEST_NUMBER for n in numbers):
        return False
    has_empty_set = any(is_empty(cards) for rule in rules for cards in rule.sets)
    return not has_empty_set and not fails_at_a_glance(rules)


def _small_changes(rules: Rules, suspects: Sequence[int], players: int) -> Iterator[Rules]:
    if total_complexity(rules) > MOST_COMPLEX:
        yield simplest_wording(_trimmed(rules, players))[0]
        yield from _same_theme(rules, range(len(rules)))
        return
    yield simplest_wording(rules)[0]
    # With another number, rules that cancelled out would still be a roundabout way to say one.
    for distance in range(1, 1 if idle_group(rules) else _FURTHEST_MOVE + 1):
        edits = [*moves(rules, distance), *moves(rules, -distance)]
        yield from (edit.rules for edit in edits if edit and edit.at in suspects)
    if trimmed := _trimmed(rules, players):
        yield simplest_wording(trimmed)[0]
    yield from _same_theme(rules, suspects)
    if len(rules) > 1:
        yield from (simplest_wording(Slot(at).put(rules))[0] for at in suspects)
    for at in suspects:
        swaps = (Slot(at).put(rules, rule) for rule in _relatives(rules[at]))
        yield from itertools.islice(filter(can_stand, swaps), _SWAPS_A_RULE)


def _same_theme(rules: Rules, places: Sequence[int]) -> Iterator[Rules]:
    return (Slot(at).put(rules, rule) for at in places for rule in kindred(rules[at]))


def _trimmed(rules: Rules, players: int) -> Rules:
    """Without the parts that do nothing."""
    while rules:
        if edit := next(idle_parts(rules, players), None):
            rules = edit.rules
        elif group := idle_group(rules, players):
            rules = group[1]
        else:
            break
    return rules


def _fewer_rules(rules: Rules, players: int) -> Iterator[Rules]:
    for size in range(min(3, len(rules) - 1), 0, -1):
        subsets = itertools.combinations(rules, size)
        hopeful = (s for s in subsets if can_stand(s) and not fails_at_a_glance(s))
        yield from itertools.islice(hopeful, 2)
    for rule in _relatives(rules[0], any_kind=True):
        yield (rule,)


def _relatives(rule: Rule, *, any_kind: bool = False) -> list[Rule]:
    """Everyday rules of its kind, those that rank most like it first."""
    kin = [
        other for other in EVERYDAY if type(other) is type(rule) and kind_of(other) == kind_of(rule)
    ]
    rounds = sample(CARDS_A_ROUND, _GLANCE)
    kin.sort(key=lambda other: differences((rule,), (other,), rounds))
    return [*kin, *EVERYDAY] if any_kind else kin
