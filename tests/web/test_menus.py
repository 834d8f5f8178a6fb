"""Every question that the menus build is answered, and the workbench's tools run."""

import pytest

import rulelang
from rulelang.web.pages import menus
from rulelang.web.pages.visits import Fields
from tests.web.phones import Night, Phone


def test_every_question_on_the_menu_is_answered():
    for number in range(len(menus.FORMS)):
        fields = {"form": str(number)}
        for slot in menus.shown(Fields(fields.items()))["parts"]:
            if not isinstance(slot, str):
                fields[slot.name] = slot.chosen or next(iter(slot.options.values()))[0]
        question = menus.built(Fields(fields.items()))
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
