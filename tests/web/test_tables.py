"""Seats, roles and whole games, through the pages' own buttons."""

import html
import re

import pytest

from rulelang.catalogue.topics import topics_of
from rulelang.games.driver import Role
from rulelang.language.ruleset import rules_of
from rulelang.web.pages.render import card_label, card_name, cards_text
from tests.web.phones import Night, Parsed, Phone, without_lessons

SECRET = "add 2 to red cards"
_PRYING = ("crib", "notepad", "more", "deck", "composing", "hint", "asking")


def everything(phone):
    """But for the example under a reading, whose cards come from the viewer's own words."""
    received = without_lessons("\n".join(phone.received))
    return html.unescape(re.sub(r'(?s)<p class="example">.*?</p>', "", received))


def names(text, card):
    forms = (
        f'card-{card}"',
        f'card="{card}"',
        card_name(card),
        card_label(card),
        cards_text([card]),
    )
    return any(form in text for form in forms)


def test_no_page_of_a_whole_game_holds_what_its_viewer_may_not_know():
    night = Night("Ann", "Bob", "Cy", "Max", rulemaster="Max").start(SECRET)
    ann, bob, cy, keeper = night.phones
    hosting = [Phone(night.pages, path, is_host=True) for path in ("/host", f"{night.path}/manage")]
    onlookers = [night.screen, night.phone(), *hosting]
    ann.send("note", notes="my private theory")
    while night.view(Role.TABLE).rounds_left:
        hands = {
            phone: night.view(name).hand
            for phone, name in zip((ann, bob, cy), ("Ann", "Bob", "Cy"), strict=True)
        }
        ann.tap("Play the")
        for viewer in (*night.phones, *onlookers):
            for do in _PRYING if len(night.view("Ann").rounds) % 6 == 0 else ():
                viewer.send(do)
            viewer.sheet, seen = "", viewer.html + ("" if viewer is keeper else everything(viewer))
            hidden = [c for phone, hand in hands.items() if phone is not viewer for c in hand]
            assert viewer is keeper or not [card for card in hidden if names(seen, card)]
            assert all(names(seen, card) for card in hands.get(viewer, ()))
            assert viewer is ann or "private theory" not in everything(viewer)
        if night.view("Bob").ask_costs["Bob"] == "inquiry":
            assert "Yes" in bob.say("asking", "does the suit matter").tap("Ask this").text
            bob.tap("Got it")
            cy.say("guessing", "red +2, aces are 0").tap("Guess")
            assert "same winner" in keeper.text
            keeper.tap("Incorrect")
        night.play_round()
    for viewer in (ann, bob, cy, *onlookers):
        seen = viewer.html + everything(viewer)
        assert f"{SECRET} <" not in seen.replace(f"{SECRET} </span><span>aces", "")
        assert "same winner" not in seen
        assert (">Yes</b>" in seen) == (viewer is bob)
    keeper.tap("Reveal the secret").tap("Reveal it")
    assert all(SECRET in viewer.text and "Yes" in viewer.text for viewer in (ann, night.screen))


def test_no_page_of_liars_poker_holds_another_hand_before_the_showdown():
    night = Night("Ann", "Bob", "Cy", game="liars", odds=True).start()
    seats = dict(zip(("Ann", "Bob", "Cy"), night.phones, strict=True))
    while not (table := night.view(Role.TABLE)).over:
        shown = table.rounds[-1].cards if table.rounds else ()
        for viewer in (*night.phones, night.screen):
            others = (night.view(name).hand for name, phone in seats.items() if phone is not viewer)
            page = viewer.html
            assert not [c for hand in others for c in hand if c not in shown and names(page, c)]
        if table.turn in table.face_down:
            seats[table.turn].tap("Pick up")
        elif table.bids:
            seats[table.turn].tap("Call it")
        else:
            seats[table.turn].tap("full house").tap("K").tap("8")
            assert "full house, kings over eights" in night.screen.text
    assert f"{table.winner} wins!" in night.screen.text


def test_the_picker_offers_every_raise_and_nothing_else_in_three_taps():
    night = Night("Ann", "Bob", game="liars").start()
    ann, bob = night.phones
    ann.send("bid", bid="two pair, nines and fives")

    def offered(page, taps):
        for _, button in Parsed(page).buttons:
            if button.get("do") == "bid":
                yield button["bid"]
            elif button.get("do") == "picker" and button["path"].count("/") == taps < 2:
                yield from offered(bob.send(**button).sheet, taps + 1)

    assert list(offered(bob.html, 0)) == list(map(str, night.view("Bob").raises))
    assert not ann.can_tap("straight")


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("start", {}),
        ("choose", {"key": "difficulty", "value": 3}),
        ("add-bot", {}),
        ("remove", {"name": "Ann", "sure": 1}),
        ("hand-on", {"name": "Ann"}),
        ("seat-bot", {"name": "Ann"}),
        ("hold", {"name": "Ann", "sure": 1}),
        ("sit-out", {"name": "Ann"}),
        ("end", {"sure": 1}),
        ("to-lobby", {"sure": 1}),
        ("amend", {"turn": 0, "answer": "yes", "sure": 1}),
        ("answer-seat", {"name": "Ann", "number": 10, "allow": 1}),
        ("rule", {"name": "Bob", "answer": "yes"}),
        ("keep", {"say": "lowest wins"}),
        ("claim", {"ticket": ""}),
        ("crib", {}),
        ("undo", {}),
    ],
)
def test_nobody_acts_for_another_seat_or_table_or_hosts_without_the_key(do, fields):
    night = Night("Ann", "Bob", "Cy", "Max", rulemaster="Max")
    bob, stranger = night.phones[1], night.phone()
    stranger.path = f"/t/{night.pages.rooms.open().plan.code}"
    stranger.send("join", name="Ann")
    stranger.path = night.path
    for step in (lambda: None, lambda: night.start(SECRET).play_round()):
        step()
        before = night.room.plan, night.room.night().view
        at = Parsed(bob.html).at
        assert all(phone.send(do, at=at, **fields).refused for phone in (bob, stranger))
        assert (night.room.plan, night.room.night().view) == before
    for path in ("/host", f"{night.path}/manage"):
        assert night.pages.show(bob.visitor, path).status == 403
    assert Phone(night.pages, "/host").send("open").refused


def test_a_double_tap_moves_once_and_a_late_tap_not_at_all():
    night = Night("Ann", "Bob").start()
    ann, bob = night.phones
    first, late = ann.can_tap("Play the"), bob.can_tap("Play the")
    bob.tap("Play the")
    assert [ann.send(**first, id="same").refused for _ in range(2)] == [False, False]
    reply = bob.send(**late | {"card": night.view("Bob").hand[0]})
    assert "moved on" in reply.message
    assert (len(night.view("Ann").rounds), night.view("Ann").down) == (1, {})


def test_a_guess_that_a_new_round_overtakes_is_kept_and_costs_nothing():
    night = Night("Ann", "Bob").start().play_round()
    ann, bob = night.phones
    ann.tap("Play the").say("guessing", "numbers do not matter")
    bob.tap("Play the")
    ann.tap("Guess", text="numbers do not matter")
    assert "A new round" in ann.text and "numbers do not matter" in ann.text
    assert night.view("Ann").turns == ()


def test_everyone_is_back_after_a_restart_and_the_game_is_in_the_history(rules):
    night = Night("Ann", "Bob", "Max", rulemaster="Max").start(SECRET).play_round()
    ann, bob, _ = night.phones
    ann.tap("Play the").send("note", notes="reds?")
    bob.say("asking", "is it like bridge").tap("Ask the RuleMaster")
    before = [phone.html for phone in night.phones]
    night.restart()
    assert [phone.html for phone in night.phones] == before
    assert "reds?" in ann.tap("Notes").text
    assert "rules serve: unfinished" in rules("history").out


def test_the_host_hands_a_seat_to_a_new_phone_once():
    night = Night("Ann", "Bob").start()
    ann, old = night.phones
    link = re.search(r"/t/\w+/seat/[\w-]+", ann.send("hand-on", name="Bob").sheet)[0]
    new = Phone(night.pages, link)
    ticket = new.can_tap("Take my seat")
    assert old.can_tap("Play the")
    new.tap("Take my seat").path = night.path
    assert new.can_tap("Play the") and "Your name" in old.text
    assert old.send(**ticket).refused


def test_an_absent_player_or_rulemaster_does_not_stall_the_game():
    night = Night("Ann", "Bob", "Cy", "Max", rulemaster="Max").start(SECRET).play_round()
    ann, bob, *_ = night.phones
    laptop = Phone(night.pages, f"{night.path}/manage", is_host=True)
    ann.tap("Play the").say("guessing", "lowest wins").tap("Guess")
    laptop.send("seat-bot", name="Bob")
    for name in ("Cy", "Max"):
        assert not laptop.send("remove", name=name, sure=1).refused
    night.let_bots_move()
    assert "Incorrect" in ann.text and len(night.view("Ann").rounds) == 2
    assert bob.tap("I'm back").can_tap("Play the")


def test_a_newcomer_cannot_take_the_name_and_answers_of_one_who_left():
    night = Night("Ann", "Bob", "Cy").start().play_round()
    night.phones[1].say("asking", "does the suit matter").tap("Ask this").tap("Got it")
    night.phones[1].tap("More").tap("Leave").tap("Yes")
    assert night.phone().send("join", name="bob").refused
    assert night.phone("Dee").tap("Deal me in").can_tap("Play the")


def test_the_winner_keeps_the_next_secret_and_the_score_is_kept():
    night = Night("Ann", "Bob", "Max", rulemaster="Max").start(SECRET).play_round()
    ann, bob, _ = night.phones
    bob.say("guessing", "black cards lose 2").tap("Guess this")
    ann.send("pass", sure=1)
    assert "in other words" in ann.text and "Bob is the next RuleMaster" in night.screen.text
    ann.tap("Play again").tap("Start")
    bob.tap("Draw one").tap("Start the game")
    assert night.view("Ann").players == ("Ann", "Max")
    assert [result.points for result in night.room.night().results] == [{"Bob": 3}]


def test_one_person_with_bots_gets_hints_and_last_guesses():
    night = Night("Ann", cooperative=True)
    (ann,) = night.phones
    assert not ann.can_tap("Start")
    for _ in range(7):
        ann.tap("Add bot")
    night.start().play_round()
    assert "fit" in ann.tap("Hint").text
    ann.tap("That will do")
    while ann.can_tap("Play the"):
        night.play_round()
    ann.tap("I have no more guesses")
    night.let_bots_move()
    assert "Nobody guessed it" in ann.text


def test_a_real_deck_a_card_at_a_time_or_at_once_with_fixes():
    night = Night("Ann", "Bob", "Max", rulemaster="Max", real_deck=True).start(SECRET)
    ann, bob, _ = night.phones
    ann.tap("Tap the card I played").tap("king of hearts").tap("Change my card").tap(
        "queen of hearts"
    )
    bob.tap("Tap the card I played").tap("king of clubs")
    assert "2 cards" in bob.send("stack", card=["2C"]).message
    bob.send("stack", card=["2C", "3C"])
    ann.send("stack", card=["2C", "4C"], round=2)
    assert [str(past.stack) for past in night.view("Ann").rounds] == [
        "((<QH>,), (<KC>,))",
        "((<4C>,), (<2C>,))",
    ]
    ann.tap("More").tap("Take back")
    assert "Round 2 was fixed" in night.screen.text and "Took back the fix" in night.screen.text


def test_a_secret_refereed_by_hand():
    night = Night("Ann", "Bob", "Max", rulemaster="Max").start()
    ann, _, keeper = night.phones
    keeper.say("composing", "the prettiest card wins").tap("referee by hand")
    cards = list(map(str, night.play_round().view(Role.RULEMASTER).down.values()))
    assert "Give each card its place" in keeper.tap("Stack the round").text
    keeper.send("give-stack", card=cards, **{f"place of {card}": 1 for card in cards})
    assert len(night.view("Ann").stacks[0]) == 1
    ann.say("guessing", "the nicest one").tap("Let the RuleMaster judge")
    keeper.tap("Correct").tap("Yes, correct")
    night.phones[1].send("pass", sure=1)
    assert "Ann won!" in ann.text and "the prettiest card wins" in ann.text


def test_seats_that_share_a_phone_keep_their_answers_behind_a_handover():
    night = Night("Ann", real_deck=True)
    (phone,) = night.phones
    phone.send("share", name="Bob")
    night.start()
    phone.send("stack", card=["2C", "3H"])
    assert "Hand the phone to Bob" in phone.tap("Bob").text
    phone.tap("I am Bob").say("asking", "does the suit matter").tap("Ask this").tap("Got it")
    assert "Private" not in phone.text
    assert "Private" in phone.tap("Hide").text
    assert "Private" in phone.tap("Ann").tap("I am Ann").text


def test_liars_poker_with_a_real_deck():
    night = Night("Ann", "Bob", game="liars", real_deck=True).start()
    ann, bob = night.phones
    ann.tap("pair").tap("8")
    bob.tap("Call it").send("show", card=["8C", "8D"])
    assert bob.html.count("which counts") == 2
    bob.tap("flush").tap("hearts")
    ann.tap("Call it").tap("Bob loses")
    assert night.view("Ann").counts == {"Ann": 1, "Bob": 3}


def test_names_guesses_and_notes_stay_text():
    hostile = '"><img src=x>{{7*7}}'
    night = Night(hostile, "Bob", "Max", rulemaster="Max").start(SECRET).play_round()
    ann, _, keeper = night.phones
    ann.send("note", notes=f"</textarea>{hostile}\u202e")
    ann.tap("Notes").say("guessing", hostile).tap("Let the RuleMaster")
    pages = [*ann.received, keeper.html, night.screen.html]
    assert not any("<img" in page or "\u202e" in page for page in pages)
    assert keeper.text.count(hostile) > 2


def test_a_damaged_game_spoils_only_itself():
    night = Night("Ann", "Bob").start()
    with night.pages.rooms.store.file.writing() as database:
        database.execute("UPDATE events SET checksum = 0")
    night.restart()
    assert night.phones[0].tap("Back to the lobby").can_tap("Start")


def test_the_lobby_sets_the_style_and_topics_and_no_secret_comes_twice():
    night, secrets = Night("Ann", "Bob", style="kids", exclude="suits", include="suits"), set()
    for _ in range(6):
        night.start().phones[0].send("end", sure=1)
        secrets.add(secret := night.view("Ann").secret)
        assert any("suits" in topics_of(rule) for rule in rules_of(secret))
        night.phones[0].tap("Play again")
    assert len(secrets) == 6
    night.phones[0].send("choose", key="include", value="arithmetic")
    assert "arithmetic" in night.phones[0].send("start").message
