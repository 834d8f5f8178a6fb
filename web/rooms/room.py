"""One table: its seats, and the game that is being played there."""

import hashlib
import secrets
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulelang.cards import MOST_PLAYERS
from rulelang.errors import GameError, StoreError
from rulelang.games import kinds
from rulelang.games.driver import Role
from rulelang.games.names import BOT_NAMES, namesake, new_name, require_table
from rulelang.games.store import Store
from rulelang.impossible import actions as impossible_actions
from rulelang.impossible import engine as impossible
from rulelang.impossible import score as impossible_score
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet
from rulelang.liars import actions as liars_actions
from rulelang.liars import engine as liars
from rulelang.liars import score as liars_score

from .plan import Plan, Seat

# The players, and a RuleMaster.
MOST_SEATS = MOST_PLAYERS + 1
LONGEST_NOTES = 2_000


def hashed(token: str) -> str:
    """Only this is saved, so the file cannot be used to take a seat."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Room:
    """Hold `lock` to change it. Nothing changes unless it has been saved."""

    def __init__(self, plan: Plan, save: Callable[[Plan], None], store: Store) -> None:
        self.plan, self._save, self._store = plan, save, store
        self.lock = threading.RLock()
        # Who has a device that several seats share. After a restart nobody does.
        self.holders: dict[str, str] = {}
        self._table: Any = None

    def table(self, plan: Plan) -> Any:
        """The game of that plan, of either kind. Raises StoreError if it is damaged."""
        if (table := self._table) is None or table.id != plan.game:
            with self.lock:
                if (table := self._table) is None or table.id != plan.game:
                    engine = liars if plan.choices.game == "liars" else impossible
                    table = self._table = engine.resume(self._store.game(plan.game or 0))
        return table

    def view(self) -> Any:
        """What the whole table sees of the game in play, if there is one that opens."""
        try:
            return self.table(plan).view() if (plan := self.plan).phase == "playing" else None
        except StoreError:
            return None

    def _change(self, **changes: Any) -> None:
        self._save(plan := replace(self.plan, **changes))
        self.plan = plan

    def _change_seat(self, name: str, **changes: Any) -> None:
        old = self.plan.seat(name)
        self._change(seats=tuple(replace(s, **changes) if s is old else s for s in self.plan.seats))

    def _act(self, action: str, *arguments: object) -> None:
        """Join, Leave and HandOver are alike in both games."""
        actions = liars_actions if self.plan.choices.game == "liars" else impossible_actions
        self.table(self.plan).act(Role.TABLE, getattr(actions, action)(*arguments))

    def _running(self) -> Any:
        return view if (view := self.view()) and not view.over else None

    @property
    def level(self) -> str:
        choices = self.plan.choices
        return choices.liars_level if choices.game == "liars" else choices.level

    # ---- Seats.

    def _taken(self) -> list[str]:
        """A newcomer under the name of one who has left would be shown that player's answers."""
        view = self._running()
        spoke = [turn.player for turn in view.turns] if isinstance(view, View) else []
        return [*self.plan.names, *(view.players if view else ()), *spoke]

    def sit(self, name: str, device: str | None) -> str:
        name = new_name(name, self._taken())
        if len(self.plan.seats) == MOST_SEATS:
            raise GameError("This table is full. Ask the host to open another.")
        self._change(seats=(*self.plan.seats, Seat(name, device)))
        return name

    def add_bot(self) -> None:
        if self.plan.choices.real_deck:
            raise GameError("A bot cannot hold real cards.")
        taken = self._taken()
        name = next((name for name in BOT_NAMES if not namesake(name, taken)), "Bot")
        if self._running():
            self._act("Join", name, self.level)
            self._change(seats=(*self.plan.seats, Seat(name, None)))
        else:
            self.sit(name, None)

    def deal_in(self, name: str) -> None:
        self._act("Join", name)

    def remove(self, name: str) -> None:
        seat, view = self.plan.seat(name), self._running()
        if view and name in view.players:
            if isinstance(view, View) and len(view.players) == 2:
                raise GameError(
                    "A game needs two players. Seat a bot there, or end the game first."
                )
            self._act("Leave", name)
        elif isinstance(view, View) and name == view.settings.rulemaster:
            self._act("Dismiss")
        is_choosing = self.plan.phase == "secret" and name == self.plan.rulemaster
        seats = tuple(other for other in self.plan.seats if other is not seat)
        self._change(seats=seats, phase="lobby" if is_choosing else self.plan.phase)

    def stand_in(self, name: str, *, bot: bool) -> None:
        """A bot plays the seat, or gives it back. The person keeps it either way."""
        if not self._running():
            raise GameError("No game is being played.")
        self._act("HandOver", self.plan.seat(name).name, self.level if bot else None)

    def ticket(self, name: str) -> str:
        if not self.plan.seat(name).device:
            raise GameError("That seat is a bot's.")
        self._change_seat(name, ticket=hashed(ticket := secrets.token_urlsafe(16)))
        return ticket

    def ticketed(self, ticket: str) -> Seat:
        for seat in self.plan.seats:
            if seat.ticket == hashed(ticket):
                return seat
        raise GameError("That link has been used, or replaced. Ask the host for a new one.")

    def claim(self, ticket: str, device: str) -> None:
        self._change_seat(self.ticketed(ticket).name, device=device, ticket=None)

    def note(self, name: str, notes: str) -> None:
        if len(notes) > LONGEST_NOTES:
            raise GameError(f"Notes hold {LONGEST_NOTES:,} characters at most.")
        self._change_seat(name, notes=notes)

    # ---- From the lobby to a game, and back.

    def _require(self, *phases: str) -> None:
        if self.plan.phase not in phases:
            raise GameError("The table has moved on, so that was not done.")

    def choose(self, key: str, text: str) -> None:
        self._require("lobby")
        choices = self.plan.choices
        if key == "rulemaster":
            choices = replace(choices, rulemaster=self.plan.seat(text).name if text else None)
        self._change(choices=choices if key == "rulemaster" else choices.chosen(key, text))

    def drawn_secret(self) -> RuleSet:
        choices, players = self.plan.choices, max(2, min(MOST_PLAYERS, len(self.plan.players)))
        return choices.wish.secret(choices.difficulty, players, store=self._store)

    def require_ready(self) -> None:
        self._require("lobby", "secret")
        require_table(len(self.plan.players))
        if not self.plan.people:
            raise GameError("A game needs a person. Join the table first.")
        if self.plan.bots and self.plan.choices.real_deck:
            raise GameError(
                "A bot cannot hold real cards. Remove the bots, or let the phones deal."
            )

    def await_secret(self) -> None:
        self.require_ready()
        self._change(phase="secret")

    def start_impossible(self, secret: RuleSet | impossible.OwnWords) -> None:
        self.require_ready()
        plan, choices = self.plan, self.plan.choices
        setup = impossible.Setup(
            players=plan.players,
            secret=secret,
            blind=plan.rulemaster is None,
            real_deck=choices.real_deck,
            cooperative=choices.cooperative,
            helpful=choices.helpful,
            bots=dict.fromkeys(plan.bots, self.level),
            rulemaster=plan.rulemaster,
            earlier_wins=plan.wins.get("impossible", {}),
        )
        self._begin(impossible.start(setup, self._store, kinds.PHONES))

    def start_liars(self) -> None:
        self.require_ready()
        plan, choices = self.plan, self.plan.choices
        setup = liars.Setup(
            players=plan.players,
            real_deck=choices.real_deck,
            anyone_calls=choices.anyone_calls,
            rank_suits=choices.rank_suits,
            bots=dict.fromkeys(plan.bots, self.level),
            earlier_wins=plan.wins.get("liars", {}),
        )
        self._begin(liars.start(setup, self._store, kinds.LIARS_PHONES))

    def _begin(self, table: Any) -> None:
        seats = tuple(replace(seat, notes="") for seat in self.plan.seats)
        self._change(phase="playing", game=table.id, seats=seats)
        self._table = table
        self.holders.clear()

    def to_lobby(self) -> None:
        """Keeps the score, and offers the next secret to whoever has earned it."""
        self._require("secret", "playing")
        plan, view = self.plan, self.view()
        choices, wins = plan.choices, dict(plan.wins)
        if isinstance(view, View):
            if not view.over:
                self._act("End")
            wins["impossible"] = impossible_score.wins(view)
            if not view.settings.blind:
                choices = replace(choices, rulemaster=impossible_score.next_rulemaster(view))
        elif view:
            wins["liars"] = liars_score.wins(view)
        self._change(phase="lobby", game=None, choices=choices, wins=wins)
        self._table = None
        self.holders.clear()
