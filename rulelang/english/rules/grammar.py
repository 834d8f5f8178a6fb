"""The grammar of rules: the productions, words and meanings of each topic, put together."""

from importlib import import_module

from rulelang.english.parser.grammar import Grammar
from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.topics import FILES, TOPICS

_MODULES = [import_module(f"rulelang.english.rules.meanings.{topic}") for topic in TOPICS]
GRAMMAR = Grammar(FILES, Meanings(*(module.means for module in _MODULES)))
# The terminals that only a rule would have.
OF_A_RULE = {"SUIT", "COLOUR", "COLOURS", "SORT", "SORTS", "GROUPS", "RANKS"}
OF_A_RULE |= {"END", "NEAR", "TRAIT", "CROWD"}
