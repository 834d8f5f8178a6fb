"""People come and go, and nobody is stranded."""

import pytest

from rulelang.errors import StoreError
from rulelang.games.driver import Role
from rulelang.web.rooms.plan import from_saved, to_saved
from tests.web.phones import Night, Phone

SIX = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")


def laptop(night, path=None):
    return Phone(night.pages, path or f"{night.path}/manage", is_host=True)


def leaves(phone):
    return phone.tap("More").tap("Leave the table").tap("Yes")


def test_taking_back_a_removal_gives_the_seat_back_too():
    night = Night("Ann", "Bob", "Cy", real_deck=True).start()
    ann, _, cy = night.phones
    ann.send("remove", name="Cy", sure=1)
    assert "Cy, you have been taken off this table" in cy.text
    ann.tap("More").tap("Take back Cy's leaving")
    assert cy.can_tap("Tap the card I played")
    assert night.room.night().names == night.view(Role.TABLE).players


def test_leaving_during_the_last_guesses_opens_no_new_round():
    night = Night(*SIX).start()
    while night.view("Ann").rounds_left:
        night.play_round()
    for phone in night.phones[4:]:
        leaves(phone)
    night.restart()
    assert night.view("Ann").rounds_left == 0
    assert "Make your last guess" in night.phones[0].text


@pytest.fixture
def cy_has_left():
    night = Night("Ann", "Bob", "Cy").start().play_round()
    night.phones[2].say("asking", "does the suit matter").tap("Ask this").tap("Got it")
    leaves(night.phones[2])
    return night


def test_one_who_left_comes_back_to_their_answers_and_tokens(cy_has_left):
    cy = cy_has_left.phones[2]
    assert "Cy, you have left this table" in cy.text
    assert "Private" not in cy.tap("Come back as Cy").text
    assert cy.can_tap("Play the") and cy_has_left.view("Cy").tokens["Cy"] == 2


def test_a_stranger_who_takes_the_name_gets_neither(cy_has_left):
    stranger = cy_has_left.phone()
    stranger.send("join", name="cy")
    stranger.tap("someone new")
    cy_has_left.restart()
    stranger.pages = cy_has_left.pages
    assert "Private" in stranger.text and stranger.can_tap("Ask 1 token")
    assert cy_has_left.view("Cy").tokens["Cy"] == 3
    assert not cy_has_left.phones[2].can_tap("Come back")


def test_one_who_left_can_come_back_on_another_phone_if_the_host_allows(cy_has_left):
    new = cy_has_left.phone()
    new.send("join", name="Cy")
    assert "Waiting for the host" in new.tap("ask the host").text
    cy_has_left.phones[0].tap("Allow")
    assert new.can_tap("Play the") and "Private" not in new.text


def test_one_who_comes_back_late_takes_up_the_hand_that_they_put_aside():
    night = Night(*SIX).start().play_round().play_round().play_round()
    hand = night.view("Fay").hand
    leaves(night.phones[5]).tap("Come back")
    assert night.view("Fay").hand == hand


def test_when_every_cookie_is_lost_the_host_allows_each_seat_by_a_tap():
    night = Night("Ann", "Bob").start()
    host, real, cheat = laptop(night, "/host"), night.phone(), night.phone()
    for phone in (cheat, real):
        phone.tap("I am Bob")
    number = str(night.room.requests[real.visitor.device].number)
    assert f"your phone shows {number}" in real.text and f"shows {number}" in host.text
    assert real.send("answer-seat", name="Bob", number=number, allow=1).refused
    assert not host.send("answer-seat", code=night.code, name="Bob", number=number, allow=1).refused
    assert real.can_tap("Play the") and not host.can_tap("Allow")
    assert "Your name" in cheat.text and "Waiting for the host" not in cheat.text
    assert "moved your seat to another phone" in night.phones[1].text


def test_a_request_for_a_seat_outlasts_a_restart():
    night = Night("Ann", "Bob").start()
    night.phones.append(new := night.phone().tap("I am Bob"))
    night.restart()
    assert "Waiting for the host" in new.text
    night.phones[0].tap("Allow")
    assert new.can_tap("Play the")


def test_a_restart_does_not_swap_the_ways_back_of_two_who_shared_a_phone():
    night = Night("Ann", "Bob", "Cy")
    cy = night.phones[2]
    night.start()
    cy.send("share", name="Dee")
    for name in ("Dee", "Cy"):
        cy.send("remove", name=name, sure=1)
    before = cy.html
    night.restart()
    assert cy.html == before and cy.can_tap("Come back as Dee")


def test_anyone_can_take_over_from_a_leader_who_has_walked_off():
    night = Night("Ann", "Bob", "Cy")
    _, bob, cy = night.phones
    bob.tap("Take over").tap("Take over").tap("Start")
    cy.tap("Play the")
    bob.tap("Play the").tap("More").tap("Seat a bot")
    night.let_bots_move()
    assert len(night.view("Bob").rounds) == 1 and "Annbot" in bob.text


def test_a_bot_cannot_be_added_past_the_last_seat():
    night = Night(*SIX).start()
    for number in range(5):
        night.phone(f"Fan {number}")
    assert "full" in night.phones[0].send("add-bot").message
    assert "full" in night.phone().send("join", name="Zed").message
    assert len(night.view("Ann").players) == 6


def test_a_rulemaster_who_left_cannot_be_dealt_in():
    night = Night("Ann", "Bob", "Max", rulemaster="Max").start("lowest wins")
    keeper = leaves(night.phones[2]).tap("Come back")
    assert "the computer takes over" in night.phones[0].text
    assert "You are watching" in keeper.text and not keeper.can_tap("Deal me in")


def test_seats_change_after_the_game_is_over_too():
    night = Night("Ann", "Bob", "Cy").start()
    ann, bob, cy = night.phones
    leaves(cy)
    ann.send("end", sure=1)
    leaves(bob)
    cy.tap("Come back")
    ann.tap("Play again")
    assert night.room.night().names == ("Ann", "Cy")


def test_a_latecomer_to_liars_poker_changes_nobody_elses_cards():
    night = Night("Ann", "Bob", game="liars").start()
    hand = night.view("Ann").hand
    assert night.phone("Cy").tap("Deal me in").html.count('class="single held') == 1
    assert night.view("Ann").hand == hand and "Cy joins." in night.phones[0].text


def test_a_removal_from_liars_poker_is_warned_of_and_told():
    night = Night("Ann", "Bob", "Cy", game="liars").start()
    ann, bob, _ = night.phones
    ann.send("bid", bid="four kings")
    bob.tap("Call it")
    ann.send("bid", bid="pair of kings")
    assert "start again" in ann.send("remove", name="Cy").sheet
    ann.tap("Yes")
    assert "Cy leaves. The round starts again, with new cards." in bob.text
    assert "No bids yet" in bob.text
    assert "Ann wins it" in ann.send("remove", name="Bob").sheet


def test_nobody_wins_by_a_removal_while_a_third_is_waiting():
    night = Night("Ann", "Bob", game="liars").start()
    night.phones[0].send("bid", bid="pair of kings")
    night.phone("Cy").tap("Deal me in")
    night.phones[0].send("remove", name="Bob", sure=1)
    assert night.view("Cy").counts == {"Ann": 1, "Cy": 1} and night.view("Cy").hand


def test_one_who_is_out_stays_out():
    night = Night("Ann", "Bob", "Cy", game="liars", real_deck=True).start()
    ann = night.phones[0]
    for _ in range(5):
        ann.send("bid", bid="four kings")
        ann.send("loses", name="Ann")
    assert "You are out" in leaves(ann).tap("Come back").text
    assert not ann.can_tap("Deal me in")


def sharing(**choices):
    night = Night("Ann", **choices)
    night.phones[0].send("share", name="Bob")
    return night, night.start().phones[0].tap("Ann").tap("I am Ann")


def test_a_shared_phone_is_put_down_when_a_page_is_opened_afresh():
    night, phone = sharing()
    assert phone.can_tap("Play the")
    night.pages.arrive(phone.visitor)
    assert not phone.can_tap("Play the")


def test_a_shared_phone_hides_a_hand_when_the_turn_passes_to_the_other():
    _, phone = sharing(game="liars")
    assert "Your hidden cards" in phone.html
    phone.send("bid", bid="pair of kings")
    assert "Your hidden cards" not in phone.html
    assert "Your hidden cards" in phone.tap("Ann").tap("I am Ann").html


def test_a_shared_phone_that_nobody_holds_is_not_told_to_play_a_card():
    _, phone = sharing(cooperative=True)
    phone.tap("Play the").tap("Bob").tap("I am Bob").tap("Play the").tap("Hide")
    assert "One rule" in phone.tap("Hint").tap("Tell me more").text


def test_a_sharer_who_leaves_is_not_shown_the_others_hand():
    night, phone = sharing()
    night.phone("Cy").tap("Deal me in")
    assert not leaves(phone).can_tap("Play the")


@pytest.mark.parametrize("name", ["\u3164", "\u2800", "\ufe0f", "\u0301", "O'Neil", "O’Neil\u3164"])
def test_a_name_must_be_seen_and_be_told_apart(name):
    assert Night("O’Neil").phone().send("join", name=name).refused


def test_a_stand_in_or_a_removal_does_not_open_the_hints_of_a_solo_game():
    night = Night("Ann", "Bob")
    night.phones[0].tap("Add bot")
    ann = night.start().play_round().phones[0]
    for do in ("seat-bot", "remove"):
        assert not ann.send(do, name="Bob", sure=1).refused
        assert ann.send("hint").refused


def test_a_watcher_cannot_take_the_lead_and_a_leader_is_told_who_has():
    night = Night("Ann", "Bob", "Cy").start()
    _, bob, cy = night.phones
    assert night.phone("Zed").send("take-lead", sure=1).refused
    for phone in (bob, cy):
        phone.send("take-lead", sure=1)
    assert "Cy has taken over" in bob.text
    bob.tap("Play the")
    assert cy.send("seat-bot", name="Bob").refused


def test_one_whose_name_a_stranger_took_is_told(cy_has_left):
    cy_has_left.phone().send("join", name="Cy", stranger=1)
    assert "someone else has joined with your name" in cy_has_left.phones[2].text


def test_a_shared_phone_stays_covered_when_one_seat_moves_away():
    night, phone = sharing()
    night.phone().tap("I am Ann")
    phone.tap("Allow")
    assert not phone.can_tap("Play the") and phone.can_tap("Bob")


def test_what_the_game_has_saved_is_done_though_the_table_could_not_be(cy_has_left, monkeypatch):
    def fail(*row):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(cy_has_left.pages.rooms.file, "change", fail)
    stranger = cy_has_left.phone()
    assert stranger.send("join", name="Dee").refused
    assert not stranger.send("join", name="Cy", stranger=1).refused
    assert stranger.can_tap("Play the") and not cy_has_left.phones[2].can_tap("Play the")


def test_one_whom_an_earlier_release_removed_after_the_game_stays_removed():
    night = Night("Ann", "Bob", "Cy").start()
    night.phones[0].send("end", sure=1)
    saved = to_saved(night.room.plan)
    del saved["is_settled"], saved["seats"][-1]
    assert night.room.night(from_saved(saved)).names == ("Ann", "Bob")
