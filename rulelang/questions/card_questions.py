"""Questions about play that ask how some cards stand to others."""

import numpy as np

from rulelang.cards import Card
from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.combine import may_overlap
from rulelang.language.printer import set_text
from rulelang.language.sets import (
    ALL,
    PAIRED,
    CardSet,
    Except,
    Matched,
    Named,
    OneCard,
    Rank,
    Trait,
    is_suit,
    printed,
)
from rulelang.language.transforms import Transform
from rulelang.language.tree import Filter, SuitOrder, Trump
from rulelang.questions.parts import GROUPS
from rulelang.questions.probe import (
    ABOVE,
    BELOW,
    HIGHER,
    LEVEL,
    SAME_RANK,
    SAME_SUIT,
    Probe,
    inside,
)
from rulelang.questions.question import (
    Question,
    Subject,
    are,
    deck_mask,
    do,
    end_of,
    name_of,
    of_wording,
    one_of,
    weighing,
)
from rulelang.questions.value_questions import worth_more, worth_more_than
from rulelang.ranking.rounds import Array

means = Meanings()

# A smaller lead than this is the noise of a sample.
_NOISE = 0.025


@means
def the_rest() -> CardSet:
    return ALL


@means
def in_order(cards: CardSet) -> Question:
    return end_wins_in_suit(cards, "high")


@means
def end_wins_in_suit(cards: CardSet, end: str) -> Question:
    return _among(cards, end, "" if is_suit(cards) else " of one suit")


@means
def end_wins_among(cards: CardSet, end: str) -> Question:
    return _among(cards, end)


def _among(cards: CardSet, end: str, suited: str = "") -> Question:
    held, (high, word) = deck_mask(cards), end_of(end)
    pairs = np.outer(held, held) & (HIGHER if high else HIGHER.T) & (SAME_SUIT | (not suited))
    if not pairs.any():
        raise Senseless
    reading = f"Among {set_text(cards)}{suited}, does the {word}er number always win?"
    return Question(reading, lambda probe: probe.always_stands(ABOVE, pairs))


@means
def end_beats_in_suit(ends: tuple[str, str], suits: tuple[str, str]) -> Question:
    if suits[0] != suits[1] or end_of(ends[0]) == end_of(ends[1]):
        raise Senseless
    return end_wins_among(Named(suits[0]), ends[0])


def rivals_of(cards: CardSet, rivals: CardSet) -> str:
    """A card is never its own rival, so rivals that are among the cards are left out."""
    own, other = printed(cards), printed(rivals)
    if cards in (ALL, rivals) or (own and other and other <= own):
        raise Senseless
    if rivals == ALL:
        return "every other card"
    name = name_of(rivals)
    is_shared = may_overlap(cards, rivals) and not isinstance(rivals, Except)
    return f"the rest of the {name.removeprefix('the ')}" if is_shared else name


@means
def always_beats(cards: CardSet, rivals: CardSet) -> Question:
    return Question(
        f"{do(cards)} always beat {rivals_of(cards, rivals)}?",
        lambda probe: not probe.can_meet(cards, rivals, np.greater_equal),
    )


@means
def even_the_least(cards: CardSet, rivals: CardSet) -> Question:
    """In "even a small spade" the spade is not an even one."""
    return weighing(2, always_beats(cards, rivals))


@means
def lone_one_wins(cards: CardSet) -> Question:
    """It may be for being a heart, or for being alone."""
    trait = next((trait for trait, groups in GROUPS.items() if cards in groups), None)
    if trait is None:
        raise Senseless
    return one_of(on_top(cards), on_top(Matched(trait, False)))


def beats_in_suit(cards: CardSet, rivals: CardSet) -> Question:
    pairs = np.outer(deck_mask(cards), deck_mask(rivals) & ~inside(cards)) & SAME_SUIT
    if not pairs.any():
        raise Senseless
    reading = f"{do(cards)} always beat {rivals_of(cards, rivals)} of the same suit?"
    return Question(reading, lambda probe: probe.always_stands(ABOVE, pairs))


@means
def beats_if_both(cards: CardSet, rivals: CardSet, suited: str) -> Question:
    if not (isinstance(cards, Rank) and isinstance(rivals, Rank)):
        raise Senseless
    return always_beats(*(OneCard(Card(rank.rank, suited)) for rank in (cards, rivals)))


@means
def beats_same_number(cards: CardSet, rivals: CardSet = ALL) -> Question:
    pairs = np.outer(deck_mask(cards), deck_mask(rivals) & ~inside(cards)) & SAME_RANK
    if not pairs.any():
        raise Senseless
    reading = f"{do(cards)} always beat {rivals_of(cards, rivals)} of the same number?"
    return Question(reading, lambda probe: probe.always_stands(ABOVE, pairs))


@means
def beats_alike(cards: CardSet, rivals: CardSet, trait: str) -> Question:
    if trait == "colour":
        raise Senseless
    return (beats_in_suit if trait == "suit" else beats_same_number)(cards, rivals)


@means
def better_than(cards: CardSet, better: int, rivals: CardSet) -> Question:
    if rivals == ALL:
        return does_well(cards, better)
    if isinstance(cards, OneCard) and may_overlap(cards, rivals):
        raise Senseless  # "Is the 5 of hearts higher than 5?" is about its value.
    first, second = (cards, rivals) if better else (rivals, cards)
    if isinstance(first, Rank) and isinstance(second, Rank):
        return beats_in_suit(first, second)
    if all(len({card.rank for card in printed(one) or ()}) == 1 for one in (cards, rivals)):
        return always_beats(first, second)
    # Of suits and colours it may mean "worth more", and that has another answer.
    return one_of(does_well(first, 1, second), worth_more_than(first, 1, second))


@means
def counts_for_more(subject: Subject, more: int) -> Question:
    """A trump is worth more in everyday words, though it has no more points."""
    points, (cards, *others) = worth_more(subject, more), subject.choices
    return points if others or cards == ALL else one_of(points, does_well(cards, more))


@means
def counts_for_more_than(cards: CardSet, more: int, others: CardSet) -> Question:
    return one_of(worth_more_than(cards, more, others), better_than(cards, more, others).senses[0])


@means
def higher_than(cards: CardSet, higher_than: int, rivals: CardSet) -> Question:
    if rivals == ALL:
        return always_beats(cards, ALL) if higher_than else at_bottom(cards)
    return better_than(cards, higher_than, rivals)


@means
def company(shares: int, trait: Trait) -> CardSet:
    return Matched(trait, bool(shares))


@means
def matching_others() -> CardSet:
    return PAIRED


@means
def company_does_well(company: CardSet, better: int) -> Question:
    return does_well(company, better)


@means
def does_well(cards: CardSet, better: int, rivals: CardSet = ALL) -> Question:
    sign, word = (1, "better") if better else (-1, "worse")
    if is_suit(cards) and rivals == ALL:
        others = [suit for suit in GROUPS["suit"] if suit != cards]
        return Question(
            f"{do(cards)} usually do {word} than most other suits?",
            lambda probe: sum(sign * probe.lead(cards, suit) > _NOISE for suit in others) > 1,
        )
    name = "the other cards" if rivals == ALL else rivals_of(cards, rivals)
    return Question(
        f"{do(cards)} usually do {word} than {name}?",
        lambda probe: sign * probe.lead(cards, rivals) > _NOISE,
    )


@means
def can_beat(cards: CardSet, rivals: CardSet) -> Question:
    if rivals == ALL:
        raise Senseless  # "Can it beat everything?" may mean one at a time, or all at once.
    return Question(
        f"Can {name_of(cards)} ever beat {rivals_of(cards, rivals)}?",
        lambda probe: probe.can_meet(cards, rivals, np.less),
    )


@means
def can_beat_alike(cards: CardSet, rivals: CardSet, trait: Trait) -> Question:
    alike, word = (SAME_SUIT, "suit") if trait == "suit" else (SAME_RANK, "number")
    pairs = np.outer(deck_mask(cards), deck_mask(rivals) & ~inside(cards)) & alike
    if trait == "colour" or not pairs.any():
        raise Senseless
    reading = f"Can {name_of(cards)} ever beat {rivals_of(cards, rivals)} of the same {word}?"
    return Question(reading, lambda probe: probe.can_stand(ABOVE, pairs))


@means
def worth_playing(cards: CardSet) -> Question:
    return one_of(does_well(cards, 1), can_win(cards))


@means
def to_avoid(cards: CardSet) -> Question:
    return does_well(cards, 0)


@means
def always_loses_to(cards: CardSet, rivals: CardSet) -> Question:
    return at_bottom(cards) if rivals == ALL else always_beats(rivals, cards)


@means
def can_lose_to(cards: CardSet, others: CardSet) -> Question:
    return can_beat(others, cards)


@means
def can_lose(cards: CardSet) -> Question:
    return Question(
        f"Can any other card ever beat {name_of(cards)}?",
        lambda probe: probe.can_meet(cards, ALL, np.greater),
    )


@means
def can_win(cards: CardSet) -> Question:
    return Question(f"Can {name_of(cards)} ever win?", lambda probe: probe.can_win(cards))


@means
def only_winners(cards: CardSet) -> Question:
    reading = f"Can only {name_of(cards)} win?"
    return Question(reading, lambda probe: not probe.can_win(Except(ALL, cards)), weight=1)


@means
def ties_with(cards: CardSet, others: CardSet) -> Question:
    if isinstance(cards, Rank) and isinstance(others, Rank) and cards != others:
        pairs = np.outer(inside(cards), inside(others)) & SAME_SUIT
        reading = f"{do(cards)} always tie with {name_of(others)} of the same suit?"
        return Question(reading, lambda probe: probe.always_stands(LEVEL, pairs))
    if not all(len({card.rank for card in printed(one) or ()}) == 1 for one in (cards, others)):
        raise Senseless
    return Question(
        f"{do(cards)} always tie with {rivals_of(cards, others)}?",
        lambda probe: not probe.can_meet(cards, others, np.not_equal),
    )


@means
def can_tie_with(cards: CardSet, rivals: CardSet) -> Question:
    return Question(
        f"Can {name_of(cards)} ever tie with {rivals_of(cards, rivals)}?",
        lambda probe: probe.can_meet(cards, rivals, np.equal),
    )


@means
def on_top(cards: CardSet) -> Question:
    if not isinstance(cards, OneCard):
        return always_beats(cards, ALL)
    reading = f"{do(cards)} always win or tie for first?"
    return Question(reading, lambda probe: not probe.can_meet(cards, ALL, np.greater))


def at_bottom(cards: CardSet) -> Question:
    return Question(
        f"{do(cards)} always lose to {rivals_of(cards, ALL)}?",
        lambda probe: not probe.can_meet(cards, ALL, np.less_equal),
    )


@means
def worst(cards: CardSet) -> Question:
    return Question(
        f"{are(cards)} always the worst, alone or tied?",
        lambda probe: not probe.can_meet(cards, ALL, np.less),
    )


@means
def stands(cards: CardSet, end: str) -> Question:
    """Aces can be high when the lowest card wins, so the aim is left out."""
    if not isinstance(cards, Rank):
        raise Senseless
    high, word = end_of(end)
    way = ABOVE if high else BELOW
    pairs = np.outer(inside(cards), ~inside(cards)) & SAME_SUIT

    def test(probe: Probe) -> bool:
        is_usual = probe.of().always_stands(way, pairs)
        parts = [probe.only(Transform | Filter | Trump | SuitOrder)]
        parts += [] if is_usual else [probe.only(Transform)]
        return any(part.always_stands(way, pairs) for part in parts)

    return of_wording(f"{do(cards)} count as the {word}est cards of their suit?", test)


@means
def one_card_always_wins() -> Question:
    """Four aces that tie are not one card."""

    def each_is_matched(ways: dict[int, Array]) -> object:
        return (ways[BELOW] | ways[LEVEL]).any(axis=1).all()

    reading = "Is there one card that always beats every other card?"
    return Question(reading, lambda probe: not probe.pairs_show(each_is_matched), weight=1)


@means
def some_card_on_top() -> Question:
    return Question(
        "Is there a card that always wins or ties for first?",
        lambda probe: not probe.pairs_show(lambda ways: ways[BELOW].any(axis=1).all()),
    )


@means
def some_card_always_wins() -> Question:
    return one_of(one_card_always_wins(), some_card_on_top())


def the_best(cards: CardSet) -> Question:
    """The best card may be alone at the top, or level with others."""
    if not isinstance(cards, OneCard):
        return on_top(cards)
    return one_of(always_beats(cards, ALL), on_top(cards))


@means
def the_worst(cards: CardSet) -> Question:
    return one_of(at_bottom(cards), worst(cards)) if isinstance(cards, OneCard) else worst(cards)
