"""What a page brings to be played, and how a browser plays it."""

import re

import pytest

from rulelang import Ranker, parse, parse_cards
from rulelang.impossible.clearest import clearest_round
from rulelang.impossible.story import Round
from tests.web.phones import Night, Parsed

SECRET = "hearts are trump and low card wins"


def moments(phone):
    """The words of each moment on a phone's page, by its key."""
    found = re.findall(
        r'<template data-moment="[^"]* (\S+)"[^>]*>(.*?)</template>', phone.html, re.S
    )
    return {key: Parsed(html).text for key, html in found}


def guess(phone, text):
    phone.say("guessing", text).tap("Guess this").sheet = ""


@pytest.fixture
def night():
    return Night("Ann", "<b>Bob</b>", "Cy", "Max", rulemaster="Max", difficulty=2).start(SECRET)


def test_a_round_names_its_players_and_is_left_to_an_open_screen(night):
    ann = night.phones[0]
    assert moments(ann.tap("Play the")) == {}
    assert night.screen.html.count("card back") == 1
    night.play_round().play_round()
    [(key, words)] = moments(ann).items()
    assert key == "round-2-0" and words.count("<b>Bob</b>") == 2
    night.room.screen.heard()
    assert moments(ann) == {key: "Look at the big screen!"}
    assert moments(night.screen) == {key: words}


def test_an_undo_does_not_bring_back_an_older_moment():
    night = Night("Ann", "Bob", "Max", rulemaster="Max", real_deck=True).start("lowest wins")
    ann = night.phones[0]
    for cards in (["2C", "3C"], ["4C", "5C"]):
        ann.send("stack", card=cards)
    ann.tap("More").tap("Take back round 2")
    assert moments(night.screen) == {}
    ann.send("stack", card=["4C", "6C"])
    assert list(moments(night.screen)) == ["round-2-1"]


def test_the_secret_is_in_no_moment_until_the_last(night):
    ann, bob, cy, keeper = night.play_round().phones
    guess(bob, "red cards always win")
    keeper.tap("Incorrect")
    assert moments(cy)["guess-1-0"] == "<b>Bob</b> guessed… red cards always win Incorrect"
    guess(ann, SECRET)
    guess(cy, SECRET)
    keeper.tap("Correct")
    for phone in (night.screen, *night.phones):
        assert "Ann has it! Last call" in moments(phone)["won-0"]
        assert "lowest" not in str(moments(phone)) and "Cy" not in moments(phone)["won-0"]
    assert not bob.send("pass", sure=1).refused
    words = moments(night.screen)["end"]
    assert re.match(r"Ann won! Cy had it too\..*The secret was… hearts always win lowest", words)


def test_a_phone_counts_the_cards_that_are_down_until_the_game_ends(night):
    ann, bob, *_ = night.phones
    bob.tap("Play the")
    assert (ann.html.count('class="slot"'), ann.html.count("card back")) == (3, 1)
    ann.send("end", sure=1)
    assert 'class="slot"' not in ann.html


@pytest.mark.parametrize(
    ("secret", "rounds", "best"),
    [
        (SECRET, ["2C 5S 9D", "KH 2C 9S", "AH 3C 4S"], 2),
        ("red cards always win", ["KH 2C 3S", "2H 9C KS", "2C 3C 4C"], 2),
        ("red cards always win", ["KH 2C 3S", "2C 3C 4C"], None),
        ("lowest wins", [], None),
    ],
)
def test_the_round_that_is_replayed_needed_most_of_the_secret(secret, rounds, best):
    rules = parse(secret)
    cards = map(parse_cards, rounds)
    played = [Round(n, own, Ranker(rules)(own).tiers) for n, own in enumerate(cards, 1)]
    assert clearest_round(rules, played) == (best and played[best - 1])


@pytest.mark.browser
def test_a_moment_is_played_once_and_takes_only_the_tap_that_skips_it(server, device):
    ann = device(f"{server.url}/t/{server.code}", reduced_motion="no-preference")
    ann.type("Ann").tap("Join").tap("Add bot").tap("Start").sees("Play a card")
    page, stage = ann.page, ann.page.locator("#moments")
    # The page's clock stands still, so a moment lasts however slow this machine is.
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.locator(".held").first.dispatch_event("click")
    stage.get_by_text("Round 1").wait_for()
    assert page.locator("#round-1").count() == 1
    page.clock.run_for(1000)
    box = page.locator(".held").last.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    page.clock.run_for(400)
    assert stage.is_hidden() and not page.locator("[aria-busy], .held.down, #round-2").count()

    page.locator(".held").first.dispatch_event("click")
    stage.get_by_text("Round 2").wait_for()
    page.reload()
    page.get_by_role("button", name="Notes").dispatch_event("click")
    page.get_by_role("textbox").press_sequentially("red ")
    assert stage.is_hidden()

    page.locator(".held").first.dispatch_event("click")
    stage.get_by_text("Round 3").wait_for()
    page.keyboard.type("or black")
    assert page.get_by_role("textbox").input_value() == "red or black"
    assert page.locator("#sheet").evaluate("sheet => getComputedStyle(sheet).opacity") != "0"
