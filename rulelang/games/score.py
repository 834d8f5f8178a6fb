"""One score for a night, over both games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

WIN, ALSO_RIGHT, GOOD_SECRET = 3, 2, 2
# A secret that is guessed sooner was too easy to earn its keeper anything.
GOOD_SECRET_ROUNDS = 4


@dataclass(frozen=True)
class Result:
    """How a game ended. `game` is as in the choices, and `keeper` is a human RuleMaster."""

    game: str
    winners: tuple[str, ...]
    players: tuple[str, ...] = ()
    rounds: int = 0
    also_right: tuple[str, ...] = ()
    keeper: str | None = None
    secret: str = ""

    @property
    def keeper_scores(self) -> bool:
        return bool(self.keeper and self.winners) and self.rounds >= GOOD_SECRET_ROUNDS

    @property
    def points(self) -> dict[str, int]:
        earned = dict.fromkeys(self.winners, WIN) | dict.fromkeys(self.also_right, ALSO_RIGHT)
        return earned | ({self.keeper: GOOD_SECRET} if self.keeper and self.keeper_scores else {})


class Place(NamedTuple):
    """Those with equal points share a `number`."""

    number: int
    name: str
    points: int


def places(results: Sequence[Result]) -> list[Place]:
    """Everyone who has played tonight, best first."""
    totals: Counter[str] = Counter()
    for result in results:
        totals.update(dict.fromkeys(filter(None, (*result.players, result.keeper)), 0))
        totals.update(result.points)
    return [
        Place(1 + sum(other > points for other in totals.values()), name, points)
        for name, points in totals.most_common()
    ]


def champions(results: Sequence[Result]) -> list[str]:
    return [place.name for place in places(results) if place.number == 1 and place.points]
