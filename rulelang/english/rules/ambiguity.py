"""Which of a sentence's readings really differ."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

from rulelang.english.rules.clauses import FALSE_EXAMPLE, INSTANCE, Said, rules_in
from rulelang.english.rules.splitting import Sentence
from rulelang.errors import Senseless
from rulelang.language.printer import is_canonical
from rulelang.language.sets import WHOLE_DECK, CardSet, printed
from rulelang.language.tree import Filter, If, Rule, TieBreak

_MARKS = {INSTANCE, FALSE_EXAMPLE}


def is_as_printed(said: Said, run: Sequence[Sentence]) -> bool:
    """Whether the text is exactly how that reading is printed, which settles what it means."""
    if len(run) != 1 or len(said) != 1 or not isinstance(said[0], Rule):
        return False
    return is_canonical(run[0].text, said[0])


def distinct(readings: Sequence[Said], run: Sequence[Sentence]) -> list[Said]:
    """One reading for each way of ranking. An order with gaps counts only if nothing else does."""
    if canonical := [said for said in readings if is_as_printed(said, run)]:
        return canonical[:1]
    whole: dict[object, Said] = {}
    readings = sorted(
        readings, key=lambda said: (_MARKS.isdisjoint(said), len(repr(said)), repr(said))
    )
    for said in readings:
        with suppress(Senseless):
            whole.setdefault(_effect(rules_in(said)), said)
    return list(whole.values()) or readings[:1]


def _effect(rules: Sequence[Rule]) -> object:
    """Equal for rules that differ only in how they name or divide the same cards."""
    live = WHOLE_DECK
    rest: list[object] = []
    for rule in rules:
        if isinstance(rule, Filter) and (held := printed(rule.cards)) is not None:
            live = live & held if rule.keeps else live - held
        elif isinstance(rule, If):
            rest.append((_parts(rule.condition), _effect(rule.then), _effect(rule.otherwise)))
        else:
            rest.append((type(rule), *_parts(rule.by if isinstance(rule, TieBreak) else rule)))
    return live, tuple(rest)


def _parts(node: Any) -> tuple[object, ...]:
    values = (getattr(node, field.name) for field in fields(node))
    return type(node), *((printed(v) or v) if isinstance(v, CardSet) else v for v in values)
