"""Lenses, pinned theories and folded questions, on the pages."""

import re

import pytest

from rulelang import parse
from rulelang.impossible import hosting
from rulelang.impossible.actions import Ask
from rulelang.ranking.stacks import parse_stack
from rulelang.web.pages.lenses import lenses
from rulelang.web.pages.render import STATIC, stack_picture
from tests.games import played
from tests.web.phones import Night

SECRET = "only red cards can win"


@pytest.fixture(autouse=True)
def known_secret(monkeypatch):
    monkeypatch.setattr(hosting, "drawn_secret", lambda lineup, store: parse(SECRET))


def marks(phone):
    return "".join(re.findall(r'class="mark"[^>]*>(.)', phone.html))


def test_each_lens_lights_its_cards():
    picture = stack_picture(parse_stack("AH > KS > 10D > 4C"))
    cards = re.findall(r'class="card ([^"]*)".*?<b>(\w+)', picture)
    names = re.findall(r'value="(\w+)"', lenses().inputs)
    lit = {n: " ".join(rank for own, rank in cards if f"is-{n}" in own.split()) for n in names}
    assert lit == {
        "red": "A 10", "black": "K 4", "clubs": "4", "diamonds": "10", "hearts": "A", "spades": "K",
        "odd": "A K", "even": "10 4", "face": "K", "surprise": "A K", "off": "",
    }  # fmt: skip
    style = (STATIC / "thinking.css").read_text("utf-8")
    assert all(f'[value="{name}"]:checked ~ * .is-{name}' in style for name in names)


def test_a_theory_is_pinned_unseen_marked_on_each_stack_and_guessed_in_one_tap():
    night = Night("Ann", "Bob", "Cy", helpful=True).start().play_round().play_round()
    ann, *others = *night.phones, night.screen
    before = [phone.html for phone in others]
    ann.say("guessing", "numbers do not matter").tap("Pin it")
    fits = "".join("✓" if len(stack) == 1 else "✕" for stack in night.view("Ann").stacks)
    assert marks(ann) == fits and ann.html.count('class="instead"') == fits.count("✕")
    ann.tap("Change").say("theorising", "black cards can't win").tap("Pin it")
    assert [phone.html for phone in others] == before
    night.restart()
    night.play_round()
    assert marks(ann) == "✓✓✓" and night.view("Ann").tokens["Ann"] == 3
    ann.tap("Guess it for free")
    assert night.view("Ann").winner == "Ann" and not marks(ann)


def test_a_wrong_guess_can_be_worked_on_when_there_is_no_turn_to_take():
    night = Night("Ann", "Bob", helpful=True).start().play_round()
    ann = night.phones[0].say("guessing", "red cards win").tap("Guess")
    assert "only wrong about which cards tie" in ann.text and not ann.can_tap("Change this guess")
    ann.tap("Work on it").tap("Pin it")
    assert "red cards always win" in ann.text and "was incorrect" in ann.text
    assert not ann.can_tap("Guess it") and not marks(ann.tap("Unpin"))


def test_the_published_game_has_no_pins_but_a_last_guess_can_be_changed():
    night = Night("Ann", "Bob").start().play_round()
    ann = night.phones[0]
    assert not ann.can_tap("Try a theory") and ann.send("pin", say="lowest wins").refused
    assert ann.send("theorising").refused
    played(night.room.night().table, night.view("Ann").rounds_left)
    assert not ann.say("guessing", "low wins").can_tap("Pin it")
    ann.tap("Guess this").tap("Change this guess")
    assert "lowest wins</textarea>" in ann.sheet


def test_the_next_holder_of_a_shared_phone_has_neither_the_pin_nor_the_lens():
    night = Night("Ann", helpful=True)
    phone = night.phones[0]
    phone.send("share", name="Bob")
    night.start()
    for name in ("Ann", "Bob"):
        phone.send("hold", name=name, sure=1)
        phone.tap("Play the")
    groups = set()
    for name in ("Ann", "", "Bob"):
        phone.send("hold", name=name, sure=1)
        assert not marks(phone)
        groups.add(re.search(r'name="(lens-\w+)"', phone.html)[1])
        if name == "Ann":
            assert marks(phone.say("theorising", "lowest wins").tap("Pin it"))
    assert len(groups) == 3


@pytest.mark.parametrize("cooperative", [False, True])
def test_only_bots_questions_with_no_answer_are_folded(cooperative):
    night = Night("Ann", "Bob", cooperative=cooperative)
    night.phones[0].send("add-bot")
    table = night.start().play_round().room.night().table
    (bot,) = table.view().bots
    table.act(bot, Ask("does the suit matter"))
    table.act("Bob", Ask("does the colour matter"))
    shown, _, folded = night.phones[0].html.partition('id="unheard"')
    assert "Bob</bdi> asked" in shown
    assert f"{bot}</bdi> asked" in (shown if cooperative else folded)


def test_a_lens_outlasts_an_update_and_a_puzzles_pin_a_reload(server, device):
    phone = device(f"{server.url}/puzzle/1/7")
    phone.page.locator("label.is-odd").click()
    phone.tap("Try a theory").type("lowest wins").tap("Pin it").sees("Your theory")
    edges = "cards => cards.map(card => getComputedStyle(card).boxShadow != 'none')"
    assert all(phone.page.locator(".card.is-odd").evaluate_all(edges))
    assert not any(phone.page.locator(".card.is-even").evaluate_all(edges))
    phone.page.reload()
    phone.sees("Your theory")
