"""The single rules that people think of, and how much there is to guess in a rule."""

from collections.abc import Iterator
from typing import assert_never

from rulelang.cards import RANKS, SUITS
from rulelang.language.sets import (
    ALL,
    FACE,
    NUMBER,
    PAIRED,
    CardSet,
    Crowd,
    Multiples,
    Named,
    Range,
    Rank,
    above,
    below,
    reads_round,
    singles,
)
from rulelang.language.tree import (
    LOWEST,
    REVERSED,
    Add,
    AddPerMatch,
    Among,
    AtLeast,
    Condition,
    Distance,
    Extreme,
    Filter,
    If,
    LastDigit,
    Mirror,
    More,
    Multiply,
    NoNumbers,
    Played,
    Rule,
    SuitOrder,
    TieBreak,
    Total,
    Trump,
    Worth,
)

PLAIN_SETS = tuple(map(Named, ("red", "black", *SUITS, "face", "number", "odd", "even", "prime")))
ODDITIES: tuple[Rule, ...] = (
    Mirror(NUMBER, REVERSED),
    LastDigit(ALL),
    Distance(True, "average"),
    Distance(True, "median"),
    Extreme(True, 2),
    Extreme(False, 2),
)


def _catalogue() -> Iterator[Rule]:
    yield LOWEST
    by_card: tuple[CardSet, ...] = (
        *PLAIN_SETS,
        *map(Rank, RANKS),
        *map(Multiples, (3, 4, 5)),
        *map(above, range(2, 12)),
        *map(below, range(3, 13)),
    )
    by_round: tuple[CardSet, ...] = (
        PAIRED,
        Crowd("colour", True),
        Crowd("colour", False),
        Crowd("suit", True),
    )
    for cards in (*by_card, *by_round):
        yield from (Trump(cards), Filter(cards, False), Filter(cards, True))
    yield from (Trump(cards, False) for cards in by_card)
    for cards in PLAIN_SETS:
        yield from (Add(cards, sign * number) for sign in (1, -1) for number in range(1, 13))
        yield from (Multiply(cards, number) for number in (2, 3, 4))
        yield from (Worth(cards, number) for number in range(14))
    yield from (Distance(closest, target) for closest in (True, False) for target in RANKS)
    yield from ODDITIES


def _is_everyday(rule: Rule) -> bool:
    match rule:
        case Filter(Rank()) | Trump(Rank()) | Multiply(_, 4):
            return False
        case Add(cards, number):
            return (-10 if cards == FACE else -5) <= number <= 5
    return True


def set_complexity(cards: CardSet) -> int:
    def own(single: CardSet) -> int:
        if isinstance(single, Range):
            return 1 + len(set(single.numbers))
        return 2 if isinstance(single, Multiples) else 1

    return sum(map(own, singles(cards)))


def complexity(rule: Rule | Condition) -> int:
    """The things to be guessed: 1 for the kind (2 for an oddity), 1 for each set and number."""
    match rule:
        case Mirror(cards, total) if total == REVERSED:
            return 1 + set_complexity(cards)
        case LastDigit(cards) | AddPerMatch(cards):
            return 2 + (cards != ALL) * set_complexity(cards) + isinstance(rule, AddPerMatch)
        case Add(cards) | Multiply(cards) | Worth(cards):
            return 2 + set_complexity(cards)
        case Filter(cards) | Trump(cards) | Mirror(cards) | AtLeast(cards):
            return 1 + set_complexity(cards)
        case SuitOrder(suits):
            return 1 + len(suits)
        case Extreme(_, place):
            return min(place, 2)
        case Distance():
            return 2
        case NoNumbers():
            return 1
        case Among(cards, aim):
            return set_complexity(cards) + complexity(aim)
        case TieBreak(by):
            return complexity(by)
        case If(condition, then, otherwise):
            return 1 + sum(map(complexity, (condition, *then, *otherwise)))
        case Played(cards):
            return set_complexity(cards)
        case More(cards, than):
            return set_complexity(cards) + set_complexity(than)
        case Total():
            return 1
    assert_never(rule)


def kind_of(rule: Rule) -> str:
    """What a catalogue rule does, in words that give away no set and no number."""
    match rule:
        case Add(_, number):
            return "adds to some cards" if number > 0 else "subtracts from some cards"
        case Multiply():
            return "multiplies some cards"
        case Worth():
            return "gives some cards a fixed value"
        case Mirror() | LastDigit():
            return "reads the numbers in another way"
        case Filter(cards) | Trump(cards) if reads_round(cards):
            return "depends on which other cards are played"
        case Filter(_, keeps):
            return "lets only some cards win" if keeps else "stops some cards from winning"
        case Trump(_, first):
            return "puts some cards above all others" if first else "puts some cards last"
        case Distance(closest, int()):
            return f"is about being {'close to' if closest else 'far from'} a number"
        case Extreme(False, 1):
            return "turns the order round"
    return "favours a card in the middle of the round"


# Simplest first.
CATALOGUE = tuple(sorted(_catalogue(), key=complexity))
EVERYDAY = tuple(filter(_is_everyday, CATALOGUE))
