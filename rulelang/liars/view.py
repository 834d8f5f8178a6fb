"""What a player or the table may know. Nothing else decides that."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from rulelang.cards import Card
from rulelang.games.driver import Who
from rulelang.games.seats import Standing
from rulelang.liars import seat
from rulelang.liars.bids import BIDS, Bid, raises
from rulelang.liars.chances import odds
from rulelang.liars.state import Settings, State
from rulelang.liars.story import Happening, Opening, Round, Said


@dataclass(frozen=True)
class TableView:
    viewer: Who
    settings: Settings
    bots: Mapping[str, str]
    earlier_wins: Mapping[str, int]
    counts: Mapping[str, int]
    joining: tuple[str, ...]
    left: tuple[str, ...]
    round: int
    # The round was begun again, since the table changed.
    is_redealt: bool
    hand: tuple[Card, ...]
    # The people who have yet to turn from the last showdown to their new hands.
    face_down: frozenset[str]
    # The viewer's own bet on this round. Nobody else sees it before the showdown.
    bet: bool | None
    bids: tuple[Said, ...]
    caller: str | None
    turn: str | None
    waiting_for: tuple[str, ...]
    story: tuple[Happening, ...]
    winners: tuple[str, ...]

    @property
    def you(self) -> str | None:
        return self.viewer if isinstance(self.viewer, str) else None

    @property
    def players(self) -> tuple[str, ...]:
        return (*self.counts, *self.joining)

    @property
    def standings(self) -> dict[str, Standing]:
        found: dict[str, Standing] = {n: "playing" if c else "out" for n, c in self.counts.items()}
        found |= dict.fromkeys(self.joining, "next round")
        return found | dict.fromkeys(self.left, "left")

    @property
    def is_out(self) -> bool:
        return self.counts.get(self.you or "") == 0

    @property
    def only_bots_are_in(self) -> bool:
        return all(name in self.bots for name, count in self.counts.items() if count)

    @property
    def deals(self) -> int:
        return sum(isinstance(item, Opening) for item in self.story)

    @property
    def moment(self) -> str:
        standing = BIDS.index(self.standing) if self.standing else ""
        return f"{self.deals}-{len(self.bids)}-{standing}{'-called' * bool(self.caller)}"

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def winner(self) -> str | None:
        """None if the win is shared."""
        return self.winners[0] if len(self.winners) == 1 else None

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def standing(self) -> Bid | None:
        return self.bids[-1].bid if self.bids else None

    @property
    def raises(self) -> tuple[Bid, ...]:
        return raises(self.standing, self.settings.rank_suits)

    @property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(item for item in self.story if isinstance(item, Round))

    @property
    def chance(self) -> Fraction | None:
        """That the standing bid holds, by the viewer's own cards if they have any."""
        return odds(self.standing, hand=self.hand, total=self.total) if self.standing else None

    @property
    def showdown(self) -> Round | None:
        """The round just played, until the viewer picks up a hand or, with none, hears a bid."""
        has_begun = self.bids or self.is_redealt or self.hand
        is_past = has_begun and not self.over and self.you not in self.face_down
        return None if is_past or not self.rounds else self.rounds[-1]

    def from_seat(self) -> seat.View:
        names = list(self.players)
        counts = [self.counts.get(name, 0) for name in names]
        bids = [(names.index(said.player), said.bid) for said in self.bids]
        own, rank_suits = names.index(self.you or ""), self.settings.rank_suits
        if not self.hand:
            return seat.onlooker(own, counts, bids, rank_suits)
        return seat.View(seat=own, hand=self.hand, counts=counts, bids=bids, rank_suits=rank_suits)


def view(state: State, viewer: Who) -> TableView:
    return TableView(
        viewer=viewer,
        settings=state.settings,
        bots=dict(state.bots),
        earlier_wins=dict(state.earlier_wins),
        counts=dict(state.counts),
        joining=tuple(state.joining),
        left=tuple(state.left),
        is_redealt=state.redeals > 0,
        round=state.round,
        hand=state.hands.get(viewer, ()) if isinstance(viewer, str) else (),
        face_down=frozenset() if state.winners else state.face_down.difference(state.bots),
        bet=state.bets.get(viewer) if isinstance(viewer, str) else None,
        bids=state.bids,
        caller=state.caller,
        turn=None if state.winners else state.turn,
        waiting_for=state.awaited,
        story=state.story,
        winners=state.winners,
    )
