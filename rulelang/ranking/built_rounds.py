"""Rounds built from the rules themselves, for tables at which a random sample misses too much."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from rulelang.cards import DECK, KING, SUITS, colour_of
from rulelang.language.conditions import AtLeast, More, Played, Total
from rulelang.language.node import Node, walk
from rulelang.language.sets import AddsUp, CardSet, LongestRun, Named, NextTo, Trait, printed
from rulelang.language.transforms import AddForEach
from rulelang.language.tree import Distance, Extreme, Gap
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import PIECE, Array, Rounds
from rulelang.ranking.situations import Situation, Tally

_STEPS = 48
_SAY_WHAT_THEY_SEE = (
    AddForEach
    | Played
    | AtLeast
    | More
    | Total
    | NextTo
    | AddsUp
    | LongestRun
    | Extreme
    | Distance
    | Gap
)


def _nodes(rules: Rules) -> list[Node]:
    return [node for rule in rules for node in walk(rule)]


def _printed_sets(nodes: Sequence[Node]) -> list[tuple[bool, ...]]:
    held = (printed(node) for node in nodes if isinstance(node, CardSet))
    return list(dict.fromkeys(tuple(card in cards for card in DECK) for cards in held if cards))


def every_different_round(rules: Rules, size: int, most: int) -> Iterator[Rounds] | None:
    """One round for all that these rules cannot tell apart. None if that is more than `most`."""
    classes = _interchangeable(rules)
    counts = [1, *[0] * size]
    for cards in classes:
        counts = [sum(counts[max(0, n - len(cards)) : n + 1]) for n in range(size + 1)]
    if counts[size] > most:
        return None
    hands, left = {0: np.zeros((0, 1), np.uint8)}, len(DECK)
    for cards in classes:
        left -= len(cards)
        grown: dict[int, list[Array]] = {}
        for held, hand in hands.items():
            for taken in range(max(0, size - left - held), min(len(cards), size - held) + 1):
                more = np.array(cards[:taken], np.uint8)[:, None].repeat(hand.shape[1], axis=1)
                grown.setdefault(held + taken, []).append(np.vstack([hand, more]))
        hands = {held: np.hstack(parts) for held, parts in grown.items()}
    return (Rounds(hands[size][:, at : at + PIECE]) for at in range(0, counts[size], PIECE))


def _trait_seen(node: Node) -> Trait | None:
    """Beyond the printed sets. A node that reads the round in an unknown way may see anything."""
    if isinstance(node, CardSet) and printed(node) is not None:
        return None
    is_unknown = node.needs_round and not isinstance(node, _SAY_WHAT_THEY_SEE)
    return node.own_trait or ("suit" if is_unknown else None)


def _interchangeable(rules: Rules) -> list[list[int]]:
    """The deck, in groups of one rank whose suits make no difference to these rules."""
    nodes = _nodes(rules)
    traits = {_trait_seen(node) for node in nodes}
    sets = _printed_sets(nodes)
    classes: dict[object, list[int]] = {}
    for at, card in enumerate(DECK):
        seen = "suit" in traits and card.suit, "colour" in traits and colour_of(card.suit)
        classes.setdefault((card.rank, *seen, *(held[at] for held in sets)), []).append(at)
    return list(classes.values())


def _noise(dice: random.Random, *shape: int) -> Array:
    numbers = np.frombuffer(dice.randbytes(2 * int(np.prod(shape))), "<u2")
    return numbers.reshape(shape).astype(np.int32)


def lopsided(rules: Rules, size: int, count: int) -> Rounds:
    """Rounds that lean towards, or away from, the rules' own sets, a suit, an end or some ranks."""
    dice = random.Random(f"lopsided {size}")
    sets = _printed_sets([*_nodes(rules), *map(Named, ("red", "odd", *SUITS))])
    ranks = np.array([card.rank for card in DECK])
    leanings = np.vstack([4 * np.array(sets), ranks, 4 * ranks, np.zeros_like(ranks)])
    leanings = np.vstack([leanings, -leanings]).astype(np.int32)
    pull = sum(leanings[_noise(dice, count) % len(leanings)] for _ in range(2))
    pull += (_noise(dice, count, KING) % 8)[:, ranks - 1] * (_noise(dice, count, 1) % 3 == 0)
    keys = (pull << 13 + _noise(dice, count, 1) % 3) + _noise(dice, count, len(DECK))
    return Rounds(np.argsort(keys, axis=1, kind="stable")[:, :size].T)


def meeting(
    wanted: Sequence[Situation], tallies: Sequence[Tally], start: Rounds, count: int
) -> Iterator[Rounds]:
    """About `count` rounds, which walk towards the situations and then wander inside them.

    Each step changes one card, unless that would take its round further from what is wanted.
    """
    dice = random.Random(f"meeting {start.size}")
    cards = start.cards[:, : max(1, count // _STEPS)].copy()
    walkers = np.arange(cards.shape[1])
    goals = np.zeros((len(tallies), len(walkers)), np.int16)
    for at, (holds, example) in enumerate(wanted):
        ways = [2 * holds[tally] - 1 if tally in holds else 0 for tally in tallies]
        goals[:, at :: len(wanted)] = np.array(ways)[:, None]
        if example:
            cards[:, at :: 2 * len(wanted)] = np.array(example)[:, None]

    def shortfall(rounds: Rounds) -> Array:
        margins = np.array([tally.margin(tally.weights(rounds).sum(axis=0)) for tally in tallies])
        short: Array = (1 - margins * goals).clip(min=0).sum(axis=0)
        return short

    yield (rounds := Rounds(cards))
    short = shortfall(rounds)
    for _ in range(_STEPS):
        new, seat = _noise(dice, 2, len(walkers))
        new, seat, moved = new % len(DECK), seat % start.size, cards.copy()
        moved[seat, walkers] = np.where((cards == new).any(axis=0), cards[seat, walkers], new)
        yield (rounds := Rounds(moved))
        now = shortfall(rounds)
        cards, short = np.where(now <= short, moved, cards), np.minimum(now, short)
