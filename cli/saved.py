"""What the commands share about saved games."""

from collections.abc import Callable
from dataclasses import dataclass

from rulelang.errors import StoreError
from rulelang.games.store import SavedGame, Store

from .terminal import say

# A saved game's kind, and the command that plays it.
COMMAND_OF = {
    "referee": "rules referee",
    "play": "rules play",
    "liars-referee": "rules liars referee",
    "liars-play": "rules liars play",
}


@dataclass(frozen=True)
class Record:
    """A saved game as `rules history` shows it. `details` become keys of its JSON."""

    players: tuple[str, ...]
    over: bool
    winner: str | None
    details: dict[str, object]
    lines: list[str]


def resume(name: str, kind: str, is_over: Callable[[SavedGame], bool]) -> SavedGame:
    """The unfinished game of this kind with that id, or the newest for "last"."""
    store = Store()
    if name.lower() == "last":
        for game in reversed(store.games()):
            if game.kind == kind and not is_over(game):
                return game
        raise StoreError(f"There is no unfinished game of `{COMMAND_OF[kind]}` to resume.")
    game = store.game(name)
    if game.kind != kind:
        command = COMMAND_OF.get(game.kind, "a newer rulelang")
        raise StoreError(f"Game {game.id} belongs to `{command}`. Resume it there.")
    if is_over(game):
        raise StoreError(f"Game {game.id} is over. `rules history {game.id}` shows it.")
    return game


def say_how_to_resume(game: SavedGame) -> None:
    say(f"Saved. To carry on: {COMMAND_OF[game.kind]} --resume {game.id}")
