"""A game as saved events. One event is all the moves of one action, so `undo` takes back one."""

from collections.abc import Iterable, Sequence

from rulelang.cards import parse_cards, spell
from rulelang.errors import GameError
from rulelang.games.store import Event, standing
from rulelang.liars.game import Challenge, Deal, Game, Move, Raise, Show, after, new_game
from rulelang.liars.parser import parse_bid


def start_event(game: Game, moves: Iterable[Move] = ()) -> Event:
    return {
        **action_event(game, moves),
        "type": "start",
        "players": list(game.players),
        "anyone_calls": game.anyone_calls,
        "rank_suits": game.rank_suits,
    }


def action_event(game: Game, moves: Iterable[Move]) -> Event:
    """Raises GameError if a move is not allowed."""
    written = []
    for move in moves:
        game = after(game, move)
        written.append(_written(move, game))
    return {"type": "action", "moves": written}


def replay(events: Sequence[Event]) -> Game:
    start, *actions = standing(events)
    if start["type"] != "start" or any(action["type"] != "action" for action in actions):
        raise GameError("These are not the events of a game of Liar's Poker.")
    players = tuple(map(str, start["players"]))
    game = new_game(players, anyone_calls=start["anyone_calls"], rank_suits=start["rank_suits"])
    for event in (start, *actions):
        for entry in event["moves"]:
            game = after(game, _read(entry, players))
            if entry["type"] == "show" and entry["holds"] != game.rounds[-1].holds:
                raise GameError("The saved verdict does not fit the saved cards.")
    return game


def moves_of(event: Event, game: Game) -> list[Move]:
    return [_read(entry, game.players) for entry in event["moves"]]


def _written(move: Move, result: Game) -> Event:
    match move:
        case Deal(hands):
            return {"type": "deal", "hands": [spell(hand) for hand in hands]}
        case Raise(seat, bid):
            return {"type": "bid", "player": result.players[seat], "bid": str(bid)}
        case Challenge(seat):
            return {"type": "call", "player": result.players[seat]}
        case Show(cards):
            return {"type": "show", "cards": spell(cards), "holds": result.rounds[-1].holds}


def _read(entry: Event, players: tuple[str, ...]) -> Move:
    match entry:
        case {"type": "deal", "hands": hands}:
            return Deal(tuple(map(parse_cards, hands)))
        case {"type": "bid", "player": player, "bid": bid}:
            return Raise(players.index(player), parse_bid(bid))
        case {"type": "call", "player": player}:
            return Challenge(players.index(player))
        case {"type": "show", "cards": cards}:
            return Show(parse_cards(cards))
    raise GameError("A saved move is of no known kind.")
