"""The rules that change a card's value."""

from abc import abstractmethod

from rulelang.cards import ACE, DECK, KING
from rulelang.language import costs, measures
from rulelang.language.changes import ChangesValue, UsuallyOfAll
from rulelang.language.combine import may_overlap, opposite
from rulelang.language.forms import Form
from rulelang.language.ideas import Idea, Ideas, counting_alike
from rulelang.language.sets import ALL, FACE, NUMBER, CardSet, Rank, Trait, printed

REVERSED, UPSIDE_DOWN = 12, 14
_MOST_OTHERS_ALIKE = {"rank": 3, "suit": 12, "colour": 25}


def _adds(rule: "Add | AddForEach") -> bool:
    return rule.number >= 0


def _adding(rule: "Add | AddForEach") -> Ideas:
    return Idea.MATHS, Idea.ADDING if _adds(rule) else Idea.SUBTRACTING


class Linear(ChangesValue):
    @property
    @abstractmethod
    def line(self) -> tuple[int, int]:
        """The scale and the shift that it gives a value."""

    def outcomes(self, value: int) -> tuple[int, ...]:
        scale, shift = self.line
        return (value * scale + shift,)

    def bound(self, before: int, cards_in_round: int) -> int:
        scale, shift = self.line
        return max(before, before * abs(scale) + abs(shift))


class Add(Linear):
    number: int

    forms = (
        Form("add", "add {number} to {cards}", _adds),
        Form("subtract", "subtract {number:minus} from {cards}"),
    )
    own_complexity = 2

    @property
    def gist(self) -> str:
        return "adds to some cards" if _adds(self) else "subtracts from some cards"

    @property
    def ideas(self) -> Ideas:
        return _adding(self)

    @property
    def own_effort(self) -> float:
        kind = costs.ADD if self.number > 0 else costs.SUBTRACT
        return kind + costs.by_size(costs.ADDED, self.number)

    @property
    def line(self) -> tuple[int, int]:
        return 1, self.number


class Multiply(Linear):
    number: int

    forms = (Form("multiply", "multiply {cards} by {number}"),)
    gist = "multiplies some cards"
    own_complexity = 2

    @property
    def ideas(self) -> Ideas:
        return Idea.MATHS, Idea.MULTIPLYING, *[Idea.REVERSING] * (self.number < 0)

    @property
    def own_effort(self) -> float:
        number = costs.by_size(costs.TIMES, self.number) if self.number > 0 else costs.OTHER_NUMBER
        return costs.MULTIPLY + number

    @property
    def line(self) -> tuple[int, int]:
        return self.number, 0


class Worth(Linear):
    number: int

    forms = (Form("worth", "{cards} [are|is] worth {number}"),)
    gist = "gives some cards a fixed value"
    ideas = (Idea.FIXING,)
    own_complexity = 2

    @property
    def own_effort(self) -> float:
        if self == ACES_HIGH:
            return costs.ACES_HIGH - self.cards.effort
        if (self.cards, self.number) in ((FACE, 10), (Rank(ACE), 11)):
            return costs.WORTH + costs.AS_IN_BLACKJACK
        return costs.WORTH + (costs.OTHER_WORTH if self.number else costs.WORTH_NOTHING)

    @property
    def line(self) -> tuple[int, int]:
        return 0, self.number


ACES_HIGH = Worth(Rank(ACE), KING + 1)


class Mirror(Linear):
    """The value taken from `total`."""

    total: int

    forms = (
        Form("reversed", "{cards} [are|is] reversed", total=REVERSED),
        Form("upside_down", "{cards} [are|is] upside down", total=UPSIDE_DOWN),
    )
    gist = "reads the numbers in another way"
    ideas = (Idea.REVERSING,)
    own_complexity = 1
    own_effort = costs.ODDITY

    @property
    def is_possible(self) -> bool:
        """Only number cards can be reversed. Said of others, it might mean upside down."""
        if self.total != REVERSED or not may_overlap(self.cards, opposite(NUMBER)):
            return True
        return printed(self.cards) is None and NUMBER in getattr(self.cards, "members", ())

    @property
    def line(self) -> tuple[int, int]:
        return -1, self.total


def _by_trait(rule: "AddForEach") -> bool:
    return isinstance(rule.each, str)


class AddForEach(UsuallyOfAll):
    """Counts the round's cards in a set, the card itself included, or the others with its trait."""

    number: int
    each: CardSet | Trait

    forms = (
        Form("all_add_each", "add {number} for each {each}", _adds, _by_trait, cards=ALL),
        Form("all_subtract_each", "subtract {number:minus} for each {each}", _by_trait, cards=ALL),
        Form("add_each", "add {number} to {cards} for each {each}", _adds),
        Form("subtract_each", "subtract {number:minus} from {cards} for each {each}"),
    )
    gist = "changes a card's value by the other cards that are played"
    needs_round = True

    @property
    def ideas(self) -> Ideas:
        counting = counting_alike(self.own_trait) if self.own_trait else (Idea.COUNTING,)
        return *_adding(self), *counting

    @property
    def own_complexity(self) -> int:
        return 2 + _by_trait(self)

    @property
    def own_effort(self) -> float:
        return costs.ODDITY + costs.by_size(costs.ADDED, self.number)

    @property
    def own_trait(self) -> Trait | None:
        return self.each if isinstance(self.each, str) else None

    @property
    def is_possible(self) -> bool:
        return self.each != ALL

    def bound(self, before: int, cards_in_round: int) -> int:
        return before + abs(self.number) * cards_in_round

    def outcomes(self, value: int) -> tuple[int, ...]:
        if isinstance(self.each, str):
            return value, value + self.number * _MOST_OTHERS_ALIKE[self.each]
        return value, value + self.number * len(printed(self.each) or DECK)


AnyMeasure = (
    measures.RankOrder
    | measures.Wrapped
    | measures.Alphabetical
    | measures.Letters
    | measures.LastDigit
    | measures.DigitSum
    | measures.Remainder
    | measures.Squared
    | measures.Halved
    | measures.GroupTotal
)
Transform = Add | Multiply | Worth | Mirror | AddForEach | AnyMeasure
