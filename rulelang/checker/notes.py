"""What a RuleMaster should know about a rule set, though it rejects nothing."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from math import isqrt
from typing import assert_never

import numpy as np

from rulelang.checker.verdict import idle_group
from rulelang.language.printer import rule_text, set_text
from rulelang.language.ruleset import RuleSet, one_line
from rulelang.language.sets import (
    AddsUp,
    Both,
    ByTotal,
    CardSet,
    Crowd,
    Either,
    Except,
    Factors,
    Like,
    LongestRun,
    Matched,
    Multiples,
    Named,
    NextTo,
    OneCard,
    Range,
    Rank,
    Squares,
    printed,
    singles,
)
from rulelang.language.transforms import Transform
from rulelang.language.tree import Aim, If, flattened
from rulelang.ranking import evaluator, membership
from rulelang.ranking.compiler import Rules, table_of
from rulelang.ranking.rounds import CARDS_A_ROUND, Array, Rounds, sample
from rulelang.search.comparer import Comparer
from rulelang.search.edits import moves
from rulelang.search.pool import HARDEST
from rulelang.search.work import ALLOWANCE
from rulelang.wording import listed

_SAMPLE = 8_192
_OFTEN_NO_WINNER = 0.2
# Plain high card has a tie on top in one four-card round in seven.
_OFTEN_TIED = 0.4


def notes(rules: Rules, simplest: Rules, players: int) -> Iterator[str]:
    yield from _single_ranks(rules)
    yield from _two_readings(rules)
    yield from _winners(rules, players)
    if simplest != rules:
        is_sure = players == CARDS_A_ROUND or table_of(rules) is not None
        where = "" if is_sure else " with four players"
        yield f'A simpler wording ranks the same{where}: "{one_line(RuleSet(simplest))}".'
    yield from _offsetting_numbers(rules)
    aiming = [
        r for r in rules if isinstance(r, If) and any(isinstance(x, Aim) for x in flattened([r]))
    ]
    if len(aiming) > 1:
        yield "Where two conditions both choose what wins, the one written first decides."
    if len(rules) > HARDEST:
        yield f"That is {len(rules)} rules. The game is played with one, two or three."


def _single_ranks(rules: Rules) -> Iterator[str]:
    for rule in rules:
        held = filter(None, map(printed, rule.sets))
        if any(len({card.rank for card in cards}) == 1 for cards in held):
            yield (
                f'"{rule_text(rule)}" singles out one rank. The game\'s authors frown on that, '
                "because most rounds will not have one."
            )


def _winners(rules: Rules, players: int) -> Iterator[str]:
    working = evaluator.evaluate(rules, sample(players, _SAMPLE))
    has_winner = working.key.any(axis=0)
    tied = has_winner & ((evaluator.tiers_of(working) == 0).sum(axis=0) > 1)
    if (share := 1 - has_winner.mean()) >= _OFTEN_NO_WINNER:
        yield f"{_about(share)} rounds have no winner, and are stacked as one tie."
    if (share := tied.mean()) >= _OFTEN_TIED:
        yield f"{_about(share)} rounds have a tie at the top."


def _about(share: float) -> str:
    return f"About {share:.0%} of" if share < 0.99 else "All or nearly all"


def _two_readings(rules: Rules) -> Iterator[str]:
    """Wherever a set would hold other cards if it read the changed value, or the printed one."""
    rounds = sample(4, 1_024)
    rank = evaluator.printed_values(rounds)
    for at, rule in enumerate(rules):
        is_transform = all(isinstance(inner, Transform) for inner in flattened([rule]))
        value = evaluator.evaluate(rules[:at] if is_transform else rules, rounds).value
        for cards in dict.fromkeys(s for whole in rule.sets for s in singles(whole)):
            by_value = _by_value(cards, rounds, value)
            if by_value is None or np.array_equal(by_value, _by_value(cards, rounds, rank)):  # type: ignore[arg-type]
                continue
            start = f'In "{rule_text(rule)}", "{set_text(cards)}" goes by'
            if isinstance(cards, Range) and cards.worth:
                yield f"{start} the changed value, not the number printed on the card."
            elif isinstance(cards, Range):
                other = set_text(replace(cards, worth=True))
                advice = f'For the changed value, say "{other}".'
                yield f"{start} the number printed on the card. {advice}"
            else:
                yield f"{start} the number printed on the card, not the changed value."


def _by_value(cards: CardSet, rounds: Rounds, value: Array) -> Array | None:
    """The members of a set that is about numbers, if these were the numbers."""
    match cards:
        case Named("odd" | "even"):
            return np.asarray(value % 2 == 0)
        case Named("prime"):
            seen = set(value.ravel().tolist())
            primes = [n for n in seen if n > 1 and all(n % d for d in range(2, isqrt(n) + 1))]
            return np.asarray((value[..., None] == primes).any(axis=-1))
        case Multiples(number):
            return np.asarray(value % number == 0)
        case Factors(number):
            return np.asarray((value > 0) & (number % np.maximum(value, 1) == 0))
        case Squares():
            return np.asarray(np.sqrt(np.abs(value)).round() ** 2 == value)
        case NextTo() | LongestRun():
            # Runs differ only where neighbours do.
            return np.asarray(np.abs(value[:, None] - value) == 1)
        case AddsUp(total):
            others = ~np.eye(rounds.size, dtype=bool)[..., None]
            return np.asarray(((value[:, None] + value == total) & others).any(axis=0))
        case ByTotal(trait, highest):
            traits = rounds.trait(trait)
            totals = ((traits[:, None] == traits) * value).sum(axis=1)
            return np.asarray(totals == (totals.max(axis=0) if highest else totals.min(axis=0)))
        case Range():
            return membership.members(replace(cards, worth=True), rounds, value)
        case Matched("rank"):
            return np.asarray((value[:, None] == value).sum(axis=0) > 1)
        case Named() | Rank() | OneCard() | Matched() | Crowd() | Like():
            return None
        case Both() | Either() | Except():
            raise AssertionError(f"{cards} is not a single set")
    assert_never(cards)


def _offsetting_numbers(rules: Rules) -> Iterator[str]:
    comparer = Comparer(rules, work=ALLOWANCE // 6)
    # Rules that cancel out have a finding of their own.
    ups = [] if idle_group(comparer) else moves(rules, 1)
    telling = [at for at, edit in enumerate(ups) if edit and not comparer.same(edit.rules)]
    for first, second in itertools.combinations(telling, 2):
        if comparer.sampled:
            return
        up = ups[first]
        assert up is not None
        for by in (1, -1):
            later = moves(up.rules, by)
            other = later[second] if len(later) == len(ups) else None
            if other and other.at != up.at and comparer.same(other.rules):
                places = listed([str(up.at + 1), str(other.at + 1)])
                yield (
                    f"The numbers of rules {places} offset each other: "
                    f'"{one_line(RuleSet(other.rules))}" ranks the same, and is a correct guess.'
                )
                return
