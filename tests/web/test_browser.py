"""Whole games in Chromium, on several phones, over plain http."""

import re

import pytest

from tests.web.browser import TELEVISION

pytestmark = pytest.mark.browser


@pytest.fixture
def seat(server, device):
    def join(name, **options):
        return device(f"{server.url}/t/{server.code}", **options).type(name).tap("Join")

    return join


def looks_right(*devices):
    assert [fault for device in devices for fault in device.faults()] == []


def test_a_game_of_impossible_poker(server, device, seat):
    host = device(f"{server.url}/host?key={server.key}", TELEVISION)
    screen = device(f"{server.url}/t/{server.code}/screen", TELEVISION, color_scheme="dark")
    ann = device(server.url)
    looks_right(ann)
    ann.page.get_by_label("Table code").fill(server.code.lower())
    ann.type("Ann").tap("Join").sees("Pick a game")
    bob, keeper = seat("<b>Bob</b>", color_scheme="dark"), seat("Gran")
    bob.page.get_by_role("button", name="Try the 9").dblclick()
    ann.tap("Add bot").choose("Gran")
    bob.sees("Ada").sees("Play another")
    for label in ("Try the 6", "Pick the 10", "Red cards", "Hearts always"):
        bob.page.get_by_role("button", name=label).press("Enter")
    bob.sees("Aha! Hearts always win.").page.evaluate("sessionStorage.clear()")
    bob.page.reload()
    assert "Skip" not in bob.sees("Learn to play in one minute").text
    looks_right(ann, bob, screen, host.sees("Gran and Ada"))
    ann.tap("Start")
    keeper.tap("Write my own").type("hearts are trump and low card wins").sees("Guessable")
    looks_right(keeper)
    keeper.tap(re.compile("Start the game"))
    for number in (1, 2, 3):
        if number == 3:
            ann.tap("Ask").type("does the suit matter").tap(re.compile("Ask this"))
            looks_right(ann.sees("Only you can see"))
            ann.tap("Got it")
        ann.play()
        bob.play()
        for each in (ann, bob, screen):
            each.page.wait_for_selector(f"#round-{number}")

    bob.tap("Guess").tap("Build it").tap("… always win")
    looks_right(bob)
    bob.tap("spades").tap(re.compile("Guess this"))
    looks_right(keeper.sees("needs your answer"))
    keeper.tap("Incorrect")
    assert "Private" in screen.sees("Incorrect").text and "<b>Bob</b>" in screen.text
    bob.page.locator("#sheet #answer").wait_for()
    looks_right(screen, bob)
    bob.tap("Got it")
    # She guesses before the bot has its free turn, which it might use to win.
    ann.tap("Guess").type("hearts win and lowst wins").tap(re.compile("Guess this"))
    bob.sees("Last call!").tap("Pass").tap("Yes, pass")
    for each in (ann, bob, screen):
        each.sees("Ann won!").sees("hearts always win")
    looks_right(ann, screen)


def test_a_game_of_liars_poker(server, device, seat):
    ann, bob = seat("Ann"), seat("Bob", color_scheme="dark")
    screen = device(f"{server.url}/t/{server.code}/screen", TELEVISION)
    ann.tap("Liar's Poker").choose("On").tap("Start")
    # A royal flush is all but never there, so Ann loses every round.
    while "wins!" not in ann.sees(re.compile("Make the first bid|wins!")).text.lower():
        ann.tap("straight flush").tap("A")
        if "Round 1" in screen.text:
            looks_right(ann, bob)
        ann.tap("spades")
        bob.tap("Call it a lie")
        if "is out" not in bob.sees(re.compile("Ann loses and")).text:
            for phone in (ann, bob):
                phone.tap("Pick up")
    looks_right(ann, bob.sees("You win!"), screen.sees("Bob wins!"))


def test_updates_keep_what_is_typed_and_move_nothing(seat):
    ann, bob = seat("Ann"), seat("Bob")
    ann.tap("Start").play()
    bob.play()
    card = ann.sees("Round 2").page.locator(".held").first
    before = card.bounding_box()
    bob.tap("Ask").type("does the suit matter").tap(re.compile("Ask this")).tap("Got it")
    ann.sees("Private")
    assert card.bounding_box() == before
    ann.tap("Guess").page.get_by_role("textbox").press_sequentially("red cards al")
    bob.play()
    ann.page.wait_for_selector("#player-Bob:not(.awaited)", state="attached")
    ann.page.keyboard.type("ways win")
    assert ann.page.get_by_role("textbox").input_value() == "red cards always win"
    ann.page.reload()
    assert ann.tap("Guess").page.get_by_role("textbox").input_value() == "red cards always win"


def test_by_keyboard_alone(server, device):
    ann = device(f"{server.url}/t/{server.code}", TELEVISION)

    def press(label):
        for _ in range(60):
            ann.page.keyboard.press("Tab")
            if ann.page.get_by_role("button", name=label).and_(ann.page.locator(":focus")).count():
                ann.page.keyboard.press("Enter")
                ann.page.locator("[aria-busy]").wait_for(state="detached")
                return
        pytest.fail(f"Tab never reached {label}")

    ann.page.keyboard.press("Tab")
    ann.page.keyboard.type("Ann\n")
    for seen, label in (("Pick a game", "Add bot"), ("Ada", "Start"), ("Round 1", "Play the")):
        ann.sees(seen)
        press(label)
    label = ann.page.locator("#round-1 .stack").get_attribute("aria-label")
    assert re.fullmatch(r"\w+ of \w+(, then| tied with) \w+ of \w+", label)


def test_a_kill_shows_a_banner_and_a_restart_loses_nothing(server, seat):
    ann, bob = seat("Ann"), seat("Bob")
    ann.tap("Start").play().tap("Notes").type("red?").tap("Close")
    ann.tap("Notes").page.get_by_text("red?").wait_for(state="attached")
    server.kill()
    bob.sees("Not connected")
    server.start(server.port)
    bob.page.locator("#offline").wait_for(state="hidden")
    bob.play()
    ann.page.wait_for_selector("#round-1")
    ann.page.reload()
    assert ann.tap("Notes").page.get_by_role("textbox").input_value() == "red?"


def test_a_page_that_shows_again_is_fresh(seat):
    ann = seat("Ann")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    ann.sees("Pick a game").page.evaluate(hide, True)
    seat("Bob").sees("You're in")
    assert "Bob" not in ann.text
    ann.page.evaluate(hide, False)
    ann.sees("Bob")


def test_seven_screens_in_one_browser_all_keep_up(server, device, seat):
    laptop = device(f"{server.url}/host?key={server.key}", TELEVISION)
    tabs = [laptop.context.new_page() for _ in range(7)]
    for tab in tabs:
        tab.goto(f"{server.url}/t/{server.code}/screen")
    seat("Zelda")
    for tab in (*tabs, laptop.page):
        tab.get_by_text("Zelda").first.wait_for()
    laptop.tap("Close table").tap("Close it")
    for tab in (tabs[0], tabs[-1]):
        tab.get_by_text("No table has that code").wait_for()


def test_a_first_load_is_small_and_all_from_the_server(server, browser, device):
    ann = device("about:blank")
    loaded = []
    ann.page.on("requestfinished", loaded.append)
    ann.page.goto(f"{server.url}/t/{server.code}")
    ann.type("Ann").tap("Join").tap("Add bot").tap("Start").sees("Play a card")
    assert all(request.url.startswith(server.url) for request in loaded)
    assert 10_000 < sum(request.sizes()["responseBodySize"] for request in loaded) < 150_000


def test_the_workbench_and_the_real_deck(server, device, seat):
    ann = device(f"{server.url}/bench/check", color_scheme="dark")
    looks_right(ann.type("closest to 2").tap("Check it").sees("Not guessable"))
    ann.tap(re.compile("Use this instead")).page.wait_for_selector(".verdict.yes")
    assert ann.page.get_by_role("textbox").input_value() == "closest to 3 wins"
    bob = seat("Bob").choose("A real deck")
    bob.tap("Share phone").type("Cy").tap("Seat them").tap("Start")
    bob.tap("Enter the round's cards")
    for card in ("king of hearts", "two of clubs"):
        bob.page.get_by_label(card).check()
    looks_right(bob)
    bob.tap("Stack them").page.wait_for_selector("#round-1")


def test_a_television_shows_every_stack_of_a_large_game(server, device, seat):
    screen, ann = device(f"{server.url}/t/{server.code}/screen", TELEVISION), seat("W" * 30)
    ann.choose("Together")
    for _ in range(9):
        ann.tap("Add bot")
    ann.tap("Start")
    for number in range(1, 6):
        ann.play().page.wait_for_selector(f"#round-{number}")
    looks_right(ann.tap("I have no more guesses").sees("The secret was"))
    felt = screen.sees("The secret was").page.locator("#stacks").bounding_box()
    cards = [card.bounding_box() for card in screen.page.locator("#stacks .card").all()]
    assert len(cards) == 50
    assert max(card["y"] + card["height"] for card in cards) < felt["y"] + felt["height"]


def test_a_second_tap_on_yes_does_not_answer_the_next_question(seat):
    ann, bob, keeper = seat("Ann"), seat("Bob"), seat("Max")
    ann.choose("Max").tap("Start")
    keeper.tap("Write my own").type("lowest wins").tap(re.compile("Start the game"))
    for phone in (ann, bob):
        phone.play()
    for phone in (ann, bob):
        phone.sees("Round 2").tap("Ask").type("is it like bridge").tap(
            re.compile("Ask the RuleMaster")
        )
    keeper.sees("Ann needs your answer").page.locator("body:not(.wary)").wait_for()
    box = keeper.page.get_by_role("button", name="Yes", exact=True).bounding_box()
    # The page's clock stands still, so the second tap comes soon however slow this machine is.
    keeper.page.clock.install()
    keeper.page.clock.pause_at(keeper.page.evaluate("Date.now() / 1000 + 1"))
    keeper.page.mouse.click(box["x"] + 20, box["y"] + 20)
    keeper.page.clock.run_for(100)
    ann.page.locator("#sheet #answer").wait_for()
    keeper.page.clock.run_for(400)
    keeper.sees("Bob needs your answer").page.locator("body:not(.resting)").wait_for()
    keeper.page.mouse.click(box["x"] + 20, box["y"] + 20)
    keeper.page.clock.resume()
    keeper.tap("No")
    assert bob.page.locator("#sheet #answer").inner_text() == "No"
    ann.tap("Got it").page.reload()
    assert "Got it" not in ann.sees("Play a card").tap("More").text


def test_a_double_tap_on_a_kind_of_bid_does_not_pick_its_rank(seat):
    ann, _ = seat("Ann"), seat("Bob")
    ann.tap("Liar's Poker").tap("Start").page.locator("body:not(.wary)").wait_for()
    ann.page.clock.install()
    ann.page.clock.pause_at(ann.page.evaluate("Date.now() / 1000 + 1"))
    spot = {"bubbles": True, "detail": 1, "clientX": 100, "clientY": 500}
    ann.page.get_by_role("button", name="pair").first.dispatch_event("click", spot)
    ann.page.locator("#sheet[open]").wait_for()
    ann.page.clock.run_for(500)
    ann.page.locator("#sheet").get_by_role("button", name="K").first.dispatch_event("click", spot)
    ann.page.clock.resume()
    ann.tap("Q").sees("pair of queens")


def test_the_bid_picker_closes_when_someone_calls(seat):
    ann, bob, cy = seat("Ann"), seat("Bob"), seat("Cy")
    ann.tap("Liar's Poker").choose("Anyone").tap("Start").tap("pair").tap("K")
    bob.sees("Bid higher").tap("flush").sees("Which suit?")
    cy.tap("Call it a lie")
    bob.page.locator("#sheet[open]").wait_for(state="detached")
    assert "The bid was a lie!" in bob.text


def test_back_does_not_show_a_shared_phones_last_holder(server, seat):
    phone = seat("Ann").tap("Share phone").type("Bob").tap("Seat them").tap("Start")
    phone.tap("Ann").tap("I am Ann").page.locator(".held").first.wait_for()
    phone.page.goto(server.url)
    phone.page.go_back()
    assert not phone.sees("hand the phone to").page.locator(".held").count()
