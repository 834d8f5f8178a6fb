"""What a player, the RuleMaster or the table may know. Nothing else decides that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rulelang.cards import Card
from rulelang.games.driver import Role, Who
from rulelang.games.seats import Standing
from rulelang.impossible.state import Settings, State
from rulelang.impossible.story import Amended, Cost, Happening, Hint, Round, Turn, parse_saved
from rulelang.kept import kept_property
from rulelang.language.ruleset import RuleSet
from rulelang.ranking.stacks import Stack


@dataclass(frozen=True)
class View:
    viewer: Who
    settings: Settings
    players: tuple[str, ...]
    left: tuple[str, ...]
    bots: Mapping[str, str]
    tokens: Mapping[str, int]
    earlier_wins: Mapping[str, int]
    deck: int
    rounds_left: int
    is_inquiry: bool
    story: tuple[Happening, ...]
    # The viewer's own cards, without the one that is down.
    hand: tuple[Card, ...]
    # Who has played to the coming round, with each card that the viewer may see.
    down: Mapping[str, Card | None]
    # The viewer's own theory, as canonical text.
    pin: str | None
    # Every player's cards and theory, for a person who keeps the secret. For others they are empty.
    hands: Mapping[str, tuple[Card, ...]]
    pins: Mapping[str, str]
    sitting_out: frozenset[str]
    declined: frozenset[str]
    referred: tuple[Turn, ...]
    # What each player's question or guess would use up now, or None if it is not allowed.
    ask_costs: Mapping[str, Cost | None]
    guess_costs: Mapping[str, Cost | None]
    waiting_for: tuple[Who, ...]
    offers_hints: bool
    over: bool
    # It is known before the game is over, at a last call or while the secret is held back.
    winner: str | None
    # Somebody has won, and others have yet to guess, pass or be judged.
    is_last_call: bool
    # Who had it too at the last call. It is empty until the game is over.
    also_right: tuple[str, ...]
    secret_text: str | None

    @property
    def you(self) -> str | None:
        return self.viewer if isinstance(self.viewer, str) else None

    @property
    def standings(self) -> dict[str, Standing]:
        found: dict[str, Standing] = dict.fromkeys(self.players, "playing")
        found |= dict.fromkeys(filter(None, [self.settings.rulemaster]), "rulemaster")
        return found | dict.fromkeys(self.left, "left")

    @property
    def round(self) -> int:
        """The one being played, or the last."""
        return len(self.rounds) + bool(self.rounds_left)

    @property
    def moment(self) -> str:
        return f"{len(self.rounds)}{'won' * self.is_sealed}"

    @property
    def is_sealed(self) -> bool:
        """It has been guessed, and the secret is not shown yet."""
        return self.winner is not None and not self.over

    @property
    def is_held(self) -> bool:
        """All is done but for the host's showing the secret."""
        return not (self.over or self.waiting_for)

    @property
    def secret(self) -> RuleSet | None:
        known = None if self.settings.by_hand else self.secret_text
        return parse_saved(known) if known else None

    @kept_property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(item for item in self.story if isinstance(item, Round))

    @kept_property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(item for item in self.story if isinstance(item, Turn))

    @property
    def hints(self) -> tuple[Hint, ...]:
        return tuple(item for item in self.story if isinstance(item, Hint))

    @property
    def stacks(self) -> tuple[Stack, ...]:
        return tuple(played.stack for played in self.rounds)

    @property
    def fresh_answer(self) -> int | None:
        """The place among the turns of one of your own that a person has lately ruled on."""
        at, rounds = len(self.turns), 0
        for item in reversed(self.story):
            at -= isinstance(item, Turn)
            # A ruling can let the round be stacked, so the one before still counts.
            if (rounds := rounds + isinstance(item, Round)) > 1:
                break
            if isinstance(item, Amended | Turn) and item.player == self.you:
                place = item.turn if isinstance(item, Amended) else at
                is_late = isinstance(item, Amended) or item.waited
                return place if is_late and self.turns[place].answer is not None else None
        return None

    @property
    def may_pin(self) -> bool:
        is_open = not self.winner or self.you in self.waiting_for
        return self.settings.helpful and self.you in self.players and is_open and not self.over

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player not in self.bots)

    @property
    def cards_a_round(self) -> int:
        return len(self.players) - len(self.sitting_out)


def view(state: State, viewer: Who) -> View:
    settings = state.settings
    keeps_secret = viewer is Role.RULEMASTER and not settings.blind
    knows_all = state.over or keeps_secret
    you = viewer if isinstance(viewer, str) else ""
    # Real cards lie face up, and dealt ones are turned over together.
    face_up = settings.real_deck or keeps_secret or not state.still_to_move
    busy = state.players if state.over else [turn.player for turn in state.referred]
    since = state.strangers.get(you, 0)
    heard = (_as_heard(state, item, you * (at >= since)) for at, item in enumerate(state.story))
    return View(
        viewer=viewer,
        settings=settings,
        players=state.players,
        left=tuple(player for player in state.tokens if player not in state.held),
        bots=dict(state.bots),
        tokens={player: state.tokens[player] for player in state.players},
        earlier_wins=dict(state.earlier_wins),
        deck=state.deck,
        rounds_left=state.rounds_left,
        is_inquiry=state.is_inquiry,
        story=state.story if knows_all else tuple(filter(None, heard)),
        hand=tuple(card for card in state.hands.get(you, ()) if card != state.down.get(you)),
        down={p: card if face_up or p == you else None for p, card in state.down.items()},
        pin=state.pins.get(you),
        hands=dict(state.hands) if keeps_secret else {},
        pins={p: pin for p, pin in state.pins.items() if keeps_secret and p in state.held},
        sitting_out=state.sitting_out,
        declined=state.declined,
        referred=state.referred if knows_all else tuple(_referred(state, you)),
        ask_costs={p: None if p in busy else state.costs["ask"][p] for p in state.players},
        guess_costs={p: None if p in busy else state.costs["guess"][p] for p in state.players},
        waiting_for=_awaited(state),
        offers_hints=not (settings.by_hand or settings.held_back)
        and (settings.cooperative or _is_solo(state)),
        over=state.over,
        winner=state.winner,
        is_last_call=state.is_sealed and bool(state.still_to_move or state.referred),
        also_right=tuple(
            t.player for t in state.turns if t.at_last_call and t.answer and state.over
        ),
        secret_text=state.secret_text if knows_all else None,
    )


def _is_solo(state: State) -> bool:
    return len(state.rivals) == 1


def _as_heard(state: State, item: Happening, you: str) -> Happening | None:
    aloud = state.settings.cooperative
    if isinstance(item, Turn) and item.action == "ask" and not aloud and item.player != you:
        return replace(item, answer=None)
    if isinstance(item, Turn) and item.action == "guess" and item.player != you:
        if item.at_last_call:
            return _hidden(item, None)
        return _hidden(item, True) if item.answer else item
    # A hint of a card to play names one from the asker's hand.
    if isinstance(item, Hint) and item.player not in (None, you) and (item.card or not aloud):
        return None
    return item


def _referred(state: State, you: str) -> Iterator[Turn]:
    """A guess that waits may turn out to be the one whose words must stay hidden."""
    may_seal = state.settings.last_call or state.settings.held_back
    for turn in state.referred:
        is_private = may_seal and turn.action == "guess" and turn.player != you
        yield _hidden(turn, None) if is_private else turn


def _hidden(turn: Turn, answer: bool | None) -> Turn:
    bare = Turn(turn.action, turn.player, turn.after, turn.table, turn.cost, "", None, answer)
    return replace(bare, at_last_call=turn.at_last_call, is_hidden=True)


def _awaited(state: State) -> tuple[Who, ...]:
    is_done = not (state.rounds_left or state.still_to_move or state.referred)
    if state.over or (is_done and state.settings.held_back):
        return ()
    referring = {turn.player for turn in state.referred}
    players = tuple(player for player in state.still_to_move if player not in referring)
    return players if players and not referring else (Role.RULEMASTER, *players)
