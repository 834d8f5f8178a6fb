"""The facts that every rule, condition and set must state about itself."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import fields
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from rulelang.language.sets import CardSet


class Number(NamedTuple):
    """A number that a player has to find.

    `moved` gives its node with the number that much larger, or None if it cannot be. `step` is the
    least move that a player could notice.
    """

    said: int
    moved: Callable[[int], "Node | None"]
    step: int = 1


def _is_abstract(member: object) -> bool:
    return getattr(member, "__isabstractmethod__", False)


class _Abstract:
    """What ABC does, without its metaclass, which slows every isinstance and every match."""

    def __init_subclass__(cls) -> None:
        names = {*vars(cls), *getattr(cls.__base__, "__abstractmethods__", ())}
        missing = (name for name in names if _is_abstract(getattr(cls, name)))
        cls.__abstractmethods__ = frozenset(missing)  # type: ignore[attr-defined]


class Node(_Abstract):
    """A frozen dataclass. A fact that never varies can be a plain class attribute."""

    @property
    @abstractmethod
    def reads_round(self) -> bool:
        """Whether what it does to a card can depend on the other cards of the round."""

    @property
    @abstractmethod
    def sets(self) -> tuple["CardSet", ...]:
        """The outermost sets inside it."""

    @property
    @abstractmethod
    def own_numbers(self) -> tuple[Number, ...]:
        """Its numbers, without those of the nodes inside it."""

    @property
    @abstractmethod
    def complexity(self) -> int:
        """The things to be guessed: 1 for the kind (2 for an oddity), 1 for each set and number."""

    @property
    @abstractmethod
    def effort(self) -> float:
        """How late people would think of it and of all that is inside it, in bits of `costs`."""

    @abstractmethod
    def bound(self, before: int, cards_in_round: int) -> int:
        """A size that no value passes, before or after it. It may be far too large."""


class ChangesValue(Node):
    @abstractmethod
    def outcomes(self, value: int) -> tuple[int, ...]:
        """What it can make of a value; if more than the value decides, the least and the most."""

    def outcomes_for(self, rank: int, value: int) -> tuple[int, ...]:
        """Its outcomes for a card whose printed rank is known."""
        return self.outcomes(value)


def same_bound(self: Node, before: int, cards_in_round: int) -> int:
    """The `bound` of a node that makes no value larger."""
    return before


def parts(node: Node) -> Iterator[Node]:
    """The nodes directly inside it."""
    for field in fields(node):  # type: ignore[arg-type]
        value = getattr(node, field.name)
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, Node):
                yield part


def walk(node: Node) -> Iterator[Node]:
    """The node and every node inside it, the outermost first."""
    yield node
    for part in parts(node):
        yield from walk(part)
