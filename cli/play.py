"""`rules play`."""

import random
from collections.abc import Mapping

import click

from rulelang.cards import DECK, Card, parse_cards, shuffled, spell
from rulelang.checking.generate import generate
from rulelang.errors import GameError, counted, listed
from rulelang.games.store import SavedGame, Store
from rulelang.impossible.game import dealt_hands, round_event, start_event
from rulelang.impossible.player import Bot, Level, view_of
from rulelang.impossible.turns import bot_turn

from . import record, saved, terminal
from .options import new_seed, refuse_beside_resume, resume_option, seed_option
from .prompt import Command, Prompt
from .setup import announce
from .table import GameTable
from .terminal import say, show_card, show_cards

YOU = "You"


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
    type=click.Choice(["easy", "strong"]),
    default="easy",
    show_default=True,
    help="How well they play.",
)
@seed_option
@click.option("--cooperative", is_flag=True, help="Everyone hears each answer, and wins together.")
@resume_option
def command(
    difficulty: int,
    bots: int,
    level: Level,
    seed: int | None,
    cooperative: bool,
    resume: str | None,
) -> None:
    """Play alone: the computer deals, keeps the secret and fills the other seats."""
    if resume:
        refuse_beside_resume()
        table = Solo(saved.resume(resume, "play", record.is_over), Prompt())
        say(f"Game {table.saved.id}, resumed.", "bold")
        table.history("")
    else:
        seed = new_seed() if seed is None else seed
        players = [YOU, *(f"Bot{seat}" for seat in range(1, bots + 1))]
        secret = generate(difficulty=difficulty, seed=seed, players=len(players))
        event = start_event(players, secret, cooperative=cooperative, blind=True)
        event |= {
            "deal": spell(shuffled(DECK, random.Random(f"deal {seed}"))),
            "level": level,
            "seed": seed,
        }
        table = Solo(Store().start("play", event), Prompt())
        say(f"Game {table.saved.id}: {listed(players)}", "bold")
        announce(table.game)
        say("Everyone plays a card, and the cards are stacked from best to worst. Work out why.")
        say("Type a card to play it. `help` lists the commands.")
    table.say_hand()
    table.prompt.run(table)
    if table.game.over:
        record.reveal(table.game)
    else:
        saved.say_how_to_resume(table.saved)


class Solo(GameTable):
    def __init__(self, game: SavedGame, prompt: Prompt) -> None:
        super().__init__(game, prompt)
        with game.replaying():
            start = game.events[0]
            self._deal = parse_cards(start["deal"])
            self._bots = {
                name: Bot(start["level"], f"{start['seed']} {name}")
                for name in self.game.players[1:]
            }

    @property
    def hand(self) -> list[Card]:
        return dealt_hands(self.game, self._deal)[YOU]

    def commands(self) -> Mapping[str, Command]:
        return {
            "": Command("kh", "Play that card from your hand.", self.card),
            "ask": Command(
                "ask QUESTION", "A yes/no question, such as: does the suit matter?", self.ask
            ),
            "guess": Command("guess RULE", "A guess, such as: hearts are trump", self.guess),
            "hint": Command(
                "hint", "A little more each time.", lambda _: self.hint(YOU, self.hand)
            ),
            "history": Command(
                "history",
                "The rounds, questions and guesses so far.",
                lambda _: self.history("", reader=YOU),
            ),
            "status": Command("status", "Your hand and tokens, and what is due.", self.status),
            "end": Command("end", "Finish the game and reveal the secret.", self.end),
        }

    def status_line(self) -> str:
        hand = f" | Hand: {show_cards(self.hand)}" if self.hand else ""
        return f"{self.progress()} | {counted(self.game.tokens[YOU], 'token')}{hand}"

    def status(self, _: str) -> None:
        say(self.status_line().replace(" | ", "\n"))

    def say_hand(self) -> None:
        if self.game.is_inquiry:
            say("Inquiry: you may `ask` or `guess` once, for free.")
        if self.hand:
            say(f"Your hand: {show_cards(self.hand)}")
        else:
            say("The cards are played out. You have one last `guess`, then type `end`.")

    def card(self, line: str) -> None:
        cards = self.read_cards(line.removeprefix("play "))
        if not self.hand:
            raise GameError("There are no rounds left. Make your last `guess`, then type `end`.")
        if len(cards) != 1 or cards[0] not in self.hand:
            raise GameError(f"Play one card from your hand: {show_cards(self.hand)}")
        self.let_bots_speak()
        if self.game.over:
            return
        hands = dealt_hands(self.game, self._deal)
        with terminal.waiting("The others are choosing"):
            others = [
                bot.card(view_of(self.game, name, tuple(hands[name])))
                for name, bot in self._bots.items()
            ]
        self.commit(round_event(self.game, [*cards, *others]))
        say(f"\nYou played {show_card(cards[0])}.")
        for number, played in enumerate(self.game.rounds[:-1], 1):
            say(record.round_line(number, played))
        self.say_round()
        self.say_hand()

    def let_bots_speak(self) -> None:
        """They speak after you, so that you always have the first chance at a round."""
        for name, bot in self._bots.items():
            while not self.game.over:
                with terminal.waiting(f"{name} is thinking"):
                    event = bot_turn(self.game, name, bot)
                if event is None:
                    break
                self.commit(event)
                say(record.turn_line(self.game, self.game.turns[-1], YOU))

    def ask(self, question: str) -> None:
        self.answer_question(YOU, question, aloud=True)

    def guess(self, text: str) -> None:
        self.judge_guess(YOU, text)

    def end(self, line: str) -> None:
        if not self.game.rounds_left:
            self.let_bots_speak()
        if not self.game.over:
            super().end(line)
