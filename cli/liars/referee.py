"""`rules liars referee`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import click

from rulelang import CardError, GameError, RuleLangError, parse_cards
from rulelang.games import kinds
from rulelang.games.driver import Role
from rulelang.games.names import find_player, parse_players, split_name, starts_with_name
from rulelang.games.seats import Join, Leave
from rulelang.games.store import Store
from rulelang.liars import engine, parse_bid
from rulelang.liars.actions import Challenge, Loses, Raise, Show
from rulelang.liars.score import wins
from rulelang.liars.state import Settings

from .. import saved
from ..options import refuse_beside_resume, resume_option
from ..prompt import Command, Prompt
from ..terminal import say
from .narration import counts_line, due_line
from .options import anyone_calls_option, quick_option, rank_suits_option
from .table import GameTable, after_call_word

_LOSES = re.compile(r"(?i)(loses|lost|lose)[.!]*")


@click.command("referee")
@click.option("--players", metavar="NAMES", help="Ann,Bob,Cy in the order of play, or a number.")
@anyone_calls_option
@rank_suits_option
@quick_option
@resume_option
def command(
    players: str | None, anyone_calls: bool, rank_suits: bool, quick: bool, resume: str | None
) -> None:
    """Run a game with a real deck."""
    prompt = Prompt()
    if resume is not None:
        refuse_beside_resume()
        table = engine.resume(saved.find(resume, kinds.LIARS_REFEREE))
    else:
        question = "Who plays, clockwise from the opener?"
        asked = players is None
        names = (
            prompt.ask(question, parse_players, default="4")
            if asked
            else parse_players(players or "")
        )
        table = _start(names, Settings(anyone_calls, rank_suits, real_deck=True, quick=quick), {})
    referee = _Referee(table)
    referee.introduce()
    prompt.run(referee)
    if not referee.view.over:
        saved.say_how_to_resume(kinds.LIARS_REFEREE, referee.table.id)


def _start(players: Sequence[str], rules: Settings, score: Mapping[str, int]) -> engine.Table:
    setup = engine.Setup(
        players=players,
        real_deck=rules.real_deck,
        anyone_calls=rules.anyone_calls,
        rank_suits=rules.rank_suits,
        quick=rules.quick,
        earlier_wins=score,
    )
    return engine.start(setup, Store(), kinds.LIARS_REFEREE)


def _are_cards(text: str) -> bool:
    try:
        return bool(parse_cards(text))
    except CardError:
        return False


class _Referee(GameTable):
    def introduce(self) -> None:
        say(f"Liar's Poker, game {self.table.id}", "bold")
        say('Type each bid as it is said ("pair of tens"), or `call`. `help` lists the rest.')
        say("Shuffle the whole deck and deal afresh for every round.")
        self.say_house_rules("Type `call NAME` when it is not the next player.")
        say()
        self._status("")

    def commands(self) -> Mapping[str, Command]:
        return {
            "": Command("[NAME] BID", 'Bid: "king high", "two 8s", "heart flush".', self._line),
            "call": Command("call [NAME] [CARDS]", "Call the standing bid a lie.", self._call),
            "show": Command("[show] CARDS", "After a call, all the cards: 8c qs 9s.", self._show),
            "loses": Command("NAME loses", "Settle a call without typing the cards.", self._loses),
            "join": Command("join NAME", "Seat a newcomer.", self._join),
            "leave": Command("leave NAME", "Let a player go.", self._leave),
            **self.shared_commands(),
            "again": Command("again", "Once a game is won, start another.", self._again),
        }

    def completions(self, before: Sequence[str]) -> Iterable[str]:
        wants_name = before in (["call"], ["leave"])
        return self.view.players if wants_name else super().completions(before)

    def is_over(self) -> bool:
        # The prompt outlasts the game, so that a slip in the last cards can still be undone.
        return False

    def status_line(self) -> str:
        view = self.view
        if view.over:
            return due_line(view, None)
        bid = f"Bid: {view.standing}. " if view.standing else ""
        return f"{bid}{due_line(view, None)} {counts_line(view.counts)}"

    def say_due(self) -> None:
        view = self.view
        shortcut = " Or just say who: `NAME loses`." if view.caller else ""
        say(due_line(view, None) + shortcut, "bold" if view.over else "")
        if view.over:
            self.say_score()
            say("Type `again` for another game, `undo` to mend a slip, or `quit`.")

    def _line(self, line: str) -> None:
        view = self.view
        if view.turn is None:
            raise GameError("The game is over. Type `again`, `undo` or `quit`.")
        if _LOSES.fullmatch(line.split()[-1]):
            self._loses("".join(line.rsplit(maxsplit=1)[:-1]))
            return
        if view.caller:
            self._show(line)
            return
        speaker, rest = self._speaker(line)
        if (called := after_call_word(rest)) is not None:
            self._call(called, speaker)
            return
        try:
            bid = self.read_bid(rest)
        except RuleLangError:
            if _are_cards(rest) and len(parse_cards(rest)) == view.total:
                raise GameError(
                    "The cards are shown only after a call. Type `call` first."
                ) from None
            raise
        self.act(speaker or view.turn, Raise(bid))

    def _speaker(self, line: str) -> tuple[str | None, str]:
        """The player named at the start of the line, if any, and the rest of it."""
        if not starts_with_name(line, self.view.players):
            return None, line
        if ":" not in line:
            # With a Jack at the table, "jack high" is still a bid.
            with suppress(RuleLangError):
                parse_bid(line)
                return None, line
        speaker, rest = split_name(line, self.view.players)
        if not rest:
            raise GameError(f"Say what {speaker} does: a bid, or `call`.")
        return speaker, rest

    def _call(self, text: str, caller: str | None = None) -> None:
        view, rest = self.view, after_call_word(f"call {text}") or ""
        if rest and _LOSES.fullmatch(rest.split()[-1]) and caller is None:
            self._line(rest)
            return
        if caller is None and rest and not _are_cards(rest):
            # A card has a digit or two letters, so a longer word was meant as a name.
            first = rest.split()[0]
            if starts_with_name(rest, view.players) or (first.isalpha() and len(first) > 2):
                caller, rest = split_name(rest, view.players)
        self.act(caller or view.turn or Role.TABLE, Challenge(parse_cards(rest)))

    def _show(self, text: str) -> None:
        try:
            cards = parse_cards(text)
        except CardError as error:
            if self.view.caller is None:
                raise
            raise CardError(f"{error} {due_line(self.view, None)}") from None
        self.act(Role.TABLE, Show(cards))

    def _loses(self, name: str) -> None:
        self.act(Role.TABLE, Loses(find_player(name, self.view.players)))

    def _join(self, name: str) -> None:
        self.act(Role.TABLE, Join(name))

    def _leave(self, name: str) -> None:
        self.act(Role.TABLE, Leave(find_player(name, self.view.players)))

    def _again(self, _: str) -> None:
        view = self.view
        if not view.over:
            raise GameError("This game is not over yet.")
        self.table = _start(view.players, view.settings, wins(view))
        say()
        self.introduce()
