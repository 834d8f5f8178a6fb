"""Repairs for the measures, which have no relatives in the catalogue."""

from collections.abc import Iterator
from dataclasses import replace

from rulelang.language.measures import Halved, Measure, RankOrder, Remainder, Squared, Wrapped
from rulelang.language.sets import ALL, Named
from rulelang.language.transforms import Multiply
from rulelang.language.tree import Rule

_SMALL_DIVISORS = (5, 4, 3)
_MIDDLE_RANK = 8
_RED = Named("red")


def kindred(rule: Rule) -> Iterator[Rule]:
    """Rules on the same theme that show more often or are plainer, the most alike first."""
    if isinstance(rule, RankOrder):
        plainer = rule
        while len(moved := plainer.moved) > 1:
            yield (plainer := plainer.put_back(moved[-1]))
        yield Wrapped(rule.cards, _MIDDLE_RANK)
    if isinstance(rule, Remainder):
        yield from (replace(rule, divisor=divisor) for divisor in _SMALL_DIVISORS)
    # To square or halve every card keeps the order, so those go to half of the deck.
    if isinstance(rule, Measure):
        yield replace(rule, cards=_RED if isinstance(rule, Squared | Halved) else ALL)
    if isinstance(rule, Squared):
        yield from (Multiply(_RED if rule.cards == ALL else rule.cards, by) for by in (3, 2))
