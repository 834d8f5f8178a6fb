"""What `rules referee` and `rules play` share: one saved game of Impossible Poker at the prompt."""

import random
from collections.abc import Iterable, Sequence

from rulelang.cards import Card, parse_cards, starts_with_card
from rulelang.catalogue.rules import kind_of
from rulelang.errors import CardError, GameError, RuleError, counted
from rulelang.games.store import Event, SavedGame
from rulelang.impossible.game import Cost, apply, ask_event, guess_event
from rulelang.impossible.player import Belief, view_of
from rulelang.language.reading.parser import parse
from rulelang.language.ruleset import RuleSet, one_line, rules_of
from rulelang.questions.ask import ask
from rulelang.ranking.compare import compare

from . import record, terminal
from .prompt import ANY_OTHER, Prompt, Table, unknown_command
from .render import both_ways, percent
from .sources import explained
from .terminal import say, show_card

_NEAR_MISS = 0.9
_WORDS = {
    "ask": "does is are can suit colour number matter always ever beat win trump highest lowest",
    "guess": "add subtract multiply only always cannot win wins lowest closest farthest worth",
}
_CARD_WORDS = "clubs diamonds hearts spades red black face odd even prime cards"


class GameTable(Table):
    def __init__(self, saved: SavedGame, prompt: Prompt) -> None:
        self.saved, self.prompt = saved, prompt
        self.game = record.load(saved)
        self._hints = (0, 0)

    def is_over(self) -> bool:
        return self.game.over

    def commit(self, event: Event) -> None:
        """Saves the event before anything is shown, and changes nothing if it is refused."""
        after = apply(self.game, event)
        self.saved.append(event)
        self.game = after

    @property
    def has_rulemaster(self) -> bool:
        """Whether a person who knows the secret is there to be asked."""
        return self.prompt.interactive and not self.game.blind

    def completions(self, before: Sequence[str]) -> Iterable[str]:
        # A fixed list, so that completion can give nothing away.
        words = _WORDS.get(before[0].lower())
        return f"{words} {_CARD_WORDS}".split() if words else ()

    def progress(self) -> str:
        game = self.game
        played, cards = len(game.rounds), game.rounds_left * len(game.hands)
        number, due = played + 1, "cards"
        if not game.rounds_left:
            number, due = played, f"{'inquiry, then ' * game.is_inquiry}last guesses"
        elif game.is_inquiry:
            number, due = played, f"inquiry, then cards for round {played + 1}"
        total = played + game.rounds_left
        return f"Round {number} of {total} | Due: {due} | {counted(cards, 'card')} left"

    def read_cards(self, line: str) -> tuple[Card, ...]:
        """The cards of a line that is no command. If it is not cards either, it may be a slip."""
        try:
            return parse_cards(line)
        except CardError:
            if starts_with_card(line):
                raise
            raise unknown_command(line, self.commands(), "a card") from None

    def say_round(self) -> None:
        game = self.game
        say(record.round_line(len(game.rounds), game.rounds[-1]), "bold")

    def answer_question(self, player: str, question: str, *, aloud: bool) -> None:
        game = self.game
        cost = game.cost(player, "ask")
        answer = ask(game.secret, question, players=len(game.hands))
        verdict = answer.answer
        if verdict is None:
            verdict = self._ask_rulemaster(player, answer.reading)
        if verdict is None:
            say("That question needs a person, so it is declined. It cost nothing.")
            return
        self.commit(
            ask_event(player, question, answer.reading, verdict, by_hand=answer.answer is None)
        )
        say(f"{player} asked: {answer.reading}{self.paid(player, cost)}")
        word = "Yes." if verdict else "No."
        if aloud:
            say(word, "bold")
        else:
            self.prompt.private(f"For {player} alone: {answer.reading}\n{word}")

    def _ask_rulemaster(self, player: str, question: str) -> bool | None:
        if not self.has_rulemaster:
            return None
        text = f"RuleMaster, this one is for you. {player} asks:\n{question}"
        keys = {"y": "yes", "n": "no", "d": "decline, at no cost"}
        return {"y": True, "n": False}.get(self.prompt.private(text, keys))

    def judge_guess(self, player: str, text: str) -> None:
        game = self.game
        game.cost(player, "guess")
        if not text:
            raise GameError("Type the guess too, such as: hearts are trump")
        try:
            guess = parse(text)
        except RuleError as error:
            terminal.complain(explained(error))
            choices, choice = ("correct", "incorrect", "reword"), "reword"
            if self.has_rulemaster:
                choice = self.prompt.choose(
                    "RuleMaster, judge it by hand?", choices, default=choice
                )
            if choice == "reword":
                say("The guess could not be read, so it cost nothing.")
            else:
                self.settle(player, text, None, choice == "correct", by_hand=True)
            return
        result = compare(game.secret, guess, players=len(game.hands))
        accepted = False
        if result.witness and result.winner_agreement >= _NEAR_MISS and not game.blind:
            shown = (
                f'{player}\'s guess, "{one_line(guess)}", is wrong, but it picks the same '
                f"winner in {percent(result.winner_agreement)} of rounds. One that differs:\n"
                + both_ways(result.witness, ("secret", game.secret), ("guess", guess))
            )
            accepted = (
                self.prompt.private(shown, {"y": "accept it", ANY_OTHER: "it is incorrect"}) == "y"
            )
        self.settle(player, text, guess, result.same or accepted, by_hand=accepted)

    def settle(
        self, player: str, text: str, guess: RuleSet | None, correct: bool, *, by_hand: bool
    ) -> None:
        cost = self.game.cost(player, "guess")
        self.commit(guess_event(player, text, guess, correct, by_hand=by_hand))
        say(f"{player} guessed: {one_line(guess) if guess else text}{self.paid(player, cost)}")
        say(*(("Correct!", "bold green") if correct else ("Incorrect.", "bold")))

    def paid(self, player: str, cost: Cost) -> str:
        return f" (for a token; {self.game.tokens[player]} left)" if cost == "token" else ""

    def hint(self, player: str | None, hand: Sequence[Card] = ()) -> None:
        """A little more each time, starting again after each round."""
        game = self.game
        if not game.rounds:
            raise GameError("Play a round first: a hint comes from the stacks.")
        given = self._hints[1] if self._hints[0] == len(game.rounds) else 0
        self._hints = (len(game.rounds), given + 1)
        if given > 1 or (given == 1 and not game.rounds_left):
            say(f"One rule {kind_of(rules_of(game.secret)[0])}.")
            return
        with terminal.waiting("Thinking"):
            belief = Belief(view_of(game, player, tuple(hand)))
        if given == 1:
            card = belief.best_card(list(hand) or belief.unseen(), random.Random(len(game.rounds)))
            say(f"A card worth playing: {show_card(card)}. `hint` again tells more.")
        elif belief.count:
            about = (
                f"About {float(f'{belief.count:.2g}'):,.0f}" if belief.count > 100 else belief.count
            )
            fit = "secret still fits" if belief.count == 1 else "secrets still fit"
            say(f"{about} everyday {fit} what you know. `hint` again tells more.")
        else:
            say("No everyday secret fits, so this one is unusual. `hint` again tells more.")

    def history(self, _: str, *, reader: str | None = None) -> None:
        say("\n".join(record.story(self.game, reader)) or "No rounds have been played yet.")

    def end(self, _: str) -> None:
        early = self.prompt.interactive and self.game.rounds_left
        if not early or self.prompt.confirm("Give up now, and reveal the secret?", default=True):
            self.commit({"type": "end"})
