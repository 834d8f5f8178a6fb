"""From a rule set to a function that stacks rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from rulelang.cards import DECK, INDEX, Card, Cards, parse_cards
from rulelang.errors import CardError
from rulelang.language.ruleset import RuleSet, one_line, rules_of
from rulelang.language.tree import Rule
from rulelang.ranking import evaluator
from rulelang.ranking.rounds import DECK_AS_ROUND, PIECE, Array, Rounds

Rules = tuple[Rule, ...]

_NOT_A_KEY = (
    "A ranker takes a whole round, so it cannot be a sort key. "
    "ranker(cards).tiers has the cards from best to worst."
)


@dataclass(frozen=True, eq=False)
class Ranking:
    """A stacked round: its tiers from best to worst, and its winners, if any card is not out.

    The order of tied cards makes no difference to `==` or `hash`.
    """

    tiers: tuple[tuple[Card, ...], ...]
    winners: tuple[Card, ...]

    def __str__(self) -> str:
        return stack_text(self.tiers)

    def __eq__(self, other: object) -> bool:
        return self._as_sets() == other._as_sets() if isinstance(other, Ranking) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._as_sets())

    def _as_sets(self) -> tuple[frozenset[Card], ...]:
        return tuple(map(frozenset, (self.winners, *self.tiers)))

    # Hidden from type checkers, which would take it to mean that rankings can be sorted.
    if not TYPE_CHECKING:

        def __lt__(self, other: object) -> NoReturn:
            raise TypeError(f"Rankings have no order. {_NOT_A_KEY}")


def stack_text(tiers: Iterable[Iterable[Card]]) -> str:
    return " > ".join(" = ".join(map(str, tier)) for tier in tiers)


class Ranker:
    """A compiled rule set. Call it with the cards of one round."""

    def __init__(self, rules: RuleSet | str) -> None:
        self._rule_set = as_rule_set(rules)
        self._rules = rules_of(self._rule_set)

    def __repr__(self) -> str:
        return f"<Ranker {one_line(self._rule_set)!r}>"

    def __call__(self, cards: Cards) -> Ranking:
        if isinstance(cards, Card):
            raise CardError(f"{cards} is one card, not a round. {_NOT_A_KEY}")
        played = parse_cards(cards)
        if not played:
            raise CardError("There are no cards to rank. Give some, such as KH QD 7S 7C.")
        working = evaluator.evaluate(self._rules, one_round(played))
        tier = evaluator.tiers_of(working)[:, 0].tolist()
        tiers = tuple(
            tuple(card for card, own in zip(played, tier, strict=True) if own == number)
            for number in range(max(tier) + 1)
        )
        return Ranking(tiers, tiers[0] if working.key.any() else ())

    @property
    def places(self) -> dict[Card, int | None] | None:
        """Each card's place, 1 the best and None for out. None if the rules look at the round."""
        return None if self._places is None else self._places.copy()

    @cached_property
    def _places(self) -> dict[Card, int | None] | None:
        table = table_of(self._rules)
        if table is None:
            return None
        keys = evaluator.evaluate(self._rules, DECK_AS_ROUND).key[:, 0]
        best = max(table) + 1
        return {
            card: best - level if key else None
            for card, level, key in zip(DECK, table, keys, strict=True)
        }

    def many(self, rounds: ArrayLike) -> Array:
        """Tier numbers, 0 on top, for an (n, k) array of indexes into `DECK`."""
        indexes = _as_indexes(rounds)
        result = np.empty(indexes.shape, np.int8)
        for start in range(0, len(indexes), PIECE):
            piece = _checked(indexes[start : start + PIECE], start)
            for seat, tier in enumerate(stacked(self._rules, piece)):
                result[start : start + PIECE, seat] = tier
        return result


def as_rule_set(rules: RuleSet | str) -> RuleSet:
    if isinstance(rules, RuleSet):
        return rules
    from rulelang.english.rules.parse import parse

    return parse(rules)


def compile(rules: RuleSet | str) -> Ranker:
    """The ranking function of a rule set, or of its text."""
    return Ranker(rules)


def one_round(cards: Sequence[Card]) -> Rounds:
    return Rounds(np.array([[INDEX[card]] for card in cards]))


def stacked(rules: Rules, rounds: Rounds) -> Array:
    """Each card's tier, by the table if the rules have one."""
    table = table_of(rules)
    if table is None:
        return evaluator.tiers(rules, rounds)
    return evaluator.count_better(rounds.look_up(table))


@lru_cache(maxsize=4096)
def table_of(rules: Rules) -> bytes | None:
    """For rules that never look at the rest of the round, how many tiers lie below each card."""
    if any(rule.reads_round for rule in rules):
        return None
    keys = evaluator.evaluate(rules, DECK_AS_ROUND).key[:, 0].tolist()
    levels = {key: level for level, key in enumerate(sorted(set(keys)))}
    return bytes(map(levels.__getitem__, keys))


def _as_indexes(rounds: ArrayLike) -> Array:
    shape = "Rounds must be an (n, k) array of whole numbers, which are indexes into DECK."
    try:
        indexes = np.asarray(rounds)
    except ValueError:
        raise CardError(shape) from None
    if indexes.ndim != 2 or (indexes.size and indexes.dtype.kind not in "iu"):
        raise CardError(shape)
    if not 1 <= indexes.shape[1] <= len(DECK):
        raise CardError(f"A round has 1 to 52 cards, not {indexes.shape[1]}.")
    return indexes


def _checked(indexes: Array, start: int) -> Rounds:
    for end in (indexes.min(), indexes.max()):
        if not 0 <= end < len(DECK):
            raise CardError(f"{end} is not an index into DECK, which runs from 0 to 51.")
    rounds = Rounds(indexes.astype(np.uint8).T)
    for seat in range(1, rounds.size):
        repeats = (rounds.cards[:seat] == rounds.cards[seat]).any(axis=0)
        if repeats.any():
            row = int(repeats.argmax())
            raise CardError(f"Row {start + row} has {rounds.round(row)[seat]} twice.")
    return rounds
