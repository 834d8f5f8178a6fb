"""Subjects and amounts, which questions of every sort are made of."""

import numpy as np

from rulelang.cards import RANKS, SUITS
from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.printer import is_singular
from rulelang.language.sets import ALL, CardSet, Either, Named, Rank, Trait, is_colour, printed
from rulelang.questions.question import SOME_CARDS, Amount, Question, Subject, doubtful, name_of

means = Meanings()

GROUPS: dict[Trait, tuple[CardSet, ...]] = {
    "suit": tuple(map(Named, SUITS)),
    "colour": (Named("red"), Named("black")),
    "rank": tuple(map(Rank, RANKS)),
}


@means
def asked(question: Question) -> Question:
    return question


@means
def without_its_not(question: Question) -> Question:
    return doubtful(question)


@means
def denied(denial: Question) -> Question:
    return doubtful(denial)


@means
def only_its_topic(topic: Question) -> Question:
    return doubtful(topic)


@means
def these_cards(cards: CardSet) -> Subject:
    return Subject(name_of(cards), (cards,), singular=is_singular(cards))


@means
def all_these(cards: CardSet = ALL) -> Subject:
    name = "cards" if cards == ALL else name_of(cards)
    if cards != ALL and is_singular(cards):
        raise Senseless
    return Subject(f"all {name}", (cards,), whole=True, weight=1)


@means
def some_cards() -> Subject:
    return SOME_CARDS


@means
def some_group(trait: Trait) -> Subject:
    return Subject(f"some {trait}", GROUPS[trait], whole=True, singular=True)


@means
def one_of_these(cards: CardSet) -> Subject:
    trait: Trait = "suit" if is_colour(cards) else "rank"
    held = printed(cards) or frozenset()
    groups = tuple(group for group in GROUPS[trait] if held >= (printed(group) or held))
    if len(groups) < 2 or len(groups) * len(held & (printed(groups[0]) or held)) != len(held):
        raise Senseless
    name = name_of(cards).replace("cards", "suits") if trait == "suit" else name_of(cards)
    return Subject(f"one of the {name}", groups, singular=True, weight=1)


@means
def suit_of_colour(colour: str) -> Subject:
    return one_of_these(Named(colour))


@means
def exactly(number: int) -> Amount:
    return Amount(str(number), lambda n: np.equal(n, number), number)


@means
def past(bound: str, number: int) -> Amount:
    edge = number + {"least": -1, "most": 1}.get(bound, 0)
    if bound in ("above", "least"):
        return Amount(f"more than {edge}", lambda n: n > edge)
    return Amount(f"less than {edge}", lambda n: n < edge)


@means
def and_onward(number: int, onward: str) -> Amount:
    return past(onward, number)


@means
def from_to(numbers: tuple[int, int]) -> Amount:
    low, high = sorted(numbers)
    return Amount(f"between {low} and {high}", lambda n: (low <= n) & (n <= high))


@means
def of_parity(sort: str) -> Amount:
    if sort not in ("odd", "even"):
        raise Senseless
    return Amount(f"an {sort} number", lambda n: np.equal(n % 2, sort == "odd"))


@means
def below_zero() -> Amount:
    return Amount("less than 0", lambda n: n < 0)


def members_of(cards: CardSet) -> tuple[CardSet, ...]:
    return cards.members if isinstance(cards, Either) else (cards,)
