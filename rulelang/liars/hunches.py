"""What many imagined hands would each make of every bid, all at once.

Hands are rows of 52 flags, and chances are whole numbers up to CERTAIN. The matrix products only
add small whole numbers, so every machine gets the same result whatever its floating point does.
"""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate, product
from math import prod

import numpy as np
from numpy.typing import NDArray

from rulelang.cards import DECK
from rulelang.liars.bids import BIDS, needs, raises
from rulelang.liars.chances import chance

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int32]

CERTAIN = 1 << 20
_PLACE_BITS = len(BIDS).bit_length()

# A bid's shape is the size of each need's group and how many it wants from it. A hand's progress
# towards a bid is one number, with a digit for each need that says how much of it is held.
_NEEDS = list(dict.fromkeys(need for bid in BIDS for need in needs(bid)))
_SHAPE_OF = [tuple((among.bit_count(), least) for among, least in needs(bid)) for bid in BIDS]
_STAGES = {shape: prod(least + 1 for _, least in shape) for shape in _SHAPE_OF}
_START_OF = dict(zip(_STAGES, accumulate(_STAGES.values(), initial=0), strict=False))
_START = np.array([_START_OF[shape] for shape in _SHAPE_OF], np.float32)
_COMPLETE = _START + np.array([_STAGES[shape] - 1 for shape in _SHAPE_OF], np.float32)
_LEAST = np.array([need.least for need in _NEEDS], np.float32)
_HELPS = np.array([[n.among >> card & 1 for n in _NEEDS] for card in range(len(DECK))], np.float32)


@cache
def _digits() -> NDArray[np.float32]:
    digits = np.zeros((len(_NEEDS), len(BIDS)), np.float32)
    for column, bid in enumerate(BIDS):
        for at, need in enumerate(needs(bid), 1):
            digits[_NEEDS.index(need), column] = prod(n.least + 1 for n in needs(bid)[at:])
    digits.flags.writeable = False
    return digits


def _progress(hands: Flags) -> NDArray[np.float32]:
    held = np.minimum(hands.astype(np.float32) @ _HELPS, _LEAST)
    progress: NDArray[np.float32] = held @ _digits() + _START
    return progress


@cache
def _chance_by_progress(count: int, total: int) -> Numbers:
    chances = []
    for shape in _STAGES:
        for held in product(*(range(least + 1) for _, least in shape)):
            pairs = zip(shape, held, strict=True)
            short = sorted(
                (group - has, least - has) for (group, least), has in pairs if has < least
            )
            reachable = sum(outs for outs, _ in short) <= len(DECK) - count
            chances.append(int(chance(tuple(short), count, total) * CERTAIN) if reachable else 0)
    table = np.array(chances, np.int32)
    table.flags.writeable = False
    return table


@cache
def lowest_raises(rank_suits: bool) -> NDArray[np.intp]:
    """For each bid, the place of its lowest raise, or one past the ladder's end."""
    places = np.array([len(BIDS) - len(raises(bid, rank_suits)) for bid in BIDS])
    places.flags.writeable = False
    return places


def holding(pools: Flags) -> Flags:
    """Whether each bid holds in each pool."""
    holds: Flags = _progress(pools) == _COMPLETE
    return holds


def chances(hands: Flags, count: int, total: int) -> Numbers:
    """Each bid's chance, as the holder of each hand of `count` cards would work it out."""
    return _chance_by_progress(count, total).take(_progress(hands).astype(np.intp))


@dataclass(frozen=True)
class Best:
    """For each hand and each place on the ladder, the likeliest bid from there up."""

    place: Numbers
    chance: Numbers


def best_from(table: Numbers) -> Best:
    """One column more than the table has, for the end of the ladder, where nothing is left."""
    # With the place in its low bits, a plain maximum finds the highest among equals.
    keys = np.zeros((len(table), len(BIDS) + 1), np.int32)
    keys[:, :-1] = table << _PLACE_BITS | np.arange(len(BIDS), dtype=np.int32)
    best = np.maximum.accumulate(keys[:, ::-1], axis=1)[:, ::-1]
    return Best(best & (1 << _PLACE_BITS) - 1, best >> _PLACE_BITS)
