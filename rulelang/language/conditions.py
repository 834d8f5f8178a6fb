"""What an "if" can ask about the printed cards of a round."""

from typing import Literal

from rulelang.language import costs
from rulelang.language.forms import Form
from rulelang.language.ideas import Idea, Ideas
from rulelang.language.node import ConditionNode, Number
from rulelang.language.sets import ALL, CardSet, OneCard, has_singular


def _of_one_kind(test: "Played") -> bool:
    return has_singular(test.cards)


def _of_one_card(test: "Played") -> bool:
    return isinstance(test.cards, OneCard)


class Played(ConditionNode):
    """Any, none or most of the round's cards are in the set."""

    cards: CardSet
    share: Literal["any", "no", "most"]

    forms = (
        Form("most", "most cards are {cards:most}", share="most"),
        Form("one_played", "{cards:a_card} is played", _of_one_kind, share="any"),
        Form("none_played", "no {cards:one} is played", _of_one_kind, share="no"),
        Form("card_played", "{cards} is played", _of_one_card, share="any"),
        Form("card_not_played", "{cards} is not played", _of_one_card, share="no"),
        Form("played", "{share} {cards:counted} are played"),
    )
    own_complexity = 0
    own_effort = 0.0

    @property
    def ideas(self) -> Ideas:
        return (Idea.COUNTING, Idea.MAJORITY) if self.share == "most" else ()

    @property
    def is_possible(self) -> bool:
        return (self.cards, self.share) != (ALL, "most")


class AtLeast(ConditionNode):
    cards: CardSet
    number: int

    forms = (Form("at_least", "at least {number} {cards:counted} are played"),)
    ideas = (Idea.COUNTING,)
    own_complexity = 1

    @property
    def own_effort(self) -> float:
        return costs.by_size(costs.ADDED, self.number)

    @property
    def is_possible(self) -> bool:
        return self.number > 1

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        return (Number(self.number, lambda by: at_least(self.number + by, self.cards)),)


class More(ConditionNode):
    cards: CardSet
    than: CardSet

    forms = (Form("more", "more {cards:counted} than {than:counted} are played"),)
    ideas = Idea.COUNTING, Idea.MAJORITY
    own_complexity = 0
    own_effort = 0.0


class Total(ConditionNode):
    kind: Literal["odd", "even", "above", "below"]
    number: int | None = None

    forms = (
        Form("total_parity", "the total is {kind}", number=None),
        Form("total_beyond", "the total is {kind} {number}"),
    )
    own_complexity = 1

    @property
    def ideas(self) -> Ideas:
        return Idea.MATHS, Idea.TOTAL, Idea.PARITY if self.number is None else Idea.CUTOFF

    @property
    def own_effort(self) -> float:
        return costs.TOTAL + (self.number is not None) * costs.OTHER_NUMBER


class OddOrEven(ConditionNode):
    """How many of the round's cards are in the set. None is an even number."""

    cards: CardSet
    odd: bool

    forms = (Form("odd_or_even", "an {odd:even|odd} number of {cards:counted} are played"),)
    ideas = Idea.COUNTING, Idea.PARITY
    own_complexity = 1
    own_effort = costs.BY_THE_ROUND

    @property
    def is_possible(self) -> bool:
        return self.cards != ALL


class EverySuit(ConditionNode):
    forms = (Form("every_suit", "every suit is played"),)
    ideas = (Idea.COUNTING,)
    own_complexity = 1
    own_effort = costs.BY_THE_ROUND
    own_trait = "suit"


Condition = Played | AtLeast | More | Total | OddOrEven | EverySuit


def at_least(number: int, cards: CardSet) -> Condition | None:
    """None if every round has so many."""
    if number < 1:
        return None
    return AtLeast(cards, number) if number > 1 else Played(cards, "any")
