"""Of several fair puzzles for one secret, the one that a person reads most easily."""

from rulelang.cards import ACE
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import If
from rulelang.puzzles.making import another_round, make_puzzle, without
from rulelang.puzzles.puzzle import puzzle_from
from rulelang.ranking.compiler import Ranker
from rulelang.ranking.stacks import cards_of
from rulelang.solver.rivals import Rivals

PLAYERS = 4


def has_one_answer(puzzle):
    rivals = Rivals(rules_of(puzzle.rules), PLAYERS, any_effort=True)
    found = rivals.fitting([stack.tiers for stack in puzzle.stacks])
    return found.complete and not len(found.rows)


def readable_puzzle(secret, seeds):
    return min((_filled_out(make_puzzle(secret, PLAYERS, seed)) for seed in seeds), key=_trouble)


def _filled_out(puzzle):
    """The fewest stacks that leave one answer are too few for a person to see a pattern in."""
    secret = puzzle.rules
    # A condition is found by holding a few stacks of each sort side by side.
    enough = 3 if any(isinstance(rule, If) for rule in rules_of(secret)) else 2
    while True:
        weakest = min(half_answers(secret), key=lambda other: refutations(puzzle, other))
        if refutations(puzzle, weakest) >= enough and len(puzzle.stacks) >= 3 + len(secret):
            return puzzle
        seen = [stack.tiers for stack in puzzle.stacks]
        puzzle = puzzle_from(secret, [*map(cards_of, seen), another_round(secret, seen, weakest)])


def half_answers(secret):
    """The secret with one rule left out, or with a condition taken to be always true."""
    rules = rules_of(secret)
    for at, rule in enumerate(rules):
        yield RuleSet(without(rules, at))
        if isinstance(rule, If):
            yield RuleSet((*rules[:at], *rule.then, *rules[at + 1 :]))


def refutations(puzzle, guess):
    rank = Ranker(guess)
    return sum(rank(cards_of(stack.tiers)).tiers != stack.tiers for stack in puzzle.stacks)


def _trouble(puzzle):
    first = cards_of(puzzle.stacks[0].tiers)
    cards = [card for stack in puzzle.stacks for card in cards_of(stack.tiers)]
    return (
        3 * len(puzzle.stacks)
        - 2 * min(refutations(puzzle, other) for other in half_answers(puzzle.rules))
        # At first sight a low ace looks like a clue, and so does a card that comes twice.
        + 2 * any(card.rank == ACE for card in first)
        + (len(cards) - len(set(cards)))
        # A rule about numbers cannot be seen in a few of them.
        - len({card.rank for card in cards}) / 2
    )
