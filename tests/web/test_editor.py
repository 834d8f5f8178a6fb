"""A rule is built and mended by taps, wherever a page takes one."""

from tests.web.phones import Night, Parsed, Phone


def guessing(**choices):
    night = Night("Ann", "Bob", **choices).start().play_round()
    return night, night.phones[1]


def test_a_guess_is_built_from_nothing_and_each_blank_is_asked_for():
    night, bob = guessing()
    bob.tap("Guess").tap("Build it by taps").tap("add … to …")
    assert "How much?" in bob.text
    assert not bob.can_tap("Guess this")
    bob.send(**next(button for name, button in Parsed(bob.sheet).buttons if name == "3"))
    assert "Which cards?" in bob.text
    bob.tap("hearts").tap("Add a rule").tap("lowest wins").tap("Move rule 2 up")
    assert bob.can_tap("Guess this")["say"] == "lowest wins\nadd 3 to hearts"
    bob.tap("Remove rule 1").tap("Guess this")
    assert night.view("Bob").turns[-1].reading == "add 3 to hearts"


def test_a_typed_guess_is_one_tap_from_another_and_the_last_guess_is_kept():
    night, bob = guessing()
    bob.say("guessing", "the 2 of clubs cant win").tap("cannot win").tap("… rank last")
    bob.tap("Guess this").tap("Got it")
    night.play_round()
    bob.tap("Guess").tap("Start from my last guess")
    assert bob.can_tap("Guess it anyway")["say"] == "the 2 of clubs ranks last"


def test_what_was_left_out_is_a_blank():
    _, bob = guessing()
    bob.say("guessing", "red cards get a bonus")
    assert not bob.can_tap("Guess this")
    assert bob.tap("how much?").tap("5").can_tap("Guess this")["say"] == "add 5 to red cards"


def test_rules_that_cannot_stand_together_can_still_be_mended():
    _, bob = guessing()
    bob.say("guessing", "lowest wins\nclosest to 7 wins")
    assert "cannot both decide the order" in bob.text
    assert bob.tap("Remove rule 2").can_tap("Guess this")


def test_a_part_that_is_not_there_shuts_the_picker():
    _, bob = guessing()
    for part in ("9", "0.__class__", "0.cards.name"):
        assert not bob.send("guessing", text="hearts always win", part=part).refused
        assert bob.can_tap("Guess this")


def test_the_workbench_edits_either_secret_of_a_comparison():
    phone = Phone(Night().pages, "/bench/compare")
    page = phone.send("run", text="red +2", other="black -3").page
    phone.send(**next(button for name, button in Parsed(page).buttons if name == "3"))
    phone.send(**next(button for name, button in Parsed(phone.sheet).buttons if name == "2"))
    assert "The same" in phone.send(**phone.can_tap("Use this"), text="red +2").page


def test_the_workbench_offers_both_readings_and_shows_a_blank():
    phone = Phone(Night().pages, "/bench/check")
    both = Parsed(phone.send("run", text="hearts always lose").page).buttons
    offered = [button["use"] for name, button in both if name == "Use this"]
    assert offered == ["hearts cannot win", "hearts rank last"]
    assert "how much?" in phone.send("run", text="closest to a number wins").page


def test_back_closes_a_sheet_and_then_leaves_the_page(server, device):
    ann = device(server.url)
    page = ann.page
    for close in (page.go_back, lambda: ann.tap("Close")):
        page.goto(f"{server.url}/puzzle/1/3")
        ann.tap("Guess the secret")
        close()
        page.locator("#sheet[open]").wait_for(state="detached")
        assert page.url.endswith("/puzzle/1/3")
        page.evaluate("history.back()")
        page.wait_for_url(f"{server.url}/")
