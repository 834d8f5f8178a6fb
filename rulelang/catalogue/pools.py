"""The catalogue's rules, as pools for the search."""

from functools import cache

from rulelang.catalogue.effort import cost_of
from rulelang.catalogue.repertoire import repertoire
from rulelang.catalogue.rules import CATALOGUE
from rulelang.catalogue.stand_ins import STAND_INS
from rulelang.search.pool import Pool


@cache
def solver_pool() -> Pool:
    """What the solver knows, and so all that the generator may draw."""
    return Pool(repertoire(), cost_of)


@cache
def catalogue_pool() -> Pool:
    return Pool(CATALOGUE, cost_of)


@cache
def whole_pool() -> Pool:
    """Every rule that the check or the solver knows."""
    return Pool(list(dict.fromkeys((*STAND_INS, *repertoire()))), cost_of)
