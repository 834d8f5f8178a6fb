"""The rules that rank cards: filters, bands, aims and tie-breaks, and the "if" that chooses."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from rulelang.cards import SUITS
from rulelang.language import costs
from rulelang.language.conditions import Condition
from rulelang.language.forms import Form
from rulelang.language.ideas import Idea, Ideas
from rulelang.language.node import RuleNode
from rulelang.language.sets import ALL, CardSet
from rulelang.language.transforms import Transform


def _by_round(cards: CardSet) -> str:
    return ", depending on the other cards" * cards.reads_round


def _near(closest: bool, point: str) -> str:
    return f"is about being {'close to' if closest else 'far from'} {point}"


class Filter(RuleNode):
    cards: CardSet
    keeps: bool

    forms = (
        Form("only", "only {cards:only} can win", keeps=True),
        Form("cannot", "{cards} cannot win", keeps=False),
    )
    ideas = (Idea.BANNING,)
    own_complexity = 1

    @property
    def gist(self) -> str:
        does = "lets only some cards win" if self.keeps else "stops some cards from winning"
        return does + _by_round(self.cards)

    @property
    def own_effort(self) -> float:
        return costs.ONLY if self.keeps else costs.CANNOT


class Trump(RuleNode):
    cards: CardSet
    first: bool = True

    forms = (
        Form("trump", "{cards} always [win|wins]", first=True),
        Form("last", "{cards} [rank|ranks] last", first=False),
    )
    ideas = ()
    own_complexity = 1

    @property
    def gist(self) -> str:
        does = "makes some cards always win" if self.first else "puts some cards last"
        return does + _by_round(self.cards)

    @property
    def own_effort(self) -> float:
        return costs.ALWAYS_WIN if self.first else costs.RANK_LAST


class _OfSuits(RuleNode):
    suits: tuple[str, ...]

    own_complexity = 1 + len(SUITS)
    own_trait = "suit"

    @property
    def is_possible(self) -> bool:
        return sorted(self.suits) == sorted(SUITS)


class SuitOrder(_OfSuits):
    forms = (Form("suit_order", "suits rank {suits}"),)
    gist = "puts the suits in an order"
    ideas = (Idea.SUIT_ORDER,)
    own_effort = costs.SUIT_ORDER


class SuitCircle(_OfSuits):
    """Each suit beats the next, and the last beats the first, which is always hearts."""

    forms = (Form("suit_circle", "{suits:circle}"),)
    gist = "sets the suits against each other, with none always on top"
    ideas = Idea.SUIT_ORDER, Idea.CIRCLE
    needs_round = True
    own_effort = costs.FAR_FETCHED

    @property
    def is_possible(self) -> bool:
        return super().is_possible and self.suits[0] == "hearts"

    @classmethod
    def through(cls, suits: Sequence[str]) -> "SuitCircle":
        at = suits.index("hearts")
        return cls((*suits[at:], *suits[:at]))


class Extreme(RuleNode):
    """Highest or lowest wins. With a `place` above 1, that tier then moves to the top."""

    highest: bool
    place: int = 1

    forms = (
        Form("extreme", "{highest:lowest|highest} wins", place=1),
        Form("runner_up", "{place} {highest:lowest|highest} wins"),
    )

    @property
    def gist(self) -> str:
        if self.place > 1:
            return "moves a runner-up to the top"
        return "keeps the usual order" if self.highest else "turns the order round"

    @property
    def ideas(self) -> Ideas:
        return (Idea.REVERSING,) * (not self.highest) + (Idea.RUNNER_UP,) * (self.place > 1)

    @property
    def needs_round(self) -> bool:
        return self.place > 1

    @property
    def own_complexity(self) -> int:
        return min(self.place, 2)

    @property
    def own_effort(self) -> float:
        end = costs.HIGHEST if self.highest else costs.LOWEST
        return end + (0, costs.SECOND, costs.ODDITY)[self.place - 1]


HIGHEST, LOWEST = Extreme(True), Extreme(False)


class Distance(RuleNode):
    closest: bool
    target: int | Literal["average", "median"]

    forms = (Form("distance", "{closest:farthest from|closest to} {target} wins"),)
    own_complexity = 2

    @property
    def gist(self) -> str:
        return _near(self.closest, "the middle of the round" if self.needs_round else "a number")

    @property
    def ideas(self) -> Ideas:
        point = Idea.AVERAGE if self.needs_round else Idea.TARGET
        is_middle = self.closest and (self.needs_round or self.target in range(5, 10))
        return Idea.MATHS, Idea.DISTANCE, point, *[Idea.MIDDLE] * is_middle

    @property
    def needs_round(self) -> bool:
        return not isinstance(self.target, int)

    @property
    def own_effort(self) -> float:
        kind = costs.CLOSEST if self.closest else costs.FARTHEST
        if self.needs_round:
            return kind + costs.BY_THE_ROUND
        return kind + (costs.TARGET_SEVEN if self.target == 7 else costs.OTHER_NUMBER)


class Gap(RuleNode):
    """The distance from a card's value to the nearest value of another card."""

    closest: bool

    forms = (
        Form("smallest_gap", "closest to another card wins", closest=True),
        Form("largest_gap", "farthest from any other card wins", closest=False),
    )
    ideas = Idea.MATHS, Idea.DISTANCE
    needs_round = True
    own_complexity = 2
    own_effort = costs.FAR_FETCHED

    @property
    def gist(self) -> str:
        return _near(self.closest, "the other cards")


class NoNumbers(RuleNode):
    forms = (Form("no_numbers", "numbers do not matter"),)
    gist = "takes no notice of the numbers"
    ideas = ()
    own_complexity = 1
    own_effort = costs.NO_NUMBERS


Aim = Extreme | Distance | Gap | NoNumbers


class Among(RuleNode):
    cards: CardSet
    aim: Aim

    forms = (Form("among", "among {cards:only}, {aim}"),)
    gist = "orders some cards in a way of their own"
    ideas = ()
    own_complexity = 0
    own_effort = costs.AMONG

    @property
    def is_possible(self) -> bool:
        """A place counts the tiers of the whole round."""
        return self.cards != ALL and not (isinstance(self.aim, Extreme) and self.aim.place > 1)


class TieBreak(RuleNode):
    """Level cards are separated as this rule would rank their printed faces."""

    by: Trump | SuitOrder | Extreme

    forms = (Form("tie_break", "ties go to {by:tie_winner}"),)
    gist = "breaks ties"
    ideas = (Idea.TIE_BREAK,)
    own_complexity = 0
    own_effort = costs.TIE_BREAK

    @property
    def is_possible(self) -> bool:
        return self.by != Trump(ALL)


class If(RuleNode):
    """A branch has two rules at most, as in `lowest red card wins`. One may be empty."""

    condition: Condition
    then: tuple["Rule", ...]
    otherwise: tuple["Rule", ...] = ()

    forms = (
        Form("unless", "unless {condition}, {otherwise:branch}", then=()),
        Form("if", "if {condition}, {then:branch}", otherwise=()),
        Form("if_otherwise", "if {condition}, {then:branch}, otherwise {otherwise:branch}"),
    )
    gist = "changes with the cards that are in the round"
    ideas = (Idea.CONDITION,)
    own_complexity = 1
    own_effort = costs.CONDITION

    @property
    def is_possible(self) -> bool:
        """Nothing would ever change under "unless …, highest wins"."""
        return (self.then, self.otherwise) != ((), (HIGHEST,))


Rule = Transform | Filter | Trump | SuitOrder | SuitCircle | Aim | Among | TieBreak | If


def flattened(rules: Iterable[Rule]) -> Iterator[Rule]:
    """The rules, with each condition replaced by the rules of its branches."""
    for rule in rules:
        yield from rule.then + rule.otherwise if isinstance(rule, If) else [rule]
