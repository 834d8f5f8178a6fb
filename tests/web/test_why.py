"""A stack can be tapped for its reasons once the secret is out, and never before."""

import pytest

from tests.web.phones import Night, Parsed, Phone


def test_a_finished_game_says_why():
    night = Night("Ann", "Bob", "Cy", "Max", rulemaster="Max").start("add 2 to red cards")
    night.play_round()
    ann, *_, keeper = night.phones
    for viewer in (ann, keeper, night.screen):
        assert not viewer.can_tap("Why")
        assert "once the secret is" in viewer.send("why", cards="KH 2S").message
    keeper.send("end", sure=1)
    keeper.send("why", cards="QH 2S")
    assert "worth 14: 12, and 2 for a red card" in keeper.text
    assert "add 2 to red cards" in ann.tap("Why").text and "beats" in ann.text
    assert all(ann.send("why", cards=cards).refused for cards in ("", "KH KH", "<b>"))
    ann.send("to-lobby")
    assert ann.send("why", cards="KH 2S").refused


@pytest.mark.parametrize("ending", ["give-up", "guess"])
def test_a_finished_puzzle_says_why(ending):
    phone = Phone(Night().pages, "/puzzle/1/7")
    secret = Parsed(
        phone.send("give-up").page.partition("The secret was")[2].split("</sec")[0]
    ).text
    assert not phone.can_tap("Why") and phone.send("why", cards="KH 2S").refused
    page = Parsed(phone.send(ending, say=secret).page)
    stacks = [fields for label, fields in page.buttons if label.startswith("Why")]
    assert len(stacks) > 1 and secret in Parsed(phone.send(**stacks[0]).sheet).text
