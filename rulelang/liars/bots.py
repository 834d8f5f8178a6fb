"""The computer's players. Each sees a View and nothing else."""

from collections.abc import Callable
from random import Random

from rulelang.arguments import seed_of
from rulelang.errors import GameError, RuleLangError
from rulelang.liars.bids import Bid, raises
from rulelang.liars.chances import odds_table
from rulelang.liars.seat import CALL, Call, View, standing_bid
from rulelang.wording import listed, quoted

Strategy = Callable[[View, Random], Bid | Call]


class Bot:
    """A computer player, made by `bot`."""

    def __init__(self, strategy: Strategy, luck: Random) -> None:
        self._strategy, self._luck = strategy, luck

    def move(self, view: View) -> Bid | Call:
        """A bid that raises the standing one, or CALL."""
        if not isinstance(view, View):
            raise RuleLangError(f"A bot moves from a View, not from {quoted(view)}.")
        if not view.hand:
            raise GameError("This seat has no cards, so it has no move.")
        if not raises(standing_bid(view), view.rank_suits):
            return CALL
        return self._strategy(view, self._luck)


def _random(view: View, luck: Random) -> Bid | Call:
    if view.bids and luck.random() < 1 / 3:
        return CALL
    choices = raises(standing_bid(view), view.rank_suits)
    return choices[int(luck.random() * len(choices))]


def _greedy(view: View, luck: Random) -> Bid | Call:
    standing = standing_bid(view)
    table = odds_table(hand=view.hand, total=sum(view.counts))
    best = max(reversed(raises(standing, view.rank_suits)), key=table.__getitem__)
    return CALL if standing and 1 - table[standing] >= table[best] else best


def _strong(view: View, luck: Random) -> Bid | Call:
    # Imported here so that nothing else in Liar's Poker waits for NumPy.
    from rulelang.liars.strong import choose

    return choose(view, luck)


LEVELS: dict[str, Strategy] = {"random": _random, "greedy": _greedy, "strong": _strong}


def bot(level: str, *, seed: int | None = None) -> Bot:
    """A "random", "greedy" or "strong" player. The same seed and views give the same moves."""
    if not isinstance(level, str) or level not in LEVELS:
        levels = listed(list(LEVELS), "or")
        raise RuleLangError(f"A bot's level is {levels}, not {quoted(level)}.")
    return Bot(LEVELS[level], Random(seed_of(seed)))
