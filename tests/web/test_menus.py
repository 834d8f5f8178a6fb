"""The menus reach every kind of rule, and all that they build is understood."""

import random

import pytest

import rulelang
from rulelang.web.pages import menus
from rulelang.web.pages.visits import Fields
from tests.language.test_nodes import kinds, nodes_of
from tests.web.phones import Night, Phone


def built(menu, number, text="", dice=None, **chosen):
    fields = {"form": str(number)}
    for slot in menu.shown("", Fields(fields.items()))["parts"]:
        if not isinstance(slot, str):
            options = [option for group in slot.options.values() for option in group]
            is_free = dice and not slot.name.startswith("rank")
            fields[slot.name] = dice.choice(options) if is_free else slot.chosen or options[0]
    return menu.added(text, Fields((fields | chosen).items()))


def number_of(template):
    return [form.template for form in menus.RULES.forms].index(template)


def whole_rules(dice=None):
    for number, form in enumerate(menus.RULES.forms):
        start = {"otherwise": "if any kings are played, hearts always win"}.get(form.template, "")
        text = built(menus.RULES, number, start, dice)
        if form.template.startswith("among"):
            text = f"{text.removeprefix('among ').rstrip(',')} always win\n{text}"
        yield text if menus.is_whole(text) else built(menus.RULES, number_of("lowest wins"), text)


def test_the_menus_reach_every_kind_of_node():
    always = number_of("{set} always win")
    sets = [option for group in menus._ANY_SET.values() for option in group]
    texts = [*whole_rules(), *(built(menus.RULES, always, set=cards) for cards in sets)]
    for join in ("and", "that are", "except"):
        texts.append(built(menus.RULES, always, **{"set join": join, "set second": "face cards"}))
    assert {type(node) for text in texts for node in nodes_of(rulelang.parse(text))} == set(kinds())


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_picked_is_read_or_refused_for_its_sense(seed):
    for text in whole_rules(random.Random(seed)):
        try:
            rulelang.parse(text)
        except rulelang.RuleError as error:
            assert "A condition reads the printed cards" in str(error), text


def test_every_question_on_the_menu_is_answered():
    for number in range(len(menus.QUESTIONS.forms)):
        question = built(menus.QUESTIONS, number)
        assert rulelang.ask("lowest wins", question).answer is not None, question


@pytest.mark.parametrize(
    ("tool", "fields", "shown"),
    [
        ("generate", {"difficulty": 2}, "Guessable"),
        ("check", {"text": "closest to 2"}, "closest to 3 wins"),
        ("check", {"text": "lowest wins"}, "A child could get it"),
        ("check", {"text": "lowst wins"}, "Use this"),
        ("check", {"text": "lowest wins", "players": "99"}, "from 2 to 10"),
        ("explain", {"text": "diamonds +2", "cards": "kh qd"}, "worth 14: 12, and 2 for a diamond"),
        ("compare", {"text": "red +2", "other": "black -2"}, "The same"),
        ("compare", {"text": "red +2", "other": "red +3"}, "shows the difference"),
        ("solve", {"stacks": "2H > KS > 9C > 4D\n5H > 3H > QD > 7S"}, "hearts always win"),
        ("solve", {"stacks": "2H KS"}, "not a stack"),
    ],
)
def test_the_workbench(tool, fields, shown):
    phone = Phone(Night().pages, f"/bench/{tool}")
    assert shown in phone.send("run", **fields).page
