"""The syntax tree of rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from rulelang.language.sets import CardSet, Trait


@dataclass(frozen=True)
class Add:
    cards: CardSet
    number: int


@dataclass(frozen=True)
class Multiply:
    cards: CardSet
    number: int


@dataclass(frozen=True)
class Worth:
    cards: CardSet
    number: int


@dataclass(frozen=True)
class Mirror:
    """The value taken from `total`."""

    cards: CardSet
    total: int


REVERSED, UPSIDE_DOWN = 12, 14


@dataclass(frozen=True)
class LastDigit:
    cards: CardSet


@dataclass(frozen=True)
class AddPerMatch:
    """Adds for each other card of the round with the same trait."""

    cards: CardSet
    number: int
    trait: Trait


@dataclass(frozen=True)
class Filter:
    """`only … can win` if `keeps`, otherwise `… cannot win`."""

    cards: CardSet
    keeps: bool


@dataclass(frozen=True)
class Trump:
    """`… always win` if `first`, otherwise `… rank last`."""

    cards: CardSet
    first: bool = True


@dataclass(frozen=True)
class SuitOrder:
    suits: tuple[str, ...]


@dataclass(frozen=True)
class Extreme:
    """Highest or lowest wins. With a `place` above 1, that tier then moves to the top."""

    highest: bool
    place: int = 1


HIGHEST, LOWEST = Extreme(True), Extreme(False)


@dataclass(frozen=True)
class Distance:
    closest: bool
    target: int | Literal["average", "median"]


@dataclass(frozen=True)
class NoNumbers:
    pass


Aim = Extreme | Distance | NoNumbers


@dataclass(frozen=True)
class Among:
    cards: CardSet
    aim: Aim


@dataclass(frozen=True)
class TieBreak:
    """Level cards are separated as this rule would rank their printed faces."""

    by: Trump | SuitOrder | Extreme


@dataclass(frozen=True)
class Played:
    """Any, none or most of the round's cards are in the set."""

    cards: CardSet
    share: Literal["any", "no", "most"]


@dataclass(frozen=True)
class AtLeast:
    cards: CardSet
    number: int


@dataclass(frozen=True)
class More:
    cards: CardSet
    than: CardSet


@dataclass(frozen=True)
class Total:
    kind: Literal["odd", "even", "above", "below"]
    number: int | None = None


Condition = Played | AtLeast | More | Total


@dataclass(frozen=True)
class If:
    """A branch has two rules at most, as in `lowest red card wins`. One may be empty."""

    condition: Condition
    then: tuple["Rule", ...]
    otherwise: tuple["Rule", ...] = ()


Transform = Add | Multiply | Worth | Mirror | LastDigit | AddPerMatch
Rule = Transform | Filter | Trump | SuitOrder | Aim | Among | TieBreak | If


def flattened(rules: Iterable[Rule]) -> Iterator[Rule]:
    """The rules, with each condition replaced by the rules of its branches."""
    for rule in rules:
        yield from rule.then + rule.otherwise if isinstance(rule, If) else [rule]


def sets_of(node: Rule | Condition) -> Iterator[CardSet]:
    match node:
        case If(condition, then, otherwise):
            for part in (condition, *then, *otherwise):
                yield from sets_of(part)
        case TieBreak(by):
            yield from sets_of(by)
        case More(cards, than):
            yield from (cards, than)
        case SuitOrder() | Extreme() | Distance() | NoNumbers() | Total():
            pass
        case _:
            yield node.cards


def as_line(rule: Add | Multiply | Worth | Mirror) -> tuple[int, int]:
    """The scale and the shift that the transform gives a value."""
    match rule:
        case Add(_, number):
            return 1, number
        case Multiply(_, number):
            return number, 0
        case Worth(_, number):
            return 0, number
        case Mirror(_, total):
            return -1, total
