"""What `rules referee` and `rules play` share: a game of Impossible Poker at the prompt."""

import itertools
from collections.abc import Iterable, Sequence

from rulelang import Card, CardError, GameError, RuleError, parse_cards
from rulelang.cards import starts_with_card
from rulelang.games.driver import Role, Who
from rulelang.impossible import engine, telling
from rulelang.impossible.actions import Ask, End, GetHint, Guess
from rulelang.impossible.guesses import doubt
from rulelang.impossible.story import Turn
from rulelang.impossible.view import View
from rulelang.impossible.wording import Offer, offers, read_back
from rulelang.questions.menu import MENU
from rulelang.wording import counted

from .. import terminal
from ..prompt import Prompt, Table, unknown_command
from ..sources import explained
from ..terminal import say, show_stack
from . import record

_WORDS = {
    "ask": "does is are can suit colour number matter always ever beat win trump highest lowest",
    "guess": "add subtract multiply only always cannot win wins lowest closest farthest worth",
}
_CARD_WORDS = "clubs diamonds hearts spades red black face odd even prime cards"


class GameTable(Table):
    """`reader` is whoever may see all that is printed: the table, or a person playing alone."""

    def __init__(self, table: engine.Table, prompt: Prompt, reader: Who) -> None:
        self.table, self.prompt, self.reader = table, prompt, reader

    @property
    def view(self) -> View:
        return self.table.view(self.reader)

    def is_over(self) -> bool:
        return self.view.over

    def completions(self, before: Sequence[str]) -> Iterable[str]:
        # A fixed list, so that completion can give nothing away.
        words = _WORDS.get(before[0].lower())
        return f"{words} {_CARD_WORDS}".split() if words else ()

    def progress(self) -> str:
        view = self.view
        played, cards = len(view.rounds), view.rounds_left * len(view.players)
        number, due = played + 1, "cards"
        if not view.rounds_left:
            number, due = played, f"{'inquiry, then ' * view.is_inquiry}last guesses"
        elif view.is_inquiry:
            number, due = played, f"inquiry, then cards for round {played + 1}"
        total = played + view.rounds_left
        return f"Round {number} of {total} | Due: {due} | {counted(cards, 'card')} left"

    def read_cards(self, line: str) -> tuple[Card, ...]:
        """The cards of a line that is no command. If it is not cards either, it may be a slip."""
        try:
            return parse_cards(line)
        except CardError:
            if starts_with_card(line):
                raise
            raise unknown_command(line, self.commands(), "a card") from None

    def take_question(self, player: str, question: str, *, refer: bool = False) -> None:
        is_aloud = self.view.settings.cooperative or player == self.reader
        if not is_aloud and not self.prompt.has_privacy:
            raise GameError(
                "This terminal cannot show an answer in private, so the question cost nothing. "
                "Use another terminal, or play cooperatively."
            )
        view = self.view
        near = (
            read_back(question)[1] if view.ask_costs[player] and not view.settings.by_hand else ()
        )
        if near and (at := self.prompt.pick("Did you mean to ask:", near)) is not None:
            question = near[at]
        if self.table.act(player, Ask(question, refer)):
            self.follow_up(player)
        elif near and self.prompt.interactive:
            say("The question is withdrawn, and cost nothing.")
        else:
            say("That question needs a person, so it is declined. It cost nothing.")
            say("`questions` lists what can be asked.")

    def questions(self, _: str) -> None:
        for group, forms in itertools.groupby(MENU, lambda form: form.group):
            say(group, "bold")
            say("\n".join(form.example for form in forms), indent=2)
        say("Other cards and numbers work too, and so do your own words.")

    def take_guess(self, player: str, text: str) -> None:
        if not self.view.guess_costs[player]:
            # The engine says why not, before any work goes into the wording.
            self.table.act(player, Guess(text))
        if not text:
            raise GameError("Type the guess too, such as: hearts are trump")
        readings, error = offers(text)
        offer = self._confirmed(readings, error)
        if offer is None:
            if error:
                self.unreadable(player, text, error)
            else:
                say("The guess is withdrawn, and cost nothing.")
            return
        if found := doubt(self.view, offer.rules):
            say(telling.warning(found, show_stack))
            if self.prompt.interactive and not self.prompt.confirm("Guess it anyway?"):
                say("The guess is withdrawn, and cost nothing.")
                return
        self.table.act(player, Guess(offer.text))
        self.follow_up(player)

    def _confirmed(self, readings: Sequence[Offer], error: RuleError | None) -> Offer | None:
        """Piped, nobody can confirm, so only what was read with certainty is taken."""
        if not error and (len(readings) == 1 or not self.prompt.interactive):
            return readings[0]
        if not readings or not self.prompt.interactive or (error and self.view.settings.by_hand):
            return None
        at = self.prompt.pick("Did you mean:", list(map(record.offer, readings)))
        return None if at is None else readings[at]

    def unreadable(self, player: str, text: str, error: RuleError) -> None:
        terminal.complain(explained(error))
        say("The guess could not be read, so it cost nothing.")

    def follow_up(self, player: str) -> None:
        """Tells the turn that the player has just taken."""
        view = self.view
        turn = view.turns[-1]
        if turn.is_hidden:
            # A program's saved game may have a last call.
            say(record.line(view, turn))
            return
        verb = "asked" if turn.action == "ask" else "guessed"
        paid = f" (for a token; {view.tokens[player]} left)" if turn.cost == "token" else ""
        say(f"{player} {verb}: {turn.wording}{paid}")
        if turn.action == "guess":
            self._say_verdict(turn)
        elif turn.answer is not None:
            say(telling.answer(turn), "bold")
        else:
            answer = telling.answer(self.table.view(player).turns[-1])
            later = "\nWhen the game is over, anyone can look it up." * self.prompt.interactive
            self.prompt.private(f"For {player} alone: {turn.wording}\n{answer}{later}")

    def _say_verdict(self, turn: Turn) -> None:
        say(*(("Correct!", "bold green") if turn.answer else ("Incorrect.", "bold")))
        for sentence in telling.help_with(turn, self.view.settings):
            say(sentence)

    def hint(self, _: str) -> None:
        with terminal.waiting("Thinking"):
            self.table.act(self.reader, GetHint())
        say(record.hint(self.view.hints[-1]))

    def history(self, _: str) -> None:
        view = self.view
        say("\n".join(record.story(view, view.story)) or "No rounds have been played yet.")

    def end(self, _: str) -> None:
        early = self.prompt.interactive and self.view.rounds_left
        if not early or self.prompt.confirm("Give up now, and reveal the secret?"):
            self.table.act(Role.TABLE, End())
