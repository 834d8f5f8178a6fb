"""Many rounds at once, as arrays: all of them, or a fixed sample."""

import random
from collections.abc import Iterator
from functools import cache, cached_property
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulelang.cards import DECK, Card, colour_of
from rulelang.language.sets import Trait

Array = NDArray[Any]

# Work goes in pieces of this many rounds, which stay in the processor's cache.
PIECE = 1 << 15
# The usual table, for which verdicts are given.
CARDS_A_ROUND = 4
LARGEST_EXACT = 5
SAMPLE = 1_000_000

_TRAITS = {
    "rank": bytes(card.rank for card in DECK),
    "suit": bytes(index // 13 for index in range(len(DECK))),
    "colour": bytes(colour_of(card.suit) == "red" for card in DECK),
}


def finished(array: Array) -> Array:
    """The array, read-only. One that is kept goes through here first, since threads share it."""
    view = array.view()
    view.flags.writeable = False
    return view


class Rounds:
    """`cards[seat, round]` is an index into the deck. Seats come first so that rows are long."""

    def __init__(self, cards: Array) -> None:
        self.cards = finished(np.ascontiguousarray(cards, dtype=np.uint8))
        self.size, self.count = self.cards.shape
        self._traits: dict[Trait, Array] = {}
        self._matches: dict[Trait, Array] = {}

    @cached_property
    def _bytes(self) -> bytes:
        return self.cards.tobytes()

    def look_up(self, table: bytes) -> Array:
        """Each card's entry in a table of 52. `bytes.translate` is faster than NumPy's `take`."""
        found = self._bytes.translate(table.ljust(256, b"\0"))
        return np.ndarray(self.cards.shape, np.uint8, found)

    def trait(self, trait: Trait) -> Array:
        if trait not in self._traits:
            self._traits[trait] = self.look_up(_TRAITS[trait])
        return self._traits[trait]

    def matches(self, trait: Trait) -> Array:
        """How many cards of its round share the trait with each card, itself included."""
        if trait not in self._matches:
            values = self.trait(trait)
            count = np.zeros_like(values)
            for seat in values:
                count += (values == seat).view(np.uint8)
            self._matches[trait] = finished(count)
        return self._matches[trait]

    def round(self, number: int) -> tuple[Card, ...]:
        return tuple(DECK[index] for index in self.cards[:, number])


DECK_AS_ROUND = Rounds(np.arange(len(DECK))[:, None])


def _combinations(size: int) -> Array:
    """Every round of that size. Those within the first n cards come first, and are reused."""
    cards = np.arange(len(DECK), dtype=np.uint8)
    rounds = cards[None, :]
    for seats in range(1, size):
        counts = [comb(top, seats) for top in range(len(DECK))]
        lower = np.concatenate([rounds[:, :count] for count in counts], axis=1)
        rounds = np.vstack([lower, np.repeat(cards, counts)])
    return rounds


def _in_pieces(cards: Array) -> Iterator[Rounds]:
    return (Rounds(cards[:, start : start + PIECE]) for start in range(0, cards.shape[1], PIECE))


@cache
def _kept(size: int) -> tuple[Rounds, ...]:
    return tuple(_in_pieces(_combinations(size)))


def every_round(size: int) -> Iterator[Rounds]:
    """All rounds of up to five cards; past that, a million drawn with a fixed seed."""
    if size < LARGEST_EXACT:
        return iter(_kept(size))
    if size == LARGEST_EXACT:
        return _in_pieces(_combinations(size))
    dice = random.Random(size)
    return (deal(size, min(PIECE, SAMPLE - done), dice) for done in range(0, SAMPLE, PIECE))


@cache
def sample(size: int, count: int) -> Rounds:
    """The same random rounds on every machine."""
    return deal(size, count, random.Random(f"{size} cards, {count} rounds"))


def deal(size: int, count: int, dice: random.Random) -> Rounds:
    noise = np.frombuffer(dice.randbytes(4 * size * count), "<u4").reshape(size, count)
    left = np.arange(len(DECK), len(DECK) - size, -1, dtype=np.uint32)[:, None]
    # Each seat draws a place among the cards left, which then steps over the cards already drawn.
    cards = (noise % left).astype(np.uint8)
    for seat in reversed(range(size - 1)):
        cards[seat + 1 :] += (cards[seat + 1 :] >= cards[seat]).view(np.uint8)
    return Rounds(cards)
