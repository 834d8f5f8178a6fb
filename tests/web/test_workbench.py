"""The secret in hand, and laying out sheets on the workbench."""

import re

import pytest

from tests.web.phones import Night, Parsed, Phone
from tests.web.test_paper import SPACED


def sent(tool, do, **fields):
    return Phone(Night().pages, f"/bench/{tool}").send(do, **fields).page


def tapped(page, label, **fields):
    (button,) = (data for name, data in Parsed(page).buttons if label in name)
    return sent("print", **fields | button)


@pytest.mark.parametrize("tool", ["generate", "check", "explain", "compare", "print"])
def test_the_secret_in_hand_can_be_refereed_or_put_down(tool):
    fields = {"hand" if tool == "print" else "text": "diamonds +2", "other": "lowest wins"}
    buttons = dict(Parsed(sent(tool, "recall", **fields)).buttons)
    phone = Phone(Night().pages, f"/bench/{tool}")
    phone.path = phone.send(**fields | buttons["Referee with it"]).go
    assert phone.path == "/pad" and "add 2 to diamonds" in phone.text
    after = sent(tool, **fields | buttons["Put it down"])
    assert not re.search(r"diamonds \+2|add 2 to diamonds|problem", after)


def test_the_secret_in_hand_joins_the_sheets_once():
    page = sent("print", "add", hand="diamonds +2", text="lowest wins", what="kit", table=6)
    assert page.count("<article") == 2 and "<option selected>6<" in page
    assert sent("print", "add", hand="lowest", text="lowest wins").count("<article") == 1


def test_blank_lines_are_asked_about():
    asked = sent("print", "run", text=SPACED)
    assert "<article" not in asked and "data-print" not in asked
    assert tapped(asked, "Yes, print 3 secrets", text=SPACED).count("<article") == 3
    assert tapped(asked, "No, print 1 secret", text=SPACED).count("<article") == 1


def test_an_unguessable_secret_is_named_and_mended_in_its_place():
    text = "lowest wins\n---\nclosest to 2"
    warned = sent("print", "run", text=text)
    assert "Secret 2 is not guessable" in warned and warned.count("<article") == 2
    mended = tapped(warned, "Use this instead", text=text)
    assert "lowest wins\n---\nclosest to 3 wins<" in mended and "not guessable" not in mended


@pytest.mark.browser
def test_the_secret_and_the_sheets_survive_back_and_a_reload(server, device):
    ann = device(f"{server.url}/bench").tap("Draw one")
    page = ann.page
    in_hand, sheets = page.locator("h3:text('in hand') + *"), page.locator("#sheets")
    secret = in_hand.inner_text().split()
    page.get_by_role("link", name="Check").click()
    assert ann.sees("Is it guessable?") and in_hand.inner_text().split() == secret
    page.get_by_role("link", name="Print").click()
    page.get_by_role("spinbutton").fill("7")
    laid_out = ann.tap("Lay them out") and sheets.inner_text()
    assert sheets.locator("article").count() == 7
    page.reload()
    assert (sheets.inner_text(), in_hand.inner_text().split()) == (laid_out, secret)
    page.go_back()
    assert in_hand.inner_text().split() == secret
    assert page.url == f"{server.url}/bench/check"
