"""Examples and notes, which are checked against the rules before them and add nothing."""

from collections.abc import Callable, Iterable

from rulelang.cards import Card
from rulelang.english.rules.clauses import (
    EXAMPLE,
    FALSE_EXAMPLE,
    GLOSS,
    INSTANCE,
    Beats,
    Clause,
    Remark,
    Said,
    is_whole,
    rules_in,
)
from rulelang.english.rules.messages import two_readings
from rulelang.errors import Senseless
from rulelang.language.combine import alike, are_opposite
from rulelang.language.measures import GroupTotal
from rulelang.language.node import walk
from rulelang.language.printer import rule_text
from rulelang.language.sets import WHOLE_DECK, ByTotal, OneCard, Rank, printed
from rulelang.language.transforms import Transform, Worth
from rulelang.language.tree import Filter, If, Rule, Trump, flattened


def unmarked(said: Said) -> Said:
    return tuple(clause for clause in said if clause not in (EXAMPLE, INSTANCE, GLOSS))


def past_examples(before: Said, said: Said, is_sure: bool = True) -> Said:
    """What is said, less its marks and the true examples that it starts with.

    Raises Senseless for a false example. Unless `is_sure`, the "so" or "like" may be idle.
    """
    rest = list(unmarked(said))
    if not unmarked(before):
        return said
    if GLOSS in said and rest and not is_example(rest[0], before, any):
        return _past_gloss(before, rest)
    if said[0] not in (EXAMPLE, INSTANCE) and before[-1] != EXAMPLE:
        return tuple(rest)
    announced = said[0] == EXAMPLE
    while rest and (
        is_example(rest[0], before, any) or (announced and is_implied(rest[0], before))
    ):
        rest.pop(0)
        announced = False
    if announced and is_sure and rest and _sounds_like_an_example(rest[0], before):
        assert isinstance(rest[0], Rule)
        raise Senseless(
            f'"{rule_text(rest[0])}" does not follow from the rule before it. '
            "Leave it out, or if it is another rule, put it on a line of its own."
        )
    if rest and said[0] == INSTANCE and before[-1] == EXAMPLE:
        return FALSE_EXAMPLE, *rest
    return tuple(rest)


def _past_gloss(before: Said, said: list[Clause]) -> Said:
    """What follows "in other words" may add nothing."""
    first, *rest = said
    if isinstance(first, Remark):
        return tuple(said)
    if first in before or is_implied(first, before) or _is_flip_side(first, before):
        return tuple(c for c in rest if c not in before and not is_implied(c, before))
    readings = ("; ".join(map(rule_text, rules_in(each))) for each in (before, said))
    raise Senseless(two_readings(*readings))


def _is_flip_side(clause: Clause, said: Said) -> bool:
    """As "black cards rank last" is of "red cards always win"."""
    trumps = [each for each in map(as_trump, said) if isinstance(each, Trump)]
    return isinstance(clause, Trump) and any(
        each.first != clause.first and are_opposite(each.cards, clause.cards) for each in trumps
    )


def after_a_stop(before: Said, said: Said, is_note: bool) -> Said:
    """What a new sentence adds to those before it. A note may add only remarks."""
    if not said:
        return said
    if is_note:
        said = past_note(before, said)
        if not all(isinstance(clause, Remark) for clause in said):
            raise Senseless(
                "A note in brackets must follow from the rules before it. "
                "If it is another rule, take the brackets off."
            )
        return said
    new = past_examples(before, said)
    if said[0] == INSTANCE and is_example(said[1], before, any) and before[-1] != EXAMPLE:
        if not is_example(said[1], before, all):
            raise Senseless(
                'If this is an example, start it with "so". '
                'If it is another rule, use the plural, as in "fives are worth 7".'
            )
        return said
    return new or (EXAMPLE,)


def past_note(before: Said, said: Said) -> Said:
    return tuple(c for c in said if not (is_example(c, before, any) or is_implied(c, before)))


def _sounds_like_an_example(clause: Clause, before: Said) -> bool:
    """Whether it is about one rank, or about the cards of the rule before."""
    if not isinstance(clause, Worth | Trump | Filter):
        return False
    last = unmarked(before)[-1]
    if isinstance(last, Transform) and alike(last.cards, clause.cards):
        return True
    return any(isinstance(node, Rank | OneCard) for node in walk(clause))


def is_example(clause: Clause, said: Said, which: Callable[[Iterable[bool]], bool]) -> bool:
    """Whether the rules give that value to `any` or to `all` of the cards that it names."""
    unchanged = isinstance(clause, Remark) and clause.kind == "unchanged"
    if not isinstance(clause, Worth | Remark) or not (unchanged or isinstance(clause, Worth)):
        return False
    if not (cards := printed(clause.cards)):
        return False

    def holds(card: Card) -> bool:
        values = _values(card, said)
        if isinstance(clause, Remark):
            return values in ({card.rank}, set())
        if which is any:
            return clause.number in values
        return (values or {card.rank}) == {clause.number}

    # "Hearts are 7" would be true of one heart, and is no example.
    one_rank = len({card.rank for card in cards}) == 1
    return (which if one_rank and not unchanged else all)(map(holds, cards))


def _values(card: Card, said: Said) -> set[int]:
    """The values that the card can end with, or none if no rule changes it."""
    values: set[int] = set()
    for rule in (clause for clause in said if isinstance(clause, Rule)):
        for step in flattened([rule]):
            if isinstance(step, Transform) and card in _or_any(held := printed(step.cards)):
                before = values or {card.rank}
                after = {new for value in before for new in step.outcomes_for(card.rank, value)}
                values = after | before if held is None or isinstance(rule, If) else after
    return values


def _or_any(held: frozenset[Card] | None) -> frozenset[Card]:
    return WHOLE_DECK if held is None else held


def is_implied(clause: Clause, said: Said) -> bool:
    """Whether it only says again that some cards win, or that they are out."""
    if isinstance(clause, Filter) and not clause.keeps:
        filters = [rule for rule in said if isinstance(rule, Filter)]
        if any(rule.keeps and are_opposite(rule.cards, clause.cards) for rule in filters):
            return True
        live = WHOLE_DECK
        for rule in filters:
            if (held := printed(rule.cards)) is not None:
                live = live & held if rule.keeps else live - held
        if live.isdisjoint(_or_any(printed(clause.cards))):
            return True
    return not isinstance(clause, Transform) and as_trump(clause) in map(as_trump, said)


def explains_a_total(clause: Clause, said: Said) -> bool:
    """Whether "add up each suit" only tells how "the suit with the biggest total" is found."""
    rules = (rule for rule in said if isinstance(rule, Rule))
    totals = {node.trait for rule in rules for node in walk(rule) if isinstance(node, ByTotal)}
    return isinstance(clause, GroupTotal) and clause.trait in totals


def require_no_total_explained(clause: Clause, said: Said) -> None:
    if isinstance(clause, GroupTotal) and explains_a_total(clause, said):
        raise Senseless(
            "Adding up may be a rule, or may only explain the next one. If it explains, leave "
            f'it out. If it is a rule, put "{rule_text(clause)}" on a line of its own.'
        )


def as_trump(clause: Clause) -> Clause:
    """Only a link that places every card is a trump: "hearts beat spades" is not."""
    if isinstance(clause, Beats) and is_whole([clause.over, clause.under]):
        return Trump(clause.over)
    return clause
