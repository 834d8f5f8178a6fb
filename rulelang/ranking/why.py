"""Why each card of a round stands where it does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import assert_never

from rulelang.cards import Card
from rulelang.language.printer import node_text, rule_text
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.transforms import Transform
from rulelang.language.tree import (
    HIGHEST,
    Aim,
    Among,
    Distance,
    Extreme,
    Filter,
    Gap,
    If,
    NoNumbers,
    Rule,
    SuitCircle,
    SuitOrder,
    TieBreak,
    Trump,
)
from rulelang.ranking import evaluator, membership
from rulelang.ranking.compiler import one_round
from rulelang.ranking.rounds import Array, Rounds


@dataclass(frozen=True)
class CardWorking:
    card: Card
    value: int
    out: bool
    steps: tuple[str, ...]


def working(rule_set: RuleSet, cards: Sequence[Card]) -> tuple[list[CardWorking], list[str]]:
    """Each card's working, and what is to be said about the round as a whole."""
    rounds = one_round(cards)
    rules, remarks = _in_force(rules_of(rule_set), rounds)
    steps: list[list[str]] = [[] for _ in cards]
    value = evaluator.printed_values(rounds, small=False)
    for rule in rules:
        if isinstance(rule, Transform):
            before, value = value, evaluator.changed(rule, rounds, value)
            for own, old, new in zip(steps, before[:, 0], value[:, 0], strict=True):
                own += [f"{old} becomes {new} ({rule_text(rule)})"] if old != new else []
    for rule in rules:
        for seat, standing in _standings(rule, rounds, value):
            steps[seat].append(f"{standing} ({rule_text(rule)})")
        if isinstance(rule, SuitCircle):
            for own, card in zip(steps, cards, strict=True):
                own.append(_bouts(rule, card, cards))
    aim = next((rule for rule in rules if isinstance(rule, Aim)), HIGHEST)
    amongs = [rule for rule in rules if isinstance(rule, Among)]
    keys = evaluator.evaluate(rules_of(rule_set), rounds).key[:, 0]
    for seat, own in enumerate(steps):
        own_aims = (a.aim for a in amongs if membership.members(a.cards, rounds, value)[seat, 0])
        own_aim = next(own_aims, aim)
        if keys[seat] and (gap := _gap(own_aim, value, seat)) is not None:
            away = "from the nearest card" if isinstance(own_aim, Gap) else "away"
            own.append(f"{float(gap):.4g} {away}" if gap.denominator > 1 else f"{gap} {away}")
    order = (
        [r for r in rules if isinstance(r, SuitOrder | SuitCircle)],
        [aim, *amongs],
        [r for r in rules if isinstance(r, TieBreak)],
    )
    remarks.append(f"Order: {'; '.join(rule_text(rule) for part in order for rule in part)}.")
    rows = zip(cards, value[:, 0].tolist(), keys, steps, strict=True)
    return [
        CardWorking(card, worth, not key, tuple(own)) for card, worth, key, own in rows
    ], remarks


def _standings(rule: Rule, rounds: Rounds, value: Array) -> Iterator[tuple[int, str]]:
    """The seats that the rule sets apart from the rest, and where it puts them."""
    if isinstance(rule, Filter):
        marked, standing = ~evaluator.stays_in(rule, rounds, value), "out"
    elif isinstance(rule, Trump):
        marked = membership.members(rule.cards, rounds, value)
        standing = f"{'above' if rule.first else 'below'} the rest"
    elif isinstance(rule, Transform | SuitOrder | SuitCircle | Aim | Among | TieBreak | If):
        return
    else:
        assert_never(rule)
    yield from ((seat, standing) for seat in range(rounds.size) if marked[seat, 0])


def _bouts(circle: SuitCircle, card: Card, cards: Sequence[Card]) -> str:
    at = circle.suits.index(card.suit)
    rivals = (circle.suits[(at + way) % len(circle.suits)] for way in (1, -1))
    won, lost = (sum(other.suit == suit for other in cards) for suit in rivals)
    return f"beats {won} and loses to {lost}, which scores {won - lost}"


def _gap(aim: Aim, value: Array, seat: int) -> Fraction | None:
    """How far the card is from what the aim measures against, if it measures."""
    match aim:
        case Distance(_, target):
            scale = 1 if isinstance(target, int) else {"average": len(value), "median": 2}[target]
            return Fraction(abs(int(evaluator.score(aim, value)[seat, 0])), scale)
        case Gap():
            return Fraction(abs(int(evaluator.score(aim, value)[seat, 0])))
        case Extreme() | NoNumbers():
            return None
    assert_never(aim)


def _in_force(rules: Sequence[Rule], rounds: Rounds) -> tuple[list[Rule], list[str]]:
    """The rules with each condition settled, and the aim that decides put first."""
    settled: list[Rule] = []
    aims: list[Rule] = []
    remarks = []
    for rule in rules:
        if isinstance(rule, If):
            holds = bool(membership.is_met(rule.condition, rounds)[0])
            remarks.append(f'"{node_text(rule.condition)}" is {"true" if holds else "false"}.')
            for inner in rule.then if holds else rule.otherwise:
                (aims if isinstance(inner, Aim | Among) else settled).append(inner)
        else:
            settled.append(rule)
    return aims + settled, remarks
