"""What the commands share about saved games."""

from dataclasses import dataclass

from rulelang.errors import StoreError
from rulelang.games import kinds
from rulelang.games.store import SavedGame, Store
from rulelang.saved import summary_of, unfinished

from .terminal import say

# A saved game's kind, and what plays it.
PLAYED_BY = {
    kinds.REFEREE: "rules referee",
    kinds.PLAY: "rules play",
    kinds.PROGRAM: "rulelang.Game",
    kinds.PHONES: "rules serve",
    kinds.PAD: "the pad of rules serve",
    kinds.LIARS_PHONES: "rules serve",
    kinds.LIARS_REFEREE: "rules liars referee",
    kinds.LIARS_PLAY: "rules liars play",
    kinds.LIARS_PROGRAM: "rulelang.liars.Game",
}


@dataclass(frozen=True)
class Record:
    """A saved game as `rules history` shows it. `details` become keys of its JSON."""

    details: dict[str, object]
    lines: list[str]


def find(name: str, kind: str) -> SavedGame:
    """The unfinished game of this kind with that id, or the newest for "last"."""
    store = Store()
    if name.lower() == "last":
        if game := next(unfinished(store, kind), None):
            return game
        raise StoreError(f"There is no unfinished game of `{PLAYED_BY[kind]}` to resume.")
    game = store.game(name)
    number = game.head.id
    if game.head.kind != kind:
        command = PLAYED_BY.get(game.head.kind, "a newer rulelang")
        raise StoreError(f"Game {number} belongs to `{command}`. Resume it there.")
    if summary_of(game).over:
        raise StoreError(f"Game {number} is over. `rules history {number}` shows it.")
    return game


def say_how_to_resume(kind: str, number: int | None) -> None:
    say(f"Saved. To carry on: {PLAYED_BY[kind]} --resume {number}")
