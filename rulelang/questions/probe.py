"""Facts about how a rule set stacks rounds, found by looking at the stacks alone."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from types import UnionType

import numpy as np

from rulelang.cards import DECK, SUITS, colour_of
from rulelang.language.conditions import Condition, Played
from rulelang.language.node import walk
from rulelang.language.sets import CardSet, Named, Trait, is_suit, printed
from rulelang.language.tree import If, Rule
from rulelang.ranking import membership
from rulelang.ranking.compare import differs
from rulelang.ranking.compiler import Rules, stacked, table_of
from rulelang.ranking.rounds import (
    DECK_AS_ROUND,
    PIECE,
    Array,
    Rounds,
    every_round,
    finished,
    sample,
)

# How one card can stand to another.
ABOVE, LEVEL, BELOW = 1, 0, -1
RANK, SUIT = DECK_AS_ROUND.trait("rank")[:, 0], DECK_AS_ROUND.trait("suit")[:, 0]
SAME_SUIT, SAME_RANK = SUIT[:, None] == SUIT, RANK[:, None] == RANK
SAME_COLOUR = DECK_AS_ROUND.trait("colour") == DECK_AS_ROUND.trait("colour")[:, 0]
HIGHER = RANK[:, None] > RANK
_GLANCE = 2_048


@lru_cache(maxsize=1024)
def inside(cards: CardSet) -> Array:
    """For a printed set, whether each card of the deck is in it."""
    held = printed(cards) or ()
    return finished(np.array([card in held for card in DECK]))


class Probe:
    """Looks at every round, or only `where` a condition holds, or at a sample of `at_most`."""

    def __init__(
        self,
        rules: Rules,
        players: int,
        *,
        where: Condition | None = None,
        at_most: int | None = None,
    ) -> None:
        self.rules, self.players = rules, players
        self._where, self._at_most = where, at_most
        self._parts: dict[Rules, Probe] = {rules: self}

    def of(self, *rules: Rule) -> "Probe":
        """The same rounds under other rules."""
        if rules not in self._parts:
            self._parts[rules] = Probe(
                rules, self.players, where=self._where, at_most=self._at_most
            )
        return self._parts[rules]

    def only(self, kinds: UnionType) -> "Probe":
        """The same rounds under just the rules of these kinds, each still under its condition."""

        def kept(rules: Rules) -> Iterator[Rule]:
            for rule in rules:
                if isinstance(rule, If):
                    then, otherwise = tuple(kept(rule.then)), tuple(kept(rule.otherwise))
                    yield from [If(rule.condition, then, otherwise)] if then + otherwise else []
                elif isinstance(rule, kinds):
                    yield rule

        return self.of(*kept(self.rules))

    def with_at_least(self, players: int) -> "Probe":
        if self.players >= players:
            return self
        return Probe(self.rules, players, where=self._where, at_most=self._at_most)

    def given(self, condition: Condition) -> "Probe":
        return Probe(self.rules, self.players, where=condition, at_most=self._at_most)

    @cached_property
    def _by_table(self) -> bool:
        return self._where is None and table_of(self.rules) is not None

    def rounds(self, *, pairwise: bool = False) -> Iterator[Rounds]:
        """For a table, rounds of two settle whatever is asked of one card or of a pair."""
        if pairwise and self._by_table:
            return every_round(2)
        # Most questions are settled by one example, and a random sample finds one soonest.
        first = [sample(self.players, min(_GLANCE, self._at_most or _GLANCE))]
        if self._at_most is None:
            rest = _lazily(lambda: every_round(self.players))
        else:
            rest = iter([sample(self.players, self._at_most)] * (self._at_most > _GLANCE))
        every = itertools.chain(first, rest)
        return every if self._where is None else _meeting(self._where, self.players, every)

    def typical(self, *, pairwise: bool = False) -> Rounds:
        """Enough rounds to take an average over."""
        if pairwise and self._by_table:
            return next(every_round(2))
        most = min(PIECE, self._at_most or PIECE)
        if math.comb(len(DECK), self.players) <= most:
            rounds = Rounds(np.hstack([piece.cards for piece in every_round(self.players)]))
        else:
            rounds = sample(self.players, most)
        if self._where is None:
            return rounds
        return next(_meeting(self._where, self.players, [rounds]), rounds)

    def _stacks(self, pairwise: bool) -> Iterator[tuple[Rounds, Array]]:
        for rounds in self.rounds(pairwise=pairwise):
            yield rounds, stacked(self.rules, rounds)

    def ever(self, test: Callable[[Rounds, Array], Array], *, pairwise: bool = False) -> bool:
        """Whether some round passes."""
        return any(test(rounds, tiers).any() for rounds, tiers in self._stacks(pairwise))

    def stacks_like(self, *rules: Rule) -> bool:
        if self._by_table and (table := table_of(rules)) is not None:
            return table == table_of(self.rules)
        return self.rules == rules or not self.ever(
            lambda rounds, tiers: differs(tiers, stacked(rules, rounds))
        )

    def _seen(self) -> Iterator[dict[int, Array]]:
        """For each way of standing, the pairs `[card, other]` seen to stand so far."""
        seen = np.zeros(3 * len(DECK) ** 2, bool)
        for rounds, tiers in self._stacks(pairwise=True):
            cards, tiers = rounds.cards.astype(np.int16), tiers.view(np.int8)
            for a, b in itertools.combinations(range(rounds.size), 2):
                way = np.sign(tiers[b] - tiers[a])
                seen[(cards[a] * len(DECK) + cards[b]) * 3 + way + 1] = True
            below, level, above = seen.reshape(len(DECK), len(DECK), 3).transpose(2, 0, 1)
            yield {ABOVE: above | below.T, LEVEL: level | level.T, BELOW: below | above.T}

    @cached_property
    def _standings(self) -> tuple[list[dict[int, Array]], Iterator[dict[int, Array]]]:
        return [], self._seen()

    def pairs_show(self, test: Callable[[dict[int, Array]], object]) -> bool:
        """Whether the ways that pairs can stand pass a test, which more ways must not undo."""
        latest, to_come = self._standings
        while not (latest and test(latest[0])):
            if (more := next(to_come, None)) is None:
                return False
            latest[:] = [more]
        return True

    def can_stand(self, way: int, pairs: Array) -> bool:
        return self.pairs_show(lambda ways: (ways[way] & pairs).any())

    def always_stands(self, way: int, pairs: Array) -> bool:
        return not any(self.can_stand(w, pairs) for w in (ABOVE, LEVEL, BELOW) if w != way)

    def lead(self, cards: CardSet, rivals: CardSet) -> float:
        """Of the times that a card meets a rival, the share that it wins less the share lost."""
        rounds = self.typical(pairwise=None not in (printed(cards), printed(rivals)))
        suits = [own.name for own in (cards, rivals) if isinstance(own, Named) and is_suit(own)]
        if len(suits) == 2:
            # Each round is tried both ways, so that luck puts neither of two equal suits ahead.
            both_ways = np.hstack([rounds.cards, _swapped(rounds, (suits[0], suits[1]))])
            rounds = Rounds(both_ways)
            if self._where is not None:
                rounds = next(_meeting(self._where, self.players, [rounds]), rounds)
        tiers = stacked(self.rules, rounds).view(np.int8)
        own = in_set(cards, rounds)
        other = in_set(rivals, rounds) & ~own
        met = own[:, None] & other
        return float((np.sign(tiers - tiers[:, None]) * met).sum() / max(1, met.sum()))

    def can_meet(
        self, cards: CardSet, rivals: CardSet, test: Callable[[Array, Array], Array]
    ) -> bool:
        """Whether a card and a rival ever have tiers that pass the test."""

        def found(rounds: Rounds, tiers: Array) -> Array:
            own, other = (in_set(which, rounds) for which in (cards, rivals))
            seats = range(rounds.size)
            return np.array([(own[s] & other & ~own & test(tiers[s], tiers)).any() for s in seats])

        return self.ever(found, pairwise=None not in (printed(cards), printed(rivals)))

    def changes_with(self, change: Callable[[Rounds], Array]) -> bool:
        """Whether some round is stacked differently once its cards are changed, seat for seat."""
        return self.ever(
            lambda rounds, tiers: differs(tiers, stacked(self.rules, Rounds(change(rounds)))),
            pairwise=True,
        )

    @cached_property
    def _names_no_suit(self) -> bool:
        """This spares a search of every round, which is how a no is otherwise found."""
        return all(node.own_trait in (None, "rank") for rule in self.rules for node in walk(rule))

    def needs_more_than(self, trait: Trait) -> bool:
        """Whether knowing only this trait of each card can leave the stack open."""
        if trait == "rank" and self._names_no_suit:
            return False
        if self._by_table:
            values = DECK_AS_ROUND.trait(trait)[:, 0]
            return not self.always_stands(LEVEL, values[:, None] == values)
        return self.changes_with(lambda rounds: _standardised(rounds, trait))

    def tells_apart(self, *pairs: tuple[str, str]) -> bool:
        """Whether swapping each pair of suits can change a stack."""
        return not self._names_no_suit and self.changes_with(lambda rs: _swapped(rs, *pairs))

    def can_win(self, cards: CardSet) -> bool:
        """Whether one of them can be on top of a round that is not one tie."""
        return self.ever(
            lambda rounds, tiers: in_set(cards, rounds) & (tiers == 0) & tiers.any(axis=0)
        )


def _swapped(rounds: Rounds, *pairs: tuple[str, str]) -> Array:
    swap = {a: b for pair in pairs for a, b in (pair, pair[::-1])}
    table = bytes(SUITS.index(swap.get(c.suit, c.suit)) * 13 + c.rank - 1 for c in DECK)
    return rounds.look_up(table)


def _lazily(make: Callable[[], Iterator[Rounds]]) -> Iterator[Rounds]:
    yield from make()


def _meeting(condition: Condition, size: int, every: Iterable[Rounds]) -> Iterator[Rounds]:
    """The rounds that meet the condition. Too few drawn at random might be all clubs."""
    is_all = isinstance(condition, Played) and condition.share == "no" and printed(condition.cards)
    if is_all and len(left := np.flatnonzero(~inside(condition.sets[0]))) > 1:
        noise = np.frombuffer(random.Random(size).randbytes(4 * len(left) * _GLANCE), "<u4")
        yield Rounds(left[noise.reshape(len(left), -1).argsort(axis=0, kind="stable")[:size]])
    for rounds in every:
        if (holds := membership.is_met(condition, rounds)).any():
            yield Rounds(rounds.cards[:, holds])


def in_set(cards: CardSet, rounds: Rounds) -> Array:
    return membership.members(cards, rounds, rounds.trait("rank"))


def _standardised(rounds: Rounds, trait: Trait) -> Array:
    """The round with each card replaced by the next unused card that shares the trait."""
    values, deck = rounds.trait(trait), DECK_AS_ROUND.trait(trait)[:, 0]
    # Downwards, so that a round listed in rising order does not keep that order.
    groups = [np.flatnonzero(deck == value)[::-1] for value in range(deck.max() + 1)]
    width = max(map(len, groups))
    table = b"".join(bytes(group.tolist()).ljust(width, b"\0") for group in groups)
    place = values * np.uint8(width)
    for seat in range(1, rounds.size):
        place[seat:] += (values[seat:] == values[seat - 1]).view(np.uint8)
    return Rounds(place).look_up(table)


def suits_of(colour: str) -> tuple[str, str]:
    first, second = (suit for suit in SUITS if colour_of(suit) == colour)
    return first, second
