"""The notation in which tests/cases gives a phrase's meaning, turned into syntax trees."""

import json
from pathlib import Path

from rulelang.language import sets, transforms, tree
from rulelang.language.ruleset import RuleSet

CASES = Path(__file__).parent / "cases"
_BY_ROUND = {
    "paired": sets.PAIRED,
    "unpaired": sets.UNPAIRED,
    "unique_suit": sets.Matched("suit", False),
    "majority_color": sets.Crowd("colour", True),
    "minority_color": sets.Crowd("colour", False),
    "majority_suit": sets.Crowd("suit", True),
}


def cases(name):
    lines = (CASES / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def meaning(clauses):
    return RuleSet(tuple(map(_rule, clauses)))


def _cards(notation):
    match notation:
        case str(name):
            return _BY_ROUND.get(name, sets.Named(name))
        case ["rank", rank]:
            return sets.Rank(rank)
        case ["div", number]:
            return sets.Multiples(number)
        case ["gt", number]:
            return sets.above(number)
        case ["lt", number]:
            return sets.below(number)
        case ["between", low, high]:
            return sets.Range("between", (low, high))
        case ["and", *members]:
            return sets.Both(tuple(map(_cards, members)))
        case ["or", *members]:
            return sets.Either(tuple(map(_cards, members)))
        case ["not", removed]:
            return sets.Except(sets.ALL, _cards(removed))
    raise ValueError(notation)


def _rule(clause):
    match clause:
        case ["add" | "mul" | "set" as kind, cards, number]:
            transform = {
                "add": transforms.Add,
                "mul": transforms.Multiply,
                "set": transforms.Worth,
            }[kind]
            return transform(_cards(cards), number)
        case ["reverse_numbers"]:
            return transforms.Mirror(sets.NUMBER, transforms.REVERSED)
        case ["only" | "cannot" as kind, cards]:
            return tree.Filter(_cards(cards), kind == "only")
        case ["beats", cards]:
            return tree.Trump(_cards(cards))
        case ["suit_order", suits]:
            return tree.SuitOrder(tuple(suits))
        case ["highest" | "lowest" as end]:
            return tree.Extreme(end == "highest")
        case ["closest" | "farthest" as kind, target]:
            return tree.Distance(kind == "closest", target)
        case ["tiebreak_suits", suits]:
            return tree.TieBreak(tree.SuitOrder(tuple(suits)))
    raise ValueError(clause)
