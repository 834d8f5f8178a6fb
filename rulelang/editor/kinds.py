"""Every kind of rule and of condition, made from the nodes' forms with their slots left blank."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from rulelang.cards import RANKS
from rulelang.language.blanks import HOW_MUCH, WHAT_HAPPENS, WHEN, WHICH_CARDS
from rulelang.language.changes import UsuallyOfAll
from rulelang.language.forms import Form, Slot
from rulelang.language.grammar import FORMS
from rulelang.language.node import Node, SetNode
from rulelang.language.sets import ALL, NUMBER
from rulelang.language.transforms import ACES_HIGH, REVERSED
from rulelang.language.tree import HIGHEST, LOWEST, If, SuitOrder, TieBreak, Trump

USUAL_SUITS = ("hearts", "spades", "diamonds", "clubs")
# What each kind of slot starts as. With several, each makes a kind of its own.
_STARTS: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(("cards", "only", "most", "counted", "one", "a_card"), (WHICH_CARDS,)),
    **dict.fromkeys(("suits", "circle"), (USUAL_SUITS,)),
    **dict.fromkeys(("number", "target"), (HOW_MUCH,)),
    "minus": (-HOW_MUCH,),
    "or_ranks": (ALL,),
    "each": (WHICH_CARDS, "suit"),
    "trait": ("suit",),
    "ranks": (tuple(reversed(RANKS)),),
    "start": (8,),
    "place": (2,),
    "share": ("any", "no"),
    "tie_winner": (Trump(WHICH_CARDS), SuitOrder(USUAL_SUITS), LOWEST),
    "aim": (LOWEST,),
    "condition": (WHEN,),
    "branch": ((WHAT_HAPPENS,),),
}
_FOR_KIDS = ("trump", "last", "extreme", "only", "cannot", "suit_order")
_COMMON = (*_FOR_KIDS, "add", "subtract", "multiply", "worth", "distance", "if")


@cache
def kinds() -> tuple[Node, ...]:
    """The common ones come first."""
    made = (made for node, form in FORMS.values() for made in _blank(node, form))
    first = {name: at for at, name in enumerate(_COMMON)}
    found = sorted([ACES_HIGH, *made], key=lambda kind: first.get(kind.form.name, len(first)))
    return tuple(found)


def is_common(kind: Node, *, for_kids: bool) -> bool:
    if kind in (ACES_HIGH, TieBreak(Trump(WHICH_CARDS))):
        return True
    is_rare_way = kind == HIGHEST or not getattr(kind, "closest", True)
    return kind.form.name in (_FOR_KIDS if for_kids else _COMMON) and not is_rare_way


def _blank(node: Any, form: Form) -> Iterator[Node]:
    if issubclass(node, SetNode):
        return
    for values in itertools.product(*(_starts(node, form, slot) for slot in form.slots)):
        fields = dict(zip((slot.field for slot in form.slots), values, strict=True))
        made = node(**form.fixed, **fields)
        # Some forms only word a special case of another more briefly.
        if made.form is form:
            yield made


def _starts(node: Any, form: Form, slot: Slot) -> tuple[Any, ...]:
    if "|" in slot.kind:
        return True, False
    if slot.kind == "kind":
        return ("odd", "even") if len(form.slots) == 1 else ("above", "below")
    if slot.field == "cards" and form.fixed.get("total") == REVERSED:
        return (NUMBER,)
    if slot.field == "cards" and issubclass(node, UsuallyOfAll):
        return (ALL,)
    return _STARTS[slot.kind]


def changed_to(old: Any, kind: Any) -> Any:
    """A node of the new kind, with the old one's cards, number and branches where they fit."""
    if old in (WHEN, WHAT_HAPPENS):
        return kind
    if isinstance(kind, If):
        inside = (old.then or old.otherwise) if isinstance(old, If) else (old,)
        if isinstance(old, If):
            kind = replace(kind, condition=old.condition)
        return replace(kind, **{"then" if kind.then else "otherwise": inside})
    for field, _ in kind.form.slots:
        was, start = getattr(old, field, None), getattr(kind, field)
        if start == WHICH_CARDS and isinstance(was, SetNode) and was != ALL:
            kind = replace(kind, **{field: was})
        elif start in (HOW_MUCH, -HOW_MUCH) and type(was) is int and was:
            kind = replace(kind, **{field: abs(was) * start // HOW_MUCH})
    return kind
