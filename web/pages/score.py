"""The night's closing table, and the taps that lead to it and from it."""

from rulelang.games.score import champions

from .render import confirm, render
from .visits import CLOSE, Fields, Handler, Here, Page, Reply


def page(here: Here) -> Page:
    html = render("closing", here=here, champions=champions(here.night.results))
    return Page("Tonight's results", html, live=True)


def _close_night(here: Here, fields: Fields) -> None:
    here.require_lead()
    here.room.keep(here.night.closed())


def _play_on(here: Here, fields: Fields) -> None:
    here.require_lead()
    here.room.keep(here.night.reopened())


def _new_night(here: Here, fields: Fields) -> Reply:
    here.require_lead()
    lobby = here.night.reopened(afresh=True)
    if asked := confirm(fields, "Put everyone's score back to 0?", "Start a new score"):
        return asked
    here.room.keep(lobby)
    return CLOSE


MOVES: dict[str, Handler] = {
    "close-night": _close_night,
    "play-on": _play_on,
    "new-night": _new_night,
}
