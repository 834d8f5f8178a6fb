"""Puzzles. The server keeps nothing: each tap brings what the browser has kept, and its date."""

from datetime import date

from rulelang import RuleLangError
from rulelang.puzzles.addresses import ARCHIVE, LADDER, TODAY, NotYet, day_at, place_at

from ..render import render
from ..visits import Fields, Page, Reply, Site
from . import lists, playing
from .kept import Kept

PATHS = (TODAY, LADDER)


def page(site: Site, path: str) -> Page:
    """It is blank: it knows nothing yet of the player, and asks their browser at once."""
    return _page(site, path.rstrip("/"), Kept(date.today(), is_blank=True))


def _page(site: Site, path: str, kept: Kept, at: str = "") -> Page:
    if path == ARCHIVE:
        return Page("Earlier puzzles", lists.archive(site, kept, at))
    if path == LADDER:
        return Page("The ladder", lists.ladder(site, kept))
    try:
        place = place_at(path, kept.today)
    except RuleLangError as error:
        # It too asks the browser, whose own date may open the puzzle.
        title = "Not yet" if isinstance(error, NotYet) else "No puzzle here"
        shown = {"title": title, "message": str(error), "is_blank": kept.is_blank}
        return Page(title, render("puzzles/none", site=site, **shown), status=404)
    title = "Puzzle of the day" if place.day else place.title
    return Page(title, playing.html(site, place, kept.of(place)))


def run(site: Site, path: str, fields: Fields) -> Reply:
    path, kept = path.rstrip("/"), Kept.sent(fields)
    is_recall = fields["do"] == "recall"
    if path == TODAY and (shown := day_at(fields["at"])):
        # A page that is left open past midnight keeps its puzzle until that is over.
        is_playing = kept.opened and not kept.is_over and shown <= kept.today
        path = fields["at"] if is_playing or not is_recall else TODAY
    if is_recall or path == ARCHIVE:
        return Reply(page=_page(site, path, kept, fields["at"]).html)
    place = place_at(path, kept.today)
    return playing.do(site, place, kept.of(place), fields)
