"""Liar's Poker on the driver, and how a game is set up."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from random import Random, SystemRandom

from rulelang.games.driver import Driver, Engine, Role
from rulelang.games.names import does, seated
from rulelang.games.score import Result
from rulelang.games.seats import Leave, require_dealt_cards
from rulelang.games.store import SavedGame, Store
from rulelang.games.table import Choices
from rulelang.liars import events, score
from rulelang.liars.actions import Action, Bet, Challenge, PickUp, Raise
from rulelang.liars.bids import Bid
from rulelang.liars.bots import bot
from rulelang.liars.chances import odds
from rulelang.liars.decide import dealing, decide, require_undoable
from rulelang.liars.state import State
from rulelang.liars.view import TableView, view

# Out of turn a bot can leave the risk to others, so it calls only what is all but impossible.
_HOPELESS = 0.02


class Table(Driver[State, Action, TableView]):
    """With what `games/table.py` asks of either game."""

    def if_gone(self, name: str) -> str:
        if winner := self.foresee(Role.TABLE, Leave(name)).winner:
            return f"That ends the game, and {does(winner, 'wins')} it."
        return "This round will start again, with new cards." * bool(self.view().counts.get(name))

    def stop(self) -> None:
        """There is nothing to reveal, so the game stays unfinished."""

    def result(self) -> Result | None:
        return score.result(self.shared_view())

    def next_choices(self, choices: Choices) -> Choices:
        return choices


def _bots_due(state: State) -> Iterator[tuple[str, Callable[[TableView], Action | None]]]:
    if state.awaited != (state.turn,) or state.turn not in state.bots:
        return
    if state.settings.anyone_calls and state.bids:
        _next, *others = state.after(state.bids[-1].player)
        yield from ((name, _interruption) for name in others if name in state.bots)
    # Luck depends only on the place in the game, so a resumed game goes as it would have.
    luck = Random(f"move {state.seed} {state.round - 1} {len(state.bids)}")
    yield state.turn, partial(_move, state.bots[state.turn], luck.getrandbits(64))


def _interruption(seen: TableView) -> Action | None:
    chance = odds(seen.bids[-1].bid, hand=seen.hand, total=seen.total)
    return Challenge() if chance < _HOPELESS else None


def _move(level: str, seed: int, seen: TableView) -> Action:
    move = bot(level, seed=seed).move(seen.from_seat())
    return Raise(move) if isinstance(move, Bid) else Challenge()


ENGINE = Engine[State, Action, TableView](
    start=events.start,
    decide=decide,
    apply=events.apply,
    view=view,
    bots=_bots_due,
    follows=lambda action: isinstance(action, Bet | PickUp),
    require_undoable=require_undoable,
    step_name=events.step_name,
    taken_back=events.taken_back,
)


@dataclass(frozen=True, kw_only=True)
class Setup:
    """`bots` gives each one's level."""

    players: Iterable[str]
    real_deck: bool
    anyone_calls: bool = False
    rank_suits: bool = False
    quick: bool = False
    bots: Mapping[str, str] = field(default_factory=dict)
    seed: int | None = None
    earlier_wins: Mapping[str, int] = field(default_factory=dict)


def start(setup: Setup, store: Store | None = None, kind: str = "") -> Table:
    event = {
        "type": "start",
        "players": list(seated(setup.players)),
        "anyone_calls": setup.anyone_calls,
        "rank_suits": setup.rank_suits,
        "score": dict(setup.earlier_wins),
    }
    if setup.quick:
        event["quick"] = True
    for level in setup.bots.values():
        bot(level)
    require_dealt_cards(bool(setup.bots), real_deck=setup.real_deck)
    if not setup.real_deck:
        seed = SystemRandom().getrandbits(128) if setup.seed is None else setup.seed
        event |= {"seed": seed, "bots": dict(setup.bots)}
    return Table.new(ENGINE, event | {"moves": dealing(events.start(event))}, store, kind)


def resume(saved: SavedGame) -> Table:
    return Table.resume(ENGINE, saved)
