"""The pages that lead to puzzles: the archive with its record, and the ladder."""

import calendar
from collections import Counter
from datetime import date, timedelta

from rulelang.puzzles.addresses import date_in
from rulelang.puzzles.daily import FIRST_DAY
from rulelang.puzzles.ladder import rungs
from rulelang.puzzles.record import TOP_SCORE, next_rung

from ..render import render
from ..visits import Site
from .kept import Kept

_MONTHS_AT_ONCE = 3


def archive(site: Site, kept: Kept, at: str) -> str:
    """A few months, back from the one that has the day `at`."""
    day = min(date_in(at) or kept.today, kept.today)
    months: list[tuple[str, object]] = []
    while day >= FIRST_DAY and len(months) < _MONTHS_AT_ONCE:
        weeks = calendar.Calendar().monthdayscalendar(day.year, day.month)
        days = [[n and day.replace(day=n) for n in week] for week in weeks]
        open_weeks = [w for w in days if any(d and FIRST_DAY <= d <= kept.today for d in w)]
        months.append((f"{day:%B %Y}", open_weeks))
        day = date(day.year, day.month, 1) - timedelta(1)
    return render(
        "puzzles/archive",
        site=site,
        kept=kept,
        at=date_in(at) or "",
        months=months,
        earlier=day if day >= FIRST_DAY else None,
        first_day=FIRST_DAY,
        scores=Counter(kept.record.scores),
        top_score=TOP_SCORE,
    )


def ladder(site: Site, kept: Kept) -> str:
    results = [kept.rungs.get(rung.id) for rung in rungs()]
    shown = {"rungs": rungs(), "results": results, "current": next_rung(results)}
    return render("puzzles/ladder", site=site, kept=kept, top_score=TOP_SCORE, **shown)
