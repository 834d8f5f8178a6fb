"""The rules that keep a rule's idea: its theme on other cards, or its cards in another way."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rulelang.cards import KING, colour_of
from rulelang.language.conditions import Total
from rulelang.language.measures import (
    GroupTotal,
    Halved,
    Measure,
    RankOrder,
    Remainder,
    Squared,
    Wrapped,
)
from rulelang.language.sets import (
    ALL,
    FACE,
    AddsUp,
    CardSet,
    Factors,
    Multiples,
    Named,
    OneCard,
    Range,
    Rank,
    is_suit,
    printed,
)
from rulelang.language.transforms import Add, Linear, Multiply, Transform, Worth
from rulelang.language.tree import Distance, Filter, If, Rule, TieBreak, Trump
from rulelang.search.edits import changed_inside

_SMALL_DIVISORS = (5, 4, 3)
_MIDDLE_RANK, _MIDDLE_TOTAL = 7, 30
_RED = Named("red")


def related_rules(rule: Rule) -> Iterator[Rule]:
    """Rules that show more often or are plainer, the most alike first."""
    variants = [edit.rules[0] for edit in changed_inside((rule,), _plainer)]
    wider = [edit.rules[0] for edit in changed_inside((rule,), _wider)]
    yield from variants + wider
    for base in (rule, *wider, *variants):
        yield from _other_ways(base)


def _plainer(node: Any) -> Iterator[Any]:
    """With the number, or the order, that play shows best."""
    if isinstance(node, RankOrder):
        plainer = node
        while len(moved := plainer.moved) > 1:
            yield (plainer := plainer.put_back(moved[-1]))
        yield Wrapped(node.cards, _MIDDLE_RANK + 1)
    if isinstance(node, Remainder):
        yield from (replace(node, divisor=divisor) for divisor in _SMALL_DIVISORS)
    if isinstance(node, GroupTotal):
        yield replace(node, trait="suit")
    if isinstance(node, Multiples):
        yield from map(Multiples, _SMALL_DIVISORS)
    if isinstance(node, Factors):
        yield Factors(12)
    if isinstance(node, AddsUp):
        yield AddsUp(KING + 1)
    if isinstance(node, Add):
        yield replace(node, number=3 if node.number > 0 else -3)
    if isinstance(node, Multiply):
        yield replace(node, number=2)
    if isinstance(node, Worth):
        yield replace(node, number=_MIDDLE_RANK)
    if isinstance(node, Range) and node.kind != "between":
        yield replace(node, numbers=(_MIDDLE_RANK,))
    if isinstance(node, Distance) and node.own_numbers:
        yield replace(node, target=_MIDDLE_RANK)
    if isinstance(node, Total) and node.own_numbers:
        yield replace(node, number=_MIDDLE_TOTAL)


def _wider(node: Any) -> Iterator[Any]:
    """With a set that holds the same cards and more."""
    if isinstance(node, OneCard):
        yield Rank(node.card.rank)
    elif isinstance(node, Named) and is_suit(node):
        yield Named(colour_of(node.name))
    elif isinstance(node, CardSet) and (held := printed(node)) and held < (printed(FACE) or held):
        yield from (*node.sets, FACE)
    elif isinstance(node, CardSet):
        yield from node.sets
    elif isinstance(node, Linear | Squared | Halved):
        # Done to every card these keep the order, so there it is half of the deck that shows more.
        yield from [replace(node, cards=_RED)] if node.sets == (ALL,) else []
    elif isinstance(node, Measure):
        yield replace(node, cards=ALL)


def _other_ways(rule: Rule) -> Iterator[Rule]:
    if isinstance(rule, Squared):
        yield from (Multiply(rule.cards, by) for by in (3, 2))
    if isinstance(rule, TieBreak):
        yield rule.by
    if isinstance(rule, If):
        yield from rule.then + rule.otherwise
    if isinstance(rule, Trump | Filter | Transform) and rule.cards != ALL:
        cards = rule.cards
        yield from (Trump(cards), Filter(cards, True), Filter(cards, False), Trump(cards, False))
