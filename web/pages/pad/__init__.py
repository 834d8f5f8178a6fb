"""The RuleMaster's pad. It is one device's own, so each tap's reply carries the page."""

from dataclasses import replace

from rulelang import GameError

from ...rooms.pads import Pads
from ..visits import CLOSE, Fields, MovedOn, Page, Reply, Site, Visitor
from . import checks, rounds, setting_up
from .on_pad import PATH, OnPad

__all__ = ["PATH", "OnPad", "do", "page"]

_MOVES = setting_up.MOVES | rounds.MOVES | checks.MOVES
_SHEETS = setting_up.SHEETS | rounds.SHEETS | checks.SHEETS


def page(site: Site, pads: Pads, visitor: Visitor) -> Page:
    with pads.holding(visitor.device) as own:
        return Page("The RuleMaster's pad", _html(OnPad(site, own)))


def _html(on: OnPad) -> str:
    return rounds.html(on) if on.own.table else setting_up.html(on)


def do(on: OnPad, fields: Fields) -> Reply:
    if fields["do"] == "pad":
        return setting_up.arrive(on, fields)
    handler = _MOVES.get(fields["do"]) or _SHEETS.get(fields["do"])
    if handler is None:
        raise GameError("That is not something that can be done here.")
    try:
        if on.own.table and on.tap in on.own.table.taps:
            reply = CLOSE
        elif fields["at"] not in ("", on.at):
            raise MovedOn
        else:
            reply = handler(on, fields) or CLOSE
    except MovedOn as error:
        return Reply(str(error), refused=True, sheet="", page=_html(on))
    return replace(reply, page=reply.page or _html(on)) if fields["do"] in _MOVES else reply
