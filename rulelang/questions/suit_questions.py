"""Questions about play that concern the suits and colours."""

import itertools

import numpy as np

from rulelang.cards import SUITS
from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.combine import either
from rulelang.language.printer import set_text
from rulelang.language.sets import ALL, CardSet, Either, Named, OneCard, Trait, is_colour, is_suit
from rulelang.language.tree import NoNumbers, TieBreak, flattened
from rulelang.questions.card_questions import does_well, ties_with
from rulelang.questions.parts import GROUPS
from rulelang.questions.probe import (
    ABOVE,
    HIGHER,
    LEVEL,
    RANK,
    SAME_RANK,
    SAME_SUIT,
    SUIT,
    Probe,
    suits_of,
)
from rulelang.questions.question import Question, deck_mask, name_of, of_wording, one_of
from rulelang.ranking.rounds import Array

means = Meanings()


@means
def suits_alike() -> Question:
    return Question(
        "Are all four suits treated the same?",
        lambda probe: not any(probe.tells_apart(pair) for pair in itertools.pairwise(SUITS)),
    )


@means
def unlike_each_other(cards: CardSet) -> Question:
    if not (isinstance(cards, Either) and all(is_suit(c) or is_colour(c) for c in cards.members)):
        raise Senseless
    opposite_question = treated_alike(cards)
    reading = f"Is there any difference between {name_of(cards)}?"
    return Question(reading, lambda probe: not opposite_question.test(probe))


def suit_pairs(suit: int, other: int) -> Array:
    return np.outer(suit == SUIT, other == SUIT)


@means
def suit_breaks_ties() -> Question:
    def varies(ways: dict[int, Array]) -> bool:
        by_ranks = [pairs.reshape(4, 13, 4, 13).any(axis=(0, 2)) for pairs in ways.values()]
        return bool(((np.sum(by_ranks, axis=0) > 1) & ~np.eye(13, dtype=bool)).any())

    def test(probe: Probe) -> bool:
        return not probe.pairs_show(varies) and probe.can_stand(ABOVE, SAME_RANK)

    return Question("Does the suit matter only for breaking ties?", test, weight=1)


@means
def breaks_ties(trait: Trait) -> Question:
    def test(probe: Probe) -> bool:
        breakers = (rule for rule in flattened(probe.rules) if isinstance(rule, TieBreak))
        other: Trait = "suit" if trait == "rank" else "rank"
        return any(probe.of(NoNumbers(), rule).needs_more_than(other) for rule in breakers)

    name = {"rank": "number", "colour": "suit or colour"}.get(trait, trait)
    return of_wording(f"Does any rule break ties by {name}?", test)


def _colours_differ(probe: Probe) -> bool:
    red, black = suits_of("red"), suits_of("black")
    return all(probe.tells_apart(*zip(red, order, strict=True)) for order in (black, black[::-1]))


@means
def some_suit_better(better: int) -> Question:
    """With both red suits on top, some suits are better, but no one suit is."""
    return one_of(suits_differ(better), one_suit_better(better))


@means
def suits_differ(better: int) -> Question:
    sides = [does_well(one, 1, other) for one, other in itertools.permutations(GROUPS["suit"], 2)]
    return Question(
        f"Does some suit usually do {'better' if better else 'worse'} than another?",
        lambda probe: any(side.test(probe) for side in sides),
    )


@means
def one_suit_better(better: int) -> Question:
    def test(probe: Probe) -> bool:
        suits = GROUPS["suit"]
        return any(
            all(does_well(suit, better, other).test(probe) for other in suits if other != suit)
            for suit in suits
        )

    reading = f"Is one suit {'better' if better else 'worse'} than all the others?"
    return Question(reading, test, weight=1)


@means
def some_colour_better(better: int) -> Question:
    sides = [does_well(Named(colour), 1) for colour in ("red", "black")]
    return Question(
        f"Is one colour {'better' if better else 'worse'} than the other?",
        lambda probe: any(side.test(probe) for side in sides),
    )


@means
def treated_alike(cards: CardSet, others: CardSet | None = None) -> Question:
    sets = (cards, others) if others else (cards,)
    parts = sets[0].members if len(sets) == 1 and isinstance(sets[0], Either) else sets
    names = [part.name for part in parts if isinstance(part, Named)]
    if len(set(parts)) == 2 and all(map(is_colour, parts)):
        return Question(
            "Are red and black treated the same?",
            lambda probe: not _colours_differ(probe),
        )
    if len(set(parts)) == 2 and all(map(is_suit, parts)):
        reading = f"Are {names[0]} and {names[1]} treated the same?"
        return Question(reading, lambda probe: not probe.tells_apart((names[0], names[1])))
    if all(isinstance(part, OneCard) for part in parts) and len(parts) == 2:
        return ties_with(*parts)
    if len(sets) > 1 and ALL in sets:
        sets = (ALL,)
    held = np.any([deck_mask(one) for one in sets], axis=0)
    pairs = np.outer(held, held) & SAME_SUIT & HIGHER
    is_one_suit = len(sets) == 1 and is_suit(sets[0])
    if not pairs.any() or ((held != held[:13][RANK - 1]).any() and not is_one_suit):
        raise Senseless
    reading = f"Do {set_text(either(*sets))}{'' if is_one_suit else ' of one suit'} always tie?"
    return Question(reading, lambda probe: probe.always_stands(LEVEL, pairs))
