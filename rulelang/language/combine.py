"""How sets of cards combine, always into the one form that the printer expects, and compare."""

from functools import reduce

from rulelang.cards import Card
from rulelang.errors import Senseless
from rulelang.language.sets import (
    ALL,
    WHOLE_DECK,
    Both,
    CardSet,
    Either,
    Except,
    Matched,
    Named,
    OneCard,
    Range,
    Rank,
    above,
    below,
    is_suit,
    printed,
)

_OPPOSITES = {"red": "black", "black": "red", "odd": "even", "even": "odd"}
_TANGLED = "Those cards are described in too tangled a way. Split it into two rules."


def is_negation(cards: CardSet) -> bool:
    """Whether it is everything except one single set, which may stand inside a combination."""
    return (
        isinstance(cards, Except)
        and cards.base == ALL
        and not isinstance(cards.removed, Both | Either)
    )


def _is_exception(cards: CardSet) -> bool:
    return isinstance(cards, Except) and not is_negation(cards)


def opposite(cards: CardSet) -> CardSet:
    match cards:
        case Named(name) if name in _OPPOSITES:
            return Named(_OPPOSITES[name])
        case Matched(trait, shared):
            return Matched(trait, not shared)
        case Range("above", (number,), worth):
            return below(number + 1, worth)
        case Range("below", (number,), worth):
            return above(number - 1, worth)
        case Except(base, removed) if base == ALL:
            return removed
        case Except():
            raise Senseless(_TANGLED)
    if cards == ALL:
        raise Senseless("That leaves no cards at all.")
    return Except(ALL, cards)


def either(*sets: CardSet) -> CardSet:
    members = [
        m for cards in sets for m in (cards.members if isinstance(cards, Either) else [cards])
    ]
    members = list(dict.fromkeys(members))
    if len(members) == 1:
        return members[0]
    if any(map(_is_exception, members)):
        raise Senseless(_TANGLED)
    return Either(tuple(members))


def both(*sets: CardSet) -> CardSet:
    start: CardSet = ALL
    return reduce(_both, sets, start)


def _both(one: CardSet, other: CardSet) -> CardSet:
    for a, b in ((one, other), (other, one)):
        if isinstance(a, Except) and _is_exception(a):
            return without(_both(a.base, b), a.removed)
    for a, b in ((one, other), (other, one)):
        if isinstance(a, Either):
            shares = [_both(member, b) for member in a.members]
            return either(*([s for s in shares if not is_empty(s)] or shares[:1]))
    parts = {
        m for cards in (one, other) for m in (cards.members if isinstance(cards, Both) else [cards])
    }
    # Sorted, so that the order of adjectives makes no difference.
    members = sorted(parts - {ALL}, key=repr)
    ranks = [m for m in members if isinstance(m, Rank)]
    # "Nines above 7" cannot be said, since it sounds like an order, and is only the nines.
    members = [m for m in members if not (ranks and _spans(m, ranks[0]))]
    suits = [m for m in members if is_suit(m)]
    if ranks and suits:
        assert isinstance(suits[0], Named)
        rest = (m for m in members if m not in (ranks[0], suits[0]))
        return both(OneCard(Card(ranks[0].rank, suits[0].name)), *rest)
    return Both(tuple(members)) if len(members) > 1 else members[0] if members else ALL


def _spans(cards: CardSet, rank: Rank) -> bool:
    return isinstance(cards, Range) and not cards.worth and may_overlap(cards, rank)


def without(base: CardSet, removed: CardSet) -> CardSet:
    if base == ALL or removed == ALL:
        return opposite(removed)
    if isinstance(removed, Except):
        if is_empty(left := both(base, opposite(removed))):
            raise Senseless("That leaves no cards at all.")
        return left
    if isinstance(base, Except):
        return without(base.base, either(base.removed, removed))
    return Except(base, removed) if may_overlap(base, removed) else base


def is_empty(cards: CardSet) -> bool:
    """Whether no card can be in it, whatever the round."""
    if isinstance(cards, Both):
        known = (held for held in map(printed, cards.members) if held is not None)
        return not WHOLE_DECK.intersection(*known)
    return printed(cards) == frozenset()


def alike(one: CardSet, other: CardSet) -> bool:
    return one == other or (printed(one) is not None and printed(one) == printed(other))


def may_overlap(one: CardSet, other: CardSet) -> bool:
    a, b = printed(one), printed(other)
    return not are_opposite(one, other) if a is None or b is None else bool(a & b)


def are_opposite(one: CardSet, other: CardSet) -> bool:
    """Whether the two divide the deck between them, in every round."""
    a, b = printed(one), printed(other)
    if a is not None and b is not None:
        return a == WHOLE_DECK - b
    try:
        return opposite(one) == other
    except Senseless:
        return False
