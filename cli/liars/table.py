"""What the referee and `play` share: a saved game at the prompt."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from rulelang import RuleLangError
from rulelang.cards import RANK_NAMES, RANKS, SUITS, plural_name
from rulelang.games.driver import Role, Who
from rulelang.liars import Bid, engine, parse_bid, telling
from rulelang.liars.actions import Action
from rulelang.liars.score import wins
from rulelang.liars.story import Happening, Opening, Round, TakenBack
from rulelang.liars.view import TableView

from ..prompt import Command, Table, unknown_command
from ..terminal import say, waiting
from . import narration
from .bids import say_kinds

_CALLS = ("call", "calls", "liar", "lie", "bullshit", "bs", "bluff", "challenge")
_BID_WORDS = (
    *("high", "card", "pair", "of", "and", "flush", "straight", "full", "house", "over"),
    *RANK_NAMES.values(),
    *map(plural_name, RANKS),
    *SUITS,
)


def after_call_word(line: str) -> str | None:
    """The rest of a line that opens with a way to say "call"."""
    words = line.replace("!", " ").strip(" .").split()
    if words[:1] in (["i"], ["I"]):
        words = words[1:]
    said = next((n for n, word in enumerate(words) if word.lower() not in _CALLS), len(words))
    rest = " ".join(words[said:])
    if not said:
        return None
    return "" if rest.lower() in ("it", "that") else rest


class GameTable(Table):
    """`reader` is whoever may see all that is printed: the table, or a person playing alone."""

    def __init__(self, table: engine.Table, reader: Who = Role.TABLE) -> None:
        self.table, self.reader = table, reader

    @property
    def view(self) -> TableView:
        return self.table.view(self.reader)

    @abstractmethod
    def say_due(self) -> None:
        """Says what is wanted next."""

    def shared_commands(self) -> dict[str, Command]:
        return {
            "bids": Command("bids", "Show the order of the combinations.", lambda _: say_kinds()),
            "status": Command("status", "Show where the round stands.", self._status),
            "history": Command("history", "Show every round so far.", self._history),
            "undo": Command("undo", "Take back the last thing you typed in.", self._undo),
        }

    def completions(self, before: Sequence[str]) -> Iterable[str]:
        return _BID_WORDS

    def read_bid(self, line: str) -> Bid:
        try:
            return parse_bid(line)
        except RuleLangError:
            word, commands = line.split()[0].lower(), self.commands()
            slip = get_close_matches(word, [*commands, "help", "quit"], cutoff=0.75)
            if slip and word not in _BID_WORDS and len(line.split()) == 1:
                raise unknown_command(line, commands, "a bid") from None
            raise

    def act(self, actor: Who, action: Action) -> None:
        """Tells what followed, once it is saved."""
        told = len(self.view.story)
        self.table.act(actor, action)
        self.carry_on(told)

    def carry_on(self, told: int) -> None:
        try:
            if self.table.bots_are_due():
                with waiting("The bots are playing"):
                    self.table.let_bots_move()
        finally:
            self.tell(self.view.story[told:])
        self.say_due()

    def tell(self, news: Sequence[Happening]) -> None:
        for item in news:
            if isinstance(item, Opening):
                say()
                _say_opening(item)
            elif isinstance(item, Round):
                for line in narration.shown_lines(item):
                    say(line, indent=2)
                say("\n".join(narration.verdict_lines(item, self.view.you)))
            else:
                say(telling.sentence(item, self.view.you))

    def say_so_far(self) -> None:
        view = self.view
        if not view.over:
            at, opening = [pair for pair in enumerate(view.story) if isinstance(pair[1], Opening)][
                -1
            ]
            assert isinstance(opening, Opening)
            _say_opening(opening)
            self.tell([item for item in view.story[at + 1 :] if not isinstance(item, TakenBack)])

    def say_house_rules(self, how_to_call: str) -> None:
        if self.view.settings.anyone_calls:
            say(f"Anyone may call. {how_to_call}")
        if self.view.settings.rank_suits:
            say("Suits rank clubs, diamonds, hearts, spades, with spades the highest.")
        if self.view.settings.quick:
            say("This is a quick game: when the first player is out, the fewest cards win.")

    def say_score(self) -> None:
        if self.view.earlier_wins:
            score = ", ".join(f"{name} ({count})" for name, count in wins(self.view).items())
            say(f"Games won: {score}.")

    def _status(self, _: str) -> None:
        self.say_so_far()
        self.carry_on(len(self.view.story))

    def _history(self, _: str) -> None:
        lines = narration.history_lines(self.view.story, self.view.you)
        say("\n".join(lines) or "Nobody has bid yet.")

    def _undo(self, _: str) -> None:
        self.table.undo(self.reader)
        self.tell(self.view.story[-1:])
        self._status("")


def _say_opening(opening: Opening) -> None:
    say(f"Round {opening.number}: {sum(opening.counts.values())} cards in play", "bold")
    say(narration.counts_line(opening.counts))
