"""Which puzzle an address shows, and the name under which a browser keeps its progress."""

import hashlib
import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from rulelang.errors import RuleLangError
from rulelang.puzzles import links
from rulelang.puzzles.daily import FIRST_DAY, code_of_day, codes, puzzle_of
from rulelang.puzzles.ladder import rungs
from rulelang.puzzles.new_puzzle import puzzle as new_puzzle
from rulelang.puzzles.puzzle import Puzzle

TODAY, ARCHIVE, LADDER = "/puzzle", "/puzzle/archive", "/ladder"
PLAYERS = 4


class NotYet(RuleLangError):
    """A day that has not come."""


@dataclass(frozen=True)
class Place:
    """`entry` names it in browsers' storage, so its forms can never change."""

    puzzle: Puzzle
    path: str
    title: str
    entry: str
    day: date | None = None
    rung: int | None = None


def _fingerprint(puzzle: Puzzle) -> str:
    """It outlasts a change of wording and gives nothing away."""
    stacks = [[sorted(map(str, tier)) for tier in stack.tiers] for stack in puzzle.stacks]
    return hashlib.sha256(f"{len(puzzle.rules)} {stacks}".encode()).hexdigest()[:12]


def link_to(puzzle: Puzzle) -> str:
    return links.PATH + links.code_of(puzzle)


def date_in(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else None
    except ValueError:
        return None


def day_at(path: str) -> date | None:
    return date_in(path.removeprefix(f"{TODAY}/"))


def path_in(link: str) -> str:
    """The address in a whole link, wherever its pages are. Anything else is taken for a code."""
    found = re.findall(rf"(?:{TODAY}|{LADDER})(?:/[0-9-]+)*(?=/?(?:$|[?#]))", link.strip())
    return found[-1] if found and links.PATH not in link else links.PATH + links.code_in(link)


def place_at(path: str, today: date) -> Place:
    if day := today if path == TODAY else day_at(path):
        if day > today:
            raise NotYet(f"That puzzle opens on {_in_words(day)}. No peeking!")
        return of_day(day)
    if found := re.fullmatch(rf"{LADDER}/([0-9]{{1,9}})", path):
        return of_rung(int(found[1]))
    if f"{path}/".startswith(links.PATH):
        return _linked(links.puzzle_in(links.code_in(f"{path}/")), today)
    if found := re.fullmatch(rf"{TODAY}/([1-3])/([0-9]{{1,9}})", path):
        return _alone(drawn(int(found[1]), int(found[2])), path)
    raise RuleLangError(
        "There is no puzzle at this address. The link may be cut short or mistyped."
    )


def of_day(day: date) -> Place:
    if day < FIRST_DAY:
        raise RuleLangError(f"The first puzzle was on {_in_words(FIRST_DAY)}.")
    return Place(
        puzzle_of(day), f"{TODAY}/{day}", f"{day:%a} {day.day} {day:%b %Y}", f"day {day}", day
    )


def of_rung(number: int) -> Place:
    if not 1 <= number <= len(rungs()):
        raise RuleLangError(f"The ladder's rungs go from 1 to {len(rungs())}.")
    rung, title = rungs()[number - 1], f"Rung {number} of {len(rungs())}"
    return Place(rung.puzzle, f"{LADDER}/{number}", title, f"rung {rung.id}", rung=number)


@lru_cache(maxsize=64)
def drawn(difficulty: int, seed: int) -> Puzzle:
    """The easiest are a newcomer's first sight of the game, so they have no sums."""
    return new_puzzle(difficulty, seed, style="kids" if difficulty == 1 else "classic")


def _linked(puzzle: Puzzle, today: date) -> Place:
    """A friend's result leads to the same day or rung, and so to the player's own progress."""
    code, stacks = links.code_of(puzzle), tuple(stack.tiers for stack in puzzle.stacks)
    # It may be tomorrow already where the friend is.
    for ago in range(-1, min(len(codes()) - 1, (today - FIRST_DAY).days + 1)):
        if code_of_day(day := today - timedelta(ago)) == code:
            return of_day(day)
    for number, rung in enumerate(rungs(), 1):
        if rung.stacks == stacks and rung.puzzle == puzzle:
            return of_rung(number)
    return _alone(puzzle, link_to(puzzle))


def _alone(puzzle: Puzzle, path: str) -> Place:
    return Place(puzzle, path, "A puzzle", f"link {_fingerprint(puzzle)}")


def _in_words(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B} {day.year}"
