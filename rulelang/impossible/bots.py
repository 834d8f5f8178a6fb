"""The computer's players. Each sees a view and nothing else."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulelang.cards import Card, shuffled
from rulelang.errors import RuleLangError
from rulelang.impossible.actions import Action, Ask, Guess, Pass, Play
from rulelang.impossible.belief import Belief
from rulelang.impossible.state import State
from rulelang.impossible.story import Cost
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet
from rulelang.wording import listed, quoted


class _Wits(NamedTuple):
    """Until round `settles` a bot is hasty: it spends no token, and guesses on a hunch."""

    settles: int
    # How many of the latest stacks it then remembers, or None for all.
    memory: int | None


_WITS = {"easy": _Wits(9, 4), "medium": _Wits(6, None), "strong": _Wits(0, None)}
LEVELS = tuple(_WITS)

_SURE_ENOUGH: dict[Cost, float] = {"inquiry": 0.25, "token": 0.5, "last guess": 0.0}
# How often a hasty bot uses a free turn on a guess, and not on a question.
_NERVE = 0.6


def require_level(level: object) -> None:
    if level not in LEVELS:
        shown = quoted(level) if isinstance(level, str) else type(level).__name__
        raise RuleLangError(f"A bot's level is {listed(LEVELS, 'or')}, not {shown}.")


def due(state: State) -> Iterator[tuple[str, Callable[[View], Action | None]]]:
    """The bots that are awaited, once every person has moved on from the last stack."""
    awaited = () if state.over or state.referred else state.still_to_move
    if all(player in state.bots for player in awaited):
        for name in awaited:
            yield name, Strategy(state.bots[name], f"{state.seed} {name}").move


@dataclass(frozen=True)
class Strategy:
    """Its choices depend only on the view and the seed, so resuming a game changes nothing."""

    level: str
    seed: str

    def move(self, view: View) -> Action | None:
        """A question or a guess if it has one, then its card."""
        you = view.you
        if you is None or you not in view.waiting_for:
            return None
        cost = None if you in view.declined else view.guess_costs[you]
        if cost and (turn := self.turn(view, cost)):
            return turn
        if not view.rounds_left:
            return Pass()
        return Play(self.card(view)) if view.hand else None

    def _dice(self, view: View) -> random.Random:
        return random.Random(f"{self.seed} {len(view.rounds)}")

    def card(self, view: View) -> Card:
        dice = self._dice(view)
        if self.level != "strong" or len(view.rounds) < 2:
            return shuffled(view.hand, dice)[0]
        return Belief(view).best_card(list(view.hand), dice)

    def turn(self, view: View, cost: Cost) -> Ask | Guess | None:
        played, wits = len(view.rounds), _WITS[self.level]
        is_hasty = played < wits.settles and cost != "last guess"
        leaves_it = view.settings.cooperative and view.you in view.bots and bool(view.people)
        keeps_tokens = is_hasty or played < 2 or self.level == "easy"
        if (cost == "token" and keeps_tokens) or (leaves_it and cost != "inquiry"):
            return None
        belief = Belief(view, view.settings.difficulty if is_hasty else wits.memory)
        if belief.best is None:
            return None
        rules, chance = belief.best
        ready, dice = chance >= _SURE_ENOUGH[cost], self._dice(view)
        if is_hasty:
            rules, ready = dice.choice(belief.leaders), dice.random() < _NERVE
        would_ask = cost == "inquiry" and (leaves_it or not ready)
        if would_ask and (question := belief.best_question(self._dice(view))):
            return Ask(question)
        # Tokens are worth nothing once the game is over.
        use_it_or_lose_it = cost == "token" and view.rounds_left < view.tokens[view.you or ""]
        if not leaves_it and (ready or use_it_or_lose_it or cost == "inquiry"):
            return Guess(str(RuleSet(rules)))
        return None
