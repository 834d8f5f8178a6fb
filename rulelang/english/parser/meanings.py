"""The functions that give productions their meaning, and how each is handed its parts.

A production `… -> alias` means the function of that name. A part is passed by the name of its
symbol, in lower case, and a parameter with that name's plural takes every such part, in order.
A terminal that starts with `_` has no part, and a rule that does passes on the parts inside it.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., object])
Part = tuple[str, Any]


@dataclass(frozen=True)
class Ambiguous:
    """Returned by a meaning whose words can be taken in several ways."""

    readings: Sequence[object]


def called(name: str, parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """The parts under that name, or under their own if it starts with `_`."""
    return parts if name.startswith("_") else tuple((name, value) for _, value in parts)


class Meanings:
    """Meanings by alias, starting with those merged in. As a decorator, it adds one."""

    def __init__(self, *merged: "Meanings") -> None:
        self.functions: dict[str, Callable[..., object]] = {}
        self._parameters: dict[str, tuple[str, ...]] = {}
        for meanings in merged:
            for function in meanings.functions.values():
                self(function)

    def __call__(self, function: Function) -> Function:
        alias, code = function.__name__, function.__code__
        if other := self.functions.get(alias):
            raise TypeError(f"{other.__module__} and {function.__module__} both define {alias}.")
        self.functions[alias] = function
        self._parameters[alias] = code.co_varnames[: code.co_argcount]
        return function

    def of(self, alias: str, parts: Iterable[Part]) -> Sequence[object]:
        """Each reading of a production with these parts. Raises Senseless if it has none."""
        parameters = self._parameters[alias]
        arguments: dict[str, Any] = {}
        for name, value in parts:
            if name in parameters:
                arguments[name] = value
            else:
                arguments[name + "s"] = (*arguments.get(name + "s", ()), value)
        meaning = self.functions[alias](**arguments)
        return meaning.readings if isinstance(meaning, Ambiguous) else [meaning]
