"""Small changes to a rule set: a part dropped, a rule swapped, a number moved."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from typing import Any, Literal, NamedTuple

from rulelang.language.printer import rule_text, set_text
from rulelang.language.ruleset import Clash, require_agreement
from rulelang.language.sets import (
    ALL,
    Both,
    Either,
    Except,
    Multiples,
    OneCard,
    Range,
    both,
    either,
    without,
)
from rulelang.language.tree import (
    HIGHEST,
    Add,
    AddPerMatch,
    Aim,
    AtLeast,
    Distance,
    If,
    Multiply,
    Played,
    Rule,
    Total,
    Worth,
)
from rulelang.parsing.grammar import Senseless
from rulelang.ranking.compiler import Rules

_TOTAL_STEP = 4


class Edit(NamedTuple):
    """`rules` after a change to the rule at `at`. `part` names what changed, if not all of it."""

    rules: Rules
    at: int
    part: str = ""


class Slot(NamedTuple):
    """Where a rule stands: by itself, or in a branch of a condition."""

    at: int
    branch: Literal["then", "otherwise"] | None = None
    inner: int = 0

    def rule(self, rules: Rules) -> Rule:
        found: Rule = (
            getattr(rules[self.at], self.branch)[self.inner] if self.branch else rules[self.at]
        )
        return found

    def put(self, rules: Rules, *new: Any) -> Rules:
        if self.branch:
            outer: Any = rules[self.at]
            branch = getattr(outer, self.branch)
            outer = replace(outer, **{self.branch: _spliced(branch, self.inner, new)})
            new = (outer,) if outer.then or outer.otherwise else ()
        return _spliced(rules, self.at, new)


def _spliced(items: tuple[Any, ...], at: int, new: tuple[Any, ...]) -> tuple[Any, ...]:
    return items[:at] + new + items[at + 1 :]


def slots(rules: Rules) -> Iterator[Slot]:
    for at, rule in enumerate(rules):
        yield Slot(at)
        if isinstance(rule, If):
            yield from (Slot(at, "then", inner) for inner in range(len(rule.then)))
            yield from (Slot(at, "otherwise", inner) for inner in range(len(rule.otherwise)))


def can_stand(rules: Rules) -> bool:
    try:
        require_agreement(rules)
    except Clash:
        return False
    return True


def drops(rules: Rules) -> Iterator[Edit]:
    """Each rule, branch and member of a combined set, left out."""
    overrides = any(isinstance(rule, Aim) for rule in rules)
    for slot in slots(rules):
        rule = slot.rule(rules)
        # As a branch, "highest wins" is only the way to say that nothing happens.
        if not (slot.branch and rule == HIGHEST and not overrides):
            edit = Edit(slot.put(rules), slot.at, rule_text(rule) if slot.branch else "")
            yield from [edit] if can_stand(edit.rules) else []
    for at, rule in enumerate(rules):
        for member, new in _everywhere(rule, _without_a_member):
            edit = Edit(_spliced(rules, at, (new,)), at, set_text(member))
            yield from [edit] if new and can_stand(edit.rules) else []


def group_drops(rules: Rules) -> Iterator[tuple[tuple[int, ...], Rules]]:
    """Several rules left out together, the smallest groups first."""
    for size in range(2, len(rules) + 1):
        for group in itertools.combinations(range(len(rules)), size):
            left = tuple(rule for at, rule in enumerate(rules) if at not in group)
            if can_stand(left):
                yield group, left


def moves(rules: Rules, by: int, *, total_by: int | None = None) -> list[Edit | None]:
    """Each number moved, always in the same order. None where it cannot take that value."""

    def move(node: Any) -> Iterator[tuple[int, Any]]:
        return _with_number_moved(node, total_by or by if isinstance(node, Total) else by)

    return [
        new and Edit(_spliced(rules, at, (new,)), at, str(number))
        for at, rule in enumerate(rules)
        for number, new in _everywhere(rule, move)
    ]


def nudges(rules: Rules) -> Iterator[Edit]:
    """Each number moved by the least that a player could notice."""
    for way in (1, -1):
        for edit in moves(rules, way, total_by=way * _TOTAL_STEP):
            if edit and can_stand(edit.rules):
                yield edit


def _with_number_moved(node: Any, by: int) -> Iterator[tuple[int, Any]]:
    match node:
        case Multiples(number):
            yield number, Multiples(number + by) if number + by > 0 else None
        case AtLeast(cards, number):
            fewer = Played(cards, "any") if number + by == 1 else None
            yield number, AtLeast(cards, number + by) if number + by > 1 else fewer
        case Add() | AddPerMatch():
            # Named as it is said: "subtract 3" has no minus sign.
            yield abs(node.number), replace(node, number=node.number + by)
        case Multiply() | Worth():
            yield node.number, replace(node, number=node.number + by)
        case Total(kind, int(number)):
            yield number, Total(kind, number + by)
        case Distance(closest, int(target)):
            yield target, Distance(closest, target + by)
        case Range(_, (low, high)) if low < high:
            for number, ends in ((low, (low + by, high)), (high, (low, high + by))):
                yield number, replace(node, numbers=ends) if ends[0] <= ends[1] else None
        case Range(_, numbers):
            yield numbers[0], replace(node, numbers=tuple(number + by for number in numbers))


def _without_a_member(node: Any) -> Iterator[tuple[Any, Any]]:
    match node:
        case Both(members) | Either(members):
            for at, member in enumerate(members):
                yield member, _rebuilt(node, "members", _spliced(members, at, ()))
        case Except(base, removed):
            yield removed, base
            if base != ALL:
                yield base, _rebuilt(node, "base", ALL)


def _everywhere(node: Any, change: Callable[[Any], Iterator[Any]]) -> Iterator[tuple[Any, Any]]:
    """The node with `change` made at each place inside it in turn, with the change's note."""
    if isinstance(node, tuple):
        for at, item in enumerate(node):
            for note, new in _everywhere(item, change):
                yield note, new and _spliced(node, at, (new,))
    elif is_dataclass(node) and not isinstance(node, OneCard):
        yield from change(node)
        for field in fields(node):
            for note, new in _everywhere(getattr(node, field.name), change):
                yield note, new and _rebuilt(node, field.name, new)


def _rebuilt(node: Any, field: str, value: Any) -> Any:
    """Sets are put together afresh, so that they keep the form that the printer expects."""
    new = replace(node, **{field: value})
    with suppress(Senseless):
        match new:
            case Both(members):
                return both(*members)
            case Either(members):
                return either(*members)
            case Except(base, removed):
                return without(base, removed)
        return new
    return None
