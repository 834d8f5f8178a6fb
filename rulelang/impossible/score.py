"""The night: its score, and who keeps the next secret."""

from collections import Counter

from rulelang.impossible.view import View


def wins(view: View) -> dict[str, int]:
    """The night's wins with this game's, most first. A cooperative win counts for everyone."""
    score = Counter(view.earlier_wins)
    if view.winner:
        score.update(view.players if view.settings.cooperative else [view.winner])
    return dict(score.most_common())


def next_rulemaster(view: View) -> str | None:
    """The person who guessed. If none did, the RuleMaster stays on, whose name may be unknown."""
    return view.winner if view.winner in view.people else view.settings.rulemaster


def next_players(view: View, rulemaster: str | None) -> list[str]:
    """Everyone here but the next RuleMaster, with the last one in the last seat."""
    everyone = dict.fromkeys([*view.players, view.settings.rulemaster])
    return [name for name in everyone if name and name != rulemaster]
