"""Stacks as text: `QD > KH > 7S = 7C`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from rulelang.cards import INDEX, Card, parse_cards
from rulelang.english.parser.vocabulary import tidy
from rulelang.errors import CardError, RuleLangError
from rulelang.ranking.compiler import Ranking
from rulelang.ranking.rounds import Array, Rounds
from rulelang.wording import quoted

Stack = tuple[tuple[Card, ...], ...]
# Each card's index, and its tier.
Row = tuple[tuple[int, int], ...]
_HOW = "Write the cards from best to worst, like QD > KH > 7S = 7C."
_LABEL = re.compile(r"(?i)\s*(?:[-*•]\s+)?(?:(?:round\s*)?\d+\s*[:.)]\s+)?")


class Stacks(NamedTuple):
    """Rounds of one size, and the tier that each card was given."""

    rounds: Rounds
    tiers: Array

    def part(self, which: Array | slice) -> "Stacks":
        return Stacks(Rounds(self.rounds.cards[:, which]), self.tiers[:, which])

    def rows(self) -> list[Row]:
        pairs = zip(self.rounds.cards.T.tolist(), self.tiers.T.tolist(), strict=True)
        return [tuple(zip(cards, tiers, strict=True)) for cards, tiers in pairs]


class BadStacks(CardError):
    """Lines that are not stacks. Each of `lines` starts by saying which."""

    def __init__(self, lines: Sequence[str] | str) -> None:
        self.lines = (lines,) if isinstance(lines, str) else tuple(lines)
        super().__init__("\n".join(self.lines))


def parse_stack(text: str) -> Stack:
    tiers = []
    for tier in text.split(">"):
        cards = [parse_cards(part) for part in tier.split("=")]
        if any(len(one) != 1 for one in cards):
            cause = "a card is missing" if () in cards else "two cards have no > or = between them"
            raise CardError(f"This is not a stack: {cause}. {_HOW}")
        tiers.append(tuple(card for (card,) in cards))
    if len(parse_cards(card for tier in tiers for card in tier)) < 2:
        raise CardError(f"This is not a stack: it has only one card. {_HOW}")
    return tuple(tiers)


def read_stacks(stacks: Iterable[Ranking | str] | str) -> dict[int, Stack]:
    """Each stack by its line, from 1. Comments and empty lines count as lines."""
    if not isinstance(stacks, Iterable) or isinstance(stacks, bytes):
        raise RuleLangError(f"Expected a list of stacks, not {quoted(stacks)}.")
    found, problems = {}, []
    for line, item in enumerate(stacks.splitlines() if isinstance(stacks, str) else stacks, 1):
        try:
            text = _text_of(item).partition("#")[0]
            if text.strip():
                found[line] = parse_stack(_LABEL.sub("", text, count=1))
        except CardError as error:
            problems.append(f"line {line}: {error}")
    if problems:
        raise BadStacks(problems)
    if not found:
        raise RuleLangError(f"There is nothing to solve: no stacks were given. {_HOW}")
    return found


def _text_of(stack: object) -> str:
    if isinstance(stack, Card | tuple | list):
        raise CardError(f"Expected a Ranking or its text, not {quoted(stack)}. {_HOW}")
    try:
        return tidy(str(stack))
    except ValueError:
        raise CardError(f"This is not a stack. {_HOW}") from None


def as_row(stack: Stack) -> Row:
    return tuple(sorted((INDEX[card], place) for place, tier in enumerate(stack) for card in tier))


def as_arrays(stacks: Sequence[Stack]) -> list[Stacks]:
    """By size, and in an order that does not depend on the order given."""
    by_size: dict[int, list[Row]] = {}
    for row in sorted(set(map(as_row, stacks))):
        by_size.setdefault(len(row), []).append(row)
    arrays = (np.array(rows, np.uint8).T for _, rows in sorted(by_size.items()))
    return [Stacks(Rounds(cards), np.ascontiguousarray(tiers)) for cards, tiers in arrays]


def cards_of(stack: Stack) -> tuple[Card, ...]:
    return tuple(card for tier in stack for card in tier)
