"""The productions, words and meanings of each grammar fit one another."""

import inspect
import re
import subprocess
import sys
from collections import Counter

import lark
import pytest

from rulelang.english.parser.ebnf import productions_of
from rulelang.english.parser.meanings import Meanings
from rulelang.english.parser.vocabulary import Vocabulary, grammar_text
from rulelang.english.rules.grammar import GRAMMAR as RULES
from rulelang.english.rules.near_rules import LOOSE
from rulelang.liars.parser import GRAMMAR as BIDS
from rulelang.questions.reading import GRAMMAR as QUESTIONS
from tests.test_manual import ROOT

GRAMMARS = {"rules": RULES, "loose": LOOSE, "questions": QUESTIONS, "bids": BIDS}
SEEN_BEFORE_PARSING = {"_FILLER", "_ALWAYS", "_CORRECTS", "_HESITATES", "_MOCKS", "_IS_THE_RULE"}
each_grammar = pytest.mark.parametrize("grammar", GRAMMARS.values(), ids=GRAMMARS)


@each_grammar
def test_aliases_and_meanings_pair_up(grammar):
    aliases = {production.alias for production in grammar.productions.listed()} - {None}
    assert aliases == set(grammar.meanings.functions)


def test_every_file_belongs_to_a_grammar():
    files = [
        path
        for path in (ROOT / "grammar" / "english").iterdir()
        if path.suffix in (".lark", ".words")
    ]
    assert {path.stem for path in files} - {"chatter", "small_talk", "text_speak"} == {
        n for g in GRAMMARS.values() for n in g.names
    }


@pytest.mark.parametrize("name", sorted({n for g in GRAMMARS.values() for n in g.names}))
def test_every_terminal_is_used(name):
    loaders = [grammar for grammar in GRAMMARS.values() if name in grammar.names]
    used = {s for g in loaders for production in g.productions.listed() for s in production.symbols}
    terminals = set(Vocabulary(grammar_text([name], ".words")).headings)
    assert terminals - used - SEEN_BEFORE_PARSING == set()


def part_lists(production, by_origin, depth=3):
    """The names of the parts that a production can give, with each repetition cut short."""
    found = {()}
    for label in production.labels:
        if not label.startswith("_"):
            inner = {(label,)}
        elif ways := by_origin.get(label):
            inner = {n for p in ways if depth for n in part_lists(p, by_origin, depth - 1)}
        else:
            inner = {()}
        found = {left + right for left in found for right in inner}
    return found


@each_grammar
def test_every_meaning_takes_the_parts_of_its_productions(grammar):
    productions, by_origin = grammar.productions.listed(), {}
    for production in productions:
        by_origin.setdefault(production.origin, []).append(production)
    given = {alias: set() for alias in grammar.meanings.functions}
    for production in productions:
        if production.alias:
            signature = inspect.signature(grammar.meanings.functions[production.alias])
            for names in part_lists(production, by_origin):
                repeated = {name for name, count in Counter(names).items() if count > 1}
                assert not repeated & set(signature.parameters), production
                passed = {name if name in signature.parameters else name + "s" for name in names}
                signature.bind(**dict.fromkeys(passed))
                given[production.alias] |= passed
    for alias, function in grammar.meanings.functions.items():
        assert given[alias] == set(inspect.signature(function).parameters), alias


def test_two_meanings_cannot_share_a_name():
    def wins():
        return ()

    one, other = Meanings(), Meanings()
    one(wins), other(wins)
    with pytest.raises(TypeError, match="both define wins"):
        Meanings(one, other)


def comparable(written):
    """Each symbol's productions, with the repetitions named by what they repeat."""
    repeats = {origin: symbols for origin, symbols, _ in written[::-1] if origin.startswith("__")}

    def name(symbol):
        return tuple(map(name, repeats[symbol])) if symbol in repeats else symbol

    found = {}
    for origin, symbols, alias in written:
        found.setdefault(name(origin), set()).add((tuple(map(name, symbols)), alias))
    return found


@each_grammar
def test_the_productions_are_those_that_lark_loads(grammar):
    text = grammar_text(grammar.names, ".lark")
    loaded = lark.Lark(f"{text}\n%declare {' '.join(grammar.vocabulary.headings)}", lexer="basic")
    theirs = [(r.origin.name, [s.name for s in r.expansion], r.alias) for r in loaded.rules]
    assert comparable(productions_of(text)) == comparable(theirs)


def test_a_text_is_cut_into_sentences_without_the_grammar():
    code = """
import sys
from rulelang import RuleError, parse
try:
    parse("# A title\\nlowest wins # a note\\n---\\nhearts win")
except RuleError as error:
    print(error, *sys.modules)
"""
    said = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert "2 rule sets" in said
    assert not re.search(r"english\.\w+\.(grammar|chart|meanings\.)", said)
