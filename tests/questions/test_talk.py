"""Questions as people put them, and what is offered when one is declined."""

import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings

import rulelang
from rulelang.language.ruleset import MOST_WORDS, rules_of
from rulelang.questions.form_questions import IDEAS, uses
from rulelang.questions.stock import some_questions
from tests.notation import cases
from tests.pins import QUESTIONS, asked, require_pinned
from tests.strategies import rule_sets
from tests.test_manual import ROOT


@pytest.mark.parametrize("name", QUESTIONS)
def test_none_is_answered_wrongly_and_each_goes_as_pinned(name):
    counts = Counter(require_pinned(name))
    # The floors hold when the pins are rewritten.
    answerable = counts.total() - counts["refused"]
    assert counts["answered"] >= (0.8 if name == "table_questions" else 0.85) * answerable
    assert counts["answered"] + counts["suggested"] >= 0.97 * answerable


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_read_back_and_suggestion_is_read_back_as_itself(name):
    for case in cases(f"{name}.jsonl"):
        answer = asked(case["text"])
        assert len(answer.suggestions) <= (3 if answer.answer is None else 0)
        for text in answer.suggestions if answer.answer is None else [answer.reading]:
            assert (asked(text).answer is not None, asked(text).reading) == (True, text)


def test_what_the_bots_ask_is_read_as_they_meant_it():
    secrets = [rules_of(rulelang.generate(difficulty=1, seed=seed)) for seed in range(8)]
    sorts = [sort for seed in range(8) for sort in some_questions(secrets, random.Random(seed))]
    for reading in {question.reading for sort in [*sorts, map(uses, IDEAS)] for question in sort}:
        answer = rulelang.ask("lowest wins", reading, players=2)
        assert (answer.answer is not None, answer.reading) == (True, reading)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("does teh siut mater", "does the suit matter"),
        ("my cat wants to know, are spaeds trump", "are spades trump"),
        ("doesn't red beat black?", "does red beat black"),
        ("primes?", "is it about primes"),
    ],
)
def test_a_slip_is_not_answered_but_suggested(typed, meant):
    answer = rulelang.ask("spades always win", typed)
    assert answer.answer is None
    assert answer.suggestions[0] == rulelang.ask("spades always win", meant).reading


def test_both_senses_of_a_question_are_suggested():
    suggestions = rulelang.ask("hearts always win", "are hearts better than spades?").suggestions
    assert {rulelang.ask("hearts always win", text).answer for text in suggestions} == {True, False}


ASKED = ["is the bonus over 2", "is the trump suit red", "is the bonsu over 2", "is it like whist"]
ASKED += ["do hearts lose points", "is a king worth 13", "are aces high", "is there a trump"]


@settings(max_examples=25)
@given(rule_sets())
def test_only_the_answer_depends_on_the_secret(rules):
    for text in ASKED:
        one, other = (rulelang.ask(secret, text, players=3) for secret in (rules, "lowest wins"))
        assert (one.reading, one.suggestions) == (other.reading, other.suggestions)
        assert (one.answer is None) == (other.answer is None)


@settings(max_examples=40)
@given(rule_sets(most=3))
def test_a_rule_that_is_in_the_secret_is_never_denied(rules):
    for rule in rules:
        text = f"is one of the rules: {rule}?"
        # An "among" is no rule by itself.
        if len(text.split()) <= MOST_WORDS and "among" not in text:
            assert rulelang.ask(rules, text, players=3).answer is True, text


def test_the_manual_quotes_what_is_said():
    page = (ROOT / "docs" / "questions.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+?) \| (.+\?) \|$", page, re.MULTILINE)
    assert len(rows) > 40
    for question, said in rows:
        answer = rulelang.ask("lowest wins", question, players=2)
        shown = said.split(" | ")
        assert list(answer.suggestions or [answer.reading])[: len(shown)] == shown
