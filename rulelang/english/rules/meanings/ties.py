"""What the productions of ties.lark mean."""

from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.clauses import Said, rules_in
from rulelang.errors import Senseless
from rulelang.language.sets import ALL, Either, Trait, is_suit
from rulelang.language.tree import HIGHEST, LOWEST, Extreme, Rule, SuitOrder, TieBreak, Trump

means = Meanings()


@means
def ties_go_to(tie_winner: Said) -> Said:
    return _tie_breaks(tie_winner)


@means
def ties_go_by(trait: Trait, tie_winner: Said) -> Said:
    if trait == "rank":
        raise Senseless
    return _tie_breaks(tie_winner)


@means
def in_a_tie(tie_rule: Said) -> Said:
    return _tie_breaks(tie_rule)


@means
def breaks_ties(tie_side: Said) -> Said:
    return _tie_breaks(tie_side)


def _tie_breaks(said: Said) -> Said:
    rules = rules_in(said)
    # Three suits or four are an order, not a set.
    for rule in rules:
        if isinstance(rule, Trump) and isinstance(rule.cards, Either):
            members = rule.cards.members
            if len(members) > 2 and all(map(is_suit, members)):
                raise Senseless("An order of the suits names each of the four once.")
    breaks = [rule for rule in rules if _can_break_ties(rule)]
    if not rules or len(breaks) != len(rules):
        raise Senseless(
            "Ties can go to some cards, to suits in order, or to the higher or lower card."
        )
    return tuple(TieBreak(rule) for rule in breaks if isinstance(rule, Trump | SuitOrder | Extreme))


def _can_break_ties(rule: Rule) -> bool:
    if isinstance(rule, Trump):
        return rule.first and rule.cards != ALL
    return isinstance(rule, SuitOrder) or rule in (HIGHEST, LOWEST)
