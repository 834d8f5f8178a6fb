"""Sets of cards: the nodes, and which printed cards they hold."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal, assert_never

from rulelang.cards import ACE, DECK, KING, SUITS, Card, colour_of
from rulelang.kept import kept_property
from rulelang.language import costs
from rulelang.language.forms import Form
from rulelang.language.ideas import Idea, Ideas, counting_alike, totalling_alike
from rulelang.language.node import Number, SetNode
from rulelang.language.node import Trait as Trait

TOTALS_OF_TWO = range(2 * ACE, 2 * KING + 1)


class Named(SetNode):
    """A set that one word names: all, a suit, a colour, face, number, odd, even or prime."""

    name: str

    forms = (
        Form("suit", "{name}", lambda cards: cards.name in SUITS),
        Form("named", "{name} cards"),
    )
    own_complexity = 1

    @property
    def ideas(self) -> Ideas:
        if self.name in ("odd", "even"):
            return (Idea.PARITY,)
        return (Idea.MATHS,) if self.name == "prime" else ()

    @property
    def own_effort(self) -> float:
        return _EFFORT_OF[self.name]

    @property
    def own_trait(self) -> Trait | None:
        return "suit" if is_suit(self) else "colour" if is_colour(self) else None


class Rank(SetNode):
    rank: int

    forms = (Form("rank", "{rank:plural}"),)
    ideas = ()
    own_complexity = 1
    own_numbers = ()

    @property
    def own_effort(self) -> float:
        return costs.ACES_OR_KINGS if self.rank in (ACE, KING) else costs.OTHER_RANK


class OneCard(SetNode):
    card: Card

    forms = (Form("one_card", "the {card}"),)
    ideas = (Idea.ONE_CARD,)
    own_complexity = 1
    own_effort = costs.OTHER_SET
    own_trait = "suit"


class Multiples(SetNode):
    number: int

    forms = (Form("multiples", "multiples of {number}"),)
    own_complexity = 2
    own_effort = costs.OTHER_SET

    @property
    def ideas(self) -> Ideas:
        return Idea.MATHS, Idea.MULTIPLES, *[Idea.PARITY] * (self.number == 2)

    @property
    def is_possible(self) -> bool:
        return self.number > 0


class Factors(SetNode):
    number: int

    forms = (Form("factors", "factors of {number}"),)
    ideas = Idea.MATHS, Idea.MULTIPLES
    own_complexity = 2
    own_effort = costs.OTHER_SET

    @property
    def is_possible(self) -> bool:
        return self.number > 0


class Squares(SetNode):
    forms = (Form("squares", "square numbers"),)
    ideas = Idea.MATHS, Idea.SQUARING
    own_complexity = 1
    own_effort = costs.OTHER_SET


class Range(SetNode):
    """Cards above a number, below one, or between two. `worth` reads the changed value."""

    kind: Literal["above", "below", "between"]
    numbers: tuple[int, ...]
    worth: bool = False

    forms = (
        Form("between", "cards between {numbers:span}", kind="between", worth=False),
        Form("beyond", "cards {kind} {numbers:edge}", worth=False),
        Form("worth_more", "cards worth more than {numbers:edge}", kind="above", worth=True),
        Form("worth_less", "cards worth less than {numbers:edge}", kind="below", worth=True),
        Form(
            "worth_exactly",
            "cards worth exactly {numbers:point}",
            lambda cards: cards.numbers[0] == cards.numbers[1],
            kind="between",
            worth=True,
        ),
        Form("worth_between", "cards worth between {numbers:span}", kind="between", worth=True),
    )
    ideas = (Idea.CUTOFF,)

    @property
    def own_complexity(self) -> int:
        return 1 + len(set(self.numbers))

    @property
    def own_effort(self) -> float:
        return costs.RANGE + (len(set(self.numbers)) - 1) * costs.OTHER_NUMBER

    @property
    def is_possible(self) -> bool:
        return self.numbers[0] <= self.numbers[-1]

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        low, high = self.numbers[0], self.numbers[-1]
        if low == high:
            return (Number(low, lambda by: self._with(*(n + by for n in self.numbers))),)
        return (
            Number(low, lambda by: self._with(low + by, high)),
            Number(high, lambda by: self._with(low, high + by)),
        )

    @property
    def ends(self) -> tuple[int | None, int | None]:
        """The lowest and the highest value inside."""
        if self.kind == "between":
            return self.numbers[0], self.numbers[1]
        (number,) = self.numbers
        return (number + 1, None) if self.kind == "above" else (None, number - 1)

    def _with(self, *numbers: int) -> "Range | None":
        moved = replace(self, numbers=numbers)
        return moved if moved.is_possible else None


class OfRound(SetNode):
    """A set that depends on what else was played."""

    needs_round = True
    own_complexity = 1


class Matched(OfRound):
    """Cards that share (or do not share) a trait with another card of the round."""

    trait: Trait
    shared: bool

    forms = (
        Form("paired", "{shared:unpaired|paired} cards", trait="rank"),
        Form("matched", "cards {shared:alone in|sharing} their {trait}"),
    )
    own_effort = costs.BY_THE_ROUND

    @property
    def ideas(self) -> Ideas:
        return counting_alike(self.trait)


class Crowd(OfRound):
    """The majority or minority among the groups that were played."""

    trait: Trait
    most: bool

    forms = (Form("crowd", "the {most:minority|majority} {trait}"),)
    own_effort = costs.BY_THE_ROUND

    @property
    def ideas(self) -> Ideas:
        return Idea.MAJORITY, *counting_alike(self.trait)


class Like(OfRound):
    """Cards that share a trait with the round's highest or lowest printed card."""

    trait: Trait
    highest: bool

    forms = (Form("like", "the {trait} of the {highest:lowest|highest} card"),)
    ideas = (Idea.MATCHING,)
    own_effort = costs.ODDITY


class NextTo(OfRound):
    """Cards printed one above or below another card of the round."""

    forms = (Form("next_to", "cards next to another card"),)
    ideas = (Idea.RUNS,)
    own_effort = costs.ODDITY


class AddsUp(OfRound):
    """Cards whose printed number makes the total with that of another card of the round."""

    total: int

    forms = (Form("adds_up", "cards that add up to {total:number} with another card"),)
    ideas = Idea.MATHS, Idea.TOTAL
    own_complexity = 2
    own_effort = costs.BY_THE_ROUND + costs.OTHER_NUMBER

    @property
    def is_possible(self) -> bool:
        return self.total in TOTALS_OF_TWO


class LongestRun(OfRound):
    """Cards in any of the round's longest runs of two or more printed numbers."""

    forms = (Form("longest_run", "cards in the longest run"),)
    ideas = (Idea.RUNS,)
    own_effort = costs.ODDITY


class ByTotal(OfRound):
    """The groups, of those played, whose printed numbers add up to the most or the least."""

    trait: Trait
    highest: bool

    forms = (Form("by_total", "the {trait} with the {highest:lowest|highest} total"),)
    own_complexity = 2
    own_effort = costs.ODDITY

    @property
    def ideas(self) -> Ideas:
        return totalling_alike(self.trait)


class _Combined(SetNode):
    """A set made of others. It has no form, since `set_printer.py` weaves theirs together."""

    forms = ()
    ideas = ()
    own_complexity = 0
    own_numbers = ()

    @property
    def own_effort(self) -> float:
        return costs.JOIN * (len(self.parts) - 1) or costs.NOT


class Both(_Combined):
    """Its members are single sets, or everything except a single set."""

    members: tuple["CardSet", ...]


class Either(_Combined):
    """Its members are what a Both may hold, or a Both."""

    members: tuple["CardSet", ...]


class Except(_Combined):
    base: "CardSet"
    removed: "CardSet"

    @kept_property
    def parts(self) -> tuple["CardSet", ...]:
        """In "everything except spades" there is only one set to guess."""
        return (self.removed,) if self.base == ALL else (self.base, self.removed)


_ByCard = Named | Rank | OneCard | Multiples | Factors | Squares | Range
_ByRound = Matched | Crowd | Like | NextTo | AddsUp | LongestRun | ByTotal
CardSet = _ByCard | _ByRound | Both | Either | Except

ALL = Named("all")
FACE, NUMBER = Named("face"), Named("number")
PAIRED, UNPAIRED = Matched("rank", True), Matched("rank", False)
WHOLE_DECK = frozenset(DECK)

_RANKS_OF = {
    "all": range(1, 14),
    "face": range(11, 14),
    "number": range(2, 11),
    "odd": range(1, 14, 2),
    "even": range(2, 14, 2),
    "prime": (2, 3, 5, 7, 11, 13),
}
_EFFORT_OF = {
    "all": 0.0,
    **dict.fromkeys(("red", "black"), costs.COLOUR),
    **dict.fromkeys(SUITS, costs.SUIT),
    **dict.fromkeys(("odd", "even"), costs.ODD_OR_EVEN),
    "face": costs.FACE,
    "number": costs.NUMBER_CARDS,
    "prime": costs.PRIME,
}


def above(number: int, worth: bool = False) -> Range:
    return Range("above", (number,), worth)


def below(number: int, worth: bool = False) -> Range:
    return Range("below", (number,), worth)


def is_suit(cards: CardSet) -> bool:
    return isinstance(cards, Named) and cards.name not in _RANKS_OF and not is_colour(cards)


def is_colour(cards: CardSet) -> bool:
    return isinstance(cards, Named) and cards.name in ("red", "black")


def has_singular(cards: CardSet) -> bool:
    """Whether one of its cards has a short name, as "a heart" and "a face card" do."""
    return isinstance(cards, Named | Rank) and cards != ALL


def singles(cards: CardSet) -> Iterator[CardSet]:
    """The single sets that a set is combined from."""
    if not cards.sets:
        yield cards
    for member in cards.sets:
        yield from singles(member)


def reads_worth(cards: CardSet) -> bool:
    return any(isinstance(single, Range) and single.worth for single in singles(cards))


@lru_cache(maxsize=4096)
def printed(cards: CardSet) -> frozenset[Card] | None:
    """The cards of the deck that are in the set, or None if the printed card does not decide."""
    if cards.reads_round or reads_worth(cards):
        return None
    return frozenset(card for card in DECK if _holds(cards, card))


def _holds(cards: CardSet, card: Card) -> bool:
    match cards:
        case Named(name) if name in _RANKS_OF:
            return card.rank in _RANKS_OF[name]
        case Named(name):
            return name in (card.suit, colour_of(card.suit))
        case Rank(rank):
            return card.rank == rank
        case Range():
            low, high = cards.ends
            return (low is None or low <= card.rank) and (high is None or card.rank <= high)
        case OneCard(one):
            return card == one
        case Multiples(number):
            return card.rank % number == 0
        case Factors(number):
            return number % card.rank == 0
        case Squares():
            return card.rank in (1, 4, 9)
        case Both(members):
            return all(_holds(member, card) for member in members)
        case Either(members):
            return any(_holds(member, card) for member in members)
        case Except(base, removed):
            return _holds(base, card) and not _holds(removed, card)
        case Matched() | Crowd() | Like() | NextTo() | AddsUp() | LongestRun() | ByTotal():
            raise AssertionError(f"{cards} reads the round")
    assert_never(cards)
