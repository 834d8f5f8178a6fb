"""What the other cards of its round make of each card: totals, runs, gaps and who beats whom."""

from collections.abc import Sequence

import numpy as np

from rulelang.cards import DECK, KING, SUITS
from rulelang.language.sets import Trait
from rulelang.ranking.rounds import Array, Rounds


def totals(rounds: Rounds, trait: Trait) -> Array:
    """The printed numbers of the cards with the same trait. A whole colour's 182 fits a byte."""
    traits = rounds.trait(trait)
    total = np.zeros_like(traits)
    for own, rank in zip(traits, rounds.trait("rank"), strict=True):
        total += (traits == own).view(np.uint8) * rank
    return total


def _rank_bits(rounds: Rounds) -> tuple[Array, Array]:
    """A bit for each card's rank, and the bits of all the ranks in its round."""
    bits = np.uint16(1) << rounds.trait("rank").astype(np.uint16)
    return bits, np.bitwise_or.reduce(bits, axis=0)


def has_neighbour(rounds: Rounds) -> Array:
    bits, played = _rank_bits(rounds)
    found: Array = bits & (played << 1 | played >> 1) != 0
    return found


def in_longest_run(rounds: Rounds) -> Array:
    bits, starts = _rank_bits(rounds)
    longest = np.zeros_like(starts)
    for length in range(2, min(rounds.size, KING) + 1):
        starts = starts & starts >> 1
        # Multiplying spreads each start over its run. Only runs that overlap could carry, and
        # those are replaced by the longer run that they make.
        longest = longest * (starts == 0) + starts * np.uint16((1 << length) - 1)
    found: Array = bits & longest != 0
    return found


def has_partner(rounds: Rounds, total: int) -> Array:
    """Whether another card brings its printed number up to the total."""
    rank = rounds.trait("rank")
    wanted = rounds.look_up(bytes(min(max(total - card.rank, 0), KING + 1) for card in DECK))
    found = np.zeros(rank.shape, np.bool_)
    for seat, own in enumerate(rank):
        fits = wanted == own
        fits[seat] = False
        found |= fits
    return found


def nearest_gap(value: Array) -> Array:
    """How far each value is from the nearest other. A card played alone has the gap 0."""
    size = value.shape[-2]
    gap = np.full_like(value, np.iinfo(value.dtype).max if size > 1 else 0)
    for step in range(1, size):
        apart = np.abs(value[..., step:, :] - value[..., :-step, :])
        for side in (gap[..., step:, :], gap[..., :-step, :]):
            np.minimum(side, apart, out=side)
    return gap


def circle_level(rounds: Rounds, suits: Sequence[str]) -> Array:
    """The cards that it beats less those that beat it, plus the round's size to stay positive."""
    place = rounds.look_up(bytes(suits.index(card.suit) for card in DECK))
    level = np.full_like(place, rounds.size)
    for other in place:
        ahead = (other - place) & (len(SUITS) - 1)
        level += (ahead == 1).view(np.uint8)
        level -= (ahead == len(SUITS) - 1).view(np.uint8)
    return level
