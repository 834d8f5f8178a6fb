"""Whether what was read from JSON has the types that its dataclass declares."""

from collections.abc import Collection, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints


def fits(value: object, hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    kind = origin or hint
    if isinstance(kind, type) and not isinstance(value, (int, float) if kind is float else kind):
        return False
    if is_dataclass(value):
        return all(fits(getattr(value, name), part) for name, part in _hints(kind).items())
    if isinstance(value, Mapping) and parts:
        return all(fits(key, parts[0]) and fits(item, parts[1]) for key, item in value.items())
    if isinstance(value, tuple) and parts and parts[-1] is not ...:
        return len(value) == len(parts) and all(map(fits, value, parts))
    return not (isinstance(value, Collection) and parts) or all(fits(v, parts[0]) for v in value)


@cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}
