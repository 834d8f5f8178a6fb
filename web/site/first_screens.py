"""Every puzzle as nobody has touched it, laid out ahead of time for static/early.mjs to show."""

import json
import re
from datetime import timedelta

from rulelang.puzzles.addresses import LADDER, Place, of_day, of_rung
from rulelang.puzzles.daily import FIRST_DAY, codes
from rulelang.puzzles.ladder import rungs

from ..pages import puzzles
from ..pages.puzzles import playing
from ..pages.puzzles.kept import Kept
from ..pages.visits import Fields
from .runtime import SITE

_DAYS_IN_A_FILE = 28
# Nearly all of a page is lines and cards that the others have too.
_PIECE = re.compile(r'(?<=\n)|(?=<span class="(?:stack|tier|card)\b)')


def calendar() -> dict[str, object]:
    """What the browser needs to find a date's file."""
    return {"first": str(FIRST_DAY), "days": len(codes()), "each": _DAYS_IN_A_FILE}


def files() -> dict[str, bytes]:
    """Days go by their place in the calendar, which comes round again, and rungs by their path."""
    ladder = {LADDER: [puzzles.page(SITE, LADDER).html]}
    ladder |= {place.path: _drawn(place) for place in map(of_rung, range(1, len(rungs()) + 1))}
    groups = {"ladder": ladder}
    for number in range(len(codes())):
        place = of_day(FIRST_DAY + timedelta(number))
        groups.setdefault(f"days-{number // _DAYS_IN_A_FILE}", {})[str(number)] = [
            html.replace(str(place.day), "{day}").replace(place.title, "{title}")
            for html in _drawn(place)
        ]
    return {f"{name}.json": _packed(screens) for name, screens in groups.items()}


def _drawn(place: Place) -> list[str]:
    """The page, and the sheet for a guess."""
    untouched = Kept(place.day or FIRST_DAY, is_blank=True).of(place)
    page = playing.html(SITE, place, untouched)
    sheet = playing.do(SITE, place, untouched, Fields([("do", "guessing")])).sheet
    # Which day is today is for the browser to say.
    return [page if place.day else page.replace(f"/{FIRST_DAY}", ""), sheet or ""]


def _packed(screens: dict[str, list[str]]) -> bytes:
    pieces: dict[str, int] = {}
    numbered = {
        name: [[pieces.setdefault(p, len(pieces)) for p in _PIECE.split(html)] for html in own]
        for name, own in screens.items()
    }
    return json.dumps({"pieces": list(pieces), "screens": numbered}, separators=(",", ":")).encode()
