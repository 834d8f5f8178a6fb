"""What can be said of a guess besides its verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rulelang.impossible.story import Round, Turn
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking.compare import compare, same
from rulelang.ranking.compiler import Ranker
from rulelang.ranking.stacks import Stack
from rulelang.search.edits import can_stand

_NEAR_MISS = 0.9


def rules_right(secret: RuleSet, guess: RuleSet, players: int) -> int:
    """How many rules a guessed one could take the place of, and leave the secret the same."""
    rules = rules_of(secret)

    def is_right(at: int) -> bool:
        swaps = ((*rules[:at], new, *rules[at + 1 :]) for new in rules_of(guess))
        return any(can_stand(swap) and same(rules, swap, players) for swap in swaps)

    return sum(map(is_right, range(len(rules))))


def refuting_round(guess: RuleSet, rounds: Iterable[Round]) -> Round | None:
    """The first round that the guess would have stacked otherwise."""
    rank = Ranker(guess)
    return next((r for r in rounds if _tiers(rank(r.cards).tiers) != _tiers(r.stack)), None)


def _tiers(stack: Stack) -> list[object]:
    return [set(tier) for tier in stack]


@dataclass(frozen=True)
class Repeats:
    turn: Turn


@dataclass(frozen=True)
class Refuted:
    round: Round
    as_guessed: Stack


def repeated(view: View, guess: RuleSet) -> Repeats | None:
    for turn in (turn for turn in view.turns if not turn.answer):
        if turn.guessed and same(rules_of(turn.guessed), rules_of(guess), len(view.players)):
            return Repeats(turn)
    return None


def doubt(view: View, guess: RuleSet) -> Repeats | Refuted | None:
    """Why the guess cannot be right, from what the table has seen. It is pointed out for free."""
    if earlier := repeated(view, guess):
        return earlier
    if view.settings.helpful and (played := refuting_round(guess, view.rounds)):
        return Refuted(played, Ranker(guess)(played.cards).tiers)
    return None


class Difference(NamedTuple):
    """One round, stacked by the secret and by a guess."""

    secret: Stack
    guess: Stack


@dataclass(frozen=True)
class Closeness:
    """For the RuleMaster's eyes. A guess that is the secret has no difference."""

    same_winner: float
    difference: Difference | None

    @property
    def is_near(self) -> bool:
        return self.same_winner >= _NEAR_MISS


@lru_cache(maxsize=256)
def closeness(secret: RuleSet, guess: RuleSet, players: int) -> Closeness:
    result = compare(secret, guess, players=players)
    cards = result.witness
    stacks = Difference(Ranker(secret)(cards).tiers, Ranker(guess)(cards).tiers) if cards else None
    return Closeness(result.winner_agreement, stacks)
