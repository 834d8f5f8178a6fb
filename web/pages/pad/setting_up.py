"""The pad between games: the secret, the choices and the names."""

from dataclasses import replace
from functools import lru_cache

from rulelang import GameError, check, parse
from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.checker.report import worth_reading
from rulelang.impossible.pad import Pad

from ..choices import with_choice
from ..render import render, sheet
from ..turns import composing
from ..visits import Fields, Reply
from .on_pad import PATH, Handler, OnPad

_checked = lru_cache(maxsize=32)(check)


def html(on: OnPad) -> str:
    is_lost = on.pad.game is not None
    if is_lost or not on.pad.stage:
        on.own.keep(on.pad.drawn(on.own.store))
    pad = on.pad
    report = pad.secret and _checked(pad.secret, players=len(pad.lineup))
    return render(
        "pad/setup",
        on=on,
        pad=pad,
        is_lost=is_lost,
        report=report,
        findings=worth_reading(report) if report else (),
        sizes=[(size, size) for size in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)],
    )


def arrive(on: OnPad, fields: Fields) -> Reply:
    """From the front page, or from the workbench with a secret. A game in play carries on."""
    table, going = on.own.table, Reply(sheet="", go=on.site.prefix + PATH)
    if not fields["use"]:
        if table and on.view.over:
            on.own.keep(_between_games(on).drawn(on.own.store))
        return going
    secret = parse(fields["use"])
    if table and on.view.rounds and not on.view.over and not fields["sure"]:
        question = f"The pad is in round {on.view.round} of a game. Stop it, and use this secret?"
        kept = {"use": fields["use"], "players": fields["players"], "sure": "1", "final": ""}
        return sheet("confirm", question=question, yes="Stop it", do="pad", kept=kept)
    players = fields.number("players", FEWEST_PLAYERS, MOST_PLAYERS, on.pad.players)
    if table:
        table.stop()
    pad = _between_games(on).keeping(secret)
    on.own.keep(pad if pad.names else pad.counted(players))
    return going


def _between_games(on: OnPad) -> Pad:
    if on.own.table is None:
        return on.pad
    if not on.view.over:
        raise GameError("End this game first.")
    return replace(on.pad.after(on.view), game=None)


def _draw(on: OnPad, fields: Fields) -> None:
    pad = _between_games(on)
    on.own.keep(pad.keeping(parse(fields["use"])) if fields["use"] else pad.drawn(on.own.store))


def _waiting(on: OnPad) -> Pad:
    if on.own.table:
        raise GameError("The game has begun.")
    return on.pad


def _choose(on: OnPad, fields: Fields) -> None:
    pad, key, store = _waiting(on), fields["key"], on.own.store
    if key == "players":
        on.own.keep(pad.counted(fields.number("value", FEWEST_PLAYERS, MOST_PLAYERS)))
    elif key == "keeper":
        on.own.keep(pad.kept_by(store, computer=fields["value"] == "computer"))
    else:
        on.own.keep(pad.chosen(with_choice(pad.choices, key, fields["value"]), store))


def _name(on: OnPad, fields: Fields) -> None:
    on.own.keep(_waiting(on).named(fields["names"]))


def _start(on: OnPad, fields: Fields) -> None:
    on.own.keep(*_between_games(on).started(on.own.store))


def _keep(on: OnPad, fields: Fields) -> Reply:
    draft = on.draft("composing")
    on.own.keep(*_waiting(on).keeping(parse(fields["say"])).started(on.own.store))
    return Reply(sheet="", done=draft)


def _composing(on: OnPad, fields: Fields) -> Reply:
    pad, store = _waiting(on), on.own.store
    draft, players = on.draft("composing"), len(pad.lineup)
    return composing(fields, draft, players, lambda: pad.new_secret(store), pad.choices.style)


MOVES: dict[str, Handler] = {
    "draw": _draw,
    "choose": _choose,
    "name": _name,
    "start": _start,
    "keep": _keep,
}
SHEETS: dict[str, Handler] = {
    "composing": _composing,
    "naming": lambda on, fields: sheet("pad/naming", pad=on.pad),
}
