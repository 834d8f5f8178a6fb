"""Sorts many catalogue rule sets into groups that rank alike."""

import random
from collections.abc import Iterable
from functools import cache

import numpy as np

from rulelang.catalogue.search import Pool
from rulelang.ranking.rounds import Array, Rounds, every_round, finished, sample

_SAMPLES = (64, 512, 4_096, 32_768)
_ROUNDS_AT_ONCE = 4_096
_LARGEST_PROVED = 4
# Cards stacked at each step: about half a second's work.
THOROUGH = 150_000_000


def groups(pool: Pool, rows: Array, size: int, budget: int = THOROUGH) -> tuple[Array, bool]:
    """A label for each row, equal for rows that rank alike, and whether that is proved.

    Ever larger samples split the groups, for as long as the budget allows. Rows that never look
    at the round are settled by every pair of cards.
    """
    by_round = np.asarray(np.array([r.reads_round for r in pool.rules])[rows].any(axis=1))
    steps = [[sample(size, count)] for count in _SAMPLES]
    proved = size <= _LARGEST_PROVED
    steps += [list(every_round(size))] if proved else []
    labels = np.zeros(len(rows), np.uint64)
    for number, pieces in enumerate(steps):
        # The first two samples cost less than every pair does, so all rows take them.
        undecided = _crowded(labels, by_round | (number < 2))
        if number and undecided.sum() * sum(piece.cards.size for piece in pieces) > budget:
            proved = False
            break
        labels[undecided] += _fingerprints(pool, rows[undecided], pieces, number)
    mixed = _crowded(labels, by_round)
    plain = _crowded(labels, ~by_round) & ~mixed
    (pairs,) = every_round(2)
    if plain.sum() * pairs.cards.size > 4 * budget:
        return labels, False
    labels[plain] += _fingerprints(pool, rows[plain], [pairs], len(steps))
    return labels, proved or not mixed.any()


def _crowded(labels: Array, marked: Array) -> Array:
    """The rows that share their label with another, in a group with a marked row."""
    _, group, counts = np.unique(labels, return_inverse=True, return_counts=True)
    found: Array = ((counts > 1) & (np.bincount(group, marked, len(counts)) > 0))[group]
    return found


@cache
def _multipliers() -> Array:
    noise = np.frombuffer(random.Random(0).randbytes(52 * _ROUNDS_AT_ONCE), "<u8")
    return finished(noise | np.uint64(1))


def _fingerprints(pool: Pool, rows: Array, pieces: Iterable[Rounds], salt: int) -> Array:
    prints = np.full(len(rows), salt, np.uint64)
    if not len(rows):
        return prints
    pool, rows = pool.just_for(rows)
    for piece in pieces:
        for start in range(0, piece.count, _ROUNDS_AT_ONCE):
            cards = piece.cards[:, start : start + _ROUNDS_AT_ONCE]
            # Whole 64-bit words of tiers, made up with rounds that are there already.
            rounds = Rounds(np.pad(cards, ((0, 0), (0, -cards.shape[1] % 8)), mode="edge"))
            for at, tiers in pool.tiers(rows, rounds):
                words = tiers.reshape(len(at), -1).view("<u8")
                mixed = (words ^ (words >> np.uint64(28))) * _multipliers()[: words.shape[1]]
                prints[at] = prints[at] * np.uint64(0x9E3779B97F4A7C15) + mixed.sum(axis=1)
    return prints
