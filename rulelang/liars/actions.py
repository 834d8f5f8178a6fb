"""What a person or a bot can do. decide.py works out what follows."""

from dataclasses import dataclass

from rulelang.cards import Card
from rulelang.games.seats import SeatAction
from rulelang.liars.bids import Bid

# ---- By a player.


@dataclass(frozen=True)
class Raise:
    bid: Bid


@dataclass(frozen=True)
class Challenge:
    """A call. With a real deck, the cards that were then shown may come with it."""

    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Pass:
    """Lets the standing bid go, out of turn."""


@dataclass(frozen=True)
class PickUp:
    """Turns from the last showdown to the new hand. Nothing waits for it."""


@dataclass(frozen=True)
class Bet:
    """By a player who is out, on whichever bid is called in this round. It can be changed."""

    holds: bool


# ---- By anyone, with a real deck.


@dataclass(frozen=True)
class Show:
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Loses:
    """Settles a call without its cards. If no call was entered, it implies one."""

    player: str


Action = Raise | Challenge | Pass | PickUp | Bet | Show | Loses | SeatAction
