"""A puzzle's hints, a little more each time: where to look, what each rule does, and to what."""

import itertools
from collections.abc import Iterator

from rulelang.cards import RANK_NAMES, Card
from rulelang.language.node import Node
from rulelang.language.printer import rule_text, set_text
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.sets import ALL
from rulelang.language.tree import HIGHEST, If
from rulelang.puzzles.making import without
from rulelang.puzzles.puzzle import Puzzle
from rulelang.ranking.compiler import Ranker
from rulelang.ranking.stacks import cards_of
from rulelang.wording import listed


def hints_for(puzzle: Puzzle) -> list[str]:
    rules = rules_of(puzzle.rules)
    shown = {rule: _stacks_showing(puzzle, at) for at, rule in enumerate(rules)}
    # In the order in which the stacks bring them in.
    in_turn = sorted(rules, key=lambda rule: shown[rule])
    hints = list(itertools.islice(_surprises(puzzle), 1))
    for at, rule in enumerate(in_turn):
        which = "The" if len(rules) == 1 else "Another" if at else "One"
        numbers = list(map(str, shown[rule]))
        where = f" It shows in stack{'s' * (len(numbers) > 1)} {listed(numbers)}."
        hints.append(f"{which} rule {rule.gist}.{where * bool(numbers)}")
    for rule in in_turn:
        name = "The rule" if len(rules) == 1 else f"The rule that {rule.gist}"
        if isinstance(rule, If):
            branch = min((*rule.then, *rule.otherwise), key=lambda inner: inner == HIGHEST)
            hints.append(f"In some rounds but not in others, the secret {branch.gist}.")
            hints += [
                f"To tell those rounds apart, look at {c}." for c in _named_in(rule.condition)
            ]
        else:
            hints += [f"{name} is about {cards}." for cards in _named_in(rule)]
    hints += [f'One of the rules is "{rule_text(rule)}".' for rule in in_turn[:-1]]
    return hints


def _stacks_showing(puzzle: Puzzle, at: int) -> list[int]:
    rank = Ranker(RuleSet(without(rules_of(puzzle.rules), at)))
    return [n for n, stack in enumerate(puzzle.stacks, 1) if rank(cards_of(stack.tiers)) != stack]


def _surprises(puzzle: Puzzle) -> Iterator[str]:
    for number, stack in enumerate(puzzle.stacks, 1):
        for upper, lower in itertools.pairwise(stack.tiers):
            for above, below in itertools.product(upper, lower):
                if above.rank <= below.rank:
                    yield f"Look at stack {number}. Why does {_named(above)} beat {_named(below)}?"
        for one, other in (pair for tier in stack.tiers for pair in itertools.pairwise(tier)):
            if one.rank != other.rank:
                yield f"Look at stack {number}. Why does {_named(one)} tie with {_named(other)}?"


def _named(card: Card) -> str:
    return f"the {card.rank if 2 <= card.rank <= 10 else RANK_NAMES[card.rank]} of {card.suit}"


def _named_in(node: Node) -> list[str]:
    return [set_text(cards) for cards in node.sets if cards != ALL][:1]
