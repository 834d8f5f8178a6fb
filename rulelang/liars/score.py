"""The night's score."""

from collections import Counter

from rulelang.liars.view import TableView


def wins(view: TableView) -> dict[str, int]:
    """The night's wins with this game's, most first."""
    score = Counter(view.earlier_wins)
    score.update(view.winners)
    return dict(score.most_common())
