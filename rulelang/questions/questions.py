"""A question is a precise wording and a test of the stacks. These are about whole rounds."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from rulelang.errors import Senseless
from rulelang.language.printer import is_singular, set_text
from rulelang.language.sets import (
    ALL,
    CardSet,
    Trait,
    printed,
    reads_worth,
)
from rulelang.language.tree import HIGHEST, LOWEST, Distance
from rulelang.parsing.meanings import Meanings
from rulelang.questions.probe import (
    ABOVE,
    HIGHER,
    LEVEL,
    SAME_RANK,
    SAME_SUIT,
    Probe,
    inside,
)
from rulelang.ranking import evaluator
from rulelang.ranking.compare import differs, same
from rulelang.ranking.rounds import Array, Rounds


@dataclass(frozen=True)
class Question:
    reading: str
    test: Callable[[Probe], bool] = field(compare=False)


means = Meanings()

_OUTSIDE = {
    "rounds": "an earlier round",
    "players": "a player's name or seat",
    "turns": "the order of play",
}


def name_of(cards: CardSet) -> str:
    if reads_worth(cards) or printed(cards) == frozenset():
        raise Senseless  # What a card is worth is a matter of wording.
    return set_text(cards)


def deck_mask(cards: CardSet) -> Array:
    if not printed(cards):
        raise Senseless
    return inside(cards)


def end_of(end: str) -> tuple[bool, str]:
    return (True, "high") if end.startswith("high") else (False, "low")


@means
def other_cards() -> str:
    return "other cards"


@means
def the_rest() -> CardSet:
    return ALL


@means
def matters(topic: str) -> Question:
    if topic in _OUTSIDE:
        return Question(f"Does {_OUTSIDE[topic]} ever change a stack?", lambda probe: False)
    if topic == "other cards":
        return Question(
            "Can the other cards of a round change how two cards stand to each other?",
            lambda probe: bool((np.sum(list(probe.standings.values()), axis=0) > 1).any()),
        )
    if topic == "rank":
        reading = "Can changing only the numbers of the cards change a stack?"
        return Question(reading, lambda probe: probe.needs_more_than("suit"))
    change = (
        "only the suits of the cards" if topic == "suit" else "a card to a suit of the other colour"
    )
    return Question(
        f"Can changing {change} change a stack?", lambda probe: probe.needs_more_than("rank")
    )


@means
def does_not_matter(topic: str) -> Question:
    if topic not in ("rank", "suit", "colour"):
        raise Senseless
    changed = "numbers" if topic == "rank" else "suits"
    reading = f"Does every stack stay the same when only the {changed} of its cards change?"
    return Question(reading, lambda probe: not matters(topic).test(probe))


@means
def only_about(trait: Trait) -> Question:
    name = "number" if trait == "rank" else trait
    return Question(
        f"Do the {name}s of the cards alone decide every stack?",
        lambda probe: not probe.needs_more_than(trait),
    )


def _always_on_top(end: str, place: int) -> Question:
    high, word = end_of(end)

    def upset(rounds: Rounds, tiers: Array) -> Array:
        plain = evaluator.tiers([HIGHEST if high else LOWEST], rounds)
        wrong = differs(tiers == 0, plain == place)
        return wrong & (plain.max(axis=0) == rounds.size - 1) if place else wrong

    which = (
        f"second {word}est printed number, when no two match"
        if place
        else f"{word}est printed number"
    )
    return Question(
        f"Is the top of the stack always exactly the {which}?", lambda probe: not probe.ever(upset)
    )


@means
def end_wins(end: str) -> Question:
    return _always_on_top(end, place=0)


@means
def second_wins(end: str) -> Question:
    return _always_on_top(end, place=1)


def _by_number(end: str, other: str | None = None) -> tuple[Array, str]:
    high, word = end_of(end)
    if other and (end_of(other)[0] == high or "est" in end + other):
        raise Senseless
    return HIGHER if high else HIGHER.T, word


@means
def end_wins_in_suit(end: str) -> Question:
    pairs, word = _by_number(end)
    reading = f"Of two cards of one suit, does the {word}er printed number always beat the other?"
    return Question(reading, lambda probe: probe.always_stands(ABOVE, pairs & SAME_SUIT))


@means
def end_beats(end: str, other_end: str) -> Question:
    pairs, word = _by_number(end, other_end)
    reading = f"Of any two cards, does the {word}er printed number always beat the other?"
    return Question(reading, lambda probe: probe.always_stands(ABOVE, pairs))


@means
def end_can_beat(end: str, other_end: str) -> Question:
    pairs, _ = _by_number(end, other_end)
    reading = f"Can a card ever beat one with a {end_of(other_end)[1]}er printed number?"
    return Question(reading, lambda probe: probe.can_stand(ABOVE, pairs))


@means
def backwards() -> Question:
    reading = "Is every round stacked from the lowest printed number to the highest?"
    return Question(reading, lambda probe: same(probe.rules, (LOWEST,), probe.players))


def do(cards: CardSet) -> str:
    return f"{'Does' if is_singular(cards) else 'Do'} {name_of(cards)}"


@means
def can_tie() -> Question:
    return Question(
        "Can two cards ever share a place?", lambda probe: bool(probe.standings[LEVEL].any())
    )


@means
def same_ties(trait: str) -> Question:
    if trait != "rank":
        raise Senseless
    reading = "Do two cards with the same printed number always share a place?"
    return Question(reading, lambda probe: probe.always_stands(LEVEL, SAME_RANK))


@means
def closest(level: int | None = None) -> Question:
    targets = range(2, 13) if level is None else [level]
    point = "some number from 2 to 12" if level is None else level
    return Question(
        f"Is every round stacked only by how close the printed numbers are to {point}?",
        lambda probe: any(same(probe.rules, (Distance(True, n),), probe.players) for n in targets),
    )
