"""A finished game, looked back on."""

from bisect import bisect_left
from dataclasses import dataclass

from rulelang.catalogue.equals import solvers_wording
from rulelang.impossible.guesses import Difference, closeness, refuting_round
from rulelang.impossible.story import Turn
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking.compiler import Rules
from rulelang.search.pool import HARDEST
from rulelang.solver.rivals import rivals


@dataclass(frozen=True)
class Miss:
    """A wrong guess, with the first round against it or, if none was played, one that would be."""

    turn: Turn
    round: int | None
    difference: Difference | None


@dataclass(frozen=True)
class Review:
    """After round `known_after` nothing else as simple fitted. If never, `rival` still did."""

    known_after: int | None
    rival: RuleSet | None
    in_other_words: RuleSet | None
    misses: tuple[Miss, ...]


def review(view: View) -> Review:
    secret, guesses = view.secret, [turn for turn in view.turns if turn.guessed]
    known_after, rival = _when_known(secret, view) if secret else (None, None)
    winning = next((t.guessed for t in guesses if t.answer and not t.by_hand), None)
    misses = tuple(_miss(view, turn) for turn in guesses if not turn.answer)
    is_reworded = winning and secret and set(rules_of(winning)) != set(rules_of(secret))
    return Review(known_after, rival, winning if is_reworded else None, misses)


def _miss(view: View, turn: Turn) -> Miss:
    assert turn.guessed is not None
    if played := refuting_round(turn.guessed, view.rounds):
        return Miss(turn, played.number, None)
    near = closeness(view.secret, turn.guessed, turn.table) if view.secret else None
    return Miss(turn, None, near.difference if near else None)


def _when_known(secret: RuleSet, view: View) -> tuple[int | None, RuleSet | None]:
    rules, players = rules_of(secret), len(view.players)
    if not view.rounds or len(rules) > HARDEST or solvers_wording(rules, players) is None:
        return None, None

    def rival(count: int) -> Rules | None:
        return next(rivals(rules, view.stacks[:count], players), None)

    if last := rival(len(view.rounds)):
        return None, RuleSet(last)
    # A rival that one round refutes stays refuted.
    return bisect_left(range(len(view.rounds)), True, 1, key=lambda count: not rival(count)), None
