"""A report in plain words, for any front end."""

from rulelang.checker.effort_rating import HARD, VERY_HARD
from rulelang.checker.lookalikes import FEWEST_TELLING_ROUNDS
from rulelang.checker.report import Report

_MOST_GAMES = 100
# What each finding says of a secret.
FAULTS = {
    "no-effect": "changes nothing",
    "hidden-number": "has a number that nobody could work out",
    "rarely-revealed": "shows too rarely",
    "too-complex": "has too many things to guess",
}


def headline(report: Report) -> str:
    """The verdict and the effort in one phrase, with no full stop."""
    if not report.guessable:
        return "Not guessable"
    if not is_hard(report):
        return "Guessable"
    return f"Guessable, but {'very hard' if report.effort >= VERY_HARD else 'hard'}"


def is_hard(report: Report) -> bool:
    """Whether it passes the check, and yet many tables will not get it."""
    return report.guessable and report.effort >= HARD


def how_often(rounds: float) -> str:
    """So many rounds a game on average, in whole rounds. It follows "shows in"."""
    if not rounds:
        return "no round"
    if (games := round(1 / rounds)) > _MOST_GAMES:
        return f"less than one round in {_MOST_GAMES} games"
    if games > 1:
        return f"about one round in {games} games"
    if rounds < 1.5:
        return "about one round a game"
    # Too few must never be rounded up to enough.
    if rounds < FEWEST_TELLING_ROUNDS:
        return f"fewer than {FEWEST_TELLING_ROUNDS} rounds a game"
    return f"about {round(rounds)} rounds a game"
