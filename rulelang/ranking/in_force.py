"""The rules that are left once each "if" is settled, and the words for how it was settled."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import assert_never

from rulelang.language.conditions import (
    AtLeast,
    Condition,
    EverySuit,
    More,
    OddOrEven,
    Played,
    Total,
)
from rulelang.language.printer import node_text
from rulelang.language.tree import HIGHEST, Aim, Among, If, Rule


def in_force(rules: Sequence[Rule], holds: Callable[[Condition], bool]) -> tuple[Aim, list[Rule]]:
    """The aim that decides, and the other rules. Of two `among` rules, the first decides."""
    chosen: list[Rule] = []
    rest: list[Rule] = []
    for rule in rules:
        if isinstance(rule, If):
            for inner in rule.then if holds(rule.condition) else rule.otherwise:
                (chosen if isinstance(inner, Aim | Among) else rest).append(inner)
        else:
            rest.append(rule)
    aim = next((rule for rule in chosen + rest if isinstance(rule, Aim)), HIGHEST)
    return aim, [rule for rule in chosen + rest if not isinstance(rule, Aim)]


def stated(condition: Condition, holds: bool) -> str:
    """The condition, or its opposite."""
    text = node_text(condition)
    if holds:
        return re.sub("^any ", "some ", text)
    match condition:
        case Played(_, "most"):
            return text.replace("most cards", "no more than half the cards", 1)
        case Played(cards, share):
            return stated(Played(cards, "no" if share == "any" else "any"), True)
        case AtLeast():
            return text.replace("at least", "fewer than", 1)
        case More():
            return f"no {text}"
        case Total(kind, None):
            return node_text(Total("even" if kind == "odd" else "odd"))
        case Total(kind, number):
            return f"the total is {number} or {'less' if kind == 'above' else 'more'}"
        case OddOrEven(_, odd):
            return node_text(replace(condition, odd=not odd))
        case EverySuit():
            return "a suit is missing"
    assert_never(condition)
