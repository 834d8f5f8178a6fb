"""`rules history`."""

from importlib import import_module

import click

from rulelang.errors import StoreError, listed
from rulelang.games.store import SavedGame, Store

from .options import json_option
from .saved import COMMAND_OF, Record
from .terminal import print_json, say


@click.command("history")
@click.argument("game", required=False, metavar="[ID|last]")
@json_option
def command(game: str | None, as_json: bool) -> None:
    """List the saved games, or show one. A secret is shown only once its game is over."""
    games = [Store().game(game)] if game else Store().games()
    records = [(saved, _record(saved)) for saved in games]
    if as_json:
        results = [_as_json(saved, record) for saved, record in records]
        print_json(results[0] if game else results)
        return
    if not games:
        say("There are no saved games yet. `rules referee` or `rules play` starts one.")
    for saved, record in records:
        outcome = f"{record.winner} won" if record.winner else "nobody won"
        say(
            f"Game {saved.id}, {saved.started.astimezone():%Y-%m-%d %H:%M}, "
            f"{COMMAND_OF[saved.kind]}: {outcome if record.over else 'unfinished'}",
            "bold",
        )
        say(listed(record.players), indent=2)
        if game:
            say("\n".join(["", *record.lines]))


def _record(saved: SavedGame) -> Record:
    if saved.kind not in COMMAND_OF:
        raise StoreError(f"Game {saved.id} in {saved.store.path} needs a newer rulelang.")
    module = ".liars.record" if saved.kind.startswith("liars") else ".record"
    record: Record = import_module(module, __package__).record(saved)
    return record


def _as_json(saved: SavedGame, record: Record) -> dict[str, object]:
    return {
        "id": saved.id,
        "kind": saved.kind,
        "started": saved.started.isoformat(),
        "players": record.players,
        "over": record.over,
        "winner": record.winner,
        **record.details,
    }
