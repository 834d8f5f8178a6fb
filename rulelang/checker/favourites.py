"""The ranks that a secret singles out, which a repair must keep."""

from collections.abc import Iterator
from typing import NamedTuple

from rulelang.language.measures import RankOrder
from rulelang.language.node import Node
from rulelang.language.sets import Except, OneCard, Rank
from rulelang.language.transforms import Add, Multiply, Worth
from rulelang.language.tree import LOWEST, Filter, Trump
from rulelang.ranking.compiler import Rules


class Favourite(NamedTuple):
    """`lean` is 1 if the rank is helped, -1 if it is held back, and 0 if it is only named."""

    rank: int
    lean: int


def favourites(rules: Rules) -> set[Favourite]:
    """A single card stands for its rank, since it is played too seldom to pass by itself."""
    upwards = -1 if LOWEST in rules else 1
    return {found for rule in rules for found in _inside(rule, None, upwards)}


def keeps(idea: Rules, wanted: set[Favourite]) -> bool:
    """Whether it still names each of them, and helps none that was held back, or the reverse."""
    kept = favourites(idea) if wanted else set()
    named = {Favourite(rank, 0) for rank, _ in kept}
    return wanted <= kept | named


def _inside(node: Node, rule: Node | None, upwards: int, sign: int = 1) -> Iterator[Favourite]:
    """`rule` is the nearest that acts on the node's cards, and `sign` is -1 after an "except"."""
    match node:
        case Rank() | OneCard():
            rank = node.rank if isinstance(node, Rank) else node.card.rank
            yield Favourite(rank, sign * _lean(rule, rank, upwards))
        case RankOrder(_, (best, *_)) if best in node.moved:
            yield Favourite(best, upwards)
        case Except(base, removed):
            yield from _inside(base, rule, upwards, sign)
            yield from _inside(removed, rule, upwards, -sign)
        case _:
            acting = node if isinstance(node, Trump | Filter | Add | Multiply | Worth) else rule
            for part in node.parts:
                yield from _inside(part, acting, upwards, sign)


def _lean(rule: Node | None, rank: int, upwards: int) -> int:
    match rule:
        case Trump(_, helps) | Filter(_, helps):
            return 1 if helps else -1
        case Add(_, number):
            gain = number
        case Multiply(_, number):
            gain = number - 1
        case Worth(_, number):
            gain = number - rank
        case _:
            gain = 0
    return upwards * ((gain > 0) - (gain < 0))
