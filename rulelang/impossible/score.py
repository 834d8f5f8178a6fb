"""The night: its score, and who keeps the next secret."""

from collections import Counter

from rulelang.games.score import Result
from rulelang.impossible.view import View


def _winners(view: View) -> tuple[str, ...]:
    """A cooperative win counts for everyone."""
    if view.winner is None:
        return ()
    return view.players if view.settings.cooperative else (view.winner,)


def result(view: View) -> Result | None:
    """A game that was stopped before its first stack has none."""
    if not (view.over and view.rounds):
        return None
    return Result(
        "impossible",
        _winners(view),
        view.players,
        len(view.rounds),
        tuple(view.also_right),
        view.settings.rulemaster,
        view.secret_text or "",
    )


def wins(view: View) -> dict[str, int]:
    """The wins of a run of games at a terminal, with this one's, most first."""
    score = Counter(view.earlier_wins)
    score.update(_winners(view))
    return dict(score.most_common())


def next_rulemaster(view: View) -> str | None:
    """The person who guessed. If none did, the RuleMaster stays on, whose name may be unknown."""
    return view.winner if view.winner in view.people else view.settings.rulemaster


def next_players(view: View, rulemaster: str | None) -> list[str]:
    """Everyone here but the next RuleMaster, with the last one in the last seat."""
    everyone = dict.fromkeys([*view.players, view.settings.rulemaster])
    return [name for name in everyone if name and name != rulemaster]
