"""Questions about how some cards stand to others."""

import numpy as np

from rulelang.errors import Senseless
from rulelang.language.combine import may_overlap
from rulelang.language.sets import ALL, CardSet, OneCard, Rank, printed
from rulelang.parsing.meanings import Meanings
from rulelang.questions.probe import (
    ABOVE,
    BELOW,
    HIGHER,
    RANK,
    SAME_SUIT,
    Probe,
    in_set,
    inside,
)
from rulelang.questions.questions import Question, deck_mask, do, end_of, name_of
from rulelang.ranking.rounds import Array, Rounds

means = Meanings()


@means
def in_order(cards: CardSet) -> Question:
    held = deck_mask(cards)
    pairs = np.outer(held, held) & SAME_SUIT & HIGHER
    if not pairs.any():
        raise Senseless
    reading = f"Among {name_of(cards)} of one suit, does the higher printed number always win?"
    return Question(reading, lambda probe: probe.always_stands(ABOVE, pairs))


def _rivals(cards: CardSet, rivals: CardSet) -> str:
    """A card is never its own rival, so rivals that are among the cards are left out."""
    own, other = printed(cards), printed(rivals)
    if cards in (ALL, rivals) or (own and other and other <= own):
        raise Senseless
    if rivals == ALL:
        return "every other card"
    return name_of(rivals) + (
        f" that are not {name_of(cards)}" if may_overlap(cards, rivals) else ""
    )


@means
def always_beats(cards: CardSet, rivals: CardSet) -> Question:
    return Question(
        f"{do(cards)} always beat {_rivals(cards, rivals)}?",
        lambda probe: not probe.can_meet(cards, rivals, np.greater_equal),
    )


@means
def beats(cards: CardSet, rivals: CardSet) -> Question:
    if not (isinstance(cards, Rank) and isinstance(rivals, Rank)):
        return always_beats(cards, rivals)
    pairs = np.outer(inside(cards), inside(rivals)) & SAME_SUIT
    reading = f"{do(cards)} always beat {_rivals(cards, rivals)} of the same suit?"
    return Question(reading, lambda probe: probe.always_stands(ABOVE, pairs))


@means
def better_than(cards: CardSet, others: CardSet) -> Question:
    # Of suits and colours it may mean "worth more", and that has another answer.
    if not all(isinstance(one, Rank | OneCard) for one in (cards, others)):
        raise Senseless
    return beats(cards, others)


@means
def can_beat(cards: CardSet, rivals: CardSet) -> Question:
    if rivals == ALL:
        raise Senseless  # "Can it beat everything?" may mean one at a time, or all at once.
    name = _rivals(cards, rivals)
    return Question(
        f"Can {name_of(cards)} ever beat {name}?",
        lambda probe: probe.can_meet(cards, rivals, np.less),
    )


@means
def loses_to(cards: CardSet, others: CardSet) -> Question:
    return always_beats(others, cards)


@means
def can_lose_to(cards: CardSet, others: CardSet) -> Question:
    return can_beat(others, cards)


@means
def can_win(cards: CardSet) -> Question:
    def wins(rounds: Rounds, tiers: Array) -> Array:
        return np.asarray(in_set(cards, rounds) & (tiers == 0) & tiers.any(axis=0))

    if cards == ALL:
        raise Senseless
    reading = f"Can {name_of(cards)} be on top of a round, other than one where every card ties?"
    return Question(reading, lambda probe: probe.ever(wins))


@means
def always_wins(cards: CardSet) -> Question:
    if not isinstance(cards, OneCard):
        return always_beats(cards, ALL)
    reading = f"Is {name_of(cards)} on top, alone or tied, whenever it is played?"
    return Question(reading, lambda probe: not probe.can_meet(cards, ALL, np.greater))


@means
def always_loses(cards: CardSet) -> Question:
    if isinstance(cards, OneCard):
        return worst(cards)
    return Question(
        f"{do(cards)} always rank below {_rivals(cards, ALL)}?",
        lambda probe: not probe.can_meet(cards, ALL, np.less_equal),
    )


@means
def worst(cards: CardSet) -> Question:
    return Question(
        f"{do(cards)} always rank below or level with {_rivals(cards, ALL)}?",
        lambda probe: not probe.can_meet(cards, ALL, np.less),
    )


@means
def stands(cards: CardSet, end: str) -> Question:
    if not isinstance(cards, Rank):
        raise Senseless
    way, word = (ABOVE, "above") if end_of(end)[0] else (BELOW, "below")
    pairs = np.outer(inside(cards), ~inside(cards)) & SAME_SUIT
    reading = f"{do(cards)} always rank {word} every other card of their suit?"
    return Question(reading, lambda probe: probe.always_stands(way, pairs))


@means
def some_card_always_wins() -> Question:
    reading = "Is there a card that is on top, alone or tied, whenever it is played?"
    return Question(reading, lambda probe: not probe.standings[BELOW].any(axis=1).all())


@means
def some_card_never_wins() -> Question:
    def test(probe: Probe) -> bool:
        # By plain high card, a card can win if enough others are no higher.
        usually = (probe.players <= 4 * RANK) & (RANK > 1)
        return bool((usually & ~probe.winners).any())

    return Question("Is there a card that could win by plain high card, and now never can?", test)
