"""The grammar of rules: every construct's productions, words and meanings, put together."""

from rulelang.english.parser.grammar import Grammar
from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.meanings import (
    aims,
    conditions,
    filters,
    measures,
    pronouns,
    ranks,
    remarks,
    rivals,
    round_sets,
    sentences,
    sets,
    statements,
    suits,
    ties,
    trumps,
    values,
)

# By the name of its files in grammar/. One that extends a rule comes after the one that defines it.
_CONSTRUCTS = {
    "sentences": sentences.means,
    "statements": statements.means,
    "values": values.means,
    "filters": filters.means,
    "trumps": trumps.means,
    "aims": aims.means,
    "suits": suits.means,
    "measures": measures.means,
    "ranks": ranks.means,
    "rivals": rivals.means,
    "ties": ties.means,
    "pronouns": pronouns.means,
    "remarks": remarks.means,
    "conditions": conditions.means,
    "sets": sets.means,
    "round_sets": round_sets.means,
}

GRAMMAR = Grammar(["cards", *_CONSTRUCTS, "common"], Meanings(*_CONSTRUCTS.values()))
