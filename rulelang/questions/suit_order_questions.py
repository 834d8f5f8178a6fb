"""Questions about the order of the suits."""

import itertools

from rulelang.cards import SUITS
from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.combine import either
from rulelang.language.ideas import Idea
from rulelang.language.sets import CardSet, Named, is_suit
from rulelang.language.tree import SuitOrder, flattened
from rulelang.questions.aim_questions import loses, made_trump
from rulelang.questions.card_questions import does_well
from rulelang.questions.form_questions import uses
from rulelang.questions.ideas import using
from rulelang.questions.parts import GROUPS
from rulelang.questions.probe import ABOVE, BELOW, SAME_RANK, Probe, suits_of
from rulelang.questions.question import Question, are, doubtful, of_wording, one_of, weighing
from rulelang.questions.suit_questions import one_suit_better, suit_breaks_ties, suit_pairs
from rulelang.ranking.rounds import Array

means = Meanings()

_PLACES = ("best", "second best", "third best", "worst")
_TWO_SUITS = [suit_pairs(*two) for two in itertools.combinations(range(len(SUITS)), 2)]


def _is_settled(probe: Probe, pairs: Array) -> bool:
    return probe.always_stands(ABOVE, pairs) or probe.always_stands(BELOW, pairs)


@means
def suits_ordered() -> Question:
    """Even if only to break ties, or by giving each suit its own bonus."""

    def test(probe: Probe) -> bool:
        return bool(using(Idea.SUIT_ORDER, probe.rules)) or all(
            _is_settled(probe, pairs & SAME_RANK) for pairs in _TWO_SUITS
        )

    return of_wording("Do the rules put all four suits in an order?", test)


@means
def suits_ordered_first() -> Question:
    def test(probe: Probe) -> bool:
        return any(isinstance(rule, SuitOrder) for rule in flattened(probe.rules)) or all(
            _is_settled(probe, pairs) for pairs in _TWO_SUITS
        )

    return of_wording("Does any rule put the suits in an order that comes before numbers?", test)


@means
def suits_have_order() -> Question:
    return one_of(suits_ordered(), suits_ordered_first())


@means
def suit_outweighs() -> Question:
    def test(probe: Probe) -> bool:
        parts = (probe, *map(probe.of, flattened(probe.rules)))
        return any(_is_settled(part, pairs) for part in parts for pairs in _TWO_SUITS)

    return of_wording("Does any rule put one suit above another, whatever their numbers?", test)


@means
def decides_first(traits: tuple[str, str]) -> Question:
    if traits.count("rank") != 1:
        raise Senseless
    if traits[0] == "rank":
        return doubtful(suit_breaks_ties())
    return one_of(suit_outweighs(), suits_ordered_first())


def _over_and_under(probe: Probe, suit: CardSet) -> tuple[int, ...]:
    """How many suits usually do better than this one, and how many worse."""
    others = [other for other in GROUPS["suit"] if other != suit]
    return tuple(
        sum(does_well(suit, better, other).test(probe) for other in others) for better in (0, 1)
    )


@means
def suit_stands(cards: CardSet, suit_place: int) -> Question:
    """Two suits that are level at the top are neither of them the best."""
    if not is_suit(cards):
        raise Senseless
    return Question(
        f"{are(cards)} usually the {_PLACES[suit_place - 1]} suit?",
        lambda probe: _over_and_under(probe, cards) == (suit_place - 1, len(SUITS) - suit_place),
        weight=2,
    )


@means
def suit_comes(cards: CardSet, turn: int) -> Question:
    return suit_stands(cards, turn)


@means
def suit_comes_last(cards: CardSet) -> Question:
    return suit_stands(cards, len(SUITS))


@means
def suit_is(cards: CardSet, turn: int) -> Question:
    """The best suit may be trump, or just have a small bonus."""
    ends = {1: [made_trump(cards)], len(SUITS): [loses(cards)]}
    return one_of(suit_stands(cards, turn), *ends.get(turn, []))


@means
def has_end_suit(suit_place: int) -> Question:
    if suit_place not in (1, len(SUITS)):
        raise Senseless
    return one_suit_better(suit_place == 1)


@means
def suit_of_colour_stands(colour: str, suit_place: int) -> Question:
    """Where the two suits of a colour are level, that colour holds both their places."""
    own = list(map(Named, suits_of(colour)))
    others = [suit for suit in GROUPS["suit"] if suit not in own]

    def holds_place(probe: Probe, suit: CardSet) -> bool:
        over, under = _over_and_under(probe, suit)
        is_clear = all(
            any(does_well(suit, better, other).test(probe) for better in (0, 1)) for other in others
        )
        return is_clear and over < suit_place <= len(SUITS) - under

    return Question(
        f"Is a {colour} suit usually the {_PLACES[suit_place - 1]} suit?",
        lambda probe: any(holds_place(probe, suit) for suit in own),
        weight=2,
    )


@means
def suits_circle() -> Question:
    return uses(Idea.CIRCLE)


@means
def suit_above(cards: CardSet, higher_than: int, others: CardSet) -> Question:
    first, second = (cards, others) if higher_than else (others, cards)
    return weighing(1, does_well(first, 1, second))


@means
def suits_go(suits: tuple[str, ...]) -> Question:
    if sorted(suits) != sorted(SUITS):
        raise Senseless
    steps = [does_well(Named(one), 1, Named(other)) for one, other in itertools.pairwise(suits)]
    return Question(
        f"From best to worst, do the suits usually go {', '.join(suits)}?",
        lambda probe: all(step.test(probe) for step in steps),
        weight=2,
    )


@means
def as_in_bridge() -> Question:
    return suits_go(("spades", "hearts", "diamonds", "clubs"))


@means
def by_alphabet() -> Question:
    names = tuple(sorted(SUITS))
    return one_of(suits_go(names), suits_go(names[::-1]))


@means
def something_by_alphabet() -> Question:
    """The ranks' names, or the suits'."""
    return weighing(2, one_of(uses(Idea.SPELLING), by_alphabet()))


@means
def bridge_suits(majors: int) -> CardSet:
    return either(*map(Named, ("spades", "hearts") if majors else ("diamonds", "clubs")))
