"""Checks on the numbers and seeds that a program passes in."""

import operator
from typing import SupportsIndex

from rulelang.errors import RuleLangError
from rulelang.wording import quoted, safe_repr

_LONGEST_SEED = 2048  # In bits. Python can be set to refuse to print more than 640 digits.
_SEED_PRIME = 2**61 - 1


def whole_number(name: str, number: object) -> int:
    """A plain int, from Python's or NumPy's."""
    try:
        if isinstance(number, SupportsIndex):
            return operator.index(number)
    except TypeError:  # An array has __index__, which works only if it holds one integer.
        pass
    raise RuleLangError(f"The {name} must be a whole number, not {quoted(safe_repr(number))}.")


def require_between(name: str, number: object, low: int, high: int) -> int:
    """The number as a plain int, which cannot overflow as one of NumPy's can."""
    if isinstance(number, bool):
        raise RuleLangError(f'The {name} must be a whole number, not "{number}".')
    whole = whole_number(name, number)
    if not low <= whole <= high:
        given = whole if whole.bit_length() <= 64 else "such a huge number"
        raise RuleLangError(f"The {name} must be from {low} to {high:,}, not {given}.")
    return whole


def seed_of(seed: object) -> int | None:
    """A seed that can be printed and saved: a huge one is folded, and any other is unchanged."""
    if seed is None:
        return None
    whole = whole_number("seed", seed)
    return whole if whole.bit_length() <= _LONGEST_SEED else whole % _SEED_PRIME
