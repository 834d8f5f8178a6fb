"""`rules liars play`."""

from collections.abc import Mapping

import click

from rulelang.cards import MOST_PLAYERS
from rulelang.errors import GameError
from rulelang.games.store import SavedGame, Store
from rulelang.liars import parse_bid
from rulelang.liars.bots import LEVELS, bot
from rulelang.liars.events import start_event
from rulelang.liars.game import Challenge, Game, Move, Raise, Show, new_game
from rulelang.liars.solo import PERSON, Opponents, seats

from ..options import new_seed, refuse_beside_resume, resume_option, seed_option
from ..prompt import Command
from ..saved import resume as find_saved
from ..terminal import say, show_cards, waiting
from .narration import choice, due_line, verdict_lines
from .odds import Position, say_chance, say_raises
from .options import anyone_calls_option, rank_suits_option
from .record import is_over
from .table import SavedTable, after_call_word, say_house_rules

KIND = "liars-play"


@click.command("play")
@click.option(
    "--bots",
    type=click.IntRange(1, MOST_PLAYERS - 1),
    default=2,
    show_default=True,
    metavar="N",
    help="How many opponents.",
)
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default="strong",
    show_default=True,
    help="How well they play.",
)
@seed_option
@anyone_calls_option
@rank_suits_option
@resume_option
def command(
    bots: int,
    level: str,
    seed: int | None,
    anyone_calls: bool,
    rank_suits: bool,
    resume: str | None,
) -> None:
    """Play against the computer."""
    if resume is not None:
        refuse_beside_resume()
        saved = find_saved(resume, KIND, is_over)
    else:
        game = new_game(seats(bots), anyone_calls=anyone_calls, rank_suits=rank_suits)
        opponents = Opponents(level, new_seed() if seed is None else seed)
        start = start_event(game, opponents.carry_on(game))
        saved = Store().start(KIND, start | {"level": level, "seed": opponents.seed})
    table = _Play(saved)
    table.introduce()
    table.sit()


class _Play(SavedTable):
    def __init__(self, saved: SavedGame) -> None:
        super().__init__(saved)
        with saved.replaying():
            self._opponents = Opponents(saved.events[0]["level"], saved.events[0]["seed"])
            bot(self._opponents.level, seed=self._opponents.seed)
            self.game.view(PERSON)

    def introduce(self) -> None:
        opponents = self._opponents
        say(f"Liar's Poker, game {self.saved.id}", "bold")
        say(f"The bots are {opponents.level}, and the seed is {opponents.seed}.")
        say(
            'Bid on all the hands together ("king high", "pair of tens"), or `call` the last bid '
            "a lie. Whoever is wrong takes one more card, and is out on losing with five. "
            "`odds` advises, and `help` lists the rest."
        )
        say_house_rules(self.game, "After each bot's bid, `call` or `pass`.")
        say()
        self.say_so_far()

    def commands(self) -> Mapping[str, Command]:
        commands = {
            "": Command("BID", 'Bid: "king high", "two 8s", "heart flush".', self._line),
            "call": Command("call (or liar)", "Call the standing bid a lie.", self._call),
            "odds": Command("odds [BID]", "The likeliest raises, or one bid's chance.", self._odds),
        }
        if self.game.anyone_calls:
            commands["pass"] = Command("pass", "Let a bid go, out of turn.", self._pass)
        return commands | self.shared_commands()

    def is_over(self) -> bool:
        return self.game.winner is not None

    def is_typed(self, seat: int) -> bool:
        return seat == PERSON

    def status_line(self) -> str:
        bid = f" Bid: {self.game.standing}." if self.game.standing else ""
        return f"{self._hand()} {self.game.total} cards in play.{bid}"

    def say_due(self) -> None:
        game = self.game
        if game.winner:
            say(due_line(game), "bold")
        elif game.turn != PERSON:
            say(f"{self._hand()} Call, or pass.")
        else:
            say(f"{self._hand()} {choice(game).capitalize()}.")

    def tell(self, move: Move, game: Game) -> None:
        counts = game.rounds[-1].counts if isinstance(move, Show) else game.counts
        if counts[PERSON]:
            super().tell(move, game)
        elif isinstance(move, Show) and game.rounds[-1].knocks_out:
            say(f"Round {len(game.rounds)}: {verdict_lines(game, game.rounds[-1])[-1]}")

    def say_round(self, game: Game) -> None:
        if game.counts[PERSON]:
            super().say_round(game)
        else:
            say(f"The bots play on. `rules history {self.saved.id}` shows every round.")

    def _hand(self) -> str:
        return f"You hold {show_cards(self.game.hands[PERSON])}."

    def _line(self, line: str) -> None:
        if (rest := after_call_word(line)) is not None:
            self._call(rest)
        elif line.lower() == "pass":
            self._pass("")
        else:
            bid = self.read_bid(line)
            if self.game.turn != PERSON:
                raise GameError("It is not your turn to bid. Type `call` or `pass`.")
            self._move(Raise(PERSON, bid))

    def _call(self, rest: str) -> None:
        if after_call_word(f"call {rest}"):
            raise GameError("A call is always of the standing bid, so type `call` alone.")
        self._move(Challenge(PERSON))

    def _pass(self, _: str) -> None:
        if self.game.turn == PERSON:
            raise GameError(f"It is your turn, so you must {choice(self.game)}.")
        self._move()

    def _move(self, *moves: Move) -> None:
        with waiting("The bots are playing"):
            made = self._opponents.carry_on(self.game, moves)
        self.act(made)

    def _odds(self, text: str) -> None:
        game = self.game
        position = Position(game.hands[PERSON], game.total, game.standing, game.rank_suits)
        if text:
            say_chance(position, parse_bid(text))
        else:
            say_raises(position)
