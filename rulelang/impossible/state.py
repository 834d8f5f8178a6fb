"""All that there is to know about a game, the secret included. Only the engine sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulelang.cards import Card
from rulelang.errors import GameError
from rulelang.games.names import PlayerError, does
from rulelang.impossible.story import SOMEONE, Cost, Happening, Round, Turn, TurnKind, parse_saved
from rulelang.kept import kept_property
from rulelang.language.ruleset import RuleSet

HAND, TOKENS, INQUIRY_EVERY = 5, 3, 3


@dataclass(frozen=True)
class Settings:
    """What the table agreed before the deal. `difficulty` is the number of rules announced."""

    difficulty: int
    cooperative: bool
    helpful: bool
    real_deck: bool
    # The computer is the RuleMaster.
    blind: bool
    # The language cannot say the secret, so the RuleMaster gives each stack, answer and verdict.
    by_hand: bool
    rulemaster: str | None
    # People talk and keep their own turns, and the computer only does the sums.
    spoken: bool = False
    # After a correct guess, each other person has one private guess before the secret is shown.
    last_call: bool = False
    # The game never ends by itself, and only `Table.stop` shows the secret.
    held_back: bool = False


@dataclass(frozen=True, repr=False)
class State:
    settings: Settings
    # Canonical text or, by hand, the RuleMaster's own words.
    secret_text: str
    seed: int
    earlier_wins: Mapping[str, int]
    bots: Mapping[str, str]
    # How many cards each player at the table holds, in the order of their seats.
    held: Mapping[str, int]
    # Of everyone who has played, because tokens are given once a game.
    tokens: Mapping[str, int]
    deck: int
    # Every person who has played, though they may have left or a bot may be standing in.
    rivals: frozenset[str]
    # With a real deck these two are unknown, and stay empty.
    hands: Mapping[str, tuple[Card, ...]] = field(default_factory=dict)
    pile: tuple[Card, ...] = ()
    # The size and the cards of each hand that a leaver put aside, which nobody else is dealt.
    set_aside: Mapping[str, tuple[int, tuple[Card, ...]]] = field(default_factory=dict)
    # Where in the story a stranger took over a name. What came before that is not theirs.
    strangers: Mapping[str, int] = field(default_factory=dict)
    # Each player's theory, as canonical text. It is no part of the story.
    pins: Mapping[str, str] = field(default_factory=dict)
    # A RuleMaster who has left still knows the secret.
    last_rulemaster: str | None = None
    # Once the last guesses have begun, nobody's leaving frees the spare cards for another round.
    is_played_out: bool = False
    # These four last until the round is stacked.
    down: Mapping[str, Card] = field(default_factory=dict)
    sitting_out: frozenset[str] = frozenset()
    declined: frozenset[str] = frozenset()
    passed: frozenset[str] = frozenset()
    # Questions and guesses that wait for the RuleMaster, oldest first.
    referred: tuple[Turn, ...] = ()
    story: tuple[Happening, ...] = ()
    over: bool = False
    winner: str | None = None
    # The correct guess has opened a last call. `passed` then says who has passed that.
    has_last_call: bool = False

    @property
    def is_sealed(self) -> bool:
        """It has been guessed, and the secret is not shown yet."""
        return self.winner is not None and not self.over

    @property
    def secret(self) -> RuleSet | None:
        return None if self.settings.by_hand else parse_saved(self.secret_text)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.held)

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(player for player in self.held if player not in self.bots)

    @property
    def playing(self) -> tuple[str, ...]:
        """Who has a card in the coming round."""
        return tuple(player for player in self.held if player not in self.sitting_out)

    @kept_property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(item for item in self.story if isinstance(item, Round))

    @kept_property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(item for item in self.story if isinstance(item, Turn))

    @property
    def rounds_left(self) -> int:
        if self.is_played_out:
            return 0
        return min(self.held.values()) + self.deck // len(self.held)

    @property
    def is_inquiry(self) -> bool:
        is_due = bool(self.rounds) and len(self.rounds) % INQUIRY_EVERY == 0
        return is_due and not self.is_sealed

    @property
    def still_to_move(self) -> tuple[str, ...]:
        """Who has a card to play or, after the last round, a turn to take or give up."""
        if self.rounds_left:
            return tuple(player for player in self.playing if player not in self.down)
        return tuple(p for p in self.held if p not in self.passed and self.may(p, "guess"))

    def require_seated(self, player: str) -> None:
        if player not in self.held:
            raise GameError(f"{does(player, 'is')} not at the table.")

    def cost(self, player: str, action: TurnKind) -> Cost:
        """What the question or guess would use up. Raises GameError if it is not allowed now."""
        if self.settings.spoken and player == SOMEONE:
            return "nothing"
        self.require_seated(player)
        if self.is_sealed:
            return self._at_last_call(player, action)
        if not self.rounds:
            raise GameError("Play a round first: questions and guesses come after one.")
        own = self.story[self.strangers[player] :] if player in self.strangers else self.turns
        now = (turn for turn in own if isinstance(turn, Turn) and turn.after == len(self.rounds))
        used = [turn.cost for turn in now if turn.player == player]
        if self.is_inquiry and "inquiry" not in used:
            return "inquiry"
        # The free last guess is used before a token is, which leaves the same two guesses.
        if action == "guess" and not self.rounds_left and "last guess" not in used:
            return "last guess"
        if "last guess" in used and (
            action == "ask" or self.is_inquiry or "token" in used or not self.tokens[player]
        ):
            raise PlayerError(player, "already made a last guess.")
        if self.is_inquiry:
            raise PlayerError(
                player, "already had a turn in this inquiry, and a token cannot buy another."
            )
        if "token" in used:
            raise PlayerError(player, "already spent a token this round.")
        if not self.tokens[player]:
            then = "must wait for the next inquiry" if self.rounds_left else "only a last guess"
            raise PlayerError(player, f"no tokens left, and {then}.")
        return "token"

    def _at_last_call(self, player: str, action: TurnKind) -> Cost:
        if player == self.winner:
            raise PlayerError(player, "already guessed it.")
        # A guess that waits for the RuleMaster is still judged if a bot then stands in.
        is_bots = player in self.bots and all(turn.player != player for turn in self.referred)
        if action == "ask" or not self.has_last_call or is_bots:
            raise GameError(f"Too late for that: {self.winner} guessed the secret.")
        if player in self.passed:
            raise PlayerError(player, "already passed.")
        if any(turn.at_last_call and turn.player == player for turn in self.turns):
            raise PlayerError(player, "already made a last guess.")
        return "last guess"

    @kept_property
    def costs(self) -> Mapping[TurnKind, Mapping[str, Cost | None]]:
        """Every viewer is shown these, so they are worked out once."""
        kinds: tuple[TurnKind, ...] = ("ask", "guess")
        return {kind: {player: self.may(player, kind) for player in self.held} for kind in kinds}

    def may(self, player: str, action: TurnKind) -> Cost | None:
        try:
            return self.cost(player, action)
        except GameError:
            return None
