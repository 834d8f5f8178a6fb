"""One puzzle's page, its sheets and its moves."""

import random
from datetime import timedelta

from rulelang import RuleLangError, RuleSet, parse_cards
from rulelang.impossible.story import parse_saved
from rulelang.impossible.theories import trial
from rulelang.puzzles.addresses import Place, drawn, link_to
from rulelang.puzzles.attempt import Attempt, RuledOut
from rulelang.puzzles.ladder import rungs
from rulelang.puzzles.record import Result

from ..editor import editor
from ..render import confirm, render, sheet, why_sheet
from ..theories import theory_sheet
from ..visits import Fields, Reply, Site
from .kept import Progress
from .sending import send_sheet

_SEEDS = 10**6


def html(site: Site, place: Place, progress: Progress) -> str:
    attempt, kept = progress.attempt, progress.kept
    is_pinned = progress.pin and not attempt.ending
    before = place.day and place.day - timedelta(1)
    is_unfinished = before and kept.record.results.get(before) == Result("begun")
    return render(
        "puzzles/puzzle",
        site=site,
        place=place,
        kept=kept,
        attempt=attempt,
        is_damaged=progress.is_damaged,
        difficulty=len(place.puzzle.rules),
        secret=place.puzzle.rules if attempt.ending else None,
        trial=trial(progress.pin, attempt.stacks) if is_pinned else None,
        read=parse_saved,
        rungs=rungs() if place.rung else (),
        yesterday=before if is_unfinished and place.day == kept.today else None,
    )


def do(site: Site, place: Place, progress: Progress, fields: Fields) -> Reply:
    attempt = progress.attempt
    match fields["do"]:
        case "another":
            puzzle = drawn(fields.number("difficulty", 1, 3), random.randrange(_SEEDS))
            return Reply(go=site.prefix + link_to(puzzle))
        case "why":
            return why_sheet(place.puzzle.rules if attempt.ending else None, fields)
        case "send":
            return _sending(site, place, attempt, fields)
        case _ if attempt.ending:
            return Reply("This puzzle is over.", sheet="", page=html(site, place, progress))
        case "guessing" | "theorising":
            return _wording(place, attempt, fields)
        case "picking":
            return sheet("puzzles/picking", attempt=attempt)
        case _ if progress.kept.is_blank:
            # The move would be kept in place of progress that has not been seen.
            return Reply(
                "The puzzle was not ready. Tap that again.", page=html(site, place, progress)
            )
        case "give-up" if asking := confirm(fields, _give_up(place, progress), "Give up"):
            return asking
    progress = progress.after(place, *_moved(progress, fields))
    done = {"guess": _draft(place, "guessing"), "pin": _draft(place, "theorising")}
    page = html(site, place, progress)
    return Reply(sheet="", page=page, done=done.get(fields["do"]), keep=progress.kept.text)


def _moved(progress: Progress, fields: Fields) -> tuple[Attempt, str]:
    attempt, pin = progress.attempt, progress.pin
    match fields["do"]:
        case "experiment":
            return attempt.experiment(parse_cards(" ".join(fields.all("card")))), pin
        case "hint":
            return attempt.hint(), pin
        case "guess":
            return attempt.guess(parse_saved(fields["say"]), anyway=bool(fields["anyway"])), pin
        case "give-up":
            return attempt.give_up(), pin
        case "pin":
            return attempt, fields["say"] and str(parse_saved(fields["say"]))
    raise RuleLangError("That is not something that can be done here.")


def _give_up(place: Place, progress: Progress) -> str:
    kept = progress.kept
    has_streak = place.day == kept.today and kept.record.streak(kept.today)
    return f"Give up and see the secret?{' Your streak will end.' if has_streak else ''}"


def _draft(place: Place, what: str) -> str:
    return f"{'guess' if what == 'guessing' else 'theory'} {place.path}"


def _wording(place: Place, attempt: Attempt, fields: Fields) -> Reply:
    guesses = [step.guess for step in attempt.steps if step.guess]
    earlier = ("Start from my last guess", guesses[-1]) if guesses else None
    e = editor(fields, fields["do"], _draft(place, fields["do"]), earlier=earlier)
    if e.what == "theorising":
        return theory_sheet(e, attempt.stacks, place.path)
    offers = filter(None, (reading.offer for reading in e.readings))
    ruled_out = {offer.text: _ruled_out(attempt, offer.rules) for offer in offers}
    return sheet("puzzles/guessing", e=e, attempt=attempt, at=place.path, ruled_out=ruled_out)


def _ruled_out(attempt: Attempt, guess: RuleSet) -> RuledOut | None:
    try:
        attempt.guess(guess)
    except RuledOut as free:
        return free
    return None


def _sending(site: Site, place: Place, attempt: Attempt, fields: Fields) -> Reply:
    name = f"Impossible Poker: {place.title}"
    lines = [name, *(attempt.share_lines() if attempt.ending else ["Can you find the secret?"])]
    title = "Share your result" if attempt.ending else "Send this puzzle"
    return send_sheet(site, fields, title, lines, link_to(place.puzzle))
