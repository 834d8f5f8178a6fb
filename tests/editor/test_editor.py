"""The editor reaches every kind of node, and can always read what it wrote."""

import random

import pytest
from hypothesis import given, settings

import rulelang
from rulelang.editor import sentences
from rulelang.editor.kinds import kinds
from rulelang.editor.options import picker
from rulelang.editor.showing import showing_round
from rulelang.language import blanks
from rulelang.language.node import walk
from rulelang.language.ruleset import rules_of
from tests import strategies
from tests.language.test_nodes import kinds as kinds_of_node

ALL_SUITS = "if every suit is played, lowest wins"


def draft_of(text):
    return sentences.read_draft(text)


def options(draft, path, **more):
    return [option for group in picker(draft, path, **more).groups for option in group.options]


def picked(text, path, label, **more):
    found = options(draft_of(text), path, **more)
    return blanks.worded(next(option.draft for option in found if option.label == label))


@settings(max_examples=60)
@given(strategies.rule_sets())
def test_the_parts_spell_the_rule_and_each_can_be_changed(rules):
    draft = rules_of(rules)
    lines = [" ".join(part.words for part in line) for line in sentences.sentences(draft)]
    assert "\n".join(lines).replace(" ,", ",") == str(rules)
    path = random.Random(str(rules)).choice(list(sentences.parts(draft)))
    assert any(option.draft != draft for option in options(draft, path))


def test_it_reaches_every_kind_of_node():
    trump = draft_of("hearts always win")
    found = [
        option
        for join in ("", "and", "that are", "except")
        for option in options(trump, "0.cards", join=join)
    ]
    rules = [*kinds(), *(option.draft[0] for option in found)]
    assert {type(node) for rule in rules for node in walk(rule)} == set(kinds_of_node())


def test_every_kind_reads_back_with_its_blanks():
    for start, path in (("[what happens]", "0"), ("if [when], lowest wins", "0.condition")):
        for option in options(draft_of(start), path):
            assert draft_of(blanks.worded(option.draft)) == option.draft, option.label
            assert blanks.worded(option.draft) != start
            assert "997" not in blanks.worded(option.draft)


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_taps_reads_back(seed):
    dice, draft = random.Random(seed), sentences.with_another(())
    for _ in range(25):
        parts = sentences.parts(draft)
        path = dice.choice([path for path, part in parts.items() if part.is_blank] or list(parts))
        draft = dice.choice(options(draft, path, join=dice.choice(["", "", "and", "except"]))).draft
        assert draft_of(blanks.worded(draft)) == draft, blanks.worded(draft)
        assert "997" not in blanks.worded(draft)


@pytest.mark.parametrize(
    ("text", "path", "label", "result"),
    [
        ("hearts cannot win", "0", "… rank last", "hearts rank last"),
        ("add 3 to hearts", "0", "subtract … from …", "subtract 3 from hearts"),
        ("hearts always win", "0", "add … to …", "add [how much] to hearts"),
        ("add [how much] to hearts", "0.number", "4", "add 4 to hearts"),
        ("subtract 3 from hearts", "0.number", "4", "subtract 4 from hearts"),
        ("lowest wins", "0", "if …, …", "if [when], lowest wins"),
        ("if [when], lowest wins", "0.condition", "every suit is played", ALL_SUITS),
        ("if a king is played, lowest wins", "0", "Make it hold in every round", "lowest wins"),
        ("kings always win", "0.cards", "2", "twos and kings always win"),
        ("twos and kings always win", "0.cards", "K", "twos always win"),
        ("cards above 7 rank last", "0.cards", "9", "cards above 9 rank last"),
        ("ties go to hearts", "0.by.cards", "red cards", "ties go to red cards"),
    ],
)  # fmt: skip
def test_one_tap_changes_a_part_and_keeps_the_rest(text, path, label, result):
    assert picked(text, path, label) == result


def test_children_see_eight_kinds_and_no_sums():
    shown = picker(draft_of("[what happens]"), "0", for_kids=True).groups
    labels = [option.label for group in shown if not group.is_rare for option in group.options]
    assert len(labels) == 8
    assert "add … to …" not in labels


@pytest.mark.parametrize("text", ["hearts rank last", "hearts cannot win"])
def test_the_example_tells_ranking_last_from_not_winning(text):
    cards = showing_round([rulelang.parse(text)])
    stacks = {rulelang.compile(t)(cards).tiers for t in ("hearts rank last", "hearts cannot win")}
    assert len(stacks) == 2


def test_a_rule_with_a_blank_is_no_rule():
    for text in ("add [how much] to hearts", f"add {blanks.HOW_MUCH} to hearts"):
        with pytest.raises(rulelang.RuleError):
            rulelang.parse(text)
