"""A form is a node's canonical words with slots in them, such as `add {number} to {cards}`.

`{field:kind}` holds a field of the node, in a kind of slot that the printer knows how to word.
`{cards}` is short for `{cards:cards}`, and `{field:no|yes}` words a flag. In `[are|is]`, the word
is chosen to agree with `{cards}`.
"""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

SLOT = re.compile(r"\{(\w+)(?::([^}]+))?\}")
AGREEMENT = re.compile(r"\[(\w+)\|(\w+)\]")


class Slot(NamedTuple):
    field: str
    kind: str


class Form:
    """`name` is the alias of its line in rules.lark.

    It fits a node that has the `fixed` fields and that passes each test in `when`.
    """

    def __init__(
        self, name: str, words: str, *when: Callable[[Any], bool], **fixed: object
    ) -> None:
        self.name, self.words, self.when, self.fixed = name, words, when, fixed

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(Slot(field, kind or field) for field, kind in SLOT.findall(self.words))

    def fits(self, node: object) -> bool:
        has_fields = all(getattr(node, name) == value for name, value in self.fixed.items())
        return has_fields and all(test(node) for test in self.when)

    def filled(
        self,
        node: object,
        kinds: Mapping[str, Callable[[Any], str]],
        is_singular: Callable[[], bool] = lambda: False,
    ) -> str:
        """Its words, with the node's fields in the slots. `kinds` words each kind of slot."""

        def worded(slot: re.Match[str]) -> str:
            value, kind = getattr(node, slot[1]), slot[2] or slot[1]
            return kind.split("|")[value] if "|" in kind else kinds[kind](value)

        return SLOT.sub(worded, AGREEMENT.sub(lambda verb: verb[1 + is_singular()], self.words))
