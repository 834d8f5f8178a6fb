"""A game as a fold over its events. They are saved as they are, so their keys are the format:

start    players, anyone_calls, rank_suits, and optionally seed (if dealt), bots, score and quick
deal     hands, one for each seat
bid      player, bid
show     cards (empty if the table only said who lost), holds
join     player, and optionally held (by one who comes back, 0 if out) and cards (if dealt in)
leave    player, and optionally plays_on (those who wait are dealt in, so nobody wins by it)
call, pass, pick up    player
bet      player, holds
bot      player, level (null for a person)
"""

from dataclasses import replace

from rulelang.cards import Card
from rulelang.errors import GameError
from rulelang.games.events import Event, saved_cards
from rulelang.games.names import does, is_you, require_table, whose
from rulelang.liars.bids import require_raise
from rulelang.liars.parser import parse_bid
from rulelang.liars.state import Settings, State
from rulelang.liars.story import Called, Happening, Opening, Round, Said, Seating, TakenBack
from rulelang.wording import counted, listed


def start(event: Event) -> State:
    players = [str(name) for name in event["players"]]
    require_table(len(players))
    settings = Settings(
        event["anyone_calls"], event["rank_suits"], "seed" not in event, "quick" in event
    )
    # Format 1 gave one level, for every seat but the first.
    bots = event.get("bots") or {name: event["level"] for name in players[1:] if "level" in event}
    counts = dict.fromkeys(players, 1)
    return _opened(
        State(settings, event.get("seed", 0), bots, event.get("score", {}), counts, players[0])
    )


def apply(state: State, event: Event) -> State:
    """The game after the event. Raises GameError if the rules do not allow it."""
    require_running(state.winners)
    if state.caller and event["type"] in ("bid", "call", "pass", "bet"):
        raise GameError(f"The bid has been called. Show the {state.total} cards in play.")
    if event["type"] in ("bid", "call", "pass", "pick up"):
        state = replace(state, face_down=state.face_down - {event["player"]})
    match event:
        case {"type": "deal", "hands": hands}:
            return _dealt(state, list(map(saved_cards, hands)))
        case {"type": "bid", "player": player, "bid": bid}:
            return _raised(state, Said(player, parse_bid(bid)))
        case {"type": "call", "player": player}:
            return _called(state, player)
        case {"type": "show", "cards": cards, "holds": holds}:
            return _settled(state, saved_cards(cards), holds)
        case {"type": "pass", "player": player}:
            return replace(state, passed=state.passed | {player})
        case {"type": "pick up"}:
            return state
        case {"type": "bet", "player": player, "holds": holds}:
            return _bet(state, player, holds)
        case {"type": "join", "player": str(player)}:
            return _joined(state, player, event.get("held", 1), saved_cards(event.get("cards", "")))
        case {"type": "leave", "player": player}:
            return _left(state, player, "plays_on" in event)
        case {"type": "bot", "player": player, "level": level}:
            bots = {name: own for name, own in state.bots.items() if name != player}
            return replace(state, bots=bots | {player: level} if level else bots)
    raise GameError("That is not something that happens in this game.")


def step_name(now: State, before: State, event: Event) -> str:
    owner = whose(event.get("player", ""))
    what = {
        "bid": f"the bid of {event.get('bid')}",
        "call": "the call",
        "show": "the cards shown" if event.get("cards") else "the result",
        "join": f"{owner} joining",
        "leave": f"{owner} leaving",
    }.get(event["type"], "the pass")
    # In format 1 a pass had no event, so its step starts with the next bot's move.
    return "the pass" if event.get("player") in now.bots else what


def taken_back(now: State, before: State, what: str) -> State:
    earlier = (item for item in now.story[len(before.story) :] if isinstance(item, TakenBack))
    return _told(before, *earlier, TakenBack(what))


def require_running(winners: tuple[str, ...]) -> None:
    if winners:
        raise GameError(f"The game is over: {listed(winners)} won.")


def require_in(state: State, player: str) -> None:
    if player not in state.counts:
        raise GameError(does(player, "is not in this round."))
    if not state.counts[player]:
        raise GameError(does(player, "is out of the game."))


def _told(state: State, *items: Happening) -> State:
    return replace(state, story=(*state.story, *items))


def _require_turn(state: State, player: str) -> None:
    require_in(state, player)
    if player != state.turn:
        others = "yours" if is_you(player) else whose(player)
        raise GameError(f"It is {whose(state.turn)} turn, not {others}.")


def _opened(state: State) -> State:
    """A fresh round, in which each newcomer holds as many cards as anyone does."""
    state = replace(state, hands={}, bids=(), caller=None, passed=frozenset(), bets={})
    if state.winners:
        return state
    state = _seated(state)
    return _told(state, Opening(state.round, state.counts))


def _seated(state: State) -> State:
    newcomers = {name: state.starting_count(held) for name, held in state.joining.items()}
    return replace(state, counts={**state.counts, **newcomers}, joining={})


def _dealt(state: State, hands: list[tuple[Card, ...]]) -> State:
    if state.hands or state.bids:
        raise GameError("This round has begun already.")
    is_one_deck = len({card for hand in hands for card in hand}) == state.total
    if list(map(len, hands)) != list(state.counts.values()) or not is_one_deck:
        raise GameError("The deal does not give each player the right number of cards.")
    return replace(state, hands=dict(zip(state.counts, hands, strict=True)))


def _raised(state: State, said: Said) -> State:
    _require_turn(state, said.player)
    require_raise(said.bid, state.standing, state.settings.rank_suits)
    turn = state.after(said.player)[0]
    return replace(_told(state, said), bids=(*state.bids, said), turn=turn, passed=frozenset())


def _called(state: State, player: str) -> State:
    if not state.bids:
        raise GameError("There is no bid to call yet. A round opens with a bid.")
    require_in(state, player)
    if player == state.bids[-1].player:
        raise GameError(f"{player} made that bid, and so cannot call it.")
    if not state.settings.anyone_calls:
        _require_turn(state, player)
    return replace(_told(state, Called(player)), caller=player)


def _bet(state: State, player: str, holds: bool) -> State:
    if state.counts.get(player) != 0:
        raise GameError("Only a player who is out can bet.")
    if not state.bids:
        raise GameError("There is no bid to bet on yet.")
    # It stays out of the story, which everyone sees, until the round is settled.
    return replace(state, bets={**state.bets, player: holds})


def _settled(state: State, cards: tuple[Card, ...], holds: bool) -> State:
    if state.caller is None:
        raise GameError("The cards are shown only after a call.")
    if cards and len(cards) != state.total:
        raise GameError(
            f"That is {counted(len(cards), 'card')}, but {state.total} are in play. "
            "Show them all together."
        )
    if state.hands and set(cards) != {card for hand in state.hands.values() for card in hand}:
        raise GameError("Those are not the cards that were dealt.")
    done = Round(
        state.round, state.counts, state.hands, state.bids, state.caller, cards, holds, state.bets
    )
    if cards and holds != done.bid.holds(cards):
        raise GameError("The verdict does not fit the cards.")
    loser = done.loser
    counts = {**state.counts, loser: 0 if done.knocks_out else state.counts[loser] + 1}
    opener = state.after(loser)[0] if done.knocks_out else loser
    state = replace(state, counts=counts, turn=opener, round=state.round + 1, redeals=0)
    face_down = frozenset(name for name in done.hands if counts[name])
    return _opened(_told(replace(state, face_down=face_down), done))


def _joined(state: State, player: str, held: int, cards: tuple[Card, ...]) -> State:
    require_table(len(state.counts) + len(state.joining) + 1)
    state = replace(state, left={name: own for name, own in state.left.items() if name != player})
    if not held:
        return _told(replace(state, counts={**state.counts, player: 0}), Seating(player, "watches"))
    state = replace(state, joining={**state.joining, player: held})
    if state.bids:
        return _told(state, Seating(player, "joins next"))
    state = _told(state, Seating(player, "joins"))
    if cards:
        return replace(_opened(state), hands={**state.hands, player: cards})
    return _opened(replace(state, redeals=state.redeals + 1))


def _left(state: State, player: str, plays_on: bool) -> State:
    if player not in (*state.counts, *state.joining):
        raise GameError(does(player, "is not at the table."))
    gone = replace(
        _told(state, Seating(player, "leaves")),
        counts={name: count for name, count in state.counts.items() if name != player},
        joining={name: held for name, held in state.joining.items() if name != player},
        left={**state.left, player: {**state.counts, **state.joining}[player]},
        bots={name: level for name, level in state.bots.items() if name != player},
        bets={name: bet for name, bet in state.bets.items() if name != player},
    )
    if not state.counts.get(player):
        return gone
    # The bids were about this player's cards too, so the round starts again.
    opener = state.bids[0].player if state.bids else state.turn
    opener = state.after(player)[0] if opener == player else opener
    gone = _seated(gone) if plays_on else gone
    return _opened(replace(gone, turn=opener, redeals=state.redeals + 1, face_down=frozenset()))
