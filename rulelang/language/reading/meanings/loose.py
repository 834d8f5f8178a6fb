"""What the productions of loose.lark mean."""

from rulelang.language.reading.clauses import Said
from rulelang.language.reading.joining import join, without_fragments
from rulelang.parsing.meanings import Ambiguous, Meanings

means = Meanings()
# What each production adds to the cost of a suggestion, where mending one slip costs about 8.
DOUBTS = {"run_on": 5, "fragment": 5, "only_fragment": 6, "cannot_fragment": 8}


@means
def next_sentence(earlier: Said, rules: Said) -> Said:
    return earlier + without_fragments(rules)


@means
def noted(earlier: Said, rules: Said) -> Said:
    return earlier + without_fragments(rules)


@means
def run_on(rules: Said, rule: Said) -> Said | Ambiguous:
    return join(rules, "comma", rule)
