"""What every rule, condition and set must state about itself, and what follows from that."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import FrozenInstanceError, dataclass, is_dataclass, replace
from functools import partial
from inspect import get_annotations
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, cast, dataclass_transform

from rulelang.kept import kept_property
from rulelang.language.forms import Form
from rulelang.language.ideas import Ideas

if TYPE_CHECKING:
    from rulelang.language.sets import CardSet

Trait = Literal["rank", "suit", "colour"]
_READS_ROUND, _COMPLEXITY, _EFFORT = map(attrgetter, ("reads_round", "complexity", "effort"))


class Number(NamedTuple):
    """A number that a player has to find.

    `moved` gives its node with the number that much larger, or None if it cannot be.
    """

    said: int
    moved: Callable[[int], "Node | None"]


def _is_abstract(member: object) -> bool:
    return getattr(member, "__isabstractmethod__", False)


class _Abstract:
    """What ABC does, without its metaclass, which slows every isinstance and every match."""

    def __init_subclass__(cls) -> None:
        names = {*vars(cls), *getattr(cls.__base__, "__abstractmethods__", ())}
        missing = (name for name in names if _is_abstract(getattr(cls, name)))
        cls.__abstractmethods__ = frozenset(missing)  # type: ignore[attr-defined]


@dataclass_transform(frozen_default=True)
class _Value(_Abstract):
    """Makes each subclass a frozen dataclass.

    They share these methods, because writing them afresh for fifty classes slows every command.
    """

    __match_args__: ClassVar[tuple[str, ...]] = ()
    # Its fields, in order.
    values: ClassVar[tuple[Any, ...]]
    _hash: ClassVar[int]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__
        if get_annotations(cls) or not is_dataclass(cls):
            dataclass(init=False, eq=False, repr=False)(cls)
        super().__init_subclass__()

    def __init__(self, *values: Any, **named: Any) -> None:
        if named or len(values) != len(self.__match_args__):
            values = self._in_order(values, named)
        own = self.__dict__
        own.update(zip(self.__match_args__, values, strict=True))
        own["values"], own["_hash"] = values, hash((type(self).__name__, values))

    @classmethod
    def _in_order(cls, values: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        """The other fields are given by name, or have defaults."""
        for name in cls.__match_args__[len(values) :]:
            if name in named or hasattr(cls, name):
                values += (named.pop(name) if name in named else getattr(cls, name),)
        if named or len(values) != len(cls.__match_args__):
            raise TypeError(f"{cls.__name__} takes ({', '.join(cls.__match_args__)})")
        return values

    # Hidden from mypy, which would take these to mean that any attribute may be set.
    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object = None) -> None:
            raise FrozenInstanceError(f"cannot change field {name!r}")

        __delattr__ = __setattr__

    def __eq__(self, other: Any) -> bool:
        return self is other or (type(self) is type(other) and self.values == other.values)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        # A string's hash differs from one process to the next, so it is not pickled.
        return type(self), self.values

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """Earlier releases pickled just the fields."""
        _Value.__init__(self, **{k: v for k, v in fields.items() if k in self.__match_args__})

    def __repr__(self) -> str:
        held = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.__match_args__)
        return f"{type(self).__name__}({held})"


class Node(_Value):
    """A fact that never varies can be a plain class attribute."""

    # ---- What every node must state. None of it counts the nodes inside it.

    @property
    @abstractmethod
    def forms(self) -> tuple[Form, ...]:
        """Its canonical words. It is printed in the first form that fits it."""

    @property
    @abstractmethod
    def ideas(self) -> Ideas:
        """What a player who asks about it would be told that it uses."""

    @property
    @abstractmethod
    def own_complexity(self) -> int:
        """The things to be guessed: 1 for the kind (2 for an oddity), and 1 for each number."""

    @property
    @abstractmethod
    def own_effort(self) -> float:
        """How late people would think of it, in the bits of `costs`."""

    # ---- What only some nodes need to state. Property tests hold each node to these.

    @property
    def needs_round(self) -> bool:
        """Whether it looks at the other cards of the round by itself."""
        return False

    @property
    def own_trait(self) -> Trait | None:
        """The trait by which it tells cards apart, if it goes by more than their numbers."""
        return getattr(self, "trait", None)

    @property
    def is_possible(self) -> bool:
        """Whether its fields make sense, as they do not in "multiples of 0"."""
        return True

    def bound(self, before: int, cards_in_round: int) -> int:
        """A size that no value passes, before or after it. It may be far too large."""
        for part in self.parts:
            before = part.bound(before, cards_in_round)
        return before

    # ---- What follows from its fields and its forms.

    @property
    def form(self) -> Form:
        return next(form for form in self.forms if form.fits(self))

    @kept_property
    def parts(self) -> tuple["Node", ...]:
        """The nodes directly inside it."""
        parts: tuple[Node, ...] = ()
        for value in self.values:
            if isinstance(value, Node):
                parts += (value,)
            elif isinstance(value, tuple):
                parts += tuple(part for part in value if isinstance(part, Node))
        return parts

    @kept_property
    def sets(self) -> tuple["CardSet", ...]:
        """The outermost sets inside it."""
        found = ((part,) if isinstance(part, SetNode) else part.sets for part in self.parts)
        return cast(tuple["CardSet", ...], sum(found, ()))

    @kept_property
    def reads_round(self) -> bool:
        """Whether what it does to a card can depend on the other cards of the round."""
        return self.needs_round or any(map(_READS_ROUND, self.parts))

    @kept_property
    def complexity(self) -> int:
        return self.own_complexity + sum(map(_COMPLEXITY, self.parts))

    @kept_property
    def effort(self) -> float:
        return self.own_effort + sum(map(_EFFORT, self.parts))

    @property
    def own_numbers(self) -> tuple[Number, ...]:
        """The numbers in its own words. "Subtract 3" says 3, though it holds -3."""
        held = ((slot.field, getattr(self, slot.field), slot.kind) for slot in self.form.slots)
        return tuple(
            Number(abs(number) if kind == "minus" else number, partial(self._moved, field))
            for field, number, kind in held
            if type(number) is int and kind != "place"
        )

    def _moved(self, field: str, by: int) -> "Node | None":
        moved: Node = replace(cast(Any, self), **{field: getattr(self, field) + by})
        return moved if moved.is_possible else None


class SetNode(Node):
    """A set of cards."""


class ConditionNode(Node):
    """What an "if" asks about the round."""

    needs_round = True


class RuleNode(Node):
    @property
    @abstractmethod
    def gist(self) -> str:
        """What it does, for a hint, in words that give away no set and no number."""


def walk(node: Node) -> Iterator[Node]:
    """The node and every node inside it, the outermost first."""
    yield node
    for part in node.parts:
        yield from walk(part)
