"""A secret's ideas as a player counts them, whatever their wording or their condition.

They are coarse on purpose: "only number cards can win" and "face cards rank last" are one idea.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import assert_never

from rulelang.cards import ACE, KING
from rulelang.language import measures, sets
from rulelang.language.transforms import Add, AddForEach, Mirror, Multiply, Worth
from rulelang.language.tree import (
    Among,
    Distance,
    Extreme,
    Filter,
    Gap,
    If,
    NoNumbers,
    Rule,
    SuitCircle,
    SuitOrder,
    TieBreak,
    Trump,
)

LOWEST_WINS = "lowest wins"
FACES_DOWN, FACES_UP = "face cards are demoted", "face cards are promoted"
ACES_UP, ONE_RANK = "aces are high", "one rank is special"
SUIT_UP, SUIT_DOWN, SUIT_ORDER = "a suit is trump", "a suit loses", "the suits have an order"
COLOUR = "one colour is better"
ODD_OR_EVEN, NUMBER_FACTS = "odd or even", "primes, squares or multiples"
CUT_OFF, DISTANCE, RUNNER_UP = "above or below a number", "closest or farthest", "second place wins"
SUMS, NEW_ORDER = "sums change the values", "the ranks have a new order"
MATCHING, RUNS = "matching the other cards", "numbers that go together"
CONDITION, TIES = "it depends on the round", "ties"

_MIDDLE, _TEN = 7, 10
# "Closest to 5" already puts the low cards above nearly all of the high ones.
_LOW_TARGET = 5


def ideas_in(rules: Iterable[Rule]) -> frozenset[str]:
    """Only "highest wins" has none."""
    return frozenset().union(*map(_ideas_of, rules))


@lru_cache(maxsize=4096)
def _ideas_of(rule: Rule) -> frozenset[str]:
    return frozenset(_each_idea(rule))


def _each_idea(rule: Rule) -> Iterable[str]:
    match rule:
        case If(_, then, otherwise):
            return CONDITION, *ideas_in(then + otherwise)
        case Among(cards, aim):
            return *_ideas_of(aim), *_singling_out(cards)
        case TieBreak(by):
            return TIES, *_ideas_of(by)
        case NoNumbers():
            return [TIES]
        case Filter(cards, up) | Trump(cards, up):
            return _moving(cards, up)
        case SuitOrder() | SuitCircle():
            return [SUIT_ORDER]
        case Extreme(highest, place):
            return [LOWEST_WINS] * (not highest) + [RUNNER_UP] * (place > 1)
        case Distance(closest, int(target)):
            is_low = (target if closest else 2 * _MIDDLE - target) <= _LOW_TARGET
            return DISTANCE, *[LOWEST_WINS] * is_low
        case Distance() | Gap():
            return [DISTANCE]
        case Mirror(cards):
            return LOWEST_WINS, *_singling_out(cards)
        case Multiply(_, number) if number < 0:
            return SUMS, LOWEST_WINS
        case Multiply(cards, number) | Add(cards, number):
            return SUMS, *_moving(cards, number > 0)
        case AddForEach(cards, number):
            return SUMS, MATCHING, *_moving(cards, number > 0)
        case Worth(cards, number):
            ranks = [card.rank for card in sets.printed(cards) or ()] or [_MIDDLE]
            return [*_moving(cards, number * len(ranks) > sum(ranks))] or [TIES]
        case measures.Squared(cards) | measures.Halved(cards):
            return SUMS, *_moving(cards, isinstance(rule, measures.Squared))
        case measures.GroupTotal():
            return SUMS, MATCHING
        case measures.LastDigit() | measures.DigitSum() | measures.Remainder():
            return SUMS, FACES_DOWN
        case measures.RankOrder() | measures.Wrapped():
            return NEW_ORDER, *_reordering(rule)
        case measures.Alphabetical() | measures.Letters():
            return [NEW_ORDER]
    assert_never(rule)


def _reordering(rule: measures.OfRank) -> Iterator[str]:
    if rule.of(ACE) > rule.of(KING):
        yield ACES_UP
    if sum(rule.of(low) > rule.of(KING) for low in range(2, _MIDDLE)) > 2:
        yield LOWEST_WINS


def _singling_out(cards: sets.CardSet) -> set[str]:
    """The ideas of a rule that treats these cards apart, neither helping nor harming them."""
    return {*_moving(cards, True)} & {*_moving(cards, False)}


def _moving(cards: sets.CardSet, up: bool) -> Iterable[str]:
    """The ideas of a rule that helps these cards, or that harms them."""
    match cards:
        case sets.Except(base, removed):
            return *_moving(base, up), *_moving(removed, not up)
        case sets.Both(members) | sets.Either(members):
            return [idea for member in members for idea in _moving(member, up)]
        case sets.Named("all"):
            return ()
        case sets.Named("red" | "black"):
            return [COLOUR]
        case sets.Named("odd" | "even"):
            return [ODD_OR_EVEN]
        case sets.Named("prime") | sets.Multiples() | sets.Factors() | sets.Squares():
            return [NUMBER_FACTS]
        case sets.Named("face"):
            return [FACES_UP if up else FACES_DOWN]
        case sets.Named("number"):
            # The ace is not a number card, so it rises above them with the face cards.
            return [FACES_DOWN] if up else [FACES_UP, ACES_UP]
        case sets.Named():
            return [SUIT_UP if up else SUIT_DOWN]
        case sets.Rank(rank) if rank == ACE and up:
            return [ACES_UP]
        case sets.Rank(rank) if rank > _TEN:
            return ONE_RANK, FACES_UP if up else FACES_DOWN
        case sets.Rank() | sets.OneCard():
            return [ONE_RANK]
        case sets.Range(kind, (number, *_)) if kind != "between" and up == (kind == "below"):
            is_at_faces = number >= _TEN - (kind == "above")
            return CUT_OFF, FACES_DOWN if is_at_faces else LOWEST_WINS
        case sets.Range():
            return [CUT_OFF]
        case sets.Matched() | sets.Crowd() | sets.Like() | sets.ByTotal():
            return [MATCHING]
        case sets.NextTo() | sets.LongestRun() | sets.AddsUp():
            return [RUNS]
    assert_never(cards)
