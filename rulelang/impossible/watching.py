"""For a person who keeps the secret: how warm each idea is, and the hints that they can give."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from rulelang.games.names import whose
from rulelang.impossible.story import parse_saved
from rulelang.impossible.theories import surprises
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import HIGHEST
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import stacked
from rulelang.ranking.rounds import sample

Heat = Literal["Cold", "Warm", "Hot", "Spot on"]
_ROUNDS_TRIED = 2048
_WARM, _HOT = 0.22, 0.6


class Warmth(NamedTuple):
    """`score` runs from 0 to 1, so that the greater of two is the warmer."""

    score: float
    heat: Heat


def warmth(view: View, canonical: str | None) -> Warmth | None:
    """None unless the viewer knows the secret, and the computer can read both."""
    secret = view.secret
    return _warmth(secret, canonical, len(view.players)) if secret and canonical else None


@lru_cache(maxsize=1024)
def _warmth(secret: RuleSet, canonical: str, players: int) -> Warmth:
    """Any mild idea stacks most rounds as a mild secret does, so only the surprises count.

    Of the pairs of cards that either takes out of high-card order, the score is the share that
    they both take the same way.
    """
    own, idea = rules_of(secret), rules_of(parse_saved(canonical))
    rounds = sample(players, _ROUNDS_TRIED)
    tiers = (stacked(rules, rounds).astype(int) for rules in (own, idea, (HIGHEST,)))
    true, thought, usual = (np.sign(each[:, None] - each) for each in tiers)
    if np.array_equal(true, thought) and same(own, idea, players):
        return Warmth(1.0, "Spot on")
    moved = np.count_nonzero((true != usual) | (thought != usual))
    score = int(np.count_nonzero((true - usual) * (thought - usual) > 0)) / (int(moved) + 1)
    # A rule that is right deserves credit, though another may hide it in most rounds.
    score = max(score, _WARM) if set(own) & set(idea) - {HIGHEST} else score
    return Warmth(score, "Hot" if score >= _HOT else "Warm" if score >= _WARM else "Cold")


def hints_to_give(view: View) -> list[str]:
    """The hints that have not been given yet, the gentlest first. It is the RuleMaster's view."""
    given = {hint.text for hint in view.hints}
    is_open = view.rounds and not (view.winner or view.over)
    return [text for text in dict.fromkeys(_hints(view) if is_open else ()) if text not in given]


def _hints(view: View) -> Iterator[str]:
    telling = max(reversed(view.rounds), key=lambda played: len(surprises(played.stack)))
    if surprises(telling.stack):
        yield f"Look hard at round {telling.number}: the secret shows there"
    guesses = [(warmth(view, t.reading), t) for t in view.turns if t.action == "guess"]
    if warm := [(near.score, turn) for near, turn in guesses if near and near.heat != "Cold"]:
        _, best = max(warm, key=lambda pair: pair[0])
        yield f'{whose(best.player, starts=True)} guess, "{best.wording}", is on the right track'
    rules = rules_of(view.secret) if view.secret else ()
    for rule in rules:
        yield f"{'One' if len(rules) > 1 else 'The'} rule {rule.gist}"
