"""Impossible Poker on the driver, and how a game is set up."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rulelang.arguments import require_between
from rulelang.cards import DECK, FEWEST_PLAYERS, shuffled, spell
from rulelang.errors import GameError
from rulelang.games.driver import Driver, Engine, Role
from rulelang.games.names import seated
from rulelang.games.score import Result
from rulelang.games.seats import Leave, require_dealt_cards
from rulelang.games.store import SavedGame, Store
from rulelang.games.table import Choices
from rulelang.impossible import bots, events, score
from rulelang.impossible.actions import Action, End, GetHint, GiveHint, GotIt, Pin, Ruling
from rulelang.impossible.decide import decide, require_undoable
from rulelang.impossible.state import State
from rulelang.impossible.story import parse_saved
from rulelang.impossible.view import View, view
from rulelang.language.ruleset import MOST_RULES, RuleSet


class Table(Driver[State, Action, View]):
    """With what `games/table.py` asks of either game."""

    def if_gone(self, name: str) -> str:
        seen = self.view()
        if name == seen.settings.rulemaster:
            self.foresee(Role.TABLE, Leave(name))
            return "The computer will take over as RuleMaster."
        if len(seen.players) == FEWEST_PLAYERS:
            raise GameError(
                "A game needs two players. Deal someone else in, or end the game first."
            )
        return "That ends the game." if self.foresee(Role.TABLE, Leave(name)).over else ""

    def stop(self) -> None:
        if not self.view().over:
            self.act(Role.TABLE, End(by_host=True))

    def result(self) -> Result | None:
        return score.result(self.shared_view())

    def next_choices(self, choices: Choices) -> Choices:
        seen = self.view()
        if seen.settings.blind:
            return choices
        return replace(choices, rulemaster=score.next_rulemaster(seen))


def _follows(action: Action) -> bool:
    names_winner = isinstance(action, GotIt) and action.player is not None
    return names_winner or isinstance(action, GetHint | GiveHint | Pin | Ruling)


ENGINE = Engine[State, Action, View](
    start=events.start,
    decide=decide,
    apply=events.apply,
    view=view,
    bots=bots.due,
    follows=_follows,
    require_undoable=require_undoable,
    step_name=events.step_name,
    taken_back=events.taken_back,
)


@dataclass(frozen=True)
class OwnWords:
    """A secret that the language cannot say. The words are only shown at the end."""

    words: str
    difficulty: int


@dataclass(frozen=True, kw_only=True)
class Setup:
    """`bots` gives each one's level."""

    players: Iterable[str]
    secret: RuleSet | OwnWords
    blind: bool
    real_deck: bool
    spoken: bool = False
    cooperative: bool = False
    helpful: bool | None = None
    last_call: bool = False
    held_back: bool = False
    bots: Mapping[str, str] = field(default_factory=dict)
    seed: int | None = None
    rulemaster: str | None = None
    earlier_wins: Mapping[str, int] = field(default_factory=dict)


def is_helpful(chosen: bool | None, *, cooperative: bool, people: int) -> bool:
    """Unless it was chosen, the house rule is on in solo and cooperative games."""
    return cooperative or people == 1 if chosen is None else chosen


def start(setup: Setup, store: Store | None = None, kind: str = "") -> Table:
    players, secret = seated(setup.players), setup.secret
    require_dealt_cards(bool(setup.bots), real_deck=setup.real_deck)
    for level in setup.bots.values():
        bots.require_level(level)
    people = len(players) - len(setup.bots)
    event = {
        "type": "start",
        "players": list(players),
        "rules": str(secret),
        "cooperative": setup.cooperative,
        "blind": setup.blind,
        "helpful": is_helpful(setup.helpful, cooperative=setup.cooperative, people=people),
        "rulemaster": setup.rulemaster,
        "score": dict(setup.earlier_wins),
    }
    options = {
        "spoken": setup.spoken,
        "last_call": setup.last_call and not setup.cooperative,
        "held_back": setup.held_back,
    }
    event |= {option: True for option, is_on in options.items() if is_on}
    if isinstance(secret, OwnWords):
        require_between("number of rules", secret.difficulty, 1, MOST_RULES)
        if setup.blind:
            raise GameError("A secret that is refereed by hand needs a person as RuleMaster.")
        event |= {"rules": None, "words": secret.words, "difficulty": secret.difficulty}
    if not setup.real_deck:
        seed = random.SystemRandom().getrandbits(128) if setup.seed is None else setup.seed
        deal = spell(shuffled(DECK, random.Random(f"deal {seed}")))
        event |= {"deal": deal, "seed": seed, "bots": dict(setup.bots)}
    return Table.new(ENGINE, event, store, kind)


def resume(saved: SavedGame) -> Table:
    table = Table.resume(ENGINE, saved)
    # Rules are read only when they are needed, and format 1 had nothing to show their damage.
    with saved.replaying():
        if rules := saved.events[0]["rules"]:
            parse_saved(rules)
        for turn in table.view().turns:
            _ = turn.guessed
    return table
