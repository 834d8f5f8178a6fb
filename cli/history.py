"""`rules history`."""

from dataclasses import replace
from importlib import import_module

import click

from rulelang.errors import StoreError
from rulelang.games import kinds
from rulelang.games.store import Damaged, Head, SavedGame, Store
from rulelang.saved import is_known, listing, summary_of
from rulelang.wording import listed

from .options import json_option
from .saved import PLAYED_BY, Record
from .terminal import print_json, say

_DAMAGED, _NEWER = "is damaged", "needs a newer rulelang"


@click.command("history")
@click.argument("game", required=False, metavar="[ID|last]")
@json_option
def command(game: str | None, as_json: bool) -> None:
    """List the saved games, or show one. A secret is shown only once its game is over."""
    store = Store()
    if game:
        _show(store.game(game), as_json)
    elif as_json:
        print_json([_listed_as_json(store, head) for head in listing(store)])
    else:
        lines = [line for head in listing(store) for line in _heading(head)]
        say(
            "\n".join(lines)
            or "There are no saved games yet. `rules referee` or `rules play` starts one."
        )


def _show(saved: SavedGame, as_json: bool) -> None:
    if not is_known(saved.head):
        raise StoreError(f"Game {saved.head.id} in {saved.store.path} {_NEWER}.")
    head, record = replace(saved.head, summary=summary_of(saved)), _record(saved)
    if as_json:
        print_json(_as_json(head) | record.details)
        return
    title, *rest = _heading(head)
    say(title, "bold")
    say("\n".join([*rest, "", *record.lines]))


def _heading(head: Head | Damaged) -> list[str]:
    if isinstance(head, Damaged):
        return [f"Game {head.id} {_DAMAGED}."]
    title = f"Game {head.id}, {head.started.astimezone():%Y-%m-%d %H:%M}"
    if not is_known(head) or head.summary is None:
        return [f"{title}, {_NEWER}."]
    players, over, winner = head.summary
    otherwise = "the win was shared" if head.kind in kinds.LIARS else "nobody won"
    outcome = (f"{winner} won" if winner else otherwise) if over else "unfinished"
    return [f"{title}, {PLAYED_BY[head.kind]}: {outcome}", f"  {listed(players)}"]


def _record(saved: SavedGame) -> Record:
    game = "liars" if saved.head.kind in kinds.LIARS else "impossible"
    record: Record = import_module(f".{game}.record", __package__).record(saved)
    return record


def _listed_as_json(store: Store, head: Head | Damaged) -> dict[str, object]:
    if isinstance(head, Head) and not is_known(head):
        return _as_json(head) | {"error": f"Game {head.id} {_NEWER}."}
    try:
        return _as_json(head) | _record(store.game(head.id)).details
    except StoreError:
        return _as_json(head) | {"error": f"Game {head.id} {_DAMAGED}."}


def _as_json(head: Head | Damaged) -> dict[str, object]:
    known = head if isinstance(head, Head) else None
    players, over, winner = (known and known.summary) or ((), False, None)
    return {
        "id": head.id,
        "kind": known and known.kind,
        "started": known and known.started.isoformat(),
        "players": players,
        "over": over,
        "winner": winner,
    }
