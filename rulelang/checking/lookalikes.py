"""The rule set that play is slowest to tell from a given one."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from rulelang.catalogue.rules import CATALOGUE
from rulelang.checking.edits import Edit, Slot, can_stand, drops, nudges, slots
from rulelang.language.transforms import Transform
from rulelang.language.tree import (
    Aim,
    Among,
    Extreme,
    Filter,
    NoNumbers,
    Rule,
    SuitOrder,
    Trump,
    flattened,
)
from rulelang.ranking import evaluator
from rulelang.ranking.compare import differs, same, shares_differing
from rulelang.ranking.compiler import Rules, stacked, table_of
from rulelang.ranking.evaluator import Choice
from rulelang.ranking.rounds import CARDS_A_ROUND, Array, Rounds, finished, sample

ROUNDS_A_GAME = 13
FEWEST_TELLING_ROUNDS = 2
EVERY_CARD_TIES = Edit((NoNumbers(),), -1)

_THRESHOLD = FEWEST_TELLING_ROUNDS / ROUNDS_A_GAME
# Each sample in turn shortens the list, and all rounds decide among what is left.
_SAMPLES = (128, 512, 4_096, 32_768)
# In units of 1/√n, on the arcsine scale. The gap between two estimates has a standard deviation
# of about 0.7 there, and the gap to a fixed threshold 0.5, so each margin is five of them.
_MARGIN, _FIXED_MARGIN = 3.5, 2.5
# Where a rule hardly acts, hundreds of swaps never differ in a sample. Once the verdict is sure to
# be "rarely revealed", only this many of them, the simplest, are tried on every round.
_MOST_UNSEEN = 30


class Nearest(NamedTuple):
    edit: Edit
    share: float


@lru_cache(maxsize=4)
def _own_stacks(rules: Rules, rounds: Rounds) -> Array:
    """One rule set is held against many others in turn."""
    return finished(stacked(rules, rounds))


def differences(rules: Rules, other: Rules, rounds: Rounds) -> int:
    return int(np.count_nonzero(differs(_own_stacks(rules, rounds), stacked(other, rounds))))


@lru_cache(maxsize=64)
def simplest_wording(rules: Rules) -> tuple[Rules, tuple[int, ...]]:
    """The same behaviour with each rule in its simplest catalogue wording, and where each stood."""
    origins = list(range(len(rules)))
    for origin in range(len(rules)):
        for slot in [s for s in slots(rules) if s.at == origins.index(origin)]:
            if found := _simpler(rules, slot):
                rules, at = found
                origins.insert(at, origins.pop(slot.at))
                if not slot.branch:
                    break
    return rules, tuple(origins)


def _simpler(rules: Rules, slot: Slot) -> tuple[Rules, int] | None:
    rule = slot.rule(rules)
    if rule.complexity == 1 or same(rules, slot.put(rules)):
        return None
    rounds = sample(CARDS_A_ROUND, _SAMPLES[0])
    arrangements = [(rules, slot)]
    if not slot.branch and any(isinstance(r, Trump | SuitOrder) for r in slot.put(rules)):
        # As a trump, "aces are worth 14" decides after the other trumps, wherever it is written.
        arrangements.append(((*slot.put(rules), rule), Slot(len(rules) - 1)))
    matches = [
        (swapped, place, arranged)
        for arranged, place in arrangements
        for choice in _choices(arranged, place, rule.complexity - 1)
        for swapped, count in zip(
            choice.rules, _counts(rules, arranged, place, choice, rounds), strict=True
        )
        if not count
    ]
    for swapped, place, arranged in sorted(matches, key=lambda match: match[0].complexity):
        new = place.put(arranged, swapped)
        if can_stand(new) and same(rules, new):
            return new, place.at
    return None


@cache
def _families(most: int) -> tuple[Choice, ...]:
    families: dict[object, list[Rule]] = {}
    for rule in CATALOGUE:
        if rule.complexity <= most:
            family = next(
                kind for kind in (Transform, Filter, Trump, Aim) if isinstance(rule, kind)
            )
            families.setdefault(
                (family, rule.place if isinstance(rule, Extreme) else 1), []
            ).append(rule)
    return tuple(map(Choice, families.values()))


def _choices(rules: Rules, slot: Slot, most: int) -> Iterator[Choice]:
    """The catalogue rules up to that complexity that might stand in the slot."""
    neighbours = getattr(rules[slot.at], slot.branch) if slot.branch else rules
    aims = sum(isinstance(rule, Aim) for rule in neighbours) - isinstance(slot.rule(rules), Aim)
    for choice in _families(min(most, CATALOGUE[-1].complexity)):
        if not (aims and isinstance(choice.rules[0], Aim)):
            yield choice


def _counts(rules: Rules, arranged: Rules, slot: Slot, choice: Choice, rounds: Rounds) -> list[int]:
    tiers = evaluator.tiers(slot.put(arranged, choice), rounds)
    counts: list[int] = np.count_nonzero(
        differs(tiers, _own_stacks(rules, rounds)), axis=-1
    ).tolist()
    return counts


def _angle(share: float) -> float:
    return math.asin(math.sqrt(share))


def _reach(counts: Iterable[int], size: int, ceiling: float) -> float:
    """The largest count in a sample that could still belong to the nearest look-alike."""
    least = min((count / size for count in counts if count), default=1.0)
    angle = min(_angle(least) + _MARGIN / size**0.5, _angle(ceiling) + _FIXED_MARGIN / size**0.5)
    return size * math.sin(min(angle, math.pi / 2)) ** 2


def is_clearly_rare(count: int, size: int) -> bool:
    """Whether so few differences in a sample put the true share under the threshold for sure."""
    return _angle(count / size) + _FIXED_MARGIN / math.sqrt(size) < _angle(_THRESHOLD)


def _shortlist(rules: Rules, ceiling: float) -> list[tuple[Edit, int]]:
    """The look-alikes that the first two samples leave, with their counts in the second."""
    edits = [EVERY_CARD_TIES, *drops(rules), *nudges(rules)]
    swaps = [(s, c) for s in slots(rules) for c in _choices(rules, s, s.rule(rules).complexity)]
    if any(isinstance(rule, Among) for rule in flattened(rules)):
        swaps = _keeping(swaps, [[can_stand(s.put(rules, r)) for r in c.rules] for s, c in swaps])
    for size in _SAMPLES[:2]:
        rounds = sample(CARDS_A_ROUND, size)
        singles = [differences(rules, edit.rules, rounds) for edit in edits]
        batches = [_counts(rules, rules, slot, choice, rounds) for slot, choice in swaps]
        reach = _reach([*singles, *(count for batch in batches for count in batch)], size, ceiling)
        edits = [edit for edit, count in zip(edits, singles, strict=True) if count <= reach]
        swaps = _keeping(swaps, [[count <= reach for count in batch] for batch in batches])
    edits += [
        Edit(slot.put(rules, rule), slot.at) for slot, choice in swaps for rule in choice.rules
    ]
    counts = [count for batch in (singles, *batches) for count in batch if count <= reach]
    return list(zip(edits, counts, strict=True))


def _keeping(
    swaps: Sequence[tuple[Slot, Choice]], wanted: Sequence[Sequence[bool]]
) -> list[tuple[Slot, Choice]]:
    return [
        (slot, Choice([rule for rule, keep in zip(choice.rules, keeps, strict=True) if keep]))
        for (slot, choice), keeps in zip(swaps, wanted, strict=True)
        if any(keeps)
    ]


def nearest(rules: Rules, *, verdict_only: bool = False) -> Nearest | None:
    """The nearest look-alike of rules in their simplest wording, and its exact share of rounds.

    With `verdict_only` it is any look-alike under the threshold, or None, and the share is rough.
    """
    ceiling = _THRESHOLD if verdict_only else 1.0
    if same(rules, EVERY_CARD_TIES.rules):
        return Nearest(EVERY_CARD_TIES, 0.0)
    counted = _shortlist(rules, ceiling)
    for size, next_size in zip(_SAMPLES[1:], (*_SAMPLES[2:], None), strict=True):
        for edit, count in counted if verdict_only else ():
            if count and is_clearly_rare(count, size):
                return Nearest(edit, count / size)
        reach = _reach((count for _, count in counted), size, ceiling)
        edits = _distinct(rules, (edit for edit, count in counted if count <= reach))
        if size > _SAMPLES[1] and any(n and is_clearly_rare(n, size) for _, n in counted):
            unseen = {edit for edit, count in counted if not count}
            surplus = set([edit for edit in edits if edit in unseen][_MOST_UNSEEN:])
            edits = [edit for edit in edits if edit not in surplus]
        if next_size is None or len(edits) <= 1 - verdict_only:
            break
        rounds = sample(CARDS_A_ROUND, next_size)
        counted = [(edit, differences(rules, edit.rules, rounds)) for edit in edits]
    shares = shares_differing(rules, [edit.rules for edit in edits])
    found = [Nearest(edit, share) for edit, share in zip(edits, shares, strict=True) if share]
    best = min(found, key=lambda near: near.share, default=None)
    return None if best is None or (verdict_only and best.share >= _THRESHOLD) else best


def _distinct(rules: Rules, edits: Iterable[Edit]) -> list[Edit]:
    """Simplest first, without those known to repeat another, or the rules themselves."""
    seen: dict[object, Edit | None] = {table_of(rules) or rules: None}
    for edit in sorted(edits, key=lambda edit: sum(rule.complexity for rule in edit.rules)):
        seen.setdefault(table_of(edit.rules) or edit.rules, edit)
    return [edit for edit in seen.values() if edit]
