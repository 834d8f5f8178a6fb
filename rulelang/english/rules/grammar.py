"""The grammar of rules: the productions, words and meanings of each topic, put together."""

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

# By the name of its files in grammar/english/. A rule is defined before it is extended.
_TOPICS = {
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

GRAMMAR = Grammar(["cards", *_TOPICS, "common"], Meanings(*_TOPICS.values()))
# The terminals that only a rule would have.
OF_A_RULE = {"SUIT", "COLOUR", "COLOURS", "SORT", "SORTS", "RANKS", "END", "NEAR", "TRAIT", "CROWD"}
