"""A draft's rules as sentences, cut into the parts that their forms have.

A part is named by its path, such as "0.condition.cards". The path of a rule, a condition or an
aim names its kind. A draft may have blanks, and rules that cannot stand together.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from rulelang.language import blanks
from rulelang.language.canonical import canonical_rules
from rulelang.language.forms import SLOT
from rulelang.language.node import Node
from rulelang.language.printer import words_of
from rulelang.language.ruleset import MOST_RULES
from rulelang.language.tree import Extreme, Rule, SuitOrder, Trump

Draft = tuple[Rule, ...]
_IN_A_TIE_BREAK = {Trump: "cards", SuitOrder: "suits", Extreme: "highest"}


class Part(NamedTuple):
    """Words with no `path` only join the others. `slot` is the kind of slot that it fills."""

    words: str
    path: str = ""
    slot: str = ""

    @property
    def is_blank(self) -> bool:
        return "[" in self.words


def read_draft(text: str) -> Draft | None:
    """The rules of a text that the editor wrote, as they stand. None for any other text."""
    lines = blanks.without_questions(text).strip().split("\n")
    rules = canonical_rules(lines) if len(lines) <= MOST_RULES else None
    return tuple(rules) if rules else None


def sentences(draft: Draft) -> list[list[Part]]:
    return [list(_parts(rule, str(at))) for at, rule in enumerate(draft)]


def parts(draft: Draft) -> dict[str, Part]:
    return {part.path: part for line in sentences(draft) for part in line if part.path}


def _parts(node: Node, path: str) -> Iterator[Part]:
    if node in (blanks.WHEN, blanks.WHAT_HAPPENS):
        yield Part(blanks.worded([node]), path)
        return
    words, end = node.form.words, 0
    for slot in SLOT.finditer(words):
        yield from _own_words(node, words[end : slot.start()], path)
        end, value = slot.end(), getattr(node, slot[1])
        kind, inner = slot[2] or slot[1], f"{path}.{slot[1]}"
        if kind in ("condition", "aim"):
            yield from _parts(value, inner)
        elif kind == "branch":
            for at, rule in enumerate(value):
                yield from [Part(", and" if at else "both")] * (len(value) > 1)
                yield from _parts(rule, f"{inner}.{at}")
        else:
            inner += f".{_IN_A_TIE_BREAK[type(value)]}" if kind == "tie_winner" else ""
            yield Part(blanks.with_questions(words_of(node, slot[0])), inner, kind)
    yield from _own_words(node, words[end:], path)


def _own_words(node: Node, words: str, path: str) -> Iterator[Part]:
    text = words_of(node, words).strip()
    if text.startswith(","):
        yield Part(",")
    if text := text.removeprefix(",").strip():
        yield Part(text, path)


def found_at(within: Any, path: str) -> Any:
    for step in filter(None, path.split(".")):
        within = within[int(step)] if step.isdecimal() else getattr(within, step)
    return within


def put_at(within: Any, path: str, value: Any) -> Any:
    if not path:
        return value
    step, _, rest = path.partition(".")
    new = put_at(found_at(within, step), rest, value)
    if step.isdecimal():
        return (*within[: int(step)], new, *within[int(step) + 1 :])
    return replace(within, **{step: new})


def without(draft: Draft, at: int) -> Draft:
    return draft[:at] + draft[at + 1 :]


def moved_up(draft: Draft, at: int) -> Draft:
    return (*draft[: at - 1], draft[at], draft[at - 1], *draft[at + 1 :])


def with_another(draft: Draft) -> Draft | None:
    """None if it has all that it may."""
    return (*draft, blanks.WHAT_HAPPENS) if len(draft) < MOST_RULES else None
