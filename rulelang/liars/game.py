"""The game as a state machine: `after(game, move)` is the next state, or an error."""

from dataclasses import dataclass, replace
from random import Random

from rulelang.cards import DECK, Card, parse_cards, shuffled
from rulelang.errors import GameError, counted
from rulelang.games.names import require_table
from rulelang.liars.bids import Bid, require_raise
from rulelang.liars.view import View, next_seat

MOST_CARDS = 5
Hands = tuple[tuple[Card, ...], ...]


@dataclass(frozen=True)
class Deal:
    """Each seat's cards. With a real deck there is no such move: the hands stay unknown."""

    hands: Hands


@dataclass(frozen=True)
class Raise:
    seat: int
    bid: Bid


@dataclass(frozen=True)
class Challenge:
    seat: int


@dataclass(frozen=True)
class Show:
    cards: tuple[Card, ...]


Move = Deal | Raise | Challenge | Show


@dataclass(frozen=True)
class Round:
    """A finished round. `counts` are as they were during it."""

    counts: tuple[int, ...]
    hands: Hands
    bids: tuple[Raise, ...]
    caller: int
    cards: tuple[Card, ...]

    @property
    def bid(self) -> Bid:
        return self.bids[-1].bid

    @property
    def holds(self) -> bool:
        return self.bid.holds(self.cards)

    @property
    def loser(self) -> int:
        return self.caller if self.holds else self.bids[-1].seat

    @property
    def knocks_out(self) -> bool:
        return self.counts[self.loser] == MOST_CARDS


@dataclass(frozen=True)
class Game:
    players: tuple[str, ...]
    counts: tuple[int, ...]
    anyone_calls: bool
    rank_suits: bool
    turn: int = 0
    hands: Hands = ()
    bids: tuple[Raise, ...] = ()
    caller: int | None = None
    rounds: tuple[Round, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def standing(self) -> Bid | None:
        return self.bids[-1].bid if self.bids else None

    @property
    def winner(self) -> str | None:
        left = [name for name, count in zip(self.players, self.counts, strict=True) if count]
        return left[0] if len(left) == 1 else None

    def view(self, seat: int) -> View:
        return View(
            seat=seat,
            hand=self.hands[seat],
            counts=self.counts,
            bids=[(made.seat, made.bid) for made in self.bids],
            rank_suits=self.rank_suits,
        )


def new_game(
    players: tuple[str, ...], *, anyone_calls: bool = False, rank_suits: bool = False
) -> Game:
    require_table(len(players))
    return Game(players, (1,) * len(players), anyone_calls, rank_suits)


def shuffled_deal(counts: tuple[int, ...], luck: Random) -> Deal:
    deck = iter(shuffled(DECK, luck))
    return Deal(tuple(tuple(next(deck) for _ in range(count)) for count in counts))


def after(game: Game, move: Move) -> Game:
    if game.winner:
        raise GameError(f"The game is over: {game.winner} won.")
    if game.caller is not None and not isinstance(move, Show):
        raise GameError(f"The bid has been called. Show the {game.total} cards in play.")
    match move:
        case Deal(hands):
            return _dealt(game, hands)
        case Raise(seat, bid):
            _require_turn(game, seat)
            require_raise(bid, game.standing, game.rank_suits)
            return replace(game, bids=(*game.bids, move), turn=next_seat(game.counts, seat))
        case Challenge(seat):
            return _called(game, seat)
        case Show(cards):
            return _settled(game, parse_cards(cards))


def _require_in(game: Game, seat: int) -> None:
    if not game.counts[seat]:
        raise GameError(f"{game.players[seat]} is out of the game.")


def _require_turn(game: Game, seat: int) -> None:
    _require_in(game, seat)
    if seat != game.turn:
        raise GameError(f"It is {game.players[game.turn]}'s turn, not {game.players[seat]}'s.")


def _dealt(game: Game, hands: Hands) -> Game:
    if game.hands or game.bids:
        raise GameError("This round has begun already.")
    if tuple(map(len, hands)) != game.counts:
        raise GameError("The deal does not give each player the right number of cards.")
    parse_cards(card for hand in hands for card in hand)
    return replace(game, hands=hands)


def _called(game: Game, seat: int) -> Game:
    if not game.bids:
        raise GameError("There is no bid to call yet. A round opens with a bid.")
    _require_in(game, seat)
    if seat == game.bids[-1].seat:
        raise GameError(f"{game.players[seat]} made that bid, and so cannot call it.")
    if not game.anyone_calls:
        _require_turn(game, seat)
    return replace(game, caller=seat)


def _settled(game: Game, cards: tuple[Card, ...]) -> Game:
    if game.caller is None:
        raise GameError("The cards are shown only after a call.")
    if len(cards) != game.total:
        raise GameError(
            f"That is {counted(len(cards), 'card')}, but {game.total} are in play. "
            "Show them all on one line."
        )
    if game.hands and set(cards) != {card for hand in game.hands for card in hand}:
        raise GameError("Those are not the cards that were dealt.")
    done = Round(game.counts, game.hands, game.bids, game.caller, cards)
    loser = done.loser
    held = 0 if done.knocks_out else game.counts[loser] + 1
    counts = (*game.counts[:loser], held, *game.counts[loser + 1 :])
    opener = loser if held else next_seat(counts, loser)
    rounds = (*game.rounds, done)
    return replace(game, counts=counts, turn=opener, hands=(), bids=(), caller=None, rounds=rounds)
