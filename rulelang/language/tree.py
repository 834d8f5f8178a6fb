"""The syntax tree of rules. Its transforms, conditions and sets have files of their own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rulelang.language import costs
from rulelang.language.conditions import AtLeast, Condition, More, Played, Total
from rulelang.language.measures import LastDigit
from rulelang.language.node import Node, Number, same_bound
from rulelang.language.sets import CardSet
from rulelang.language.transforms import (
    REVERSED,
    UPSIDE_DOWN,
    Add,
    AddPerMatch,
    Mirror,
    Multiply,
    Transform,
    Worth,
)

__all__ = [
    "HIGHEST",
    "LOWEST",
    "REVERSED",
    "UPSIDE_DOWN",
    "Add",
    "AddPerMatch",
    "Aim",
    "Among",
    "AtLeast",
    "Condition",
    "Distance",
    "Extreme",
    "Filter",
    "Gap",
    "If",
    "LastDigit",
    "Mirror",
    "More",
    "Multiply",
    "NoNumbers",
    "Played",
    "Rule",
    "SuitCircle",
    "SuitOrder",
    "TieBreak",
    "Total",
    "Transform",
    "Trump",
    "Worth",
    "flattened",
]


@dataclass(frozen=True)
class Filter(Node):
    """`only … can win` if `keeps`, otherwise `… cannot win`."""

    cards: CardSet
    keeps: bool

    own_numbers = ()
    bound = same_bound

    @property
    def reads_round(self) -> bool:
        return self.cards.reads_round

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return (self.cards,)

    @property
    def complexity(self) -> int:
        return 1 + self.cards.complexity

    @property
    def effort(self) -> float:
        return (costs.ONLY if self.keeps else costs.CANNOT) + self.cards.effort


@dataclass(frozen=True)
class Trump(Node):
    """`… always win` if `first`, otherwise `… rank last`."""

    cards: CardSet
    first: bool = True

    own_numbers = ()
    bound = same_bound

    @property
    def reads_round(self) -> bool:
        return self.cards.reads_round

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return (self.cards,)

    @property
    def complexity(self) -> int:
        return 1 + self.cards.complexity

    @property
    def effort(self) -> float:
        return (costs.ALWAYS_WIN if self.first else costs.RANK_LAST) + self.cards.effort


@dataclass(frozen=True)
class SuitOrder(Node):
    suits: tuple[str, ...]

    reads_round = False
    sets = ()
    own_numbers = ()
    effort = costs.SUIT_ORDER
    bound = same_bound

    @property
    def complexity(self) -> int:
        return 1 + len(self.suits)


@dataclass(frozen=True)
class SuitCircle(Node):
    """Each suit beats the next, and the last beats the first, which is always hearts."""

    suits: tuple[str, ...]

    reads_round = True
    sets = ()
    own_numbers = ()
    complexity = 5
    effort = costs.FAR_FETCHED
    bound = same_bound

    @classmethod
    def through(cls, suits: Sequence[str]) -> "SuitCircle":
        at = suits.index("hearts")
        return cls((*suits[at:], *suits[:at]))


@dataclass(frozen=True)
class Extreme(Node):
    """Highest or lowest wins. With a `place` above 1, that tier then moves to the top."""

    highest: bool
    place: int = 1

    sets = ()
    own_numbers = ()
    bound = same_bound

    @property
    def reads_round(self) -> bool:
        return self.place > 1

    @property
    def complexity(self) -> int:
        return min(self.place, 2)

    @property
    def effort(self) -> float:
        end = costs.HIGHEST if self.highest else costs.LOWEST
        return end + (0, costs.SECOND, costs.ODDITY)[self.place - 1]


HIGHEST, LOWEST = Extreme(True), Extreme(False)


@dataclass(frozen=True)
class Distance(Node):
    closest: bool
    target: int | Literal["average", "median"]

    sets = ()
    complexity = 2
    bound = same_bound

    @property
    def reads_round(self) -> bool:
        return not isinstance(self.target, int)

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        if not isinstance(target := self.target, int):
            return ()
        return (Number(target, lambda by: Distance(self.closest, target + by)),)

    @property
    def effort(self) -> float:
        kind = costs.CLOSEST if self.closest else costs.FARTHEST
        if self.reads_round:
            return kind + costs.BY_THE_ROUND
        return kind + (costs.TARGET_SEVEN if self.target == 7 else costs.OTHER_NUMBER)


@dataclass(frozen=True)
class Gap(Node):
    """The distance from a card's value to the nearest value of another card."""

    closest: bool

    reads_round = True
    sets = ()
    own_numbers = ()
    complexity = 2
    effort = costs.FAR_FETCHED
    bound = same_bound


@dataclass(frozen=True)
class NoNumbers(Node):
    reads_round = False
    sets = ()
    own_numbers = ()
    complexity = 1
    effort = costs.NO_NUMBERS
    bound = same_bound


Aim = Extreme | Distance | Gap | NoNumbers


@dataclass(frozen=True)
class Among(Node):
    cards: CardSet
    aim: Aim

    own_numbers = ()
    bound = same_bound

    @property
    def reads_round(self) -> bool:
        return self.cards.reads_round or self.aim.reads_round

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return self.cards, *self.aim.sets

    @property
    def complexity(self) -> int:
        return self.cards.complexity + self.aim.complexity

    @property
    def effort(self) -> float:
        return costs.AMONG + self.cards.effort + self.aim.effort


@dataclass(frozen=True)
class TieBreak(Node):
    """Level cards are separated as this rule would rank their printed faces."""

    by: Trump | SuitOrder | Extreme

    own_numbers = ()
    bound = same_bound

    @property
    def reads_round(self) -> bool:
        return self.by.reads_round

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return self.by.sets

    @property
    def complexity(self) -> int:
        return self.by.complexity

    @property
    def effort(self) -> float:
        return costs.TIE_BREAK + self.by.effort


@dataclass(frozen=True)
class If(Node):
    """A branch has two rules at most, as in `lowest red card wins`. One may be empty."""

    condition: Condition
    then: tuple["Rule", ...]
    otherwise: tuple["Rule", ...] = ()

    reads_round = True
    own_numbers = ()

    @property
    def sets(self) -> tuple[CardSet, ...]:
        return tuple(cards for part in self._parts for cards in part.sets)

    @property
    def complexity(self) -> int:
        return 1 + sum(part.complexity for part in self._parts)

    @property
    def effort(self) -> float:
        return costs.CONDITION + sum(part.effort for part in self._parts)

    def bound(self, before: int, cards_in_round: int) -> int:
        for rule in self.then + self.otherwise:
            before = rule.bound(before, cards_in_round)
        return before

    @property
    def _parts(self) -> tuple[Node, ...]:
        return self.condition, *self.then, *self.otherwise


Rule = Transform | Filter | Trump | SuitOrder | SuitCircle | Aim | Among | TieBreak | If


def flattened(rules: Iterable[Rule]) -> Iterator[Rule]:
    """The rules, with each condition replaced by the rules of its branches."""
    for rule in rules:
        yield from rule.then + rule.otherwise if isinstance(rule, If) else [rule]
