"""`rules liars play`."""

from collections.abc import Mapping, Sequence

import click

from rulelang import GameError
from rulelang.arguments import seed_of
from rulelang.cards import MOST_PLAYERS
from rulelang.games import kinds
from rulelang.games.names import BOT_NAMES
from rulelang.games.store import Store
from rulelang.liars import engine, parse_bid, telling
from rulelang.liars.actions import Challenge, Pass, Raise
from rulelang.liars.bots import LEVELS
from rulelang.liars.score import wins
from rulelang.liars.state import Settings
from rulelang.liars.story import Happening, Round

from .. import saved
from ..options import new_seed, refuse_beside_resume, resume_option, seed_option
from ..prompt import Command, Prompt
from ..terminal import say, show_cards
from .narration import choice, due_line
from .odds import Position, say_chance, say_raises
from .options import anyone_calls_option, quick_option, rank_suits_option
from .table import GameTable, after_call_word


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
@quick_option
@resume_option
def command(
    bots: int,
    level: str,
    seed: int | None,
    anyone_calls: bool,
    rank_suits: bool,
    quick: bool,
    resume: str | None,
) -> None:
    """Play against the computer."""
    prompt = Prompt()
    if resume is not None:
        refuse_beside_resume()
        table, seed = engine.resume(saved.find(resume, kinds.LIARS_PLAY)), None
    else:
        seed = new_seed() if seed is None else seed_of(seed)
        rules = Settings(anyone_calls, rank_suits, real_deck=False, quick=quick)
        table = _start(dict.fromkeys(BOT_NAMES[:bots], level), seed, rules, {})
    while True:
        play = _Play(table)
        play.introduce(seed)
        prompt.run(play)
        view = table.view()
        if not view.over:
            saved.say_how_to_resume(kinds.LIARS_PLAY, table.id)
        if not view.over or not _wants_rematch(prompt):
            return
        seed = new_seed()
        table = _start(view.bots, seed, view.settings, wins(view))
        say()


def _start(
    bots: Mapping[str, str], seed: int | None, rules: Settings, score: Mapping[str, int]
) -> engine.Table:
    setup = engine.Setup(
        players=["You", *bots],
        real_deck=rules.real_deck,
        anyone_calls=rules.anyone_calls,
        rank_suits=rules.rank_suits,
        quick=rules.quick,
        bots=bots,
        seed=seed,
        earlier_wins=score,
    )
    return engine.start(setup, Store(), kinds.LIARS_PLAY)


def _wants_rematch(prompt: Prompt) -> bool:
    try:
        return prompt.interactive and prompt.confirm("A rematch?", default=True)
    except (KeyboardInterrupt, EOFError):
        return False


class _Play(GameTable):
    def __init__(self, table: engine.Table) -> None:
        self.you = table.view().players[0]
        super().__init__(table, self.you)

    def introduce(self, seed: int | None) -> None:
        level = next(iter(self.view.bots.values()))
        say(f"Liar's Poker, game {self.table.id}", "bold")
        say(f"The bots are {level}" + ("." if seed is None else f", and the seed is {seed}."))
        say(
            'Bid on all the hands together ("king high", "pair of tens"), or `call` the last bid '
            "a lie. Whoever is wrong takes one more card, and is out on losing with five. "
            "`odds` advises, and `help` lists the rest."
        )
        self.say_house_rules("After each bot's bid, `call` or `pass`.")
        say()
        self._status("")

    def commands(self) -> Mapping[str, Command]:
        commands = {
            "": Command("BID", 'Bid: "king high", "two 8s", "heart flush".', self._line),
            "call": Command("call (or liar)", "Call the standing bid a lie.", self._call),
            "odds": Command("odds [BID]", "The likeliest raises, or one bid's chance.", self._odds),
        }
        if self.view.settings.anyone_calls:
            commands["pass"] = Command("pass", "Let a bid go, out of turn.", self._pass)
        return commands | self.shared_commands()

    def is_over(self) -> bool:
        return self.view.over

    def status_line(self) -> str:
        view = self.view
        bid = f" Bid: {view.standing}." if view.standing else ""
        return f"{self._hand()} {view.total} cards in play.{bid}"

    def say_due(self) -> None:
        view = self.view
        if view.over:
            say(due_line(view, self.you), "bold")
            self.say_score()
        elif view.turn != self.you:
            say(f"{self._hand()} Call, or pass.")
        else:
            say(f"{self._hand()} {choice(view).capitalize()}.")

    def tell(self, news: Sequence[Happening]) -> None:
        for at, item in enumerate(news):
            super().tell([item])
            if not isinstance(item, Round):
                continue
            if item.caller == self.you:
                say(telling.odds_of_your_call(item))
            if item.knocks_out and item.loser == self.you:
                self._tell_in_short(news[at + 1 :])
                return

    def _tell_in_short(self, news: Sequence[Happening]) -> None:
        if news:
            say(f"\nThe bots play on. `rules history {self.table.id}` shows every round.")
        for item in news:
            if isinstance(item, Round) and item.knocks_out:
                say(f"Round {item.number}: {telling.fate(item, self.you)}")

    def _hand(self) -> str:
        return f"You hold {show_cards(self.view.hand)}."

    def _line(self, line: str) -> None:
        if (rest := after_call_word(line)) is not None:
            self._call(rest)
        elif line.lower() == "pass":
            self._pass("")
        else:
            bid = self.read_bid(line)
            if self.view.turn != self.you:
                raise GameError("It is not your turn to bid. Type `call` or `pass`.")
            self.act(self.you, Raise(bid))

    def _call(self, rest: str) -> None:
        if after_call_word(f"call {rest}"):
            raise GameError("A call is always of the standing bid, so type `call` alone.")
        self.act(self.you, Challenge())

    def _pass(self, _: str) -> None:
        if self.view.turn == self.you:
            raise GameError(f"It is your turn, so you must {choice(self.view)}.")
        self.act(self.you, Pass())

    def _odds(self, text: str) -> None:
        view = self.view
        position = Position(view.hand, view.total, view.standing, view.settings.rank_suits)
        if text:
            say_chance(position, parse_bid(text))
        else:
            say_raises(position)
