"""grammar/rules.lark, the nodes' forms and the printer are held to each other."""

import itertools
import random
import re
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from functools import cache
from typing import get_args

import lark
import pytest
from hypothesis import example, given, settings

from rulelang import GRAMMAR, RuleError, parse
from rulelang.errors import Senseless
from rulelang.language import reader
from rulelang.language.conditions import Condition
from rulelang.language.grammar import FORMS
from rulelang.language.node import walk
from rulelang.language.printer import rule_text
from rulelang.language.ruleset import rules_of
from rulelang.language.sets import CardSet
from rulelang.language.tree import Rule
from tests.strategies import rule_sets, seeded_rule_set
from tests.test_manual import read


@cache
def every_reading():
    return lark.Lark(GRAMMAR, ambiguity="explicit", ordered_sets=False)


def is_ambiguous(text):
    return any(every_reading().parse(text).find_data("_ambig"))


def aliases():
    return {rule.alias or rule.origin.name for rule in every_reading().rules}


_SAMPLES = {
    "INT": ["-3", "0", "1", "2", "4", "7", "10", "13", "27"],
    "RANK": ["A", "2", "10"],
    "CARD": ["4H", "10S"],
    "_BREAK": ["\n", " # so\n\n"],
}


@cache
def choices():
    """What each symbol of the grammar can become."""
    found = defaultdict(list)
    for rule in every_reading().rules:
        found[rule.origin.name].append([symbol.name for symbol in rule.expansion])
    for terminal in every_reading().terminals:
        words = terminal.pattern.value
        before, options, after = re.fullmatch(r"(?:(.*)\()?(.*?)(?:\)(.*))?", words, re.S).groups(
            ""
        )
        spelt = [before + option + after for option in options.split("|")]
        found[terminal.name] = _SAMPLES.get(terminal.name, spelt)
    return found


def derive(symbol, dice):
    options = choices()[symbol]
    if isinstance(options[0], str):
        return [dice.choice(options)]
    # Most sets are short, which leaves room for the lists in which two readings could cross.
    weights = [1 / len(option) ** 3 if symbol == "set" else 1 for option in options]
    return [word for part in dice.choices(options, weights)[0] for word in derive(part, dice)]


def sentences(count, start="rule"):
    drawn = (derive(start, random.Random(seed)) for seed in itertools.count())
    texts = (" ".join(words).replace(" ,", ",").replace("non- ", "non-") for words in drawn)
    return itertools.islice((text for text in texts if len(text.split()) <= 40), count)


def test_the_language_fits_on_a_page():
    assert len(GRAMMAR.splitlines()) <= 125


def test_the_manual_opens_with_it():
    assert f"```lark\n{GRAMMAR}```" in read("docs/language.md")[: len(GRAMMAR) + 300]


def test_each_form_has_its_own_name_and_a_line_of_the_grammar():
    forms = [form for node in get_args(Rule | Condition | CardSet) for form in node.forms]
    assert len(forms) == len(FORMS)
    assert set(FORMS) <= aliases()


def test_each_named_line_of_the_grammar_is_a_form_or_joins_some():
    named = {rule.alias for rule in every_reading().rules} - {None}
    assert named - set(FORMS) == {"all_cards", "either", "others", "without"}


def test_each_form_is_read_by_its_own_line():
    shortest = {}
    seldom_drawn = [parse(f"if the 2 of clubs is {n}played, lowest wins") for n in ("", "not ")]
    for rule_set in [*seldom_drawn, *(seeded_rule_set(seed, 2) for seed in range(1500))]:
        for rule in rules_of(rule_set):
            text = rule_text(rule)
            for name in {node.form.name for node in walk(rule) if node.forms}:
                shortest.setdefault(name, []).append(text)
    assert set(shortest) == set(FORMS)
    for name, texts in shortest.items():
        trees = map(every_reading().parse, sorted(set(texts), key=lambda text: (len(text), text)))
        assert any(any(tree.find_data(name)) for tree in trees), name


@settings(max_examples=80)
@given(rule_sets())
@example(parse("if most cards are hearts, clubs or aces except twos, fours and kings always win"))
def test_every_rule_set_reads_back_in_one_way_as_the_same_tree(rules):
    assert not is_ambiguous(str(rules))
    assert rules_of(parse(str(rules), strict=True)) == rules_of(rules)


def test_no_sentence_of_the_grammar_has_two_readings():
    texts = [*sentences(150), *sentences(20, "start")]
    assert [text for text in texts if is_ambiguous(text)] == []


def test_a_sentence_of_the_grammar_is_refused_or_means_what_it_does_in_english():
    readable = 0
    for text in sentences(300):
        with suppress(Senseless):
            text = rule_text(reader.read_rule(text))
        try:
            rules = parse(text, strict=True)
        except RuleError:
            continue
        readable += 1
        # One English sentence sends the whole text to the English grammar.
        assert rules_of(parse(f"Got it! {text}")) == rules_of(rules)
    assert readable > 100


def test_a_list_after_most_cannot_run_on_into_the_rule():
    old = "if most cards are hearts, clubs and aces except twos, lowest wins"
    assert str(parse(old, strict=True)) == old.replace(" and ", " or ")
    (rule,) = rules_of(parse(old.replace("lowest wins", "fours and kings always win"), strict=True))
    assert rule_text(rule.then[0]) == "clubs and aces except twos, fours and kings always win"


def test_an_exception_that_leaves_no_cards_is_refused_since_it_could_not_be_read_back():
    with pytest.raises(RuleError):
        parse("the unpaired queen of diamonds except cards that is not 10S cannot win")


def test_strict_reading_takes_a_rule_file():
    text = "# Friday\r\n\r\n  add 2 to hearts  # a bonus\r\nlowest wins\n"
    assert str(parse(text, strict=True)) == "add 2 to hearts\nlowest wins"
    assert len(lark.Lark(GRAMMAR).parse(text).children) == 2


@pytest.mark.parametrize(
    ("text", "line", "column", "says"),
    [
        ("hearts are trump", 1, 12, 'at \'trump\'. Expected "halved, rounding", "reversed"'),
        ("lowest wins\nadd 2 to diamnods", 2, 10, "does not fit at 'diamnods'"),
        ("Lowest wins", 1, 1, "does not fit at 'Lowest'"),
        ("lowest\twins", 1, 1, r"does not fit at 'lowest\twins'"),
        ("add 2 to", 1, 9, "ends too soon"),
        ("add 2 to hearts; lowest wins", 1, 10, "one canonical rule a line"),
        ("hearts always wins", 1, 1, "Did you mean: hearts always win"),
        ("red kings and queens cannot win", 1, 1, "red kings as well as queens"),
        ("red spades cannot win", 1, 1, "no sense: red spades"),
        ("multiples of 0 cannot win", 1, 1, "no sense: multiples of 0"),
        ("red multiples of 0 cannot win", 1, 1, "no sense: multiples of 0"),
        ("the 77 of hearts cannot win", 1, 1, "no sense: 77 of hearts"),
        ("red cards are reversed", 1, 1, "makes no sense"),
        ("suits rank hearts, hearts, clubs, spades", 1, 1, "makes no sense"),
        ("lowest wins\nclosest to 7 wins\nclubs cannot win", 2, 1, "cannot both decide"),
        ("add 2000 to hearts", 1, 1, "past the limit"),
        ("add 1 to hearts\n" * 9, 9, 1, "limit of 8 rules"),
        ("red " * 70 + "cards cannot win", 1, 1, "limit is 60"),
        ("# nothing", 0, 0, "empty"),
    ],
)
def test_strict_reading_refuses_anything_else(text, line, column, says):
    with pytest.raises(RuleError) as refusal:
        parse(text, strict=True)
    (problem,) = refusal.value.problems
    assert (problem.line, problem.column) == (line, column)
    assert says in str(refusal.value)


def modules_after(*arguments):
    code = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from rulelang.cli.main import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert done.returncode == 0
    return done.stdout, set(done.stderr.split())


def test_canonical_text_and_english_each_load_only_their_own_grammar(home, tmp_path):
    secret, _ = modules_after("generate", "--difficulty", "3", "--seed", "1")
    (file := tmp_path / "secret.txt").write_text(secret)
    grammars = {"lark", "rulelang.english.rules.grammar"}
    assert modules_after("check", str(file))[1] & grammars == {"lark"}
    english = modules_after("check", "hearts win; lowest wins")[1]
    assert english & grammars == {"rulelang.english.rules.grammar"}
