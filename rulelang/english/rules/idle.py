"""A suggestion has no rule that is said twice, and no part that cannot act."""

from collections.abc import Sequence
from dataclasses import replace

from rulelang.cards import DECK, Card
from rulelang.english.rules.bands import Band, tiers
from rulelang.english.rules.second_thoughts import done_twice
from rulelang.errors import Senseless
from rulelang.language.combine import alike, is_empty
from rulelang.language.conditions import Played
from rulelang.language.node import walk
from rulelang.language.sets import ALL, WHOLE_DECK, CardSet, printed
from rulelang.language.transforms import Add, Linear, Multiply, Transform, Worth
from rulelang.language.tree import Filter, If, Rule, SuitOrder, TieBreak, Trump, flattened


def acting(said: Sequence[Rule], is_again: bool = False) -> tuple[Rule, ...]:
    """The rules, less those that only restate another. Raises Senseless for one that is idle.

    With `is_again`, a change that is said twice running is made twice.
    """
    rules: list[Rule] = []
    for rule in _without_sure_conditions(said):
        if is_again and rules[-1:] == [rule] and isinstance(rule, Add | Multiply):
            rules[-1] = done_twice(rule)
        # In "if a king is played it is backwards, low wins", the last words are the "if"'s.
        elif rule not in flattened(rules[-1:]) and rule not in rules:
            rules.append(_branches_acting(rule) if isinstance(rule, If) else rule)
    # "Clubs are rubbish, they go last" says how they lose.
    last = [rule.cards for rule in rules if isinstance(rule, Trump) and not rule.first]
    rules = [r for r in rules if not any(_puts_out(r, cards) for cards in last)]
    for rule in reversed(rules.copy()):
        _require_cards(rule)
        if _restates(rule, rules):
            rules.remove(rule)
    if any(_is_idle(rule, rules) for rule in rules):
        raise Senseless
    return tuple(rules)


def _without_sure_conditions(rules: Sequence[Rule]) -> list[Rule]:
    sure = Played(ALL, "any")
    return [
        each
        for rule in rules
        for each in (rule.then if isinstance(rule, If) and rule.condition == sure else [rule])
    ]


def _branches_acting(rule: If) -> If:
    if rule.then == rule.otherwise or ALL in rule.condition.sets:
        raise Senseless
    return replace(rule, then=acting(rule.then), otherwise=acting(rule.otherwise))


def _puts_out(rule: Rule, cards: CardSet) -> bool:
    return isinstance(rule, Filter) and not rule.keeps and alike(rule.cards, cards)


def _require_cards(rule: Rule) -> None:
    """ "All cards win" is what is left of a rule whose cards were skipped."""
    for node in walk(rule):
        if isinstance(node, Filter | Trump | Worth) and printed(node.cards) == WHOLE_DECK:
            raise Senseless
        if isinstance(node, CardSet) and is_empty(node):
            raise Senseless


def _live(rules: Sequence[Rule]) -> list[Card]:
    known = [(printed(r.cards), r.keeps) for r in rules if isinstance(r, Filter)]
    return [c for c in DECK if all(held is None or (c in held) == keeps for held, keeps in known)]


def _restates(rule: Rule, rules: Sequence[Rule]) -> bool:
    """Whether the other filters and bands already put its cards where it does."""
    others = [other for other in rules if other != rule]
    if isinstance(rule, Filter):
        return printed(rule.cards) is not None and _live(others) == _live(rules)
    if not isinstance(rule, Trump):
        return False
    if Filter(rule.cards, True) in others:
        return True
    live = _live(rules)
    bands = [band for band in rules if isinstance(band, Band) and tiers([band]) is not None]
    # A band for cards that are all out is at odds with the filter, and no restatement.
    held = printed(rule.cards)
    if held is None or (rule.first and held.isdisjoint(live)):
        return False
    return tiers(bands, live) == tiers([band for band in bands if band != rule], live)


def _is_idle(rule: Rule, rules: Sequence[Rule]) -> bool:
    live = set(_live(rules))
    if isinstance(rule, If):
        is_alone = sum(isinstance(other, If) for other in rules) == 1
        branches = rule.then + rule.otherwise
        return is_alone and all(r in rules and not isinstance(r, Transform) for r in branches)
    if isinstance(rule, TieBreak):
        by_suit = isinstance(rule.by, SuitOrder) or rule.by in rules
        return by_suit and any(isinstance(r, SuitOrder) or r == rule.by for r in rules)
    if not isinstance(rule, Transform | Trump) or (held := printed(rule.cards)) is None:
        return False
    if any(node.reads_round for each in rules for node in walk(each) if isinstance(node, CardSet)):
        live = set(DECK) if isinstance(rule, Transform) else live
    if isinstance(rule, Trump):
        return held.isdisjoint(live)
    at = rules.index(rule)
    for later in rules[at + 1 :]:
        if isinstance(later, Worth):
            live -= printed(later.cards) or set()
    if isinstance(rule, Linear):
        earlier = [r for r in flattened(rules[:at]) if isinstance(r, Transform)]
        live = {card for card in live if _may_change(rule, card, earlier)}
    return held.isdisjoint(live)


def _may_change(rule: Linear, card: Card, earlier: Sequence[Transform]) -> bool:
    values = {card.rank}
    for step in earlier:
        if (held := printed(step.cards)) is None or not isinstance(step, Linear):
            return True
        if card in held:
            values |= {new for value in values for new in step.outcomes_for(card.rank, value)}
    return any(set(rule.outcomes_for(card.rank, value)) != {value} for value in values)
