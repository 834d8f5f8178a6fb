"""Who may do what, and the events that follow."""

from collections.abc import Sequence
from functools import reduce
from random import Random
from typing import assert_never

from rulelang.cards import DECK, Card, shuffled, spell
from rulelang.errors import GameError
from rulelang.games.driver import Who, player_of, require_host
from rulelang.games.events import Event
from rulelang.games.names import does, namesake, new_name
from rulelang.games.seats import HandOver, Join, Leave, handed_over
from rulelang.liars.actions import (
    Action,
    Bet,
    Challenge,
    Loses,
    Pass,
    PickUp,
    Raise,
    Show,
)
from rulelang.liars.bots import bot
from rulelang.liars.events import apply, require_in, require_running
from rulelang.liars.state import State


def decide(state: State, actor: Who, action: Action) -> list[Event]:
    """Raises GameError if the rules do not allow it."""
    require_running(state.winners)
    events = _events(state, actor, action)
    return events + dealing(reduce(apply, events, state))


def dealing(state: State) -> list[Event]:
    """What the computer does as dealer: it shows the cards after a call, and deals each round."""
    if state.settings.real_deck or state.winners:
        return []
    if state.caller:
        shown = _shown(state, [card for hand in state.hands.values() for card in hand])
        return [shown, *dealing(apply(state, shown))]
    if state.hands:
        return []
    # Luck depends only on the place in the game, so a resumed game goes as it would have.
    place = f"{state.seed} {state.round - 1}{' again' * state.redeals}"
    deck = iter(shuffled(DECK, Random(f"deal {place}")))
    hands = [spell([next(deck) for _ in range(count)]) for count in state.counts.values()]
    return [{"type": "deal", "hands": hands}]


def require_undoable(now: State, before: State, actor: Who) -> None:
    if not now.settings.real_deck and [p for p in now.counts if p not in now.bots] != [actor]:
        raise GameError("Dealt cards may have been seen, so nothing can be taken back.")


def _events(state: State, actor: Who, action: Action) -> list[Event]:
    match action:
        case Raise(bid):
            return [{"type": "bid", "player": player_of(actor), "bid": str(bid)}]
        case Challenge(cards):
            call = {"type": "call", "player": player_of(actor)}
            return [call, *(_events(apply(state, call), actor, Show(cards)) if cards else [])]
        case Pass():
            require_in(state, player := player_of(actor))
            if player == state.turn or player not in state.awaited:
                raise GameError("You can let a bid go only when a bot is next.")
            return [{"type": "pass", "player": player}]
        case PickUp():
            player = player_of(actor)
            return [{"type": "pick up", "player": player}] if player in state.face_down else []
        case Bet(holds):
            bet = {"type": "bet", "player": (player := player_of(actor)), "holds": holds}
            return [] if state.bets.get(player) == holds else [bet]
        case Show(cards):
            _require_real_deck(state)
            if not cards:
                raise GameError(f"Show the {state.total} cards in play, or say who lost.")
            return [_shown(state, cards)]
        case Loses(player):
            _require_real_deck(state)
            return _lost(state, player)
        case Join(name, level, is_stranger):
            require_host(actor)
            joining = _joining(state, name, is_stranger)
            return [joining, *([_bot(state, joining["player"], level)] if level else [])]
        case Leave(player):
            if actor != player:
                require_host(actor)
            event: Event = {"type": "leave", "player": player}
            return [event | {"plays_on": True} if state.joining else event]
        case HandOver(player, level):
            require_host(actor)
            if player not in (*state.counts, *state.joining):
                raise GameError(does(player, "is not at the table."))
            return [_bot(state, player, level)]
    assert_never(action)


def _joining(state: State, text: str, is_stranger: bool) -> Event:
    name = new_name(text, [*state.counts, *state.joining])
    name = namesake(name, state.left) or name
    held = 1 if is_stranger else state.left.get(name, 1)
    event: Event = {"type": "join", "player": name, "held": held}
    if state.bids or not (held and state.hands):
        return event
    # Nobody has bid, so the newcomer is dealt in, and the others keep their cards.
    dealt = {card for hand in state.hands.values() for card in hand}
    deck = shuffled(DECK, Random(f"deal in {state.seed} {len(state.story)}"))
    cards = [card for card in deck if card not in dealt][: state.starting_count(held)]
    return event | {"cards": spell(cards)}


def _require_real_deck(state: State) -> None:
    if not state.settings.real_deck:
        raise GameError("The computer deals this game, and shows the cards itself.")


def _shown(state: State, cards: Sequence[Card]) -> Event:
    holds = state.standing is not None and state.standing.holds(cards)
    return {"type": "show", "cards": spell(cards), "holds": holds}


def _lost(state: State, loser: str) -> list[Event]:
    if not state.bids:
        raise GameError("There is no bid to settle yet. A round opens with a bid.")
    require_in(state, loser)
    bidder = state.bids[-1].player
    anyone = state.settings.anyone_calls and loser != bidder
    caller = state.caller or (loser if anyone else state.turn)
    if loser not in (bidder, caller):
        raise GameError(f"Only {bidder}, who bid, or {caller}, who called, can lose this round.")
    call = [] if state.caller else [{"type": "call", "player": caller}]
    return [*call, {"type": "show", "cards": "", "holds": loser == caller}]


def _bot(state: State, player: str, level: str | None) -> Event:
    if level:
        bot(level)
    return handed_over(player, level, real_deck=state.settings.real_deck)
