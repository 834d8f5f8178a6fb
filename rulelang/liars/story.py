"""The things that happen in a game, all of them public."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rulelang.cards import Card
from rulelang.liars.bids import Bid
from rulelang.liars.chances import odds

MOST_CARDS = 5
Hands = Mapping[str, tuple[Card, ...]]


@dataclass(frozen=True)
class Opening:
    """A round begins, or begins again because the table has changed."""

    number: int
    counts: Mapping[str, int]


@dataclass(frozen=True)
class Said:
    player: str
    bid: Bid


@dataclass(frozen=True)
class Called:
    player: str


@dataclass(frozen=True)
class Round:
    """A finished round. `counts` are as they were during it.

    Real `hands` are unknown, and so are the `cards` where the table only said who lost.
    `bets` has whether each of those who were out, and bet, said that the bid would hold.
    """

    number: int
    counts: Mapping[str, int]
    hands: Hands
    bids: tuple[Said, ...]
    caller: str
    cards: tuple[Card, ...]
    holds: bool
    bets: Mapping[str, bool]

    @property
    def bid(self) -> Bid:
        return self.bids[-1].bid

    @property
    def bidder(self) -> str:
        return self.bids[-1].player

    @property
    def loser(self) -> str:
        return self.caller if self.holds else self.bidder

    @property
    def knocks_out(self) -> bool:
        return self.counts[self.loser] == MOST_CARDS

    @property
    def odds_of_call(self) -> Fraction:
        """The chance that the bid was a lie, by the caller's own cards."""
        hand = self.hands.get(self.caller, ())
        return 1 - odds(self.bid, hand=hand, total=sum(self.counts.values()))


@dataclass(frozen=True)
class Seating:
    player: str
    change: Literal["joins", "joins next", "watches", "leaves"]


@dataclass(frozen=True)
class TakenBack:
    what: str


Happening = Opening | Said | Called | Round | Seating | TakenBack
