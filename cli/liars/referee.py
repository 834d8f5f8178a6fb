"""`rules liars referee`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import click

from rulelang.cards import parse_cards
from rulelang.errors import CardError, GameError, RuleLangError
from rulelang.games.names import parse_players, split_name
from rulelang.games.store import SavedGame, Store
from rulelang.liars import parse_bid
from rulelang.liars.events import start_event
from rulelang.liars.game import Challenge, Game, Move, Raise, Show, new_game

from ..options import refuse_beside_resume, resume_option
from ..prompt import Command, Prompt
from ..saved import resume as find_saved
from ..terminal import say
from .narration import due_line
from .options import anyone_calls_option, rank_suits_option
from .record import is_over, load
from .table import SavedTable, after_call_word, say_house_rules

KIND = "liars-referee"


@click.command("referee")
@click.option("--players", metavar="NAMES", help="Ann,Bob,Cy in the order of play, or a number.")
@anyone_calls_option
@rank_suits_option
@resume_option
def command(players: str | None, anyone_calls: bool, rank_suits: bool, resume: str | None) -> None:
    """Run a game with a real deck."""
    if resume is not None:
        refuse_beside_resume()
        saved = find_saved(resume, KIND, is_over)
    else:
        names = _ask_players() if players is None else parse_players(players)
        saved = _start(new_game(names, anyone_calls=anyone_calls, rank_suits=rank_suits))
    referee = _Referee(saved)
    referee.introduce()
    referee.sit()


def _ask_players() -> tuple[str, ...]:
    return Prompt().ask("Who plays, clockwise from the opener?", parse_players, default="4")


def _start(game: Game) -> SavedGame:
    return Store().start(KIND, start_event(game))


def _are_cards(text: str) -> bool:
    try:
        return bool(parse_cards(text))
    except CardError:
        return False


class _Referee(SavedTable):
    def __init__(self, saved: SavedGame) -> None:
        super().__init__(saved)
        self._wins: Counter[str] = Counter()

    def introduce(self) -> None:
        say(f"Liar's Poker, game {self.saved.id}", "bold")
        say('Type each bid as it is said ("pair of tens"), or `call`. `help` lists the rest.')
        say("Shuffle the whole deck and deal afresh for every round.")
        say_house_rules(self.game, "Type `call NAME` when it is not the next player.")
        say()
        self.say_so_far()

    def commands(self) -> Mapping[str, Command]:
        return {
            "": Command("[NAME] BID", 'Bid: "king high", "two 8s", "heart flush".', self._line),
            "call": Command("call [NAME] [CARDS]", "Call the standing bid a lie.", self._call),
            "show": Command("[show] CARDS", "After a call, all the cards: 8c qs 9s.", self._show),
            **self.shared_commands(),
            "again": Command("again", "Once a game is won, start another.", self._again),
        }

    def completions(self, before: Sequence[str]) -> Iterable[str]:
        return self.game.players if before == ["call"] else super().completions(before)

    def is_over(self) -> bool:
        # The prompt outlasts the game, so that a slip in the last cards can still be undone.
        return False

    def say_due(self) -> None:
        say(due_line(self.game), "bold" if self.game.winner else "")
        if self.game.winner:
            if self._wins:
                score = (self._wins + Counter([self.game.winner])).most_common()
                say("Games won: " + ", ".join(f"{name} ({wins})" for name, wins in score) + ".")
            say("Type `again` for another game, `undo` to mend a slip, or `quit`.")

    def _line(self, line: str) -> None:
        if self.game.winner:
            raise GameError("The game is over. Type `again`, `undo` or `quit`.")
        if self.game.caller is not None:
            self._show(line)
            return
        seat, rest = self._speaker(line)
        if (called := after_call_word(rest)) is not None:
            self._call(called, seat)
            return
        try:
            bid = self.read_bid(rest)
        except RuleLangError:
            if _are_cards(rest) and len(parse_cards(rest)) == self.game.total:
                raise GameError(
                    "The cards are shown only after a call. Type `call` first."
                ) from None
            raise
        self.act([Raise(self.game.turn if seat is None else seat, bid)])

    def _speaker(self, line: str) -> tuple[int | None, str]:
        """The seat named at the start of the line, if any, and the rest of it."""
        seat, rest = self._named(line)
        if seat is not None and ":" not in line:
            # With a Jack at the table, "jack high" is still a bid.
            with suppress(RuleLangError):
                parse_bid(line)
                return None, line
        if seat is not None and not rest:
            raise GameError(f"Say what {self.game.players[seat]} does: a bid, or `call`.")
        return seat, rest

    def _named(self, text: str) -> tuple[int | None, str]:
        try:
            name, rest = split_name(text, self.game.players)
        except GameError:
            return None, text
        return self.game.players.index(name), rest

    def _call(self, text: str, seat: int | None = None) -> None:
        game, rest = self.game, after_call_word(f"call {text}") or ""
        if seat is None and rest and not _are_cards(rest):
            # A card has a digit or two letters, so a longer word was meant as a name.
            first = rest.split()[0]
            if self._named(rest)[0] is not None or (first.isalpha() and len(first) > 2):
                name, rest = split_name(rest, game.players)
                seat = game.players.index(name)
        moves: list[Move] = [Challenge(game.turn if seat is None else seat)]
        self.act([*moves, Show(parse_cards(rest))] if rest else moves)

    def _show(self, text: str) -> None:
        try:
            cards = parse_cards(text)
        except CardError as error:
            if self.game.caller is None:
                raise
            raise CardError(f"{error} {due_line(self.game)}") from None
        self.act([Show(cards)])

    def _again(self, _: str) -> None:
        game = self.game
        if not game.winner:
            raise GameError("This game is not over yet.")
        self.saved = _start(
            new_game(game.players, anyone_calls=game.anyone_calls, rank_suits=game.rank_suits)
        )
        self.game = load(self.saved)
        self._wins[game.winner] += 1
        say()
        self.introduce()
        self.say_due()
