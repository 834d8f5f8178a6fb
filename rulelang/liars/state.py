"""All that there is to know about a game, every hand included. Only the engine sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulelang.liars.bids import Bid
from rulelang.liars.story import Hands, Happening, Said


@dataclass(frozen=True)
class Settings:
    anyone_calls: bool
    rank_suits: bool
    real_deck: bool
    quick: bool


@dataclass(frozen=True, repr=False)
class State:
    settings: Settings
    seed: int
    bots: Mapping[str, str]
    earlier_wins: Mapping[str, int]
    # In the order of play, with 0 for a player who is out.
    counts: Mapping[str, int]
    turn: str
    round: int = 1
    # How often this round has been dealt afresh.
    redeals: int = 0
    hands: Hands = field(default_factory=dict)
    bids: tuple[Said, ...] = ()
    caller: str | None = None
    # Who has let the standing bid go, out of turn.
    passed: frozenset[str] = frozenset()
    # Who has not yet picked up the hand that was dealt after a showdown.
    face_down: frozenset[str] = frozenset()
    bets: Mapping[str, bool] = field(default_factory=dict)
    # Newcomers who wait for the next round, each with the fewest cards that they may start on.
    joining: Mapping[str, int] = field(default_factory=dict)
    # How many cards each player who has left was holding.
    left: Mapping[str, int] = field(default_factory=dict)
    story: tuple[Happening, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def standing(self) -> Bid | None:
        return self.bids[-1].bid if self.bids else None

    @property
    def winners(self) -> tuple[str, ...]:
        """Empty until one player is left, or in a quick game until one is out."""
        held = {name: count for name, count in self.counts.items() if count}
        if len(held) > 1 and not (self.settings.quick and len(held) < len(self.counts)):
            return ()
        return tuple(name for name, count in held.items() if count == min(held.values()))

    def starting_count(self, held: int) -> int:
        """A newcomer holds as many cards as anyone does, and nobody sheds one by leaving."""
        return max(held, *self.counts.values())

    def after(self, player: str) -> list[str]:
        """The others who are still in the game, in the order of play from this player."""
        names = list(self.counts)
        at = names.index(player)
        return [name for name in names[at + 1 :] + names[:at] if self.counts[name]]

    @property
    def awaited(self) -> tuple[str, ...]:
        """Whose turn it is. Where anyone may call, a bot first lets every person call or pass."""
        if self.winners or self.caller:
            return ()
        if self.settings.anyone_calls and self.bids and self.turn in self.bots:
            others = self.after(self.bids[-1].player)
            if people := tuple(p for p in others if p not in self.bots and p not in self.passed):
                return people
        return (self.turn,)
