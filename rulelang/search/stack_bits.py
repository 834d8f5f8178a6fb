"""Stacks as bits, and what each rule of a pool makes of those bits.

Each card of a stack has one bit, for how it stands to a card just above it or level with it.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from rulelang.ranking.rounds import Array, Rounds, finished
from rulelang.ranking.stacks import Stacks
from rulelang.search.pool import Effects, Pool, effects

BITS = 64


def packed(flags: Array) -> Array:
    """The last axis, of 64 at most, as one integer."""
    padded = np.zeros((*flags.shape[:-1], BITS), bool)
    padded[..., : flags.shape[-1]] = flags
    return np.packbits(padded, axis=-1, bitorder="little").view("<u8")[..., 0]


def split(seen: Sequence[Stacks]) -> tuple[list[Stacks], list[Stacks]]:
    """The rounds that say the most, with 64 cards at most between them, and the others."""
    if sum(stacks.tiers.size for stacks in seen) <= BITS:
        return list(seen), []
    rounds = [
        (-top / stacks.rounds.size, -stacks.rounds.size, group, number)
        for group, stacks in enumerate(seen)
        for number, top in enumerate(stacks.tiers.max(axis=0).tolist())
    ]
    taken, room = [np.zeros(stacks.rounds.count, bool) for stacks in seen], BITS
    for *_, group, number in sorted(rounds):
        if seen[group].rounds.size <= room:
            taken[group][number] = True
            room -= seen[group].rounds.size
    pairs = list(zip(seen, taken, strict=True))
    return (
        [stacks.part(chosen) for stacks, chosen in pairs if chosen.any()],
        [stacks.part(~chosen) for stacks, chosen in pairs if not chosen.all()],
    )


@lru_cache(maxsize=4)
def _effects(pool: Pool, rounds: Rounds) -> Effects:
    """The generator holds many rule sets against the same few rounds."""
    return Effects(*map(finished, effects(pool, rounds)))


class Cards:
    """The cards of those rounds in one line, and what each rule does to each."""

    def __init__(self, pool: Pool, seen: Sequence[Stacks]) -> None:
        self.pool, self.seen = pool, seen
        self._effects = [_effects(pool, stacks.rounds) for stacks in seen]
        self.live = self.in_line(lambda own, _: own.live)
        self.level = self.in_line(lambda own, _: own.level)
        self.value = self.in_line(lambda own, _: own.value)
        self.scale = self.in_line(lambda own, _: own.scale)
        self.shift = self.in_line(lambda own, _: own.shift)
        self.holds = self.in_line(lambda own, rounds: own.holds[:, None].repeat(rounds.size, 1))

    def in_line(self, work: Callable[[Effects, Rounds], Array]) -> Array:
        pairs = zip(self._effects, self.seen, strict=True)
        arrays = [(work(own, stacks.rounds), stacks.rounds.cards.size) for own, stacks in pairs]
        return np.hstack([array.reshape(len(array), cards) for array, cards in arrays])


class Links:
    """For the aims of one place. With place 2, the top two tiers are first swapped back."""

    def __init__(self, cards: Cards, place: int) -> None:
        self.cards, self._pool, self._place = cards, cards.pool, place
        links: list[tuple[int, int, bool]] = [(0, 0, False)] * cards.live.shape[1]
        lasts, start = [], 0
        for stacks in cards.seen:
            for number, tiers in enumerate(stacks.tiers.T.tolist()):
                places = range(start + number, start + stacks.tiers.size, stacks.rounds.count)
                for at, link in zip(places, self._links(tiers, places), strict=True):
                    links[at] = link
                last = (at for at, tier in zip(places, tiers, strict=True) if tier == max(tiers))
                lasts.append(sum(1 << at for at in last))
            start += stacks.tiers.size
        self._upper, self._lower, strict = np.array(links).T
        self._strict = strict.astype(bool)
        # For each round, the bits of its last tier.
        self.lasts = np.array(lasts, np.uint64)
        self.every_bit = packed(np.ones(len(links), bool))

    def _links(self, tiers: list[int], places: range) -> Iterator[tuple[int, int, bool]]:
        """For each card, the pair that its bit is about, and whether they differ."""
        leaders = [places[tiers.index(n)] for n in range(max(tiers) + 1)]
        pairs = [(leaders[0], leaders[0]), *itertools.pairwise(leaders)]
        if self._place == 2 and len(leaders) > 1:
            pairs[1] = leaders[1], leaders[0]
            pairs[2:3] = [(leaders[0], third) for third in leaders[2:3]]
        for card, own in zip(places, tiers, strict=True):
            yield (*pairs[own], own > 0) if card == leaders[own] else (leaders[own], card, False)

    def _gaps(self, scores: Array) -> Array:
        gaps: Array = scores[:, self._upper] - scores[:, self._lower]
        return gaps

    @cached_property
    def outs(self) -> Array:
        """For each filter, the cards that it puts out."""
        return packed(~self.cards.live[self._pool.filters])

    @cached_property
    def bands(self) -> tuple[Array, Array]:
        """For each band, the bits that it settles, and those that it gets wrong."""
        gaps = self._gaps(self.cards.level[self._pool.bands].astype(np.int16))
        right = (gaps > 0) & self._strict
        return packed(right), packed((gaps != 0) & ~right)

    def aimed(self, transforms: Array, aims: Array) -> Array:
        """`[aim, transform]`: the bits that the two get wrong. Either may be 0, for none."""
        pool = self._pool
        wrong = np.zeros((len(pool.parts), len(transforms)), np.uint64)
        for part in {*pool.then[aims].tolist(), *pool.otherwise[aims].tolist()}:
            scores = self.cards.in_line(
                lambda own, rounds, part=part: pool.score(part, own.value[transforms], rounds)  # type: ignore[misc]
            )
            gaps = self._gaps(scores)
            wrong[part] = packed(((gaps > 0) != self._strict) | (gaps < 0))
        when = packed(self.cards.holds)[pool.condition[aims], None]
        found: Array = wrong[pool.then[aims]] & when | wrong[pool.otherwise[aims]] & ~when
        return found

    def chained(self, firsts: Array, seconds: Array) -> tuple[Array, Array]:
        """`[first, second]`: the bits that two transforms get wrong, if highest and lowest win."""
        value = np.ascontiguousarray(self.cards.value[firsts].T)[:, :, None]
        scale, shift = (
            np.ascontiguousarray(line[seconds].T) for line in (self.cards.scale, self.cards.shift)
        )
        planes = np.zeros((2, BITS // 8, len(firsts), len(seconds)), np.uint8)
        for at, (up, low) in enumerate(zip(self._upper, self._lower, strict=True)):
            if up != low:
                gaps = value[up] * scale[up] - value[low] * scale[low] + (shift[up] - shift[low])
                wrong = (gaps <= 0, gaps >= 0) if self._strict[at] else (gaps != 0,) * 2
                for plane, flags in zip(planes, wrong, strict=True):
                    plane[at // 8] |= flags.view(np.uint8) * np.uint8(1 << at % 8)
        highest, lowest = np.ascontiguousarray(planes.transpose(0, 2, 3, 1)).view("<u8")[..., 0]
        return highest, lowest
