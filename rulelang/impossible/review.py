"""A finished game, looked back on."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulelang.catalogue.search import HARDEST, everyday_pool
from rulelang.impossible.guesses import Difference, closeness, refuting_round
from rulelang.impossible.story import Turn
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import stacked
from rulelang.ranking.rounds import sample
from rulelang.ranking.stacks import Stack, Stacks
from rulelang.solving.solve import fits

# So many wordings that agree with the secret on a sample are tried on every round.
_MOST_TWINS = 30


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
    known = None
    for count in range(len(view.rounds) if len(secret) <= HARDEST else 0, 0, -1):
        is_everyday, rival = _rival(secret, view.stacks[:count], len(view.players))
        if rival or not is_everyday:
            return known, None if known else rival
        known = count
    return known, None


def _rival(secret: RuleSet, stacks: Sequence[Stack], players: int) -> tuple[bool, RuleSet | None]:
    """Whether the solver knows the secret, and the simplest other fit that is no harder."""
    pool, rules, rounds = everyday_pool(), rules_of(secret), sample(players, 512)
    rows = fits(stacks, len(secret))
    alike = pool.narrow(rows, Stacks(rounds, stacked(rules, rounds)))
    twins = [row for row in alike[:_MOST_TWINS] if same(rules, pool.rule_set(row), players)]
    if not twins:
        return False, None
    limit = pool.complexity[twins[0]].sum()
    equals = {row.tobytes() for row in (*twins, *alike[_MOST_TWINS:])}
    others = (
        r for r in rows[pool.complexity[rows].sum(axis=1) <= limit] if r.tobytes() not in equals
    )
    return True, next((RuleSet(pool.rule_set(row)) for row in others), None)
