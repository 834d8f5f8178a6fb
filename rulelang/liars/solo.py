"""One person against bots: the deals and the bots' moves between the person's own."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from rulelang.liars.bids import Bid
from rulelang.liars.bots import bot
from rulelang.liars.chances import odds
from rulelang.liars.game import Challenge, Game, Move, Raise, Show, after, shuffled_deal
from rulelang.liars.view import seats_after

PERSON = 0
# Out of turn a bot can leave the risk to others, so it calls only what is all but impossible.
_HOPELESS = 0.02


def seats(bots: int) -> tuple[str, ...]:
    return ("You", "Ada", "Bea", "Cal", "Dot", "Eli", "Fay", "Gus", "Hal", "Ivy")[: bots + 1]


@dataclass(frozen=True)
class Opponents:
    level: str
    seed: int

    def carry_on(self, game: Game, moves: Iterable[Move] = ()) -> list[Move]:
        """The person's moves and all that follow, until the person may move again."""
        made = list(moves)
        for move in made:
            game = after(game, move)
        while not game.winner and not _waits(game, made):
            made.append(self._next(game))
            game = after(game, made[-1])
        return made

    def _next(self, game: Game) -> Move:
        # Luck depends only on the place in the game, so a resumed game goes as it would have.
        place = f"{self.seed} {len(game.rounds)}"
        if not game.hands:
            return shuffled_deal(game.counts, Random(f"deal {place}"))
        if game.caller is not None:
            return Show(tuple(card for hand in game.hands for card in hand))
        if (seat := _interrupter(game)) is not None:
            return Challenge(seat)
        seed = Random(f"move {place} {len(game.bids)}").getrandbits(64)
        move = bot(self.level, seed=seed).move(game.view(game.turn))
        return Raise(game.turn, move) if isinstance(move, Bid) else Challenge(game.turn)


def _waits(game: Game, made: list[Move]) -> bool:
    if not game.hands or game.caller is not None or not game.counts[PERSON]:
        return False
    match made:
        case [*_, Raise(seat)] if game.anyone_calls and seat != PERSON:
            return True
    return game.turn == PERSON


def _interrupter(game: Game) -> int | None:
    if game.anyone_calls and game.bids:
        last = game.bids[-1]
        _next_player, *others = seats_after(game.counts, last.seat)
        for seat in others:
            chance = odds(last.bid, hand=game.hands[seat], total=game.total)
            if seat != PERSON and chance < _HOPELESS:
                return seat
    return None
