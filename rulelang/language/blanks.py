"""Rules with parts left out, for a person to fill in. They are never ranked, saved or made public.

A blank is a number that is past the language's limit, or a node that holds one. So a rule with
blanks is an ordinary tree, which the printer words and the reader reads.
"""

from collections.abc import Iterable

from rulelang.language.conditions import Total
from rulelang.language.node import Node
from rulelang.language.printer import node_text
from rulelang.language.sets import Multiples
from rulelang.language.tree import Distance

HOW_MUCH = 9_973
WHICH_CARDS = Multiples(HOW_MUCH)
WHEN = Total("above", HOW_MUCH + 1)
WHAT_HAPPENS = Distance(True, HOW_MUCH + 2)
_ASKED = {
    "[which cards]": node_text(WHICH_CARDS),
    "[when]": node_text(WHEN),
    "[what happens]": node_text(WHAT_HAPPENS),
    "[how much]": str(HOW_MUCH),
}


def with_questions(text: str, mark: str = "") -> str:
    """Printed text, with each blank as a question: `add [how much] to red cards`, or a mark."""
    for question, blank in _ASKED.items():
        text = text.replace(blank, mark or question)
    return text


def without_questions(text: str) -> str:
    for question, blank in _ASKED.items():
        text = text.replace(question, blank)
    return text


def worded(rules: Iterable[Node]) -> str:
    return with_questions("\n".join(map(node_text, rules)))


def has_blanks(rules: Iterable[Node]) -> bool:
    text = worded(rules)
    return any(question in text for question in _ASKED)
