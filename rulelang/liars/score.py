"""The night's score."""

from collections import Counter

from rulelang.games.score import Result
from rulelang.liars.view import TableView


def result(view: TableView) -> Result | None:
    return Result("liars", view.winners, view.players, len(view.rounds)) if view.over else None


def wins(view: TableView) -> dict[str, int]:
    """The wins of a run of games at a terminal, with this one's, most first."""
    score = Counter(view.earlier_wins)
    score.update(view.winners)
    return dict(score.most_common())
