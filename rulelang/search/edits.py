"""Small changes to a rule set: a part dropped, a rule swapped, a number moved."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple

from rulelang.cards import plural_name
from rulelang.errors import Senseless
from rulelang.language.combine import both, either, without
from rulelang.language.measures import RankOrder
from rulelang.language.node import Node
from rulelang.language.printer import rule_text, set_text
from rulelang.language.ruleset import Clash, require_agreement
from rulelang.language.sets import ALL, Both, Either, Except
from rulelang.language.tree import HIGHEST, Aim, If, Rule
from rulelang.ranking.compiler import Rules

# How far a node's number moves in a direction, if it moves.
Step = Callable[[Node, int, int], int | None]


class Edit(NamedTuple):
    """`rules` after a change to the rule at `at`.

    `part` names what was dropped, if not the whole rule, and `number` is the one that was moved.
    """

    rules: Rules
    at: int
    part: str | None = None
    number: int = 0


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


@lru_cache(maxsize=4096)
def can_stand(rules: Rules) -> bool:
    try:
        require_agreement(rules)
    except Clash:
        return False
    return True


def drops(rules: Rules) -> Iterator[Edit]:
    """Each rule, branch, member of a combined set and moved rank, left out."""
    overrides = any(isinstance(rule, Aim) for rule in rules)
    for slot in slots(rules):
        rule = slot.rule(rules)
        # As a branch, "highest wins" is only the way to say that nothing happens.
        if not (slot.branch and rule == HIGHEST and not overrides):
            edit = Edit(slot.put(rules), slot.at, rule_text(rule) if slot.branch else None)
            yield from [edit] if can_stand(edit.rules) else []
    for at, rule in enumerate(rules):
        for member, new in _variants(rule, _without_a_member):
            edit = Edit(_spliced(rules, at, (new,)), at, set_text(member))
            yield from [edit] if new and can_stand(edit.rules) else []
        for rank, new in _variants(rule, _with_a_rank_put_back):
            yield Edit(_spliced(rules, at, (new,)), at, plural_name(rank))


def group_drops(rules: Rules) -> Iterator[tuple[tuple[int, ...], Rules]]:
    """Several rules left out together, the smallest groups first."""
    for size in range(2, len(rules) + 1):
        for group in itertools.combinations(range(len(rules)), size):
            left = tuple(rule for at, rule in enumerate(rules) if at not in group)
            if can_stand(left):
                yield group, left


def moves(rules: Rules, by: int, step: Step | None = None) -> list[Edit | None]:
    """Each number moved, always in the same order. None where it cannot take that value."""
    return [
        new and Edit(_spliced(rules, at, (new,)), at, number=said)
        for at, rule in enumerate(rules)
        for said, new in _variants(rule, _with_a_number_moved, by, step)
    ]


def nudges(rules: Rules, step: Step | None = None) -> Iterator[Edit]:
    """Each number moved up and down, by one or by its `step`."""
    for way in (1, -1):
        for edit in moves(rules, way, step):
            if edit and can_stand(edit.rules):
                yield edit


def changed_inside(rules: Rules, change: Callable[[Any], Iterable[Any]]) -> Iterator[Edit]:
    """Each node, at any depth, replaced in turn by each that `change` gives for it."""

    def noted(node: Node) -> Iterator[tuple[None, Node]]:
        return ((None, new) for new in change(node) if new != node)

    for at, rule in enumerate(rules):
        changed = (new for _, new in _everywhere(rule, noted) if new)
        yield from (Edit(_spliced(rules, at, (new,)), at) for new in changed)


def _with_a_number_moved(
    by: int, step: Step | None, node: Node
) -> Iterator[tuple[int, Node | None]]:
    for number in node.own_numbers:
        far = step(node, number.said, by) if step else by
        yield number.said, None if far is None else number.moved(far)


def _without_a_member(node: Any) -> Iterator[tuple[Any, Any]]:
    match node:
        case Both(members) | Either(members):
            for at, member in enumerate(members):
                yield member, _rebuilt(node, "members", _spliced(members, at, ()))
        case Except(base, removed):
            yield removed, base
            if base != ALL:
                yield base, _rebuilt(node, "base", ALL)


def _with_a_rank_put_back(node: Any) -> Iterator[tuple[int, RankOrder]]:
    """Each rank that is out of line is an idea of its own, which play must show."""
    if isinstance(node, RankOrder) and len(moved := node.moved) > 1:
        yield from ((rank, node.put_back(rank)) for rank in moved)


@lru_cache(maxsize=8192)
def _variants(
    rule: Rule, change: Callable[..., Iterator[Any]], *how: object
) -> tuple[tuple[Any, Any], ...]:
    """As `_everywhere`, and kept, since a batch of secrets meets the same rules many times."""
    return tuple(_everywhere(rule, partial(change, *how)))


def _everywhere(node: Any, change: Callable[[Any], Iterator[Any]]) -> Iterator[tuple[Any, Any]]:
    """The node with `change` made at each place inside it in turn, with the change's note."""
    if isinstance(node, tuple):
        for at, item in enumerate(node):
            for note, new in _everywhere(item, change):
                yield note, new and _spliced(node, at, (new,))
    elif isinstance(node, Node):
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
