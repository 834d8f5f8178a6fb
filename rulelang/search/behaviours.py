"""Sorts many of a pool's rule sets into groups that rank alike."""

import itertools
import random
from collections.abc import Iterable, Sequence
from functools import cache
from math import comb

import numpy as np

from rulelang.cards import DECK
from rulelang.ranking.rounds import Array, Rounds, every_round, finished, sample
from rulelang.search.pool import Pool
from rulelang.search.work import cards_stacked

_FIRST_SAMPLE, _SAMPLES = 32, (128, 512, 4_096, 32_768)
_ROUNDS_AT_ONCE = 4_096
_LARGEST_PROVED = 4
# Cards stacked in all: about a second's work.
THOROUGH = 250_000_000
# The share of the work left that one step may take, so that the steps after it get some.
_A_SAMPLE, _A_PROOF = 0.1, 0.3
# Odd, and with its bits well mixed: 2⁶⁴ over the golden ratio.
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def groups(
    pool: Pool, rows: Array, sizes: Sequence[int], budget: int = THOROUGH
) -> tuple[Array, bool]:
    """A label for each row, equal for rows that rank alike at all those sizes, and if it is proved.

    Ever larger samples split the groups, for as long as the budget allows. Rows that never look
    at the round are settled by every pair of cards.
    """
    by_round = np.asarray(pool.reads_round[rows].any(axis=1))
    labels, salts = np.zeros(len(rows), np.uint64), itertools.count()

    def split(undecided: Array, size: int, count: int | None, share: float = 1) -> bool:
        """By a sample, or by every round. False if that would take over its share of the budget."""
        nonlocal budget
        work = int(undecided.sum()) * cards_stacked(size, count or comb(len(DECK), size))
        if work > share * budget and labels.any():
            return False
        if work:
            budget -= work
            pieces = [sample(size, count)] if count else every_round(size)
            labels[undecided] += _fingerprints(pool, rows[undecided], pieces, next(salts))
        return True

    split(np.ones(len(rows), bool), min(max(sizes), _LARGEST_PROVED), _FIRST_SAMPLE)
    for count, size in itertools.product(_SAMPLES, sizes):
        # The first two samples cost less than every pair does, so all rows take them.
        cheap = count <= _SAMPLES[1] and size <= _LARGEST_PROVED
        split(_sharing(labels, by_round | cheap), size, count, 1 if cheap else _A_SAMPLE)
    proved = split(_sharing(labels, ~by_round) & ~_sharing(labels, by_round), 2, None)
    for size in sizes:
        if (mixed := _sharing(labels, by_round)).any():
            proved &= size <= _LARGEST_PROVED and split(mixed, size, None, _A_PROOF)
    return labels, proved


def _sharing(labels: Array, marked: Array) -> Array:
    """The rows that share their label with another, in a group with a marked row."""
    _, group, counts = np.unique(labels, return_inverse=True, return_counts=True)
    found: Array = ((counts > 1) & (np.bincount(group, marked, len(counts)) > 0))[group]
    return found


@cache
def _multipliers() -> Array:
    noise = np.frombuffer(random.Random(0).randbytes(len(DECK) * _ROUNDS_AT_ONCE), "<u8")
    return finished(noise | np.uint64(1))


def _fingerprints(pool: Pool, rows: Array, pieces: Iterable[Rounds], salt: int) -> Array:
    prints = np.full(len(rows), salt, np.uint64)
    if not len(rows):
        return prints
    for piece in pieces:
        count = min(_ROUNDS_AT_ONCE, pool.rounds_at_once(rows, piece.size))
        for start in range(0, piece.count, count):
            cards = piece.cards[:, start : start + count]
            # Whole 64-bit words of tiers, made up with rounds that are there already.
            rounds = Rounds(np.pad(cards, ((0, 0), (0, -cards.shape[1] % 8)), mode="edge"))
            for at, tiers in pool.tiers(rows, rounds):
                words = tiers.reshape(len(at), -1).view("<u8")
                mixed = (words ^ (words >> np.uint64(28))) * _multipliers()[: words.shape[1]]
                prints[at] = prints[at] * _MIXER + mixed.sum(axis=1)
    return prints
