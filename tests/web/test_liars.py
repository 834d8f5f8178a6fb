"""Liar's Poker on phones: the showdown, and those who are out."""

import re

from rulelang.games.driver import Role
from rulelang.web.pages import bots

from .phones import Night

LIE = "royal flush in spades"


def lose(phone, caller):
    assert not phone.send("bid", bid=LIE).refused
    assert not caller.send("call").refused


def test_a_result_stays_until_the_new_hand_is_picked_up_and_nothing_waits_for_that():
    night = Night("Ann", "Bob", game="liars").start()
    ann, bob = night.phones
    lose(ann, bob)
    late = bob.can_tap("Pick up")
    ann.tap("Pick up").tap("pair").tap("8")
    assert "single held" in ann.html and "showdown" not in ann.html
    night.restart()
    assert "The bid was a lie!" in bob.text and "single held" not in bob.html
    assert not bob.send(**late).refused
    assert bob.can_tap("Call it") and "showdown" not in bob.html


def test_a_call_puts_a_shared_phone_down():
    night = Night("Ann", game="liars")
    (phone,) = night.phones
    phone.send("share", name="Bob")
    night.start()
    phone.send("hold", name="Ann", sure=1)
    phone.send("bid", bid=LIE)
    phone.send("hold", name="Bob", sure=1)
    phone.send("call")
    assert "Hand the phone to" in phone.text and "single held" not in phone.html


def test_bots_wait_out_a_showdown_and_can_be_skipped_once_only_they_are_left():
    night = Night("Ann", game="liars", liars_level="greedy")
    (ann,) = night.phones
    ann.send("add-bot")
    ann.send("add-bot")
    night.start()
    for _ in range(5):
        ann.send("bid", bid=LIE)
        assert bots.move(night.room)
    shown = float(re.search(r'data-seconds="([\d.]+)"', night.screen.html)[1])
    assert bots.pause(night.room) > shown
    ann.tap("Skip to the end")
    assert night.view(Role.TABLE).over


def test_whoever_is_out_sees_the_odds_and_bets_but_sees_no_hand():
    night = Night("Ann", "Bob", "Cy", game="liars").start()
    ann, bob, cy = night.phones
    for _ in range(5):
        lose(ann, bob)
    assert not ann.can_tap("It will be")
    bob.send("bid", bid="ace high")
    assert "the chance that it is true is 14.9%" in ann.text and "single" not in ann.html
    late = ann.can_tap("It will be a lie")
    cy.send("bid", bid=LIE)
    others = [viewer.html for viewer in (bob, cy, night.screen)]
    assert not ann.send(**late).refused
    assert [viewer.html for viewer in (bob, cy, night.screen)] == others
    bob.send("call")
    assert "You bet right." in ann.text and "1 right out of 1" in ann.text
    cy.send("bid", bid=LIE)
    assert ann.send(**late | {"id": "again"}).refused and ann.send("skip-bots").refused
    bob.send("call")
    while not night.view(Role.TABLE).over:
        lose(cy, bob)
    assert "Best at betting: Ann, with 1 right out of 1." in night.screen.text
