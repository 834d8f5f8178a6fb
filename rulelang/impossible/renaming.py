"""A player's new name, put wherever the game has the old one."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from rulelang.impossible.state import State

# Besides these, every set in a game is of names, and every mapping is by name.
_NAMING = ("player", "players", "winner")


def renamed(state: State, old: str, new: str) -> State:
    def swapped(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {swapped(name): own for name, own in value.items()}
        if isinstance(value, tuple | frozenset):
            return type(value)(map(swapped, value))
        return new if value == old else value

    def mended(record: Any) -> Any:
        values = ((field.name, getattr(record, field.name)) for field in fields(record))
        changes = {
            name: swapped(value)
            for name, value in values
            if name in _NAMING or isinstance(value, Mapping | frozenset)
        }
        return replace(record, **changes)

    story, referred = tuple(map(mended, state.story)), tuple(map(mended, state.referred))
    after: State = mended(state)
    return replace(after, story=story, referred=referred)
