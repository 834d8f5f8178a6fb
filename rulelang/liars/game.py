"""The public face of the engine: `liars.Game`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from rulelang.arguments import seed_of
from rulelang.cards import Card
from rulelang.errors import GameError
from rulelang.games import kinds
from rulelang.games.driver import Role
from rulelang.games.names import find_player
from rulelang.games.seats import Join, Leave
from rulelang.games.store import Store
from rulelang.liars import engine
from rulelang.liars.actions import Challenge, Raise
from rulelang.liars.bids import Bid
from rulelang.liars.events import require_running
from rulelang.liars.parser import as_bid
from rulelang.liars.seat import CALL, Call, View


@dataclass(frozen=True)
class Showdown:
    """How a call came out. `hands` has each player's cards, and `holds` is about the bid."""

    bid: Bid
    bidder: str
    caller: str
    hands: Mapping[str, tuple[Card, ...]]
    holds: bool
    loser: str


class Game:
    """A game of Liar's Poker that the computer deals. Any thread may call it.

    What the rules do not allow now raises GameError, and changes nothing.
    """

    def __init__(
        self,
        players: Iterable[str],
        *,
        seed: int | None = None,
        anyone_calls: bool = False,
        rank_suits: bool = False,
        quick: bool = False,
        save: bool = False,
    ) -> None:
        setup = engine.Setup(
            players=players,
            real_deck=False,
            anyone_calls=bool(anyone_calls),
            rank_suits=bool(rank_suits),
            quick=bool(quick),
            seed=seed_of(seed),
        )
        self._table = engine.start(setup, Store() if save else None, kinds.LIARS_PROGRAM)

    @classmethod
    def resume(cls, id: int) -> Self:
        """The saved game with that id, which goes on being saved."""
        saved = Store().game(id)
        if saved.head.kind not in (kinds.LIARS_PROGRAM, kinds.LIARS_PLAY):
            raise GameError(f"Game {saved.head.id} is not Liar's Poker with dealt cards.")
        game = cls.__new__(cls)
        game._table = engine.resume(saved)
        return game

    @property
    def id(self) -> int | None:
        """None unless the game is saved."""
        return self._table.id

    @property
    def turn(self) -> str | None:
        return self._table.view().turn

    @property
    def winner(self) -> str | None:
        """None until the game is over, and if a quick game's win is shared."""
        return self._table.view().winner

    @property
    def winners(self) -> tuple[str, ...]:
        """Empty until the game is over."""
        return self._table.view().winners

    def view(self, player: str) -> View:
        return self._table.view(self._named(player)).from_seat()

    def act(self, player: str, move: Bid | Call | str) -> Showdown | None:
        """Raises or calls. A call gives its showdown, and the next round is then dealt."""
        require_running(self.winners)
        is_call = isinstance(move, Call | str) and str(move).strip().lower() == str(CALL)
        action = Challenge() if is_call or isinstance(move, Call) else Raise(as_bid(move))
        seen = self._table.act(self._named(player), action)
        if seen is None or isinstance(action, Raise):
            return None
        done = seen.rounds[-1]
        hands = {name: hand for name, hand in done.hands.items() if hand}
        return Showdown(done.bid, done.bidder, done.caller, hands, done.holds, done.loser)

    def join(self, player: str) -> None:
        """Deals a latecomer in: at once if nobody has bid, or else from the next round."""
        after = self._table.foresee(Role.TABLE, Join(player))
        if after.standings[name := find_player(player, after.players)] == "out":
            raise GameError(f"{name} is out of this game.")
        self._table.act(Role.TABLE, Join(player))

    def leave(self, player: str) -> None:
        """The round is dealt again without them. If only one player is left, that one wins."""
        self._table.act(Role.TABLE, Leave(self._named(player)))

    def _named(self, player: str) -> str:
        return find_player(player, self._table.view().players)
