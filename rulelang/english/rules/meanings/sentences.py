"""What the productions of sentences.lark mean."""

from collections.abc import Sequence

from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.clauses import (
    EXAMPLE,
    GLOSS,
    INSTANCE,
    Beats,
    Said,
)
from rulelang.english.rules.joining import join, without_fragments
from rulelang.errors import Senseless
from rulelang.language.sets import Rank
from rulelang.language.transforms import Worth
from rulelang.language.tree import If, Rule, SuitCircle, SuitOrder, Trump

means = Meanings()
_STRONGEST = ("otherwise", "above", "later", "but", "so", "colon", "comma", "then", "also", "and")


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
def following(rule: Said) -> Said:
    return rule if rule[0] == EXAMPLE else (EXAMPLE, *rule)


@means
def reworded(rule: Said) -> Said:
    return EXAMPLE, GLOSS, *(rule[1:] if rule[0] == EXAMPLE else rule)


@means
def in_other_words(rules: Said, rule: Said) -> Said | Ambiguous:
    return join(rules, "so", reworded(rule))


@means
def side_by_side(terse: Said, rule: Said) -> Said:
    # In "hearts +2 if a king is played …" the condition may belong to either rule.
    if not isinstance(rule[0], Rule | Beats) or isinstance(rule[0], If):
        raise Senseless
    return terse + rule


@means
def then_by(rules: Said, trait: str) -> Said:
    """After an order, "then by number" only restates what orders the cards inside a band."""
    if trait != "rank" or not isinstance(rules[-1], Beats | SuitOrder | SuitCircle | Trump):
        raise Senseless
    return rules


@means
def joint(joints: Sequence[str]) -> str:
    """The joint that a run of joining words such as ", and then" comes to."""
    return next(kind for kind in _STRONGEST if kind in joints)


@means
def as_it_was(rules: Said, rank: int, amount: int) -> Said | Ambiguous:
    return join(rules, "so", (INSTANCE, Worth(Rank(rank), amount)))
