"""A puzzle, held against the public solver and ranker, which know nothing of how it was made."""

import rulelang
from rulelang.language.ruleset import rules_of
from rulelang.language.tree import Among
from rulelang.search.edits import can_stand


def cards_in(stack):
    return [card for tier in stack.tiers for card in tier]


def other_answers(puzzle):
    """The solver's fits, of so many rules or fewer, that do not rank as the secret does."""
    players, found = len(cards_in(puzzle.stacks[0])), []
    for size in range(1, min(len(puzzle.rules), 3) + 1):
        found += rulelang.solve(puzzle.stacks, difficulty=size).candidates
    return [fit for fit in found if not rulelang.compare(fit, puzzle.rules, players=players).same]


def showings(puzzle):
    """For each rule, how many stacks would change without it."""
    rules = rules_of(puzzle.rules)
    for at in range(len(rules)):
        rest = rules[:at] + rules[at + 1 :]
        if not can_stand(rest):
            rest = tuple(rule for rule in rest if not isinstance(rule, Among))
        rank = rulelang.compile(rulelang.RuleSet(rest) if rest else "highest wins")
        yield sum(rank(cards_in(stack)) != stack for stack in puzzle.stacks)
