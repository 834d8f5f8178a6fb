"""`rules referee`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import click

from rulelang.cards import parse_cards
from rulelang.errors import GameError, RuleError, counted, listed
from rulelang.games.names import new_name, split_name
from rulelang.games.store import UNDO, Event, standing
from rulelang.impossible.game import replay, round_event
from rulelang.language.reading.parser import parse

from . import record, saved, setup
from .options import refuse_beside_resume, resume_option, seed_option
from .prompt import Command, Prompt
from .render import numbered
from .table import GameTable
from .terminal import say, show_stack


@click.command("referee")
@click.option("--players", metavar="NAMES", help="Ann,Bob,Cy,Dee, or a number. Not the RuleMaster.")
@click.option("--rule", metavar="FILE", help="Read the secret from this file.")
@click.option("--difficulty", type=click.IntRange(1, 3), help="Draw a secret of this many rules.")
@seed_option
@click.option("--cooperative", is_flag=True, help="Everyone hears each answer, and wins together.")
@click.option("--blind", is_flag=True, help="The computer is the RuleMaster, so everyone plays.")
@click.option("--allow-unguessable", is_flag=True, help="Play a secret that fails the check.")
@resume_option
def command(resume: str | None, **options: object) -> None:
    """Run a game of Impossible Poker with a real deck.

    The RuleMaster types each round's cards. The referee stacks them, answers questions, judges
    guesses and counts tokens. With no options, it asks what it needs.
    """
    prompt = Prompt()
    if resume:
        refuse_beside_resume()
        table = Referee(saved.resume(resume, "referee", record.is_over), prompt)
        say(f"Game {table.saved.id}, resumed.", "bold")
        table.history("")
        table.status("")
    else:
        table = Referee(setup.first_game(prompt, setup.Options(**options)), prompt)  # type: ignore[arg-type]
    while True:
        prompt.run(table)
        if not table.game.over:
            saved.say_how_to_resume(table.saved)
            return
        record.reveal(table.game)
        following = setup.next_game(prompt, table.saved, table.game)
        if following is None:
            return
        table = Referee(following, prompt)


class Referee(GameTable):
    def commands(self) -> Mapping[str, Command]:
        commands = {
            "": Command("kh qd 7s 7c", "Stack a round: one card from each player.", self.cards),
            "ask": Command(
                "ask NAME QUESTION", "A yes/no question, such as: is there a trump suit?", self.ask
            ),
            "guess": Command("guess NAME RULE", "A guess, in the player's own words.", self.guess),
            "judge": Command(
                "judge NAME correct|incorrect", "Give your own verdict on a guess.", self.judge
            ),
            "hint": Command("hint", "A little more each time.", self.table_hint),
            "undo": Command("undo", "Take back the last action.", self.undo),
            "fix": Command("fix N CARDS", "Correct the cards of round N.", self.fix),
            "join": Command("join NAME", "Seat a newcomer.", self.join),
            "leave": Command("leave NAME", "Let a player go.", self.leave),
            "history": Command(
                "history", "The rounds, questions and guesses so far.", self.history
            ),
            "status": Command("status", "What is due, and everyone's tokens.", self.status),
            "peek": Command("peek", "Show the secret to the RuleMaster.", self.peek),
            "end": Command("end", "Finish the game and reveal the secret.", self.end),
        }
        absent = ["peek", "judge"] * self.game.blind + ["hint"] * (not self.game.cooperative)
        return {word: command for word, command in commands.items() if word not in absent}

    def status_line(self) -> str:
        return f"{self.progress()} | Tokens: {record.tokens(self.game)}"

    def completions(self, before: Sequence[str]) -> Iterable[str]:
        word = before[0].lower()
        if len(before) == 1 and word in ("ask", "guess", "judge", "leave"):
            return self.game.players
        return ("correct", "incorrect") if word == "judge" else super().completions(before)

    def cards(self, line: str) -> None:
        word = line.split()[0].lower()
        if word in ("peek", "judge"):
            raise GameError(f"There is no `{word}` in a blind game: nobody may see the secret.")
        if word == "hint":
            raise GameError("Hints are for cooperative games.")
        self.commit(round_event(self.game, self.read_cards(line)))
        self.say_round()
        self.say_what_is_due()

    def say_what_is_due(self) -> None:
        if self.game.is_inquiry:
            say("Inquiry: each player may ask one question or make one guess, for free.")
        if not self.game.rounds_left:
            start = (
                "After that, everyone"
                if self.game.is_inquiry
                else "That was the last round. Everyone"
            )
            say(f"{start} gets one last guess. Then type `end`.")

    def ask(self, line: str) -> None:
        self.answer_question(*split_name(line, self.game.players), aloud=self.game.cooperative)

    def guess(self, line: str) -> None:
        self.judge_guess(*split_name(line, self.game.players))

    def judge(self, line: str) -> None:
        player, rest = split_name(line, self.game.players)
        verdict, _, text = rest.partition(" ")
        if verdict.lower() not in ("correct", "incorrect"):
            raise GameError(f"Type `judge {player} correct` or `judge {player} incorrect`.")
        *kept, last = standing(self.saved.events)
        if not text and last["type"] == "guess" and last["player"] == player:
            # It overrules that guess, and is not a second one.
            text = last["text"]
            self.take_back(kept)
        guess = None
        with suppress(RuleError):
            guess = parse(text)
        self.settle(
            player, text or "(said aloud)", guess, verdict.lower() == "correct", by_hand=True
        )

    def table_hint(self, _: str) -> None:
        self.hint(None)

    def undo(self, _: str) -> None:
        *kept, last = standing(self.saved.events)
        if not kept:
            raise GameError("There is nothing to undo.")
        self.take_back(kept)
        say(f"Took back {_described(last, len(self.game.rounds) + 1)}.")

    def take_back(self, kept: Sequence[Event]) -> None:
        before = replay(kept)
        self.saved.append(UNDO)
        self.game = before

    def fix(self, line: str) -> None:
        found = re.fullmatch(r"(?i)(?:round\s*)?([0-9]{1,6})[\s:,]+(.*)", line)
        if not found:
            raise GameError("Type the round's number and its cards, such as: fix 2 kh qd 7s 7c")
        number, before = int(found[1]), self.game
        self.commit(round_event(before, parse_cards(found[2]), fixes=number))
        say(f"Round {number} was: {show_stack(before.rounds[number - 1].stack)}")
        say(f"Round {number} now: {show_stack(self.game.rounds[number - 1].stack)}", "bold")

    def join(self, line: str) -> None:
        name = new_name(line, self.game.players)
        name = next((old for old in self.game.tokens if old.casefold() == name.casefold()), name)
        self.commit({"type": "join", "player": name})
        tokens = counted(self.game.tokens[name], "token")
        say(f"{name} joins, with five cards from the deck and {tokens}.")
        self.say_table()

    def leave(self, line: str) -> None:
        name, rest = split_name(line, self.game.players)
        if rest:
            raise GameError(f"Name one player. They are {listed(self.game.players)}.")
        self.commit({"type": "leave", "player": name})
        say(f"{name} leaves. Put that hand aside, unseen.")
        self.say_table()

    def say_table(self) -> None:
        left = counted(self.game.rounds_left, "round")
        say(f"A round is now {len(self.game.hands)} cards, with {left} left.")

    def status(self, _: str) -> None:
        say(self.status_line().replace(" | ", "\n"))
        for cost, name in (("inquiry", "an inquiry turn"), ("last guess", "a last guess")):
            if waiting := [p for p in self.game.players if self.game.may(p, "guess") == cost]:
                say(f"Still to take {name}: {listed(waiting)}")

    def peek(self, _: str) -> None:
        self.prompt.private(f"The secret:\n{numbered(self.game.secret)}")


def _described(event: Event, number: int) -> str:
    player = event.get("player")
    return {
        "round": f"round {number}",
        "fix": f"the fix to round {event.get('round')}",
        "ask": f"{player}'s question",
        "guess": f"{player}'s guess",
        "join": f"{player}'s joining",
        "leave": f"{player}'s leaving",
    }[event["type"]]
