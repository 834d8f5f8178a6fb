"""Facts about how a rule set stacks rounds, found by looking at the stacks alone."""

import itertools
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from rulelang.cards import DECK, SUITS, colour_of
from rulelang.language.sets import CardSet, Trait, printed
from rulelang.ranking import evaluator
from rulelang.ranking.compare import differs
from rulelang.ranking.compiler import Rules, stacked, table_of
from rulelang.ranking.rounds import DECK_AS_ROUND, Array, Rounds, every_round, sample

# How one card can stand to another.
ABOVE, LEVEL, BELOW = 1, 0, -1
RANK, SUIT = DECK_AS_ROUND.trait("rank")[:, 0], DECK_AS_ROUND.trait("suit")[:, 0]
SAME_SUIT, SAME_RANK = SUIT[:, None] == SUIT, RANK[:, None] == RANK
HIGHER = RANK[:, None] > RANK
_GLANCE = 2_048


def inside(cards: CardSet) -> Array:
    """For a printed set, whether each card of the deck is in it."""
    held = printed(cards) or ()
    return np.array([card in held for card in DECK])


class Probe:
    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        self._by_table = table_of(rules) is not None

    def _stacks(self, size: int) -> Iterator[tuple[Rounds, Array]]:
        # Most questions are settled by one example, and a random sample finds one soonest.
        for rounds in itertools.chain([sample(size, _GLANCE)], every_round(size)):
            yield rounds, stacked(self.rules, rounds)

    def ever(self, test: Callable[[Rounds, Array], Array], *, pairwise: bool = False) -> bool:
        """Whether some round passes. For a table, rounds of two settle a pairwise test."""
        size = 2 if pairwise and self._by_table else self.players
        return any(test(rounds, tiers).any() for rounds, tiers in self._stacks(size))

    @cached_property
    def standings(self) -> dict[int, Array]:
        """For each way of standing, the pairs `[card, other]` that stand so in some round."""
        seen = np.zeros(3 * len(DECK) ** 2, bool)
        for rounds, tiers in self._stacks(2 if self._by_table else self.players):
            cards, tiers = rounds.cards.astype(np.int16), tiers.view(np.int8)
            for a, b in itertools.combinations(range(rounds.size), 2):
                seen[(cards[a] * len(DECK) + cards[b]) * 3 + np.sign(tiers[b] - tiers[a]) + 1] = (
                    True
                )
        below, level, above = seen.reshape(len(DECK), len(DECK), 3).transpose(2, 0, 1)
        return {ABOVE: above | below.T, LEVEL: level | level.T, BELOW: below | above.T}

    def can_stand(self, way: int, pairs: Array) -> bool:
        return bool((self.standings[way] & pairs).any())

    def always_stands(self, way: int, pairs: Array) -> bool:
        return not any(self.can_stand(other, pairs) for other in self.standings if other != way)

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

    def needs_more_than(self, trait: Trait) -> bool:
        """Whether knowing only this trait of each card can leave the stack open."""
        if self._by_table:
            values = DECK_AS_ROUND.trait(trait)[:, 0]
            return not self.always_stands(LEVEL, values[:, None] == values)
        return self.changes_with(lambda rounds: _standardised(rounds, trait))

    def tells_apart(self, *pairs: tuple[str, str]) -> bool:
        """Whether swapping each pair of suits can change a stack."""
        swap = {a: b for pair in pairs for a, b in (pair, pair[::-1])}
        table = bytes(SUITS.index(swap.get(c.suit, c.suit)) * 13 + c.rank - 1 for c in DECK)
        return self.changes_with(lambda rounds: rounds.look_up(table))

    @cached_property
    def winners(self) -> Array:
        """Whether each card can be on top of a round that is not one tie."""
        wins = np.zeros(len(DECK), bool)
        for rounds, tiers in self._stacks(self.players):
            wins[rounds.cards[(tiers == 0) & tiers.any(axis=0)]] = True
            if wins.all():
                break
        return wins


def in_set(cards: CardSet, rounds: Rounds) -> Array:
    return evaluator.members(cards, rounds, rounds.trait("rank"))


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
