"""`rules play`."""

from collections.abc import Mapping

import click

from rulelang import GameError
from rulelang.arguments import seed_of
from rulelang.games import kinds
from rulelang.games.store import Store
from rulelang.impossible import engine
from rulelang.impossible.actions import Pass, Play
from rulelang.impossible.bots import LEVELS
from rulelang.impossible.new_secret import Wish
from rulelang.impossible.story import Round, Turn
from rulelang.wording import counted, listed

from .. import saved, terminal
from ..options import refuse_beside_resume, resume_option, seed_option
from ..prompt import Command, Prompt
from ..terminal import say, show_card, show_cards
from . import record
from .options import cooperative_option, helpful_option, wish_options
from .setup import announce
from .table import GameTable


@click.command("play")
@click.option(
    "--difficulty",
    type=click.IntRange(1, 3),
    default=1,
    show_default=True,
    help="How many rules the secret has.",
)
@click.option(
    "--bots",
    type=click.IntRange(1, 9),
    default=3,
    show_default=True,
    help="How many computer players.",
)
@click.option(
    "--level",
    type=click.Choice(LEVELS),
    default="easy",
    show_default=True,
    help="How well they play.",
)
@seed_option
@wish_options
@cooperative_option
@helpful_option
@resume_option
def command(
    difficulty: int,
    bots: int,
    level: str,
    seed: int | None,
    wish: Wish,
    cooperative: bool,
    helpful: bool | None,
    resume: str | None,
) -> None:
    """Play alone: the computer deals, keeps the secret and fills the other seats."""
    if resume:
        refuse_beside_resume()
        solo = Solo(engine.resume(saved.find(resume, kinds.PLAY)))
        say(f"Game {solo.table.id}, resumed.", "bold")
        solo.history("")
        solo.let_bots_move()
    else:
        levels = {f"Bot{seat}": level for seat in range(1, bots + 1)}
        setup = engine.Setup(
            players=["You", *levels],
            secret=wish.secret(difficulty, bots + 1, seed, Store()),
            blind=True,
            real_deck=False,
            cooperative=cooperative,
            helpful=helpful,
            bots=levels,
            seed=seed_of(seed),
        )
        solo = Solo(engine.start(setup, Store(), kinds.PLAY))
        say(f"Game {solo.table.id}: {listed(solo.view.players)}", "bold")
        announce(solo.view)
        say("Everyone plays a card, and the cards are stacked from best to worst. Work out why.")
        say("Type a card to play it. `help` lists the commands.")
    solo.say_hand()
    solo.prompt.run(solo)
    if solo.view.over:
        record.reveal(solo.view)
    else:
        saved.say_how_to_resume(kinds.PLAY, solo.table.id)


class Solo(GameTable):
    def __init__(self, table: engine.Table) -> None:
        (self.you,) = table.view().people
        super().__init__(table, Prompt(self.you), self.you)

    def commands(self) -> Mapping[str, Command]:
        return {
            "": Command("kh", "Play that card from your hand.", self.card),
            "ask": Command(
                "ask QUESTION",
                "A yes/no question, such as: does the suit matter?",
                lambda text: self.take_question(self.you, text),
            ),
            "guess": Command(
                "guess RULE",
                "A guess, such as: hearts are trump",
                lambda text: self.take_guess(self.you, text),
            ),
            "questions": Command("questions", "What can be asked.", self.questions),
            "hint": Command("hint", "A little more each time.", self.hint),
            "history": Command(
                "history", "The rounds, questions and guesses so far.", self.history
            ),
            "status": Command("status", "Your hand and tokens, and what is due.", self.status),
            "end": Command("end", "Finish the game and reveal the secret.", self.end),
        }

    def status_line(self) -> str:
        view = self.view
        hand = f" | Hand: {show_cards(view.hand)}" if view.hand else ""
        return f"{self.progress()} | {counted(view.tokens[self.you], 'token')}{hand}"

    def status(self, _: str) -> None:
        say(self.status_line().replace(" | ", "\n"))

    def say_hand(self) -> None:
        view = self.view
        if view.over:
            return
        if view.ask_costs[self.you] == "inquiry":
            say("Inquiry: you may `ask` or `guess` once, for free, before your next card.")
        if view.rounds_left:
            say(f"Your hand: {show_cards(view.hand)}")
        else:
            say("The cards are played out. You have one last `guess`, then type `end`.")

    def card(self, line: str) -> None:
        cards, view = self.read_cards(line.removeprefix("play ")), self.view
        if not view.rounds_left:
            raise GameError("There are no rounds left. Make your last `guess`, then type `end`.")
        # If the bots' moves could not be saved, your card is still down, and they try again.
        if self.you not in view.down:
            if len(cards) != 1 or cards[0] not in view.hand:
                raise GameError(f"Play one card from your hand: {show_cards(view.hand)}")
            self.table.act(self.you, Play(cards[0]))
        self.let_bots_move()
        self.say_hand()

    def let_bots_move(self) -> None:
        before = self.view
        with terminal.waiting("The others are thinking"):
            self.table.let_bots_move()
        view = self.view
        news = view.story[len(before.story) :]
        for turn in (item for item in news if isinstance(item, Turn)):
            say(record.line(view, turn))
        if len(view.rounds) > len(before.rounds):
            latest = view.rounds[-1]
            say(f"\nYou played {show_card(latest.cards[latest.players.index(self.you)])}.")
            known = (
                item
                for item in view.story[: view.story.index(latest)]
                if isinstance(item, Round)
                or (isinstance(item, Turn) and item.action == "ask" and item.answer is not None)
            )
            for line in record.story(view, known):
                say(line)
            say(record.line(view, latest), "bold")

    def end(self, line: str) -> None:
        if self.view.rounds_left:
            super().end(line)
        else:
            self.table.act(self.you, Pass())
            self.let_bots_move()
