"""How the bets of those who are out have gone. They are for fun, and change nothing in the game."""

from collections.abc import Iterable
from typing import NamedTuple

from rulelang.liars.story import Happening, Round, Seating


class Tally(NamedTuple):
    right: int = 0
    made: int = 0


def tallies(story: Iterable[Happening]) -> dict[str, Tally]:
    """For everyone who has had a bet settled, the most right first."""
    found: dict[str, Tally] = {}
    for item in story:
        match item:
            case Round(bets=bets, holds=holds):
                for name, bet in bets.items():
                    right, made = found.get(name, Tally())
                    found[name] = Tally(right + (bet == holds), made + 1)
            case Seating(name, "joins" | "joins next"):
                # Whoever was out comes back only to watch, so this is a stranger with their name.
                found.pop(name, None)
    return dict(sorted(found.items(), key=lambda pair: (-pair[1].right, pair[1].made)))
