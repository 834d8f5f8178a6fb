"""A stack can be tapped for its reasons once the secret is out, and never before."""

from tests.web.phones import Night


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
