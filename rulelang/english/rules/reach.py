"""A bound such as "over 13" that no printed card passes, which can only mean a changed value."""

from collections.abc import Sequence
from dataclasses import replace

from rulelang.language.sets import Range, printed
from rulelang.language.transforms import Transform
from rulelang.language.tree import Filter, Rule, Trump, flattened


def within_reach(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """The rules, with each such bound put on what the cards are worth."""
    changed = any(isinstance(rule, Transform) for rule in flattened(rules))
    return tuple(map(_by_worth, rules)) if changed else tuple(rules)


def _by_worth(rule: Rule) -> Rule:
    if not isinstance(rule, Filter | Trump | Transform) or not isinstance(rule.cards, Range):
        return rule
    held = printed(rule.cards)
    return rule if held is None or held else replace(rule, cards=replace(rule.cards, worth=True))
