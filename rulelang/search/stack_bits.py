"""Stacks as bits, and what each rule of a pool makes of those bits.

Each card of a stack has one bit, for how it stands to a card just above it or level with it.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from rulelang.language.tree import Aim
from rulelang.ranking import evaluator
from rulelang.ranking.rounds import Array, Rounds
from rulelang.ranking.stacks import Stacks
from rulelang.search.pool import Pool

BITS = 64
# So few pairs of transforms are quicker to try on all the bits than to sift by one more.
_FEW_PAIRS = 500
_PAIRS_AT_ONCE = 4_096
_SIFTING_BITS = 8


def packed(flags: Array) -> Array:
    """The last axis, of 64 at most, as one integer."""
    padded = flags
    if flags.shape[-1] < BITS:
        padded = np.zeros((*flags.shape[:-1], BITS), bool)
        padded[..., : flags.shape[-1]] = flags
    return np.packbits(padded, bitorder="little").view("<u8").reshape(flags.shape[:-1])


def _distinct_pairs(one: Array, other: Array) -> tuple[Array, Array]:
    """The first place of each different pair of values, and for each place which pair it has."""
    codes = (one.astype(np.int32) << 16) + other
    return np.unique(codes, return_index=True, return_inverse=True)[1:]


def most_telling(seen: Sequence[Stacks]) -> tuple[list[Stacks], list[Stacks]]:
    """The rounds with the most tiers, with 64 cards at most between them, and the others."""
    if sum(stacks.tiers.size for stacks in seen) <= BITS:
        return list(seen), []
    # Tiers for each card, and between equals the larger round.
    shares = np.concatenate([stacks.tiers.max(axis=0) / stacks.rounds.size for stacks in seen])
    counts = [stacks.rounds.count for stacks in seen]
    sizes = np.repeat([stacks.rounds.size for stacks in seen], counts)
    is_taken, room, smallest = np.zeros(len(sizes), bool), BITS, sizes.min()
    for at in np.lexsort((-sizes, -shares)):
        if sizes[at] <= room:
            is_taken[at], room = True, room - sizes[at]
        if room < smallest:
            break
    taken = np.split(is_taken, np.cumsum(counts)[:-1])
    pairs = list(zip(seen, taken, strict=True))
    return (
        [stacks.part(chosen) for stacks, chosen in pairs if chosen.any()],
        [stacks.part(~chosen) for stacks, chosen in pairs if not chosen.all()],
    )


class CardsInLine:
    """The cards of some rounds in one line, and what the rules of up to some effort do to each."""

    def __init__(self, pool: Pool, seen: Sequence[Stacks], limit: int) -> None:
        self.pool, self.seen, self.limit = pool, seen, limit
        effects = pool.effects
        self.filters, self.bands, transforms, self.aims = (
            numbers[pool.costs[numbers] <= limit]
            for numbers in (pool.filters, pool.bands, pool.transforms, pool.aims)
        )
        # The first is none at all.
        self.transforms = np.append(np.int16(0), transforms)
        self.live = self._in_line(partial(effects.live, self.filters))
        self.level = self._in_line(partial(effects.level, self.bands))
        self._values = {s.rounds: np.array(effects.values(self.transforms, s.rounds)) for s in seen}
        self.value, self.scale, self.shift = self._in_line(self._values.__getitem__)

    def holds(self, numbers: Array) -> Array:
        holds = self.pool.effects.holds
        return self._in_line(lambda rounds: holds(numbers, rounds)[:, None].repeat(rounds.size, 1))

    def scores(self, aim: int, transforms: Array) -> Array:
        """Under the aim that is that part, after each of the transforms at those places."""
        score = self.pool.effects.score
        return self._in_line(lambda rounds: score(aim, self._values[rounds][0, transforms], rounds))

    def _in_line(self, work: Callable[[Rounds], Array]) -> Array:
        arrays = [(work(stacks.rounds), stacks.tiers.size) for stacks in self.seen]
        return np.concatenate([a.reshape(*a.shape[:-2], cards) for a, cards in arrays], axis=-1)


class StackBits:
    """For the aims of one place. With place 2, the top two tiers are first swapped back."""

    def __init__(self, cards: CardsInLine, place: int) -> None:
        self.cards, self.place = cards, place
        pairs: list[tuple[int, int, bool]] = [(0, 0, False)] * cards.value.shape[1]
        last_tiers, start = [], 0
        for stacks in cards.seen:
            for number, tiers in enumerate(stacks.tiers.T.tolist()):
                places = range(start + number, start + stacks.tiers.size, stacks.rounds.count)
                for at, pair in zip(places, self._pairs(tiers, places), strict=True):
                    pairs[at] = pair
                last = (at for at, tier in zip(places, tiers, strict=True) if tier == max(tiers))
                last_tiers.append(sum(1 << at for at in last))
            start += stacks.tiers.size
        self._upper, self._lower, differ = np.array(pairs).T
        self._differ = differ.astype(bool)
        self._differing_bits = packed(self._differ)
        # For each round, the bits of its last tier.
        self.last_tiers = np.array(last_tiers, np.uint64)
        self.every_bit = packed(np.ones(len(pairs), bool))

    def _pairs(self, tiers: list[int], places: range) -> Iterator[tuple[int, int, bool]]:
        """For each card, the pair that its bit is about, and whether they differ."""
        leaders = [places[tiers.index(n)] for n in range(max(tiers) + 1)]
        pairs = [(leaders[0], leaders[0]), *itertools.pairwise(leaders)]
        if self.place == 2 and len(leaders) > 1:
            pairs[1] = leaders[1], leaders[0]
            pairs[2:3] = [(leaders[0], third) for third in leaders[2:3]]
        for card, own in zip(places, tiers, strict=True):
            yield (*pairs[own], own > 0) if card == leaders[own] else (leaders[own], card, False)

    def _sides(self, scores: Array) -> tuple[Array, Array]:
        """For each bit, the scores of its upper card and its lower."""
        return scores.take(self._upper, axis=1), scores.take(self._lower, axis=1)

    def _wrong(self, upper: Array, lower: Array) -> Array:
        wrong: Array = (packed(upper > lower) ^ self._differing_bits) | packed(upper < lower)
        return wrong

    def of_filters(self) -> Array:
        """For each filter, the cards that it puts out."""
        return packed(~self.cards.live)

    def of_bands(self) -> tuple[Array, Array]:
        """For each band, the bits that it settles, and those that it gets wrong."""
        upper, lower = self._sides(self.cards.level)
        right = (upper > lower) & self._differ
        return packed(right), packed((upper != lower) & ~right)

    def of_aims(self, aims: Array, excused: int) -> Array:
        """`[aim, transform]`: the bits that the two get wrong, if they are under the limit.

        An aim and a transform that get more than excused bits wrong may be given every bit.
        """
        cards, effects, costs = self.cards, self.cards.pool.effects, self.cards.pool.costs
        then, otherwise = effects.then[aims], effects.otherwise[aims]
        # For each part, the most effort that it leaves for a transform.
        room = np.full(len(effects.parts), -1)
        np.maximum.at(room, np.append(then, otherwise), np.tile(cards.limit - costs[aims], 2))
        parts = np.flatnonzero(room >= 0)
        # A branch need not be right in every round, so it cannot be sifted.
        branches = {0, *then[effects.condition[aims] > 0].tolist(), *otherwise.tolist()}
        wrong = np.zeros((len(parts), len(cards.transforms)), np.uint64)
        efforts, sifted = costs[cards.transforms], {}
        for at, part in enumerate(parts.tolist()):
            aim = effects.parts[part]
            if isinstance(aim, Aim) and not aim.reads_round and part not in branches:
                sifted[at] = aim
            else:
                places = np.flatnonzero(efforts <= room[part])
                wrong[at, places] = self._wrong(*self._sides(cards.scores(part, places)))
        if sifted:
            wrong[list(sifted)] = self._of_sifted_aims(list(sifted.values()), excused)
        when = packed(cards.holds(aims))[:, None]
        if_met, if_not = (wrong[np.searchsorted(parts, own)] for own in (then, otherwise))
        found: Array = if_met & when | if_not & ~when
        return found

    def _of_sifted_aims(self, aims: Sequence[Aim], excused: int) -> Array:
        """For aims that go card by card. Most transforms fail them within a few bits."""
        bits = self._needed(excused)[:_SIFTING_BITS]
        few = self.cards.value.T[np.array([self._upper[bits], self._lower[bits]])]
        upper, lower = np.array([evaluator.score(aim, few) for aim in aims]).swapaxes(0, 1)
        hopeful = ((upper >= lower) & ((upper > lower) == self._differ[bits, None])).all(axis=1)
        hopeful[:, 0] = True
        values = (self.cards.value[own] for own in hopeful)
        scores = np.concatenate(list(map(evaluator.score, aims, values)))
        wrong = np.full(hopeful.shape, self.every_bit)
        wrong[hopeful] = self._wrong(*self._sides(scores))
        return wrong

    def _needed(self, excused: int) -> list[int]:
        """The bits that are about two cards, and are not excused."""
        of_two = np.flatnonzero(self._upper != self._lower).tolist()
        return [at for at in of_two if not excused >> at & 1]

    def of_two_transforms(
        self, firsts: Array, seconds: Array, wanted: Array, sign: int, excused: int
    ) -> tuple[Array, Array]:
        """The wanted pairs that get only excused bits wrong, and which bits those are.

        `wanted` is `[first, second]`, and `sign` is -1 if the lowest wins.
        """
        cards, wanted = self.cards, wanted.copy()
        value = cards.value[np.searchsorted(cards.transforms, firsts)]
        places = np.searchsorted(cards.transforms, seconds)
        scale, shift = sign * cards.scale[places], sign * cards.shift[places]
        scales, shifts = scale.T.copy(), shift.T.copy()
        # A bit that the printed ranks get wrong sifts out the most.
        plain = int(self._wrong(*self._sides(sign * cards.value[:1]))[0])
        for at in sorted(self._needed(excused), key=lambda at: not plain >> at & 1):
            if np.count_nonzero(wanted) <= _FEW_PAIRS:
                break
            up, low = self._upper[at], self._lower[at]
            # Most first transforms give these two cards the same values as some other does.
            some, places = _distinct_pairs(value[:, up], value[:, low])
            gaps = value[some, up, None] * scales[up] - value[some, low, None] * scales[low]
            level = shifts[low] - shifts[up]
            wanted &= (gaps > level if self._differ[at] else gaps == level).take(places, axis=0)
        first, second = np.divmod(np.flatnonzero(wanted), len(seconds))
        wrong = np.zeros(len(first), np.uint64)
        for start in range(0, len(first), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            scores = value[first[part]] * scale[second[part]] + shift[second[part]]
            wrong[part] = self._wrong(*self._sides(scores))
        rows = np.column_stack([firsts[first], seconds[second]])
        kept = wrong & ~np.uint64(excused) == 0
        return rows[kept], wrong[kept]
