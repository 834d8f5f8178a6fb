"""A tap names the thing that it was made for, and is made once."""

from rulelang.games.driver import Role
from rulelang.games.store import Store
from rulelang.web.pages.routes import Pages
from rulelang.web.pages.visits import Site
from rulelang.web.rooms.rooms import Rooms
from tests.web.phones import Night, Parsed, Phone

SECRET = "add 2 to red cards"


def with_rulemaster(**choices):
    return Night("Ann", "Bob", "Max", rulemaster="Max", **choices).start(SECRET)


def test_sitting_out_has_a_way_back():
    night = Night("Ann", "Bob", "Cy").start()
    ann = night.phones[0].tap("More").tap("Sit this round out")
    assert ann.tap("Play this round after all").can_tap("Play the")
    for phone in night.phones[1:]:
        phone.tap("Play the")
    assert "Stack this round without Ann?" in ann.tap("More").tap("Sit this round out").text


def test_the_last_pass_is_confirmed():
    night = Night("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal").start()
    while night.view("Ann").rounds_left:
        night.play_round()
    for phone in night.phones:
        phone.tap("I have no more guesses")
    assert not night.view("Ann").over
    assert "Nobody guessed it" in night.phones[-1].tap("Reveal the secret").text


def test_two_people_take_one_mistake_back_once():
    night = Night("Ann", "Bob", real_deck=True).start()
    ann, bob = night.phones
    ann.send("stack", card=["2C", "3C"])
    ann.send("stack", card=["2C", "4C"], round=1)
    ann.send("stack", card=["5C", "6C"])
    first, second = (phone.tap("More").can_tap("Take back round 2") for phone in (ann, bob))
    assert ann.send(**first).message == "Took back round 2."
    assert bob.send(**second).refused and bob.sheet == ""
    assert [str(card) for card in night.view("Ann").rounds[0].cards] == ["2C", "4C"]
    assert bob.tap("More").can_tap("Take back the fix to round 1")


def test_a_round_can_be_fixed_though_another_is_stacked_meanwhile():
    night = Night("Ann", "Bob", real_deck=True).start()
    ann, bob = night.phones
    ann.send("stack", card=["2C", "3C"])
    form = Parsed(ann.send("deck", round=1).sheet).form
    bob.send("stack", card=["5C", "6C"])
    assert not ann.send(**form, card=["2C", "4C"]).refused
    assert bob.send(**form, card=["2C", "7C"]).refused


def test_a_fix_that_changes_nothing_is_not_made():
    night = Night("Ann", "Bob", real_deck=True).start()
    ann = night.phones[0]
    ann.send("stack", card=["2C", "3C"])
    assert not ann.send(**Parsed(ann.send("deck", round=1).sheet).form, card=["2C", "3C"]).refused
    assert ann.tap("More").can_tap("Take back round 1")


def test_a_second_tap_on_a_last_guess_spends_no_token():
    night = Night("Ann", "Bob", "Cy", "Dee", "Eve", "Fay").start()
    while night.view("Ann").rounds_left:
        night.play_round()
    ann = night.phones[0]
    guess = ann.say("guessing", "add 9 to the 4 of clubs").can_tap("as your last guess")
    assert not ann.send(**guess).refused
    assert ann.send(**guess).refused and night.view("Ann").tokens["Ann"] == 3


def test_a_correct_guess_that_waited_is_offered_as_correct():
    night = with_rulemaster().play_round()
    ann, bob, keeper = night.phones
    ann.say("guessing", "numbers do not matter").tap("Guess")
    bob.say("guessing", SECRET).tap("Guess")
    assert 'class="go" data-do="rule" data-name="Ann"' in keeper.html
    keeper.tap("Incorrect")
    assert 'class="go" data-do="rule" data-name="Bob" data-say="' + SECRET in keeper.html
    assert f'data-say="{SECRET}" data-answer="yes"' in keeper.html.split('class="go"')[1][:120]


def test_a_persons_answer_reaches_the_asker_and_can_be_changed():
    night = with_rulemaster().play_round()
    ann, bob, keeper = night.phones
    ann.say("asking", "is it like bridge").tap("Ask the RuleMaster")
    assert "data-once" not in ann.html
    yes = keeper.can_tap("Yes")
    keeper.send(**yes)
    first = ann.html.split("data-once")[1][:80]
    assert "Yes" in Parsed(ann.send("answer").sheet).text
    assert keeper.send(**yes).refused
    keeper.tap("Change to No")
    assert ann.html.split("data-once")[1][:80] != first
    assert "No" in Parsed(ann.send("answer").sheet).text
    assert "data-once" not in bob.html and bob.send("answer").sheet is None
    assert "changed the answer to Ann's question" in bob.text
    assert night.view("Bob").turns[0].answer is None and night.view("Ann").tokens["Ann"] == 2


def test_an_earlier_guess_can_be_accepted_after_all():
    night = with_rulemaster().play_round()
    ann, _, keeper = night.phones
    ann.say("guessing", "red cards always win").tap("Guess")
    keeper.tap("Incorrect")
    night.play_round()
    keeper.tap("Accept it after all").tap("Yes, correct")
    assert night.view(Role.TABLE).winner == "Ann"


def test_a_stale_prompt_does_not_stop_the_next_game():
    night = Night("Ann", "Bob", game="liars").start()
    ann, laptop = night.phones[0], Phone(night.pages, f"{night.path}/manage", is_host=True)
    stop = ann.tap("More").tap("Stop this game").can_tap("Stop")
    laptop.tap("Stop this game").tap("Stop").tap("Start")
    assert ann.send(**stop).refused and night.room.night().is_running


def test_a_prompt_is_put_again_if_its_warning_has_changed():
    night = Night("Ann", "Bob", "Cy", game="liars").start()
    ann = night.phones[0]
    ann.send("remove", name="Cy")
    night.phones[1].send("remove", name="Bob", sure=1)
    assert "Ann wins it" in ann.tap("Yes").text and not night.view("Ann").over


def test_a_call_meant_for_a_bid_that_was_taken_back_misses_its_replacement():
    night = Night("Ann", "Bob", game="liars", real_deck=True).start()
    ann, bob = night.phones
    ann.send("bid", bid="four kings")
    call = bob.can_tap("Call it")
    ann.tap("More").tap("Take back the bid of four kings").send("bid", bid="high card two")
    assert bob.send(**call).refused


def test_a_tap_that_is_sent_again_after_a_restart_is_made_once():
    night = Night("Ann", "Bob", cooperative=True)
    ann, host = night.phones[0], Phone(night.pages, "/host", is_host=True)

    def twice(phone, do):
        phone.send(do, id=f"one {do}")
        night.restart()
        phone.pages = night.pages
        assert not phone.send(do, id=f"one {do}").refused

    twice(ann, "add-bot")
    twice(host, "open")
    night.start().play_round()
    twice(ann, "hint")
    assert (len(night.room.night().seats), len(night.pages.rooms.all())) == (3, 2)
    assert len(night.view("Ann").hints) == 1


def test_the_sites_front_page_keeps_a_lobby_with_names_in_it():
    pages = Pages(Rooms(Store()), Site("#", lambda: ()))
    phone = Phone(pages, "/", is_host=True)
    phone.path = phone.send("alone", way="real").go[1:]
    phone.send("join", name="Ann")
    phone.path = "/"
    for way in ("liars", "impossible"):
        phone.send("alone", way=way)
    assert [room.night().people for room in pages.rooms.all()] == [("Ann",), ("You",)]
