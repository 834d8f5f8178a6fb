"""Which secrets are worth playing, and for whom."""

import itertools
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from rulelang.catalogue.effort import effort, feeds_a_distance
from rulelang.catalogue.equals import has_simpler_equal, seems_to_have_a_plainer_part
from rulelang.catalogue.topics import topics_of
from rulelang.checker.lookalikes import nearest
from rulelang.checker.repair import fails_at_a_glance
from rulelang.checker.verdict import is_guessable, numbers_hidden_at_a_glance
from rulelang.language.combine import alike, are_opposite, may_overlap
from rulelang.language.measures import Alphabetical, Letters, Measure, Remainder
from rulelang.language.sets import (
    ALL,
    FACE,
    NUMBER,
    CardSet,
    Range,
    Rank,
    is_colour,
    is_suit,
    printed,
)
from rulelang.language.transforms import ACES_HIGH, Add, Mirror, Multiply, Transform, Worth
from rulelang.language.tree import (
    Among,
    Distance,
    Filter,
    Gap,
    If,
    Rule,
    SuitCircle,
    SuitOrder,
    Trump,
    flattened,
)
from rulelang.ranking import membership
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND, sample
from rulelang.search.comparer import differences, own_stacks
from rulelang.search.pool import HARDEST

# The most effort that a classic secret of one, two and three rules takes.
MOST_CLASSIC_EFFORT = {1: 3.2, 2: 3.7, 3: 4.1}
_SEEN_ON_THE_CARD = frozenset({"suits", "colours", "faces"})
_NUMBER_FACTS = frozenset({"odd-even", "primes", "multiples"})
_TAXING = frozenset({"arithmetic", "primes", "multiples", "distance", "other-cards"})
# A table looks twice at an ace or a face card, but never at a four.
_PLAIN_RANKS = range(2, 11)
_ROUNDS = 4_096
# A quarter, less four standard deviations of that sample.
_MOST_TIED = 0.223
_RAREST_BRANCH, _RAREST_SWAP = 0.15, 0.22


def may_hold(style: str, rule: Rule) -> bool:
    """Whether a secret of that style could have the rule."""
    if any(isinstance(cards, Rank) and cards.rank in _PLAIN_RANKS for cards in rule.sets):
        return False
    # "Unless most cards are red" takes a moment to untangle, and has a twin that does not.
    if isinstance(rule, If) and not rule.then:
        return False
    if style == "kids":
        return topics_of(rule) <= _SEEN_ON_THE_CARD
    return style == "expert" or _is_one_clear_idea(rule)


@lru_cache(maxsize=4096)
def _is_one_clear_idea(rule: Rule) -> bool:
    if isinstance(rule, Alphabetical | Letters | Remainder):
        return False
    if isinstance(rule, Worth) and rule.cards == NUMBER:
        return False
    if effort((rule,)) > MOST_CLASSIC_EFFORT[1]:
        return False
    topics = topics_of(rule)
    is_sum = "arithmetic" in topics and not isinstance(rule, If | Distance)
    return not (is_sum and topics & (_NUMBER_FACTS | {"other-cards"}))


def is_in_style(style: str, rules: Rules) -> bool:
    """For rules that it may hold. Expert is whatever is not classic."""
    if style == "expert":
        return not (all(map(_is_one_clear_idea, rules)) and is_in_style("classic", rules))
    is_easy = effort(rules) <= MOST_CLASSIC_EFFORT[len(rules)]
    return is_easy and all(is_simple_pair(*pair) for pair in itertools.combinations(rules, 2))


def is_simple_pair(one: Rule, other: Rule) -> bool:
    """Whether they may meet in a secret that is not for experts."""
    pair = one, other
    if all(map(is_taxing, pair)) or any(map(_hides_others, pair)) or feeds_a_distance(pair):
        return False
    return sum(isinstance(rule, Transform) for rule in flattened(pair)) < 2


def _hides_others(rule: Rule) -> bool:
    """A whole suit of one value makes too many ties, and a value of 0 passes for ranking last."""
    return isinstance(rule, Worth) and (_goes_by_suit(rule.cards) or not rule.number)


@lru_cache(maxsize=4096)
def is_taxing(rule: Rule) -> bool:
    """Whether it cannot be seen at a glance. A table can cope with one such rule."""
    return bool(topics_of(rule) & _TAXING) or isinstance(rule, Measure)


def in_reading_order(rules: Iterable[Rule]) -> Rules:
    """In the order in which they act. Trumps come first among bands, so that "always" is true."""
    return tuple(sorted(rules, key=_how_early, reverse=True))


@lru_cache(maxsize=4096)
def _how_early(rule: Rule) -> tuple[bool, ...]:
    (part, *_) = flattened([rule])
    is_plain = isinstance(rule, Add | Multiply | Worth | Mirror)
    return (
        isinstance(part, Transform) and not is_plain,
        *(isinstance(part, family) for family in (Worth, Transform, Filter)),
        isinstance(part, Trump) and part.first,
        isinstance(part, Trump),
        isinstance(part, SuitOrder | SuitCircle),
    )


def go_together(one: Rule, other: Rule) -> bool:
    """Whether neither gets in the other's way."""
    return not ((one.reads_round and other.reads_round) or _clash(one, other) or _clash(other, one))


def _clash(one: Rule, other: Rule) -> bool:
    if isinstance(one, Among) or isinstance(other, Among):
        # It is meant to be about a band's cards. Within one suit of four, it would seldom show.
        in_one_suit = isinstance(other, SuitOrder) and any(map(is_suit, one.sets))
        return in_one_suit or (isinstance(other, Measure | Worth) and other != ACES_HIGH)
    # An ace that is worth 14 is still odd, and still low, which feels like a trick.
    if one == ACES_HIGH and (topics_of(other) & _NUMBER_FACTS or any(map(_is_range, other.sets))):
        return True
    if topics_of(one) & _NUMBER_FACTS and topics_of(other) & _NUMBER_FACTS:
        return True
    if topics_of(one) & _NUMBER_FACTS & _TAXING and any(map(_cuts_ranks, other.sets)):
        return True
    if any(_sets_clash(a, b) for a in one.sets for b in other.sets if ALL not in (a, b)):
        return True
    return any(_parts_clash(a, b) for a in flattened([one]) for b in flattened([other]))


@lru_cache(maxsize=4096)
def _sets_clash(one: CardSet, other: CardSet) -> bool:
    if alike(one, other) or are_opposite(one, other):
        return True
    if _goes_by_suit(one) and _goes_by_suit(other):
        return may_overlap(one, other)
    # Two cuts through the ranks make an order that nobody could put into words.
    by_height = isinstance(other, Range) or other in (FACE, NUMBER)
    return (by_height and one in (FACE, NUMBER)) or (
        isinstance(one, Range) and (by_height or isinstance(other, Rank))
    )


def _is_range(cards: CardSet) -> bool:
    return isinstance(cards, Range)


@lru_cache(maxsize=256)
def _goes_by_suit(cards: CardSet) -> bool:
    return is_suit(cards) or is_colour(cards)


def _parts_clash(one: Rule, other: Rule) -> bool:
    if isinstance(one, Trump) and isinstance(other, Trump):
        return one.first == other.first
    if isinstance(one, Filter) and isinstance(other, Filter):
        return (one.keeps and other.keeps) or (_cuts_ranks(one.cards) and _cuts_ranks(other.cards))
    if isinstance(one, SuitOrder | SuitCircle):
        return any(map(_goes_by_suit, other.sets))
    if isinstance(one, Distance | Gap):
        from_changed_round = one.reads_round and isinstance(other, Transform)
        return from_changed_round or any(map(_is_range, other.sets))
    # A measure of every card leaves nothing of the usual order for another change to stand out in.
    is_measure = isinstance(one, Measure) and one.cards == ALL
    return is_measure and (other == ACES_HIGH or any(map(_cuts_ranks, other.sets)))


def _cuts_ranks(cards: CardSet) -> bool:
    return cards != ALL and printed(cards) is not None and not _goes_by_suit(cards)


@lru_cache(maxsize=1 << 16)
def is_promising(rules: Rules, players: int) -> bool:
    """The quick part of `is_worth_playing`. It proves nothing, but drops a draw on suspicion."""
    # Sets of three never run out, so no time is spent on those that would only just pass.
    if fails_at_a_glance(rules, strictly=len(rules) == HARDEST):
        return False
    if any(numbers_hidden_at_a_glance(rules)) or seems_to_have_a_plainer_part(rules):
        return False
    sizes = {CARDS_A_ROUND, players}
    return _shows_its_suit_order(rules) and all(_is_lively(rules, size) for size in sizes)


@lru_cache(maxsize=1 << 14)
def is_worth_playing(rules: Rules, players: int) -> bool:
    """Lively, guessable, and in its plainest words. The quicker tests come first."""
    if not is_promising(rules, players) or nearest(rules, verdict_only=True):
        return False
    return not has_simpler_equal(rules, players) and is_guessable(rules, players)


def _shows_its_suit_order(rules: Rules) -> bool:
    """The check never swaps two suits, yet players must get each pair of neighbours right."""
    rounds = sample(CARDS_A_ROUND, _ROUNDS)
    for at, rule in enumerate(rules):
        if not isinstance(rule, SuitOrder):
            continue
        for n in range(len(rule.suits) - 1):
            order = list(rule.suits)
            order[n : n + 2] = order[n + 1], order[n]
            swapped = (*rules[:at], SuitOrder(tuple(order)), *rules[at + 1 :])
            if differences(rules, swapped, rounds) < _RAREST_SWAP * rounds.count:
                return False
    return True


def _is_lively(rules: Rules, size: int) -> bool:
    """Whether every card seldom ties, and a condition often goes each way."""
    rounds = sample(size, _ROUNDS)
    for rule in rules:
        if isinstance(rule, If):
            share = membership.is_met(rule.condition, rounds).mean()
            if min(share, 1 - share) < _RAREST_BRANCH:
                return False
    return bool(np.mean(~own_stacks(rules, rounds).any(axis=0)) <= _MOST_TIED)
