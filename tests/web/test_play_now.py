"""Play now, and what the site with no server says of itself."""

import re
from dataclasses import replace

import pytest

from rulelang.games.score import Result
from rulelang.games.store import Store
from rulelang.web.pages import play_now
from rulelang.web.pages.routes import Pages
from rulelang.web.pages.visits import Site
from rulelang.web.rooms import rooms
from tests.web.phones import Night, Phone


def playing(pages, path="/", **options):
    phone = Phone(pages, path, **options)
    phone.path = phone.send("play-now").go.removeprefix("#")
    return phone


def game_of(phone):
    return phone.pages.rooms.find(phone.path[3:]).night()


@pytest.mark.parametrize("path", ["/", "/puzzle/1/1"])
def test_one_tap_deals_a_game_that_shows_no_code(path):
    phone = playing(Night().pages, path)
    assert phone.can_tap("Play the") and len(game_of(phone).view.bots) == 3
    page = phone.pages.show(phone.visitor, phone.path)
    assert phone.path[3:] not in page.title + phone.text + phone.tap("More").text


def test_a_device_has_one_table_which_outlasts_a_second_tap_and_a_restart():
    night = Night()
    phone = playing(night.pages)
    first = game_of(phone).lobby.game
    night.phones = [phone]
    night.restart()
    assert "Keep playing" in night.pages.show(phone.visitor, "/").html
    assert (phone.send("play-now").go, game_of(phone).lobby.game) == (phone.path, first)
    for do, fields in [
        ("to-lobby", {"sure": 1}),
        ("choose", {"key": "ready", "value": "expert"}),
        ("choose", {"key": "real_deck", "value": True}),
        ("remove", {"name": "You", "sure": 1}),
        ("play-now", {}),
    ]:
        assert not phone.send(do, **fields).refused
    assert phone.can_tap("Play the") and game_of(phone).lobby.game != first
    assert game_of(phone).lobby.choices.style == "expert" and len(night.pages.rooms.owned()) == 1


def test_it_deals_again_after_the_closing_table():
    phone = playing(Night().pages)
    room = phone.pages.rooms.find(phone.path[3:])
    room.keep(replace(room.night().ended(), results=(Result("impossible", ("You",)),)))
    assert not phone.send("close-night").refused and not phone.send("play-now").refused
    assert phone.can_tap("Play the") and game_of(phone).results


def test_it_takes_nothing_from_the_host_and_lets_nobody_else_in(monkeypatch):
    night = Night("Ann")
    monkeypatch.setattr(rooms, "MOST_TABLES", 2)
    phone = playing(night.pages)
    night.pages.rooms.open()
    playing(night.pages)
    assert phone.path[3:] not in night.pages.show(night.phones[0].visitor, "/host").html
    stranger = Phone(night.pages, phone.path)
    assert stranger.send("join", name="Eve").refused
    assert night.pages.show(stranger.visitor, f"{phone.path}/screen").status == 404
    assert night.pages.show(phone.visitor, f"{phone.path}/manage").status == 403
    assert phone.send("hand-on", name="You").refused


def test_past_the_limit_an_idle_table_is_cleared_and_a_game_in_play_is_not(monkeypatch):
    monkeypatch.setattr(play_now, "MOST_OWN_TABLES", 2)
    pages = Night().pages
    first, second = playing(pages), playing(pages)
    assert "Too many" in Phone(pages, "/").send("play-now").message
    second.send("to-lobby", sure=1)
    third = playing(pages)
    assert [f"/t/{room.plan.code}" for room in pages.rooms.owned()] == [first.path, third.path]
    monkeypatch.setattr(play_now, "_KEPT_FOR", -1)
    playing(pages)
    assert "No table" in first.text and third.can_tap("Play the")


def test_the_site_speaks_of_no_host_no_history_and_no_code():
    pages = Pages(rooms.Rooms(Store()), Site("#", lambda: ()))
    phone = playing(pages, is_host=True)
    said = [phone.text, phone.tap("More").text]
    phone.path, phone.sheet = "/", ""
    table = phone.send("alone", way="liars").go[1:]
    said += [phone.tap("Close").text]
    phone.path, phone.sheet = table, ""
    said += [phone.send("add-bot").message for _ in range(9)]
    assert "full" in said[-1]
    phone.send("remove", name="You", sure=1)
    for path in ("/host", "/t/GONE", table, f"{table}/manage", f"{table}/seat/used"):
        phone.path = path
        said.append(phone.text)
    assert not re.findall(rf"(?i)\bhost|history|\bcode|\b{table[3:]}\b", " ".join(said))
