"""The rule set that play is slowest to tell from a given one."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from math import comb
from typing import NamedTuple

from rulelang.cards import DECK
from rulelang.catalogue.effort import effort_bits
from rulelang.catalogue.stand_ins import differences_of_each, stand_ins, work_of_choice
from rulelang.catalogue.thresholds import lateness, step
from rulelang.language.tree import Among, NoNumbers, Rule, flattened
from rulelang.ranking.compare import shares_differing
from rulelang.ranking.compiler import Rules, table_of
from rulelang.ranking.evaluator import Choice
from rulelang.ranking.rounds import CARDS_A_ROUND, sample
from rulelang.search.comparer import differences, is_plainly_same
from rulelang.search.edits import Edit, Slot, can_stand, drops, nudges, slots
from rulelang.search.work import Allowance, work_of

ROUNDS_A_GAME = 13
FEWEST_TELLING_ROUNDS = 2
EVERY_CARD_TIES = Edit((NoNumbers(),), -1)

_THRESHOLD = FEWEST_TELLING_ROUNDS / ROUNDS_A_GAME
_ALL_ROUNDS = comb(len(DECK), CARDS_A_ROUND)
# Each sample in turn shortens the list, and all rounds decide among what is left.
_SAMPLES = (128, 512, 4_096, 32_768)
# In units of 1/√n, on the arcsine scale. The gap between two estimates has a standard deviation
# of about 0.7 there, and the gap to a fixed threshold 0.5, so each margin is five of them.
_MARGIN, _FIXED_MARGIN = 3.5, 2.5
_WORK_A_STEP = 60_000_000

_Counted = list[tuple[Edit, int]]


class Nearest(NamedTuple):
    """If it was `sampled`, there were too many look-alikes to try, and another may be nearer."""

    edit: Edit
    share: float
    sampled: bool = False


def likelier_nudges(rules: Rules) -> list[Edit]:
    """Players try the likelier number first, so one that takes more effort misleads nobody."""
    bits = effort_bits(rules)
    return [edit for edit in nudges(rules, step) if effort_bits(edit.rules) <= bits]


@lru_cache(maxsize=64)
def nearest(rules: Rules, *, verdict_only: bool = False) -> Nearest | None:
    """The nearest look-alike of rules in their cheapest wording, and its exact share of rounds.

    With `verdict_only` it is any look-alike under the threshold, or None, and the share is rough.
    """
    ceiling = _THRESHOLD if verdict_only else 1.0
    if rules == EVERY_CARD_TIES.rules:
        return Nearest(EVERY_CARD_TIES, 0.0)
    counted, sampled = _shortlist(rules, ceiling)
    for size, next_size in zip(_SAMPLES[1:], (*_SAMPLES[2:], _ALL_ROUNDS), strict=True):
        for edit, count in counted if verdict_only else ():
            if count and is_clearly_rare(count, size):
                return Nearest(edit, count / size)
        reach = _reach((count for _, count in counted), size, ceiling)
        counted = _distinct(rules, [(edit, count) for edit, count in counted if count <= reach])
        is_last = next_size == _ALL_ROUNDS or len(counted) <= 1 - verdict_only
        edits = _affordable(counted, _ALL_ROUNDS if is_last else next_size)
        sampled |= len(edits) < len(counted)
        if is_last:
            break
        rounds = sample(CARDS_A_ROUND, next_size)
        alike = _plainly_same(rules, counted)
        counted = [(e, 0 if e in alike else differences(rules, e.rules, rounds)) for e in edits]
    alike = _plainly_same(rules, counted)
    edits = [edit for edit in edits if edit not in alike]
    shares = shares_differing(rules, [edit.rules for edit in edits])
    found = [Nearest(e, share, sampled) for e, share in zip(edits, shares, strict=True) if share]
    best = min(found, key=lambda near: near.share, default=None)
    if verdict_only:
        return best if best and best.share < _THRESHOLD else None
    ties = EVERY_CARD_TIES
    return best or Nearest(ties, shares_differing(rules, [ties.rules])[0], sampled)


def _plainly_same(rules: Rules, counted: _Counted) -> set[Edit]:
    """Other wordings of the rules themselves, which no larger sample need be spent on."""
    return {edit for edit, count in counted if not count and is_plainly_same(rules, edit.rules)}


def _angle(share: float) -> float:
    return math.asin(math.sqrt(share))


def _reach(found: Iterable[int], size: int, ceiling: float) -> float:
    """The largest count in a sample that could still belong to the nearest look-alike."""
    least = min((count / size for count in found if count), default=1.0)
    angle = min(_angle(least) + _MARGIN / size**0.5, _angle(ceiling) + _FIXED_MARGIN / size**0.5)
    return size * math.sin(min(angle, math.pi / 2)) ** 2


def is_clearly_rare(count: int, size: int) -> bool:
    """Whether so few differences in a sample put the true share under the threshold for sure."""
    return _angle(count / size) + _FIXED_MARGIN / math.sqrt(size) < _angle(_THRESHOLD)


def _shortlist(rules: Rules, ceiling: float) -> tuple[_Counted, bool]:
    """What two samples leave, with the counts in the second, and whether any went untried."""
    edits = [EVERY_CARD_TIES, *drops(rules), *likelier_nudges(rules)]
    swaps = [(slot, choice) for slot in slots(rules) for choice in _likelier_swaps(rules, slot)]
    sampled = False
    for size in _SAMPLES[:2]:
        rounds, work = sample(CARDS_A_ROUND, size), Allowance(_WORK_A_STEP)
        edits = [edit for edit in edits if work.spend(work_of(edit.rules, size))]
        swaps = [swap for swap in swaps if work.spend(work_of_choice(rules, swap[1], rounds))]
        sampled |= work.sampled
        singles = [differences(rules, edit.rules, rounds) for edit in edits]
        batches = [
            differences_of_each(rules, rules, slot, choice, rounds) for slot, choice in swaps
        ]
        if size == _SAMPLES[0] and any(isinstance(rule, Among) for rule in flattened(rules)):
            # This test is slow, so it is only for those that might be the nearest.
            reach = _reach(singles, size, ceiling)
            stands = [
                [
                    count <= reach and can_stand(slot.put(rules, new))
                    for new, count in zip(choice.rules, batch, strict=True)
                ]
                for (slot, choice), batch in zip(swaps, batches, strict=True)
            ]
            swaps = _keeping(swaps, stands)
            batches = [
                [*compress(*own)] for own in zip(batches, stands, strict=True) if any(own[1])
            ]
        reach = _reach([*singles, *(count for batch in batches for count in batch)], size, ceiling)
        edits = [edit for edit, count in zip(edits, singles, strict=True) if count <= reach]
        swaps = _keeping(swaps, [[count <= reach for count in batch] for batch in batches])
    edits += [
        Edit(slot.put(rules, rule), slot.at) for slot, choice in swaps for rule in choice.rules
    ]
    found = [count for batch in (singles, *batches) for count in batch if count <= reach]
    return list(zip(edits, found, strict=True)), sampled


def _likelier_swaps(rules: Rules, slot: Slot) -> Iterator[Choice]:
    rule = slot.rule(rules)
    bits, late = effort_bits((rule,)), lateness(rule)
    for choice in stand_ins(rules, slot, bits):
        kept = choice if late is None else _no_later(choice, bits, late)
        yield from [kept] if kept else []


@lru_cache(maxsize=256)
def _no_later(choice: Choice, bits: float, late: float) -> Choice | None:
    """Without the rules of just that effort whose thresholds people would try later."""

    def is_later(rule: Rule) -> bool:
        return effort_bits((rule,)) == bits and (lateness(rule) or 0) > late

    kept = [rule for rule in choice.rules if not is_later(rule)]
    return choice if len(kept) == len(choice.rules) else Choice(kept) if kept else None


def _keeping(
    swaps: Sequence[tuple[Slot, Choice]], wanted: Sequence[Sequence[bool]]
) -> list[tuple[Slot, Choice]]:
    return [
        (slot, Choice([*compress(choice.rules, keeps)]))
        for (slot, choice), keeps in zip(swaps, wanted, strict=True)
        if any(keeps)
    ]


def _distinct(rules: Rules, counted: _Counted) -> _Counted:
    """Least effort first, without those known to repeat another, or the rules themselves."""
    seen: dict[object, tuple[Edit, int] | None] = {table_of(rules) or rules: None}
    for edit, count in sorted(counted, key=lambda pair: effort_bits(pair[0].rules)):
        seen.setdefault(table_of(edit.rules) or edit.rules, (edit, count))
    return [pair for pair in seen.values() if pair]


def _affordable(counted: _Counted, size: int) -> list[Edit]:
    """As many as one step may try. One that has not differed yet may prove to be the same."""
    closest = sorted(counted, key=lambda pair: pair[1])
    sure = [pair for pair in closest if pair[1]][:1]
    work, kept = Allowance(_WORK_A_STEP), {edit for edit, _ in sure}
    for edit, _ in closest:
        if not work.spend(work_of(edit.rules, size)):
            break
        kept.add(edit)
    return [edit for edit, _ in counted if edit in kept]
