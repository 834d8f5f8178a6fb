"""Who may do what, and the events that follow."""

from collections.abc import Sequence
from functools import reduce
from typing import assert_never

from rulelang.cards import Card, spell
from rulelang.english.rules.parse import parse
from rulelang.errors import GameError
from rulelang.games.driver import Role, Who, player_of, require_host
from rulelang.games.events import Event
from rulelang.games.names import PlayerError, does, namesake, new_name
from rulelang.games.seats import HandOver, Join, Leave, SeatAction, handed_over
from rulelang.impossible import turns
from rulelang.impossible.actions import (
    Action,
    Amend,
    Ask,
    End,
    GetHint,
    GiveHint,
    GiveStack,
    GotIt,
    Guess,
    Heard,
    Judge,
    Pass,
    Pin,
    Play,
    Rename,
    Ruled,
    Ruling,
    SitIn,
    SitOut,
    SpendToken,
    StackRound,
)
from rulelang.impossible.bots import require_level
from rulelang.impossible.events import apply
from rulelang.impossible.hints import next_hint
from rulelang.impossible.state import HAND, State
from rulelang.impossible.story import SOMEONE, Seating
from rulelang.impossible.view import view
from rulelang.impossible.watching import hints_to_give
from rulelang.ranking.compiler import Ranker, stack_text
from rulelang.ranking.stacks import Stack, cards_of
from rulelang.wording import listed

_OF_THE_ROUNDS = Play | StackRound | GiveStack | SitOut | SitIn | GetHint | GiveHint


def decide(state: State, actor: Who, action: Action) -> list[Event]:
    """Raises GameError if the rules do not allow it. A declined question has no events."""
    if state.over and not isinstance(action, GotIt):
        raise GameError("The game is over.")
    if isinstance(actor, str):
        state.require_seated(actor)
    if state.is_sealed and isinstance(action, _OF_THE_ROUNDS):
        raise GameError(f"Too late for that: {state.winner} guessed the secret.")
    events = _events(state, actor, action)
    return events and events + _consequences(reduce(apply, events, state))


def require_undoable(now: State, before: State, actor: Who) -> None:
    # The pad keeps a person's secret covered, so a win that was tapped by mistake can be undone.
    if now.over and not (now.settings.spoken and not now.settings.blind):
        raise GameError("The game is over.")
    if not now.settings.real_deck:
        raise GameError("With cards that the computer deals, nothing can be taken back.")
    if now.settings != before.settings:
        raise GameError("The RuleMaster has gone, and that cannot be taken back.")
    if now.strangers != before.strangers:
        raise GameError("Someone new has taken that name, and that cannot be taken back.")
    if len(now.turns) > len(before.turns) and now.settings.blind:
        raise GameError(
            "The answer has been given, so that turn cannot be taken back. "
            "A round's cards can still be fixed."
        )
    # At a last call, whoever speaks for the table may be a player with a second guess to gain.
    may_take_back = actor is Role.RULEMASTER if now.is_sealed else not isinstance(actor, str)
    if (now.turns, now.referred) != (before.turns, before.referred) and not may_take_back:
        raise GameError("Only the RuleMaster can take back a question or a guess.")


def _events(state: State, actor: Who, action: Action) -> list[Event]:
    match action:
        case Play(card):
            return [_card(state, player_of(actor), card)]
        case Ask(text, refer):
            return turns.question(state, player_of(actor), text, refer)
        case Guess(text, refer):
            return [turns.guess(state, player_of(actor), text, refer)]
        case Pass():
            if state.rounds_left:
                raise GameError("There is nothing to pass until the last round has been played.")
            turns.require_none_waiting(state, player_of(actor))
            if actor not in state.still_to_move:
                raise PlayerError(player_of(actor), "no guess left to pass.")
            return [{"type": "pass", "player": player_of(actor)}]
        case Pin(text):
            return _pin(state, player_of(actor), text)
        case GetHint():
            return [_hint(state, actor)]
        case StackRound(cards, fixes):
            _require_real_deck(state)
            return [_round(state, cards, _stacked(state, cards), fixes)]
        case GiveStack(stack, fixes):
            _require_rulemaster(state, actor)
            return [_given(state, stack, fixes)]
        case GiveHint(text):
            _require_rulemaster(state, actor)
            return [_given_hint(state, text)]
        case Ruling(player, yes):
            _require_rulemaster(state, actor)
            return [turns.ruling(state, player, yes)]
        case Judge(player, correct, text):
            _require_rulemaster(state, actor)
            return [turns.judged(state, player, correct, text)]
        case Amend(turn, yes):
            _require_rulemaster(state, actor)
            return [turns.amended(state, turn, yes)]
        case Ruled(player, kind, text, yes):
            require_host(actor)
            return [turns.ruled_aloud(state, player, kind, text, yes)]
        case Heard() | GotIt() | SpendToken():
            return _spoken(state, actor, action)
        case Join() | Leave() | HandOver() | SitOut() | SitIn():
            return _seating(state, actor, action)
        case Rename(player, name):
            require_host(actor)
            name = new_name(name, state.tokens.keys() - {player})
            return [{"type": "rename", "player": player, "name": name}]
        case End(by_host):
            return _end(state, actor, by_host)
    assert_never(action)


def _end(state: State, actor: Who, by_host: bool) -> list[Event]:
    if by_host or state.people != (actor,):
        require_host(actor)
    if state.settings.held_back and not by_host:
        raise GameError("The teacher will show the secret, to every group at once.")
    # Closing a last call loses no guess that the computer can judge.
    judged = turns.settled(state) if state.is_sealed and state.secret else ()
    return [*judged, {"type": "end"}]


def _spoken(state: State, actor: Who, action: Heard | GotIt | SpendToken) -> list[Event]:
    require_host(actor)
    if not state.settings.spoken:
        raise GameError("In this game, each player takes their own turns.")
    match action:
        case Heard("ask", text):
            return turns.question(state, SOMEONE, text, refer=False)
        case Heard(_, text):
            return [turns.heard_guess(state, text)]
        case GotIt(None):
            _require_rulemaster(state, actor)
            return [turns.got_it(state)]
        case GotIt(player):
            state.require_seated(player or "")
            if not state.winner:
                raise GameError("Nobody has guessed it.")
            return [{"type": "credit", "player": player}]
        case SpendToken(player):
            _require_token(state, player)
            return [{"type": "token", "player": player}]
    assert_never(action)


def _require_token(state: State, player: str) -> None:
    state.require_seated(player)
    if not state.rounds:
        raise GameError("Play a round first: questions and guesses come after one.")
    if state.is_inquiry:
        raise GameError("This turn is free, and a token cannot buy another.")
    if not state.tokens[player]:
        raise PlayerError(player, "no tokens left.")
    if Seating(player, "spends a token") in state.story[state.story.index(state.rounds[-1]) :]:
        raise PlayerError(player, "already spent a token this round.")


def _seating(state: State, actor: Who, action: SeatAction | SitOut | SitIn) -> list[Event]:
    if isinstance(action, Join | HandOver) or actor != action.player:
        require_host(actor)
    match action:
        case Join(name, level, is_stranger):
            joining = _joining(state, name, is_stranger)
            return [joining, *([_bot(state, joining["player"], level)] if level else [])]
        case Leave(player) if player == state.settings.rulemaster:
            if state.settings.by_hand:
                raise GameError("Only the RuleMaster knows this secret, so end the game first.")
            return [{"type": "dismiss"}, *turns.settled(state)]
        case Leave(player):
            event: Event = {"type": "leave", "player": player}
            return [event if state.rounds_left else event | {"played_out": True}]
        case SitOut(player):
            return [{"type": "sit", "player": player}]
        case SitIn(player):
            if player not in state.sitting_out:
                raise PlayerError(player, "not chosen to sit this round out.")
            return [{"type": "sit in", "player": player}]
        case HandOver(player, level):
            state.require_seated(player)
            return [_bot(state, player, level) | {"stand_in": True}]
    assert_never(action)


def _joining(state: State, text: str, is_stranger: bool) -> Event:
    others = filter(None, [state.settings.rulemaster, SOMEONE * state.settings.spoken])
    name = new_name(text, [*state.players, *others])
    if namesake(name, filter(None, [state.last_rulemaster])):
        raise GameError(f"{does(name, 'knows')} the secret, and so must wait for the next game.")
    earlier = namesake(name, state.tokens)
    if state.is_sealed and not earlier:
        raise GameError(f"The secret has been guessed, so {name} can join the next game.")
    event: Event = {"type": "join", "player": earlier or name}
    if earlier and is_stranger:
        return event | {"stranger": True}
    return event | {"own_cards": True} if earlier and state.deck < HAND else event


def _consequences(state: State) -> list[Event]:
    """The stack once its last card is in, and the end once nobody has a turn left."""
    if state.over or state.still_to_move or state.referred:
        return []
    if not state.rounds_left:
        # If nobody has won, a person may yet want to overrule the last verdict.
        is_settled = state.settings.blind or state.is_sealed
        return [{"type": "end"}] if is_settled and not state.settings.held_back else []
    if state.settings.by_hand:
        return []
    cards = [state.down[player] for player in state.playing]
    return [_round(state, cards, _stacked(state, cards), None) | {"players": list(state.playing)}]


def _require_rulemaster(state: State, actor: Who) -> None:
    if state.settings.blind or actor is not Role.RULEMASTER:
        raise GameError("Only a RuleMaster who is a person can do that.")


def _require_real_deck(state: State) -> None:
    if not state.settings.real_deck:
        raise GameError(
            "The computer deals this game, so each player plays a card from their hand."
        )


def _card(state: State, player: str, card: Card) -> Event:
    if not state.rounds_left:
        raise GameError("There are no rounds left, only the last guesses.")
    if player in state.sitting_out:
        raise PlayerError(player, "chosen to sit this round out.")
    if state.settings.real_deck:
        # A second card from one player corrects the first.
        for played in state.rounds:
            if card in played.cards:
                raise GameError(f"{card} was already played, in round {played.number}.")
        for other, down in state.down.items():
            if card == down and other != player:
                raise PlayerError(other, f"already played {card} in this round.")
    elif player in state.down:
        raise PlayerError(player, "already played a card in this round.")
    elif card not in state.hands[player]:
        raise PlayerError(player, f"no {card} in hand.")
    return {"type": "card", "player": player, "card": str(card)}


def _stacked(state: State, cards: Sequence[Card]) -> Stack:
    if state.secret is None:
        raise GameError("The RuleMaster gives the stack, best first, like QD > KH > 7S = 7C.")
    if not cards:
        raise GameError("Give the cards too, such as KH QD 7S 7C.")
    return Ranker(state.secret)(cards).tiers


def _given(state: State, stack: Stack, fixes: int | None) -> Event:
    if not state.settings.by_hand:
        raise GameError("The computer stacks this game's rounds, so give just the cards.")
    cards, down = cards_of(stack), [state.down[p] for p in state.playing if p in state.down]
    if fixes is None and not state.still_to_move and set(cards) == set(down):
        return _round(state, down, stack, None) | {"players": list(state.playing)}
    if state.settings.real_deck:
        return _round(state, cards, stack, fixes)
    if fixes is None or not 1 <= fixes <= len(state.rounds):
        raise GameError("Stack the cards that were played, once all are in.")
    if set(cards) != set((old := state.rounds[fixes - 1]).cards):
        raise GameError(f"Round {fixes} was {spell(old.cards)}, and only its order can change.")
    return _round(state, old.cards, stack, fixes) | {"players": list(old.players)}


def _round(state: State, cards: Sequence[Card], stack: Stack, fixes: int | None) -> Event:
    stacked = {"cards": spell(cards), "ranking": stack_text(stack)}
    if fixes is not None:
        return {"type": "fix", "round": fixes, **stacked}
    if state.referred:
        waiting = listed([turn.player for turn in state.referred])
        raise GameError(f"The RuleMaster has yet to answer {waiting}.")
    return {"type": "round", **stacked}


def _bot(state: State, player: str, level: str | None) -> Event:
    if level:
        require_level(level)
    return handed_over(player, level, real_deck=state.settings.real_deck)


def _pin(state: State, player: str, text: str | None) -> list[Event]:
    if not state.settings.helpful:
        raise GameError("Theories can be pinned only under the helpful house rule.")
    rules = None if text is None else str(parse(text))
    is_new = rules != state.pins.get(player)
    return [{"type": "pin", "player": player, "rules": rules}] if is_new else []


def _given_hint(state: State, text: str) -> Event:
    if text not in hints_to_give(view(state, Role.RULEMASTER)):
        raise GameError("That hint has been given, or a better one has taken its place.")
    return {"type": "hint", "player": None, "kind": "given", "text": text, "card": ""}


def _hint(state: State, actor: Who) -> Event:
    hint = next_hint(view(state, actor if isinstance(actor, str) else Role.TABLE), state.secret)
    card = str(hint.card or "")
    return {
        "type": "hint",
        "player": hint.player,
        "kind": hint.kind,
        "text": hint.text,
        "card": card,
    }
