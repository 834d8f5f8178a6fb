"""What the referee and `play` share: a saved game at the prompt."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from rulelang.cards import RANK_NAMES, RANKS, SUITS, plural_name
from rulelang.errors import GameError, RuleLangError
from rulelang.games.store import UNDO, SavedGame, standing
from rulelang.liars import Bid, parse_bid
from rulelang.liars.events import action_event, moves_of
from rulelang.liars.game import Challenge, Game, Move, Raise, Show, after

from ..prompt import Command, Prompt, Table, unknown_command
from ..saved import say_how_to_resume
from ..terminal import say
from . import narration
from .bids import say_kinds
from .record import load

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


class SavedTable(Table):
    def __init__(self, saved: SavedGame) -> None:
        self.saved = saved
        self.game = load(saved)

    @abstractmethod
    def say_due(self) -> None:
        """Says what is wanted next."""

    def sit(self) -> None:
        self.say_due()
        Prompt().run(self)
        if not self.game.winner:
            say_how_to_resume(self.saved)

    def shared_commands(self) -> dict[str, Command]:
        return {
            "bids": Command("bids", "Show the order of the combinations.", lambda _: say_kinds()),
            "status": Command("status", "Show where the round stands.", self._status),
            "history": Command("history", "Show every round so far.", self._history),
            "undo": Command("undo", "Take back the last thing you typed in.", self._undo),
        }

    def completions(self, before: Sequence[str]) -> Iterable[str]:
        return _BID_WORDS

    def status_line(self) -> str:
        game = self.game
        if game.winner:
            return narration.due_line(game)
        bid = f"Bid: {game.standing}. " if game.standing else ""
        return f"{bid}{narration.due_line(game)} {narration.counts_line(game)}"

    def read_bid(self, line: str) -> Bid:
        try:
            return parse_bid(line)
        except RuleLangError:
            word, commands = line.split()[0].lower(), self.commands()
            slip = get_close_matches(word, [*commands, "help", "quit"], cutoff=0.75)
            if slip and word not in _BID_WORDS and len(line.split()) == 1:
                raise unknown_command(line, commands, "a bid") from None
            raise

    def act(self, moves: Sequence[Move]) -> None:
        """Saves the moves, all or none, and only then tells them."""
        self.saved.append(action_event(self.game, moves))
        for move in moves:
            self.game = after(self.game, move)
            self.tell(move, self.game)
        self.say_due()

    def tell(self, move: Move, game: Game) -> None:
        """Tells a move, given the game that it led to."""
        match move:
            case Raise():
                say(narration.bid_line(game, move))
            case Challenge(seat):
                say(narration.call_line(game, seat))
            case Show():
                say("\n".join(narration.shown_lines(game, game.rounds[-1])), indent=2)
                say("\n".join(narration.verdict_lines(game, game.rounds[-1])))
                if not game.winner:
                    say()
                    self.say_round(game)

    def say_round(self, game: Game) -> None:
        say(narration.round_title(game), "bold")
        say(narration.counts_line(game))

    def say_so_far(self) -> None:
        game = self.game
        if not game.winner:
            self.say_round(game)
        for made in game.bids:
            say(narration.bid_line(game, made))
        if game.caller is not None:
            say(narration.call_line(game, game.caller))

    def _status(self, _: str) -> None:
        self.say_so_far()
        self.say_due()

    def _history(self, _: str) -> None:
        say("\n".join(narration.history_lines(self.game)) or "Nobody has bid yet.")

    def _undo(self, _: str) -> None:
        _start, *actions = standing(self.saved.events)
        if not actions:
            raise GameError("There is nothing to undo.")
        self.saved.append(UNDO)
        self.game = load(self.saved)
        match moves_of(actions[-1], self.game):
            case [Raise(seat, bid), *_] if self.is_typed(seat):
                say(f"Took back the bid of {bid}.")
            case [Challenge(seat), *_] if self.is_typed(seat):
                say("Took back the call.")
            case [Show(), *_]:
                say("Took back the cards shown.")
            case _:
                say("Took back the pass.")
        self._status("")

    def is_typed(self, seat: int) -> bool:
        """Whether this seat's moves come from the keyboard."""
        return True


def say_house_rules(game: Game, how_to_call: str) -> None:
    if game.anyone_calls:
        say(f"Anyone may call. {how_to_call}")
    if game.rank_suits:
        say("Suits rank clubs, diamonds, hearts, spades, with spades the highest.")
