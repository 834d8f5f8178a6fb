"""The round of a game that showed its secret best."""

from collections.abc import Sequence

from rulelang.impossible.guesses import refuting_round
from rulelang.impossible.story import Round
from rulelang.impossible.theories import surprises
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import HIGHEST
from rulelang.search.edits import drops


def clearest_round(secret: RuleSet, rounds: Sequence[Round]) -> Round | None:
    """The one that needed most of the secret's parts, and then looked least like high card wins.

    It is None if no round needed any.
    """
    lesser = [RuleSet(edit.rules or (HIGHEST,)) for edit in drops(rules_of(secret))]

    def parts_shown(played: Round) -> int:
        return sum(refuting_round(left, [played]) is not None for left in lesser)

    def clarity(played: Round) -> tuple[int, int, int]:
        return parts_shown(played), len(surprises(played.stack)), len(played.stack)

    # A person may have stacked a round wrongly, and the secret's reasons would not explain it.
    best = max((r for r in rounds if not refuting_round(secret, [r])), key=clarity, default=None)
    return best if best and parts_shown(best) else None
