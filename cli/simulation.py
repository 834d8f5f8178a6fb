"""The part of `rules check --simulate` that shows the solver's difficulty."""

import math
import statistics
from collections import Counter

from rulelang import RuleSet
from rulelang.solver.simulate import simulate
from rulelang.wording import counted

from . import terminal
from .terminal import say

_GAMES = 30


def run(rules: RuleSet, players: int, *, quiet: bool) -> dict[str, object] | None:
    with terminal.waiting(f"Playing up to {_GAMES} games"):
        result = simulate(rules, players, _GAMES)
    if result is None:
        if not quiet:
            say("\nThis secret is outside the solver's catalogue, so it cannot be simulated.")
        return None
    middle = statistics.median_high(rounds or math.inf for rounds in result.rounds)
    median = None if middle == math.inf else middle
    counts = Counter(result.rounds)
    games = len(result.rounds)
    finished = 1 - counts[None] / games
    if not quiet:
        typical = (
            f"typically needs {median} of {result.rounds_in_a_game} rounds"
            if median
            else "typically runs out of rounds"
        )
        say("\nThe solver's difficulty (people are slower)", "bold")
        say(
            f"In {counted(games, 'game')} of random cards and no questions it {typical}, "
            f"and finishes in time in {finished:.0%}."
        )
        last = max(filter(None, counts), default=0)
        for rounds in [*range(1, last + 1), *([None] if counts[None] else [])]:
            bar = ("█" if terminal.is_fancy() else "#") * math.ceil(
                counts[rounds] * 20 / max(counts.values())
            )
            label = f"round {rounds}" if rounds else "never"
            say(f"{label:>8} {bar} {counts[rounds] or ''}".rstrip(), wrap=False)
    return {"games": games, "median_rounds": median, "finished": finished, "rounds": result.rounds}
