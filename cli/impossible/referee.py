"""`rules referee`."""

import re
from collections.abc import Iterable, Mapping, Sequence

import click

from rulelang import GameError, RuleError, parse_cards
from rulelang.games import kinds
from rulelang.games.driver import Role
from rulelang.games.names import does, find_player, namesake, split_name, verb_for, whose
from rulelang.games.seats import Join, Leave
from rulelang.impossible import engine
from rulelang.impossible.actions import (
    GiveStack,
    Guess,
    Judge,
    Ruling,
    SitOut,
    StackRound,
)
from rulelang.impossible.story import Fix
from rulelang.ranking.stacks import parse_stack
from rulelang.wording import counted, listed

from .. import saved, terminal
from ..options import refuse_beside_resume, resume_option, seed_option
from ..prompt import Command, Prompt
from ..sources import explained
from ..terminal import say, show_stack
from . import record, rulings, setup
from .options import cooperative_option, helpful_option, wish_options
from .table import GameTable


@click.command("referee")
@click.option("--players", metavar="NAMES", help="Ann,Bob,Cy,Dee, or a number. Not the RuleMaster.")
@click.option("--rule", metavar="FILE", help="Read the secret from this file.")
@click.option("--difficulty", type=click.IntRange(1, 3), help="Draw a secret of this many rules.")
@seed_option
@wish_options
@cooperative_option
@helpful_option
@click.option("--blind", is_flag=True, help="The computer is the RuleMaster, so everyone plays.")
@click.option(
    "--by-hand",
    is_flag=True,
    help="For a secret that the language cannot say: the RuleMaster gives each stack and answer.",
)
@click.option("--allow-unguessable", is_flag=True, help="Play a secret that fails the check.")
@resume_option
def command(resume: str | None, **options: object) -> None:
    """Run a game of Impossible Poker with a real deck.

    Someone types each round's cards. The referee stacks them, answers questions, judges guesses
    and counts tokens. With no options, it asks what it needs.
    """
    prompt = Prompt()
    chosen = setup.Options(**options)  # type: ignore[arg-type]
    table: engine.Table | None
    if resume:
        refuse_beside_resume()
        referee = Referee(table := engine.resume(saved.find(resume, kinds.REFEREE)), prompt)
        say(f"Game {table.id}, resumed.", "bold")
        referee.history("")
        referee.status("")
        for turn in referee.view.referred:
            referee.follow_up(turn.player)
    else:
        table = setup.first_game(prompt, chosen)
    while table:
        prompt.run(Referee(table, prompt))
        if not table.view().over:
            saved.say_how_to_resume(kinds.REFEREE, table.id)
            return
        record.reveal(table.view())
        table = setup.next_game(prompt, table.view(), chosen.wish)


class Referee(GameTable):
    def __init__(self, table: engine.Table, prompt: Prompt) -> None:
        super().__init__(table, prompt, Role.TABLE)
        self.settings = table.view().settings

    @property
    def has_rulemaster(self) -> bool:
        """Whether a person who knows the secret is there to be asked."""
        return self.prompt.interactive and not self.settings.blind

    def commands(self) -> Mapping[str, Command]:
        by_hand = self.settings.by_hand
        example = "qd > kh > 7s = 7c" if by_hand else "kh qd 7s 7c"
        commands = {
            "": Command(example, "Stack a round: one card from each player.", self.cards),
            "ask": Command(
                "ask NAME QUESTION", "A yes/no question, such as: is there a trump suit?", self.ask
            ),
            "answer": Command(
                "answer yes|no|decline", "Answer the question that waits.", self.answer
            ),
            "guess": Command("guess NAME RULE", "A guess, in the player's own words.", self.guess),
            "judge": Command(
                "judge NAME correct|incorrect", "Give your own verdict on a guess.", self.judge
            ),
            "questions": Command("questions", "What can be asked.", self.questions),
            "hint": Command("hint", "A little more each time.", self.hint),
            "undo": Command("undo", "Take back the last action.", self.undo),
            "fix": Command("fix N CARDS", "Correct the cards of round N.", self.fix),
            "join": Command("join NAME", "Seat a newcomer.", self.join),
            "leave": Command("leave NAME", "Let a player go.", self.leave),
            "sit": Command("sit NAME", "Let a player sit the next round out.", self.sit),
            "history": Command(
                "history [NAME]", "The game so far. With a name, their answers.", self.history
            ),
            "status": Command("status", "What is due, and everyone's tokens.", self.status),
            "peek": Command("peek", "Show the secret to the RuleMaster.", self.peek),
            "end": Command("end", "Finish the game and reveal the secret.", self.end),
        }
        absent = ["peek", "judge"] * self.settings.blind + ["hint"] * (not self.view.offers_hints)
        absent += ["answer"] * (not self.view.referred)
        return {word: command for word, command in commands.items() if word not in absent}

    def status_line(self) -> str:
        return f"{self.progress()} | Tokens: {record.tokens(self.view)}"

    def completions(self, before: Sequence[str]) -> Iterable[str]:
        word = before[0].lower()
        if len(before) == 1 and word in ("ask", "guess", "judge", "leave", "sit", "history"):
            return self.view.players
        return ("correct", "incorrect") if word == "judge" else super().completions(before)

    def cards(self, line: str) -> None:
        word = line.split()[0].lower()
        if word in ("peek", "judge"):
            raise GameError(f"There is no `{word}` in a blind game: nobody may see the secret.")
        if word == "hint":
            self.hint("")
        if word == "answer":
            raise GameError("No question is waiting for an answer.")
        if not self.view.rounds_left:
            raise GameError("There are no rounds left. Take the last guesses, then type `end`.")
        self._stack(line, None)
        say(record.line(self.view, self.view.rounds[-1]), "bold")
        self.say_what_is_due()

    def _stack(self, text: str, fixes: int | None) -> None:
        if self.settings.by_hand and re.search("[>=]", text):
            self.table.act(Role.RULEMASTER, GiveStack(parse_stack(text), fixes))
        else:
            cards = self.read_cards(text) if fixes is None else parse_cards(text)
            self.table.act(Role.TABLE, StackRound(cards, fixes))

    def say_what_is_due(self) -> None:
        view = self.view
        if view.is_inquiry:
            say("Inquiry: each player may ask one question or make one guess, for free.")
        if not view.rounds_left:
            start = (
                "After that, everyone" if view.is_inquiry else "That was the last round. Everyone"
            )
            say(f"{start} gets one last guess. Then type `end`.")

    def ask(self, line: str) -> None:
        self.take_question(*split_name(line, self.view.players), refer=self.has_rulemaster)

    def answer(self, line: str) -> None:
        answers = {"yes": True, "no": False, "decline": None}
        if line.lower() not in answers:
            raise GameError("Type `answer yes`, `answer no` or `answer decline`.")
        self._rule(Ruling(self.view.referred[0].player, answers[line.lower()]))

    def guess(self, line: str) -> None:
        self.take_guess(*split_name(line, self.view.players))

    def unreadable(self, player: str, text: str, error: RuleError) -> None:
        if self.settings.by_hand:
            self.table.act(player, Guess(text))
            self.follow_up(player)
        elif not self.has_rulemaster:
            super().unreadable(player, text, error)
        else:
            terminal.complain(explained(error))
            choices = ("correct", "incorrect", "reword")
            choice = self.prompt.choose("RuleMaster, judge it by hand?", choices, default="reword")
            if choice != "reword":
                self._rule(Judge(player, choice == "correct", text))
            elif again := self.prompt.ask(
                f"{whose(player, starts=True)} new wording, or Enter to drop it:", str
            ):
                self.take_guess(player, again)
            else:
                say("The guess could not be read, so it cost nothing.")

    def follow_up(self, player: str) -> None:
        turn = next((turn for turn in self.view.referred if turn.player == player), None)
        if turn is None:
            super().follow_up(player)
        elif ruling := rulings.ask_for(self.prompt, self.table.view(Role.RULEMASTER), turn):
            self._rule(ruling)

    def _rule(self, action: Ruling | Judge) -> None:
        self.table.act(Role.RULEMASTER, action)
        if isinstance(action, Ruling) and action.yes is None:
            say("The RuleMaster declined it, so it cost nothing.")
        else:
            super().follow_up(action.player)

    def judge(self, line: str) -> None:
        player, rest = split_name(line, self.view.players)
        verdict, _, text = rest.partition(" ")
        if verdict.lower() not in ("correct", "incorrect"):
            raise GameError(f"Type `judge {player} correct` or `judge {player} incorrect`.")
        correct = verdict.lower() == "correct"
        is_it = verb_for(player, "is").title()
        question = f"That ends the game and reveals the secret. {is_it} {player} correct?"
        if correct and self.prompt.interactive and not self.prompt.confirm(question):
            say("Nothing has changed.")
        else:
            self._rule(Judge(player, correct, text))

    def undo(self, _: str) -> None:
        self.table.undo(Role.TABLE)
        say(record.line(self.view, self.view.story[-1]))

    def fix(self, line: str) -> None:
        found = re.fullmatch(r"(?i)(?:round\s*)?([0-9]{1,6})[\s:,]+(.*)", line)
        if not found:
            raise GameError("Type the round's number and its cards, such as: fix 2 kh qd 7s 7c")
        self._stack(found[2], int(found[1]))
        fix = self.view.story[-1]
        assert isinstance(fix, Fix)
        say(f"Round {fix.number} was: {show_stack(fix.before)}")
        say(f"Round {fix.number} now: {show_stack(fix.after)}", "bold")

    def join(self, line: str) -> None:
        earlier, deck = namesake(line, self.view.left), self.view.deck
        # A pipe cannot be asked, and shows every answer to whoever runs it.
        is_back = not earlier or self.prompt.confirm(
            f"Is this the {earlier} who left, coming back to their own answers and tokens? "
            "A no cannot be undone.",
            default=not self.prompt.interactive,
        )
        self.table.act(Role.TABLE, Join(line, is_stranger=not is_back))
        name = self.view.players[-1]
        hand = "five cards from the deck" if self.view.deck < deck else "the hand they put aside"
        tokens = counted(self.view.tokens[name], "token")
        say(f"{does(name, 'joins')}, with {hand} and {tokens}.")
        self.say_table()

    def leave(self, line: str) -> None:
        name = find_player(line, self.view.players)
        self.table.act(Role.TABLE, Leave(name))
        say(f"{does(name, 'leaves')}. Put that hand aside, unseen.")
        self.say_table()

    def sit(self, line: str) -> None:
        name = find_player(re.sub(r"(?i)^out\s+|\s+out$", "", line), self.view.players)
        self.table.act(Role.TABLE, SitOut(name))
        cards, sits, draws = self.view.cards_a_round, does(name, "sits"), verb_for(name, "draws")
        say(f"{sits} the next round out and {draws} no card, so it has {cards} cards.")

    def say_table(self) -> None:
        left = counted(self.view.rounds_left, "round")
        say(f"A round is now {len(self.view.players)} cards, with {left} left.")

    def history(self, name: str) -> None:
        if not name:
            super().history("")
            return
        view = self.table.view(find_player(name, self.view.players))
        own = [t for t in view.turns if t.player == view.you and t.action == "ask"]
        # A stranger who took the name has no answers to the questions asked under it before.
        own = [turn for turn in own if turn.answer is not None]
        lines = [f"After round {turn.after}, {record.line(view, turn)}" for turn in own]
        if lines:
            self.prompt.private("\n".join([f"For {view.you} alone:", *lines]))
        else:
            say(f"{does(str(view.you), 'has')} asked no questions yet.")

    def status(self, _: str) -> None:
        view = self.view
        say(self.status_line().replace(" | ", "\n"))
        for cost, name in (("inquiry", "an inquiry turn"), ("last guess", "a last guess")):
            if waiting := [player for player, own in view.guess_costs.items() if own == cost]:
                say(f"Still to take {name}: {listed(waiting)}")
        if away := [player for player in view.players if player in view.sitting_out]:
            say(f"Sitting the next round out: {listed(away)}")

    def peek(self, _: str) -> None:
        self.prompt.private(record.crib(self.table.view(Role.RULEMASTER)))
