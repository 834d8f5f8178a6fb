"""The numbers that people reach for in a threshold: a total, an above or below, a closest to.

A count of cards needs none of this, since effort already puts the smaller count first.
"""

from functools import lru_cache

from rulelang.language.conditions import Total
from rulelang.language.node import Node, walk
from rulelang.language.sets import Range
from rulelang.language.tree import Distance

_BLACKJACK, _MIDDLE_RANK = 21, 7
_LAST = 3
_FURTHEST_STEP = 10


def _turn(number: int) -> int:
    """People try 21 first, then 7 and the tens, then the fives, and then the rest."""
    if number == _BLACKJACK:
        return 0
    return 1 if number == _MIDDLE_RANK or number % 10 == 0 else 2 if number % 5 == 0 else _LAST


def is_round(number: int) -> bool:
    return _turn(number) < _LAST


def _thought_of(node: Node, said: int) -> int:
    """The number that people have in mind: "above 29" is "30 or more"."""
    inclusive = {"above": said + 1, "below": said - 1}.get(getattr(node, "kind", ""), said)
    return min(said, inclusive, key=_turn)


def step(node: Node, said: int, way: int) -> int | None:
    """How far a number moves, up or down, to the next that people would try as soon. If any."""
    if not isinstance(node, Total | Range | Distance):
        return way
    own = _thought_of(node, said)
    # One total is too seldom met for play to show whether it counts itself. One rank is not.
    if isinstance(node, Range) and said + way == own:
        return way
    # Totals are too many to try in turn, so people try only the round ones.
    latest = min(_turn(own), _LAST - isinstance(node, Total))
    steps = range(way, way * (_FURTHEST_STEP + 1), way)
    return next((by for by in steps if _turn(own + by) <= latest), None)


@lru_cache(maxsize=1_024)
def lateness(rule: Node) -> float | None:
    """Of two rules of the same effort, the lower is tried first. None if it has no threshold."""
    turns = [
        _turn(own := _thought_of(node, number.said)) + (own != number.said) / 2
        for node in walk(rule)
        if isinstance(node, Total | Range | Distance)
        for number in node.own_numbers
    ]
    return sum(turns) if turns else None
