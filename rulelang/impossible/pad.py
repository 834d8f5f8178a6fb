"""The RuleMaster's pad: game after game on one phone, for a table that talks and has real cards."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulelang.errors import GameError
from rulelang.games import kinds
from rulelang.games.driver import Role
from rulelang.games.names import new_name, require_table, split_names
from rulelang.games.store import Store
from rulelang.games.table import Choices
from rulelang.impossible import engine, telling
from rulelang.impossible.guesses import Difference, closeness, refuting_round
from rulelang.impossible.new_secret import Wish
from rulelang.impossible.state import HAND, INQUIRY_EVERY, TOKENS
from rulelang.impossible.story import SOMEONE, parse_saved
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet
from rulelang.ranking.compiler import Ranker
from rulelang.search.pool import HARDEST

_NUMBERED = re.compile(r"Player \d+")


@dataclass(frozen=True)
class Pad:
    """What is kept from game to game. Each change gives the pad that follows."""

    choices: Choices = field(default_factory=Choices)
    # The computer keeps the secret, so whoever holds the phone plays too.
    is_blind: bool = False
    players: int = 4
    # Everyone here, if they gave their names. A person who keeps the secret is first.
    names: tuple[str, ...] = ()
    # The coming game's. The computer draws its own only as the game starts.
    secret_text: str = ""
    game: int | None = None
    # Counts the changes, so that a tap can say which secret or game it was made for.
    stage: int = 0

    @property
    def secret(self) -> RuleSet | None:
        return parse_saved(self.secret_text) if self.secret_text else None

    @property
    def rulemaster(self) -> str | None:
        return self.names[0] if self.names and not self.is_blind else None

    @property
    def lineup(self) -> tuple[str, ...]:
        named = tuple(name for name in self.names if name != self.rulemaster)
        return named or tuple(f"Player {seat + 1}" for seat in range(self.players))

    def new_secret(self, store: Store) -> RuleSet:
        wish = Wish(self.choices.style, self.choices.include, self.choices.exclude)
        return wish.secret(self.choices.difficulty, len(self.lineup), store=store)

    def drawn(self, store: Store) -> "Pad":
        """Ready to start, with a new secret."""
        # The computer's is drawn too, so that choices that no secret meets are refused now.
        secret = self.new_secret(store)
        text = "" if self.is_blind else str(secret)
        return replace(self, secret_text=text, game=None, stage=self.stage + 1)

    def keeping(self, secret: RuleSet) -> "Pad":
        """Ready to start, with a secret that its holder knows."""
        choices = replace(self.choices, difficulty=min(len(secret), HARDEST))
        pad = replace(self, choices=choices, is_blind=False, game=None, stage=self.stage + 1)
        return replace(pad._seating(pad.names), secret_text=str(secret))

    def chosen(self, choices: Choices, store: Store) -> "Pad":
        """The secret stays unless another kind is wanted."""
        is_same_kind = replace(choices, cooperative=self.choices.cooperative) == self.choices
        pad = replace(self, choices=choices)
        return pad if is_same_kind else pad.drawn(store)

    def kept_by(self, store: Store, *, computer: bool) -> "Pad":
        if computer == self.is_blind:
            return self
        return replace(self, is_blind=computer)._seating(self.names).drawn(store)

    def counted(self, players: int) -> "Pad":
        require_table(players)
        return self if players == len(self.lineup) else replace(self, players=players, names=())

    def named(self, text: str) -> "Pad":
        names: tuple[str, ...] = ()
        for name in split_names(text):
            names += (new_name(name, (*names, SOMEONE)),)
        if names and not self.is_blind and len(names) < 3:
            raise GameError("Give the RuleMaster's name, and then at least two players'.")
        if names:
            require_table(len(names) - (not self.is_blind))
        return self._seating(names)

    def _seating(self, names: tuple[str, ...]) -> "Pad":
        """Names that no longer make a table give way to numbers."""
        players = len(names) - (not self.is_blind)
        try:
            require_table(players)
        except GameError:
            return replace(self, names=())
        return replace(self, names=names, players=players)

    def started(self, store: Store) -> tuple["Pad", engine.Table]:
        setup = engine.Setup(
            players=self.lineup,
            secret=self.secret or self.new_secret(store),
            blind=self.is_blind,
            real_deck=True,
            spoken=True,
            cooperative=self.choices.cooperative,
            rulemaster=self.rulemaster,
        )
        table = engine.start(setup, store, kinds.PAD)
        return replace(self, secret_text="", game=table.id, stage=self.stage + 1), table

    def after(self, view: View) -> "Pad":
        """With those who were there at the end. A winner who was named keeps the next secret."""
        pad = replace(self, players=len(view.players))
        if not self.names:
            return pad
        keeper = view.winner if self.rulemaster and view.winner in view.players else self.rulemaster
        everyone = filter(None, (keeper, *view.players, self.rulemaster))
        return pad._seating(tuple(dict.fromkeys(everyone)))

    @property
    def holder(self) -> Role:
        return Role.TABLE if self.is_blind else Role.RULEMASTER


def newcomer(view: View) -> str:
    """A name for a latecomer at a table that gave none."""
    return f"Player {sum(bool(_NUMBERED.fullmatch(name)) for name in view.standings) + 1}"


def announcement(view: View) -> list[str]:
    return [
        *telling.announcement(view.settings),
        f"Everyone gets {HAND} cards and {TOKENS} tokens.",
    ]


class Due(NamedTuple):
    """What the RuleMaster should tell the table now. `is_special` is for a free turn."""

    words: str
    is_special: bool = False


def due(view: View) -> Due:
    if not view.rounds:
        return Due(f"Everyone plays a card. Tap the {view.cards_a_round} cards.")
    if not view.rounds_left:
        first = "One free question or guess each, and then" if view.is_inquiry else "Now"
        return Due(f"No cards are left. {first} one last guess each.", True)
    if view.is_inquiry:
        return Due("Free turn: everyone may ask one question or make one guess.", True)
    inquiry = len(view.rounds) + -len(view.rounds) % INQUIRY_EVERY
    if inquiry > len(view.rounds) + view.rounds_left:
        return Due("A question or a guess costs a token.")
    return Due(f"A question or a guess costs a token. It is free after round {inquiry}.")


def telling_round(view: View, guess: RuleSet) -> tuple[int | None, Difference] | None:
    """A round that tells a wrong guess from the secret, and its number if it was played.

    One that was not played gives the secret away a little, so only who knows the secret gets it.
    """
    if played := refuting_round(guess, view.rounds):
        return played.number, Difference(played.stack, Ranker(guess)(played.cards).tiers)
    found = view.secret and closeness(view.secret, guess, len(view.players)).difference
    return (None, found) if found else None
