"""Questions about the suits and colours."""

import itertools

import numpy as np

from rulelang.cards import SUITS
from rulelang.errors import Senseless
from rulelang.language.combine import may_overlap, opposite
from rulelang.language.sets import CardSet, Either, Named, is_colour, is_suit
from rulelang.parsing.meanings import Meanings
from rulelang.questions.probe import (
    ABOVE,
    BELOW,
    HIGHER,
    LEVEL,
    RANK,
    SAME_RANK,
    SAME_SUIT,
    SUIT,
    Probe,
    inside,
    suits_of,
)
from rulelang.questions.questions import Question, deck_mask, do, name_of
from rulelang.ranking.rounds import Array

means = Meanings()

_TRUMPS = {
    "suit": ("suit", SUITS),
    "colour": ("colour", ("red", "black")),
    "either": ("suit or colour", (*SUITS, "red", "black")),
}


@means
def suits_alike() -> Question:
    return Question(
        "Does swapping any two suits leave every stack the same?",
        lambda probe: not any(probe.tells_apart(pair) for pair in itertools.pairwise(SUITS)),
    )


@means
def unlike_each_other(cards: CardSet) -> Question:
    if not (isinstance(cards, Either) and all(is_suit(c) or is_colour(c) for c in cards.members)):
        raise Senseless
    opposite_question = treated_alike(cards)
    reading = f"Can swapping {name_of(cards)} change a stack?"
    return Question(reading, lambda probe: not opposite_question.test(probe))


def _suit_pairs(suit: int, other: int) -> Array:
    return np.outer(suit == SUIT, other == SUIT)


@means
def has_trump(trump: str = "suit") -> Question:
    which, names = _TRUMPS[trump]
    groups = [inside(Named(name)) for name in names]
    return Question(
        f"Is there a {which} whose cards always beat all other cards?",
        lambda probe: any(probe.always_stands(ABOVE, np.outer(held, ~held)) for held in groups),
    )


@means
def suits_ordered() -> Question:
    def test(probe: Probe) -> bool:
        pairs = (_suit_pairs(*two) for two in itertools.combinations(range(4), 2))
        return all(probe.always_stands(ABOVE, p) or probe.always_stands(BELOW, p) for p in pairs)

    return Question("Between two different suits, does the same one always win?", test)


@means
def suit_breaks_ties() -> Question:
    def test(probe: Probe) -> bool:
        by_ranks = [m.reshape(4, 13, 4, 13).any(axis=(0, 2)) for m in probe.standings.values()]
        varies = (np.sum(by_ranks, axis=0) > 1) & ~np.eye(13, dtype=bool)
        return not varies.any() and probe.can_stand(ABOVE, SAME_RANK)

    return Question(
        "Do suits separate some equal numbers, "
        "while two different numbers always stand the same way?",
        test,
    )


def _colours_differ(probe: Probe) -> bool:
    red, black = suits_of("red"), suits_of("black")
    return all(probe.tells_apart(*zip(red, order, strict=True)) for order in (black, black[::-1]))


@means
def special(cards: CardSet) -> Question:
    if is_colour(cards):
        return Question("Can swapping red and black change a stack?", _colours_differ)
    if not (isinstance(cards, Named) and is_suit(cards)):
        raise Senseless
    a, b, c = (suit for suit in SUITS if suit != cards.name)
    return Question(
        f"Are {cards.name} treated differently, while the other three suits are treated alike?",
        lambda probe: (
            probe.tells_apart((cards.name, a))
            and not (probe.tells_apart((a, b)) or probe.tells_apart((b, c)))
        ),
    )


def _favoured(probe: Probe, pairs: Array, way: int) -> bool:
    return probe.can_stand(way, pairs & SAME_RANK) and not probe.can_stand(-way, pairs & SAME_RANK)


@means
def worth_more(cards: CardSet, more: int, others: CardSet | None = None) -> Question:
    rivals = others or opposite(cards)
    if not all(
        is_suit(c) or is_colour(c) or c == opposite(cards) for c in (cards, rivals)
    ) or may_overlap(cards, rivals):
        raise Senseless
    pairs = np.outer(deck_mask(cards), deck_mask(rivals))
    over, under = ("above", "below") if more else ("below", "above")
    reading = f"{do(cards)} sometimes rank {over}, and never {under}, "
    reading += f"the same number in {name_of(rivals)}?"
    return Question(reading, lambda probe: _favoured(probe, pairs, ABOVE if more else BELOW))


@means
def some_suit_better(more: int) -> Question:
    over, under = ("above", "below") if more else ("below", "above")

    def test(probe: Probe) -> bool:
        way = ABOVE if more else BELOW
        return any(
            all(_favoured(probe, _suit_pairs(s, o), way) for o in range(4) if o != s)
            for s in range(4)
        )

    return Question(
        f"Is there a suit that sometimes ranks {over}, and never {under}, "
        "the same number in each other suit?",
        test,
    )


@means
def treated_alike(cards: CardSet, others: CardSet | None = None) -> Question:
    sets = (cards, others) if others else (cards,)
    parts = sets[0].members if len(sets) == 1 and isinstance(sets[0], Either) else sets
    names = [part.name for part in parts if isinstance(part, Named)]
    if len(set(parts)) == 2 and all(map(is_colour, parts)):
        return Question(
            "Does swapping red and black leave every stack the same?",
            lambda probe: not _colours_differ(probe),
        )
    if len(set(parts)) == 2 and all(map(is_suit, parts)):
        reading = f"Does swapping {names[0]} and {names[1]} leave every stack the same?"
        return Question(reading, lambda probe: not probe.tells_apart((names[0], names[1])))
    held = np.any([deck_mask(one) for one in sets], axis=0)
    pairs = np.outer(held, held) & SAME_SUIT & HIGHER
    if not pairs.any() or (held != held[:13][RANK - 1]).any():
        raise Senseless
    reading = f"Do {' and '.join(map(name_of, sets))} of one suit always share a place?"
    return Question(reading, lambda probe: probe.always_stands(LEVEL, pairs))
