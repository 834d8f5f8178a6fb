"""The catalogue's rules, as pools for the search."""

from collections.abc import Iterable
from functools import cache

from rulelang.catalogue.effort import cost_of
from rulelang.catalogue.repertoire import repertoire, unconditional
from rulelang.catalogue.rules import CATALOGUE
from rulelang.catalogue.stand_ins import STAND_INS
from rulelang.language.tree import Rule
from rulelang.search.pool import Pool


@cache
def solver_pool() -> Pool:
    """What the solver knows, and so all that the generator may draw."""
    return Pool(repertoire(), cost_of)


@cache
def plain_rules() -> dict[Rule, None]:
    """Every rule with no "if" that the check or the solver knows, in order."""
    return dict.fromkeys((*STAND_INS, *unconditional()))


@cache
def whole_pool(by_card: bool) -> Pool:
    return _pool(plain_rules() if by_card else plain_rules() | dict.fromkeys(repertoire()), by_card)


@cache
def catalogue_pool(by_card: bool) -> Pool:
    return _pool(CATALOGUE, by_card)


def _pool(rules: Iterable[Rule], by_card: bool) -> Pool:
    """`by_card` leaves out the rules that look at the rest of the round."""
    return Pool([rule for rule in rules if not (by_card and rule.reads_round)], cost_of)
