"""The RuleMaster's pad, tapped with no browser. test_pad_browser.py counts the taps."""

import pytest

import rulelang
from rulelang.games.driver import Role
from rulelang.games.store import Store
from rulelang.impossible import actions
from rulelang.web.pages.routes import Pages
from rulelang.web.pages.visits import Site
from rulelang.web.rooms import pads
from rulelang.web.rooms.rooms import Rooms
from tests.web.phones import Parsed, Phone

SECRET = "add 2 to diamonds"
ROUNDS = [[str(card) for card in rulelang.DECK[at::13]] for at in range(13)]


def started():
    return Pages(Rooms(Store()), Site("", lambda: ["http://table.test"]))


def playing(names="", **choices):
    phone = Phone(started(), "/pad")
    for key, value in choices.items():
        assert not phone.send("choose", key=key, value=value).refused
    assert not phone.send("name", names=names).refused
    if choices.get("keeper") == "computer":
        return phone.tap("Start")
    return phone.say("composing", SECRET).tap("Start the game")


def own(phone):
    with phone.pages.rooms.pads.holding(phone.visitor.device) as found:
        return found


def view(phone):
    return own(phone).table.view(own(phone).pad.holder)


def stack(phone, *rounds):
    for cards in rounds:
        reply = phone.send("stack", card=cards.split() if isinstance(cards, str) else cards)
        assert not reply.refused, reply.message


def test_it_opens_with_a_secret_that_stays_until_another_is_wanted():
    phone = Phone(started(), "/pad")
    assert "Your secret" in phone.text
    first = own(phone).pad.secret
    phone.send("choose", key="players", value=5)
    phone.send("choose", key="cooperative", value=True)
    phone.pages = started()
    assert str(first) in phone.text
    phone.send("choose", key="difficulty", value=2)
    second = own(phone).pad.secret
    phone.tap("Start, with 5 players")
    assert (len(second), view(phone).secret, len(view(phone).players)) == (2, second, 5)
    assert "The secret has 2 rules." in phone.text
    assert "you win together" in phone.text


def test_another_device_has_a_pad_of_its_own():
    phone = playing()
    other = Phone(phone.pages, "/pad")
    assert other.can_tap("Start")
    assert phone.pages.rooms.all() == []
    assert other.send("secret").refused


def test_it_says_what_is_due_and_survives_a_restart():
    phone = playing()
    stack(phone, *ROUNDS[:2])
    assert "costs a token. It is free after round 3." in phone.text
    phone.pages = started()
    stack(phone, ROUNDS[2])
    assert "Free turn: everyone may ask" in phone.text
    assert phone.can_tap("2 of clubs, played in round 2")
    stack(phone, *ROUNDS[3:])
    assert "No cards are left. Now one last guess each." in phone.text
    assert "Nobody guessed it" in phone.tap("Nobody got it").text


@pytest.mark.parametrize(
    "words", ["kh 2d 4s 8c", "King of Hearts to of diamonds for of spades ate of clubs"]
)
def test_a_round_can_be_typed_or_dictated(words):
    phone = playing().say("typing", words).tap("Stack these", text=words)
    assert view(phone).stacks == (rulelang.compile(SECRET)("KH 2D 4S 8C").tiers,)
    assert "KH was already played, in round 1" in phone.say("typing", "kh 3d 5s 9c").text
    assert "A round has 4 cards" in phone.say("typing", "3d").text


def test_a_card_of_the_last_round_is_taken_back_by_a_tap_and_an_older_one_asks_first():
    phone = playing()
    stack(phone, "KH QD 7S 7C", "2H 3H 4H 5H")
    assert "Fixing round 2" in phone.send("lift", played="5H").page
    assert phone.send("lift", played="5H", card="9S").page is None
    assert phone.send("lift", played="KH").page is None
    assert "went in round 1" in phone.text
    assert "Fixing round 1" in phone.send(**phone.can_tap("It was another card")).page
    phone.send("stack", round=1, card=["KS", "QD", "7S", "7C"])
    assert [str(played.stack[1][0]) for played in view(phone).rounds] == ["KS", "4H"]


def test_a_late_or_repeated_tap_does_nothing():
    phone = playing("Ann Bob Cy Dee Eve")
    before = Parsed(phone.html).at
    stack(phone, ROUNDS[0])
    late = phone.send("stack", card=ROUNDS[1], at=before)
    assert late.refused
    assert "Round 1 of 13" in late.page
    for _ in range(2):
        phone.send("token", name="Bob", id="one tap")
        phone.pages = started()
    assert (len(view(phone).rounds), view(phone).tokens["Bob"]) == (1, 2)


def test_tokens_are_counted_by_a_tap_and_can_be_given_back():
    phone, refusals = playing("Ann, Bob, Cy"), []
    for cards in ROUNDS[:5]:
        refusals.append(phone.send("token", name="Bob").refused)
        stack(phone, cards[:2])
    assert refusals == [True, False, False, True, False]
    assert phone.send("token", name="Bob").message == "Bob has no tokens left."
    assert "already spent" in phone.tap("Cy: 3").send("token", name="Cy").message
    assert phone.tap("More").tap("Take back Cy's token").can_tap("Cy: 3 tokens")


def test_checks_cost_nothing_and_a_wrong_guess_shows_a_round_against_it():
    phone = playing()
    stack(phone, "KH QD 7S 7C")
    assert "Round 1 rules it out" in phone.say("guessing", "lowest wins").tap("Check this").text
    phone.say("guessing", "add 3 to diamonds").tap("Check this")
    assert "show the players yet. Secret" in phone.text
    assert "Yes" in phone.say("asking", "does the suit matter").tap("Answer this").text
    assert set(view(phone).tokens.values()) == {3}
    phone.say("guessing", "diamonds get 2 extra points").tap("Check this")
    assert "Correct! They got it." in phone.text


def test_the_winner_keeps_the_next_secret_and_a_mistaken_win_is_undone(rules):
    phone = playing("Ann, Bob, Cy")
    stack(phone, "KH QD")
    phone.tap("They got it").tap("Cy").tap("Carry on with this game")
    assert not view(phone).over
    phone.tap("They got it").tap("Cy").tap("Bob")
    assert "Bob won" in rules("history").out
    assert SECRET in rules("history", "last").out
    phone.tap("Next game")
    assert (view(phone).settings.rulemaster, view(phone).players) == ("Bob", ("Cy", "Ann"))
    assert not rulelang.compare(view(phone).secret, SECRET).same


def test_a_game_that_ends_twice_is_looked_back_on_afresh():
    phone = playing()
    stack(phone, ROUNDS[0])
    assert "lowest wins" not in phone.tap("They got it").text
    phone.tap("Carry on").say("guessing", "lowest wins").tap("Check this").tap("Back to the cards")
    assert 'guessed "lowest wins"' in phone.tap("They got it").text


def test_a_fix_for_a_round_that_was_taken_back_is_refused():
    phone = playing()
    stack(phone, ROUNDS[0])
    before = Parsed(phone.html).at
    stack(phone.tap("More").tap("Take back round 1"), ROUNDS[1])
    assert phone.send("stack", round=1, card=ROUNDS[2], at=before).refused


def test_choices_that_no_secret_meets_are_refused_as_they_are_made():
    phone = Phone(started(), "/pad")
    phone.send("choose", key="keeper", value="computer")
    phone.send("choose", key="style", value="kids")
    assert "no rule about" in phone.send("choose", key="include", value="odd-even").message


def test_people_come_and_go():
    phone = playing().tap("More").tap("One player fewer")
    stack(phone, "2H 3H 4H")
    phone.send("join")
    phone.send("join")
    stack(phone, "2S 3S 4S 5S 6S")
    assert view(phone).players[-2:] == ("Player 5", "Player 6")


def test_the_computers_secret_reaches_no_page_until_the_end(monkeypatch):
    monkeypatch.setattr("rulelang.impossible.pad.Pad.new_secret", lambda *_: rulelang.parse(SECRET))
    phone = playing(keeper="computer")
    # Until then the holder was to keep it, and was shown one.
    phone.received.clear()
    stack(phone, "KH QD 7S 7C")
    phone.say("guessing", "add 3 to diamonds").tap("Check this")
    assert "Incorrect" in phone.text
    assert "Secret" not in phone.text
    assert "Yes" in phone.say("asking", "does the suit matter").tap("Answer this").text
    assert "Private" in phone.tap("Back to the cards").tap("More").text
    assert phone.send("secret").refused
    assert phone.send("why", cards="KH QD").refused
    assert phone.send("got-it").refused
    assert not any(SECRET in text or "for a diamond" in text for text in phone.received)
    phone.tap("Give up").tap("Reveal it")
    assert SECRET in phone.text
    assert not phone.can_tap("Carry on")
    assert "12, and 2 for a diamond" in phone.tap("Why", cards="KH QD 7S 7C").text


def test_a_secret_from_the_workbench_asks_before_it_stops_a_game():
    phone = playing()
    stack(phone, ROUNDS[0])
    bench = Phone(phone.pages, "/bench/check")
    bench.visitor = phone.visitor
    assert bench.send("pad", use="lowest wins", players=3).go is None
    assert not view(phone).over
    assert bench.send(**bench.can_tap("Stop it")).go == "/pad"
    assert view(phone.tap("Start, with 3 players")).secret_text == "lowest wins"


def test_an_idle_pad_gives_way_before_one_with_a_game(monkeypatch):
    monkeypatch.setattr(pads, "MOST_PADS", 2)
    phone = playing()
    for _ in range(3):
        assert Phone(phone.pages, "/pad").can_tap("Start")
    phone.pages = started()
    assert len(phone.pages.rooms.file.plans) == 2
    assert view(phone).secret_text == SECRET


def test_a_game_with_turns_of_its_own_gives_no_free_answers():
    table = rulelang.Game(["Ann", "Bob"], secret=SECRET)._table
    with pytest.raises(rulelang.GameError, match="their own turns"):
        table.act(Role.TABLE, actions.Heard("guess", SECRET))
