"""What the productions of sentences.lark mean."""

from collections.abc import Sequence

from rulelang.errors import Senseless
from rulelang.language.reading.clauses import (
    Beats,
    Said,
)
from rulelang.language.reading.joining import join, without_fragments
from rulelang.language.tree import SuitCircle, SuitOrder, Trump
from rulelang.parsing.meanings import Ambiguous, Meanings

means = Meanings()


@means
def sentence(rules: Said) -> Said:
    return without_fragments(rules)


@means
def joined(rules: Said, joint: str, rule: Said) -> Said | Ambiguous:
    return join(rules, joint, rule)


@means
def aside(rules: Said, bracketed: Said, joint: str = "aside") -> Said | Ambiguous:
    return join(rules, joint, without_fragments(bracketed))


@means
def then_by(rules: Said, trait: str) -> Said:
    """After an order, "then by number" only restates what orders the cards inside a band."""
    if trait != "rank" or not isinstance(rules[-1], Beats | SuitOrder | SuitCircle | Trump):
        raise Senseless
    return rules


@means
def joint(joints: Sequence[str]) -> str:
    """The joint that a run of joining words such as ", and then" comes to."""
    strongest = ("otherwise", "but", "so", "colon", "comma", "then", "also", "and")
    return next(kind for kind in strongest if kind in joints)
