"""The last call on phones, and the phone of a person who keeps the secret."""

import re

import pytest

from rulelang.games.driver import Role
from rulelang.web.pages.render import card_name
from tests.web.phones import Night

SECRET = "hearts always win"


def begun(*names, **choices):
    return Night(*names, "Max", rulemaster="Max", **choices).start(SECRET).play_round()


def test_a_guess_that_a_faster_thumb_beat_counts_at_the_last_call_for_free():
    night = begun("Ann", "Bob", "Cy")
    ann, bob, cy, keeper = night.phones
    late = bob.say("guessing", "hearts are trump").can_tap("for 1 of your 3 tokens")
    ann.say("guessing", SECRET).tap("Guess this")
    assert "You have it!" in ann.text and "Ann has it!" in night.screen.text
    assert not bob.send(**late).refused
    keeper.tap("Correct")
    assert "Correct" in bob.text
    assert "Last call!" in cy.text and "Bob made a private guess" in cy.text
    assert not any(SECRET in html for html in cy.received + night.screen.received)
    cy.tap("Pass").tap("Yes, pass")
    assert "Ann won! Bob had it too." in night.screen.text and night.view("Bob").tokens["Bob"] == 3
    assert "You are the next RuleMaster" in ann.text
    assert "had it too. Bob had" not in night.screen.html


def test_a_late_card_or_question_does_not_use_up_the_last_call():
    night = begun("Ann", "Bob")
    ann, bob, keeper = night.phones
    late = [bob.can_tap("Play the"), bob.say("asking", "does the suit matter").can_tap("Ask this")]
    ann.say("guessing", SECRET).tap("Guess this")
    assert all(bob.send(**tap).refused for tap in late)
    assert bob.send("end", sure=1).refused and night.view("Bob").waiting_for == ("Bob",)
    assert "without a guess from Bob?" in keeper.tap("Stop waiting").text
    assert SECRET in keeper.tap("Reveal it").text


def test_the_table_hears_of_a_waiting_guess_and_at_the_end_of_every_answer():
    night = begun("Ann", "Bob")
    ann, bob, keeper = night.phones
    ann.say("asking", "does the suit matter").tap("Ask this")
    bob.say("guessing", "lowest wins").tap("Guess")
    assert "Bob made a guess What will Max say?" in night.screen.text
    keeper.tap("Incorrect")
    ann.tap("Got it")
    night.play_round()
    bob.say("guessing", SECRET).tap("Guess this")
    assert 'id="urgent">Last call! Bob has it.' in ann.html and "What people" not in bob.text
    ann.tap("Pass").tap("Yes, pass")
    assert re.search(r"What people asked.{,20}Ann.{,60}Yes.*Looking back", night.screen.text)


def test_a_table_that_plays_from_the_left_mixes_its_suits():
    night = Night("Ann", "Bob", "Cy", "Dee").start()
    for _ in range(6):
        night.play_round()
    suits = [len({card.suit for card in played.cards}) for played in night.view("Ann").rounds]
    assert sum(suits) > 2 * len(suits)


def test_a_winner_who_takes_the_lead_cannot_close_the_last_call():
    night = begun("Ann", "Bob")
    bob = night.phones[1].say("guessing", SECRET).tap("Guess this")
    assert not bob.send("take-lead", sure=1).refused and night.room.night().leader == "Bob"
    assert "Stop waiting" not in bob.text and bob.send("end", sure=1).refused
    assert night.view("Ann").is_last_call


def test_the_rulemaster_alone_sees_the_hands_and_how_warm_each_idea_is():
    night = begun("Ann", "Bob", helpful=True)
    ann, bob, keeper = night.phones
    ann.say("theorising", "hearts get 9 extra points").tap("Pin it")
    bob.say("theorising", "lowest wins").tap("Pin it")
    assert "The RuleMaster sees it too" in ann.text
    assert "add 9 to hearts Hot" in keeper.text and "lowest wins Cold" in keeper.text
    assert "Ann is closest so far" in keeper.text
    assert all(card_name(card) in keeper.html for card in night.view("Ann").hand)
    for viewer in ("Bob", Role.TABLE):
        assert not night.view(viewer).hands and not night.view(viewer).pins


def test_the_rulemaster_reads_a_hint_and_gives_it_once():
    night = begun("Ann", "Bob")
    ann, _, keeper = night.phones
    hint = keeper.tap("Give a hint").can_tap("The rule makes some cards always win")
    assert "puts some" not in ann.text and ann.send(**hint).refused and ann.send("giving").refused
    assert not keeper.send(**hint).refused and keeper.send(**hint).refused
    assert all(hint["say"] in each.text for each in (ann, night.screen))


@pytest.mark.parametrize("name", ["You", "you"])
def test_a_player_who_is_called_you_is_spoken_to(name):
    night = begun(name, "Bob", "Cy")
    you, bob, cy, keeper = night.phones
    you.tap("More").tap("Sit this round out")
    you.say("guessing", "lowest wins").tap("Guess")
    assert f"{name} need your answer" in keeper.text and 'Your guess, "' in keeper.text
    keeper.tap("Incorrect").tap("Accept it after all").tap("Yes, correct")
    assert f"{name} sit out the next round" in bob.text
    assert f"{name} are the next RuleMaster" in cy.text
