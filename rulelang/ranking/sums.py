"""What each card of a round is worth, and the sum in words: "12, and 2 for a diamond"."""

from collections.abc import Sequence
from typing import assert_never

from rulelang.cards import RANK_NAMES, Card, colour_of, plural_name
from rulelang.language import measures
from rulelang.language.conditions import Played
from rulelang.language.printer import node_text, set_text
from rulelang.language.set_printer import FLUENT, rank_name
from rulelang.language.sets import ALL, CardSet, Either, Trait, has_singular
from rulelang.language.transforms import (
    Add,
    AddForEach,
    Mirror,
    Multiply,
    Transform,
    Worth,
)
from rulelang.ranking import evaluator
from rulelang.ranking.membership import members
from rulelang.ranking.rounds import Array, Rounds

_Afresh = Worth | measures.OfRank | measures.GroupTotal


def sums(rules: Sequence[Transform], rounds: Rounds) -> tuple[Array, list[str]]:
    """The values of one round, and each card's sum. A card that nothing changed has none."""
    cards = rounds.round(0)
    value = evaluator.printed_values(rounds, small=False)
    steps = [[str(card.rank)] for card in cards]
    for rule in rules:
        before, value = value, evaluator.changed(rule, rounds, value)
        for seat in (value != before)[:, 0].nonzero()[0]:
            kind = _kind(rule.cards, rounds, before, seat)
            step = _step(rule, cards[seat], int(before[seat, 0]), int(value[seat, 0]), kind)
            steps[seat] = [step] if isinstance(rule, _Afresh) else [*steps[seat], step]
    return value, [_sum(*each) for each in zip(cards, value[:, 0].tolist(), steps, strict=True)]


def _sum(card: Card, value: int, steps: list[str]) -> str:
    if len(steps) > 1:
        return f"worth {value}: {', '.join(steps)}"
    return "" if steps == [str(card.rank)] else f"worth {steps[0]}"


def _kind(cards: CardSet, rounds: Rounds, value: Array, seat: int) -> str:
    """What the card is that the rule should apply to it, as "a diamond"."""
    if isinstance(cards, Either):
        cards = next(part for part in cards.members if members(part, rounds, value)[seat, 0])
    return "" if cards == ALL else _one_of(cards) if has_singular(cards) else set_text(cards)


def _one_of(cards: CardSet) -> str:
    return node_text(Played(cards, "any")).removesuffix(" is played")


def _step(rule: Transform, card: Card, old: int, new: int, kind: str) -> str:
    for_kind = f" for {kind}" * bool(kind)
    gain = f"{'and' if new > old else 'less'} {abs(new - old)}"
    match rule:
        case Add():
            return gain + for_kind
        case AddForEach(_, number, each):
            return f"{gain} for {_so_many((new - old) // number, each, card)}"
        case Multiply(_, number):
            return f"times {number}{for_kind}"
        case Worth():
            return f"{new}{for_kind}"
        case Mirror(_, total):
            return f"taken from {total}{for_kind}"
        case measures.RankOrder():
            return f"{new} by the secret's order of ranks"
        case measures.Wrapped(_, start):
            return f"{new} counting up from the {rank_name(start)}"
        case measures.Alphabetical():
            return f'{new} for where "{RANK_NAMES[card.rank]}" comes in the alphabet'
        case measures.Letters():
            return f'{new} for the letters in "{RANK_NAMES[card.rank]}"'
        case measures.GroupTotal(_, trait):
            return f"{new} for all the {group(card, trait)} added up"
        case measures.LastDigit():
            return f"then only its last digit{for_kind}"
        case measures.DigitSum():
            return f"digits added up{for_kind}"
        case measures.Remainder(_, divisor):
            return f"then the remainder after dividing by {divisor}{for_kind}"
        case measures.Squared():
            return f"squared{for_kind}"
        case measures.Halved(_, up):
            rounded = f" and rounded {'up' if up else 'down'}" * (old % 2)
            return f"halved{rounded}{for_kind}"
    assert_never(rule)


def _so_many(count: int, each: CardSet | Trait, card: Card) -> str:
    if isinstance(each, str):
        others = group(card, each)
        one = RANK_NAMES[card.rank] if each == "rank" else others.removesuffix("s")
        return f"{count} other {others}" if count > 1 else f"another {one}"
    if count == 1:
        one = _one_of(each) if has_singular(each) else f"one of the {FLUENT.counted(each)}"
        return f"{one} in the round"
    return f"{count} {FLUENT.counted(each)} in the round"


def group(card: Card, trait: Trait) -> str:
    """The cards that share the trait with it: "sevens", "hearts" or "red cards"."""
    if trait == "rank":
        return plural_name(card.rank)
    return card.suit if trait == "suit" else f"{colour_of(card.suit)} cards"
