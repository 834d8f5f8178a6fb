"""A finished game, looked back on."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

from rulelang.catalogue.equals import solvers_wording
from rulelang.catalogue.pools import solver_pool
from rulelang.impossible.belief import everyday_fits
from rulelang.impossible.guesses import Difference, closeness, refuting_round
from rulelang.impossible.story import Turn
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet, rules_of, without_defaults
from rulelang.language.tree import HIGHEST
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import Array
from rulelang.search.comparer import Comparer
from rulelang.search.edits import drops
from rulelang.search.pool import HARDEST
from rulelang.solver.rivals import Rivals

# In bits of effort. Near the middle of the scale it is half a point out of five.
_ABOUT_AS_EASY = 2


@dataclass(frozen=True)
class Miss:
    """A wrong guess, with the first round against it or, if none was played, one that would be."""

    turn: Turn
    round: int | None
    difference: Difference | None


@dataclass(frozen=True)
class Review:
    """After round `stood_out_after` every rule had shown, and nothing about as easy fitted.

    After round `known_after` nothing else fitted at all. If never, `rival` still did.
    """

    stood_out_after: int | None
    known_after: int | None
    rival: RuleSet | None
    in_other_words: RuleSet | None
    misses: tuple[Miss, ...]


class _Knowing(NamedTuple):
    stood_out_after: int | None = None
    known_after: int | None = None
    rival: RuleSet | None = None


def review(view: View) -> Review:
    secret, guesses = view.secret, [turn for turn in view.turns if turn.guessed]
    knowing = _when_known(secret, view) if secret else _Knowing()
    winning = next((t.guessed for t in guesses if t.answer and not t.by_hand), None)
    misses = tuple(_miss(view, turn) for turn in guesses if not turn.answer)
    is_reworded = winning and secret and set(rules_of(winning)) != set(rules_of(secret))
    return Review(*knowing, winning if is_reworded else None, misses)


def _miss(view: View, turn: Turn) -> Miss:
    assert turn.guessed is not None
    if played := refuting_round(turn.guessed, view.rounds):
        return Miss(turn, played.number, None)
    near = closeness(view.secret, turn.guessed, turn.table) if view.secret else None
    return Miss(turn, None, near.difference if near else None)


def _when_known(secret: RuleSet, view: View) -> _Knowing:
    rules, players = rules_of(secret), len(view.players)
    known_as = solvers_wording(rules, players) if view.rounds and len(rules) <= HARDEST else None
    if known_as is None or len(known_as) > len(rules):
        return _Knowing()
    shown = [
        (left, refuting_round(left, view.rounds)) for left in _with_a_part_left_out(rules, players)
    ]
    if unshown := next((left for left, played in shown if not played), None):
        return _Knowing(rival=unshown)
    rivals, stacks = Rivals(rules, players), view.stacks

    def as_easy(count: int) -> Array:
        return rivals.fitting(stacks[:count], _ABOUT_AS_EASY).rows

    def is_alone(count: int) -> bool:
        """By the count that a hint gives, so that the two cannot disagree."""
        return everyday_fits(stacks[:count], len(rules))[1] <= 1

    if len(rows := as_easy(len(stacks))):
        return _Knowing(rival=RuleSet(solver_pool().rule_set(rows[0])))
    # A rival that one round refutes stays refuted.
    counts = range(len(stacks))
    all_shown = max((played.number for _, played in shown if played), default=1)
    stood_out = bisect_left(counts, True, all_shown, key=lambda count: not len(as_easy(count)))
    if is_alone(len(stacks)):
        return _Knowing(stood_out, bisect_left(counts, True, stood_out, key=is_alone))
    fitting = (solver_pool().rule_set(rows[0]) for rows in everyday_fits(stacks, len(rules))[0])
    harder = next(filter(Comparer(rules, players).differs, fitting), None)
    return _Knowing(stood_out, None, RuleSet(harder) if harder else None)


def _with_a_part_left_out(rules: Rules, players: int) -> list[RuleSet]:
    """Until a stack refutes each of these, some part of the secret has not shown."""
    comparer = Comparer(rules, players)
    lesser = (edit.rules for edit in drops(rules) if not comparer.same(edit.rules))
    return [RuleSet(without_defaults(left) or (HIGHEST,)) for left in lesser]
