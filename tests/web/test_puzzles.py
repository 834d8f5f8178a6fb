"""Puzzles on the pages: playing, what the browser keeps, and links."""

import re
from datetime import UTC, datetime, timedelta
from html import unescape
from urllib.parse import urlencode

import pytest

from rulelang import parse
from rulelang.games.store import Store
from rulelang.puzzles.daily import FIRST_DAY, puzzle_of
from rulelang.puzzles.ladder import rungs
from rulelang.puzzles.links import code_of
from rulelang.puzzles.puzzle import puzzle_from
from rulelang.web.pages.routes import Pages
from rulelang.web.rooms.rooms import Rooms
from rulelang.web.server.limits import LARGEST_BODY
from rulelang.web.site.runtime import SITE
from tests.web.phones import Night, Parsed, Phone

SECRET = "hearts always win\nlowest wins"
LINK = "/puzzle/p/" + code_of(puzzle_from(parse(SECRET), ["KH 2S 5D 9C", "3H 8H 4S JC"]))
DAY = FIRST_DAY + timedelta(7)


class Tab(Phone):
    """It does what static/progress.mjs does. Tabs of one browser share their `storage`."""

    def __init__(self, path, storage=None, today=DAY, pages=None):
        super().__init__(pages or Night().pages, path)
        self.storage, self.today = {} if storage is None else storage, today
        self.page = self.pages.show(self.visitor, path).html
        self.catch_up()

    def catch_up(self):
        for _ in range(2):
            self.send("recall")
        assert "data-blank" not in self.page
        return self

    @property
    def html(self):
        return self.page

    def send(self, do, **fields):
        root = dict(re.findall(r'data-(\w+)="([^"]*)"', self.page.partition("<header")[0]))
        name, months = root.get("stored", ""), {}
        for key, text in self.storage.items():
            if key.startswith("day "):
                months.setdefault(key[4:11], ["."] * 31)[int(key[12:]) - 1] = text[0]
        sent = {"stored": name, "opened": root.get("opened", ""), "today": self.today}
        sent["kept"] = self.storage.get(name, "")
        sent["days"] = " ".join(month + "".join(marks) for month, marks in months.items())
        sent["rungs"] = " ".join(k[5:] + v[0] for k, v in self.storage.items() if "rung" in k)
        assert len(urlencode(sent)) < LARGEST_BODY - 4_000
        reply = super().send(do, **sent | fields)
        self.page = reply.page or self.page
        self.storage |= {name: reply.keep} if reply.keep else {}
        return reply

    def solve(self, puzzle):
        assert "Solved!" in self.send("guess", say=puzzle.rules).page
        return self

    @property
    def stacks(self):
        return self.page.count('id="round-')

    @property
    def message(self):
        return unescape(re.search(r"(?s)<textarea.*?>\n(.*)</textarea", self.sheet)[1])


def test_a_link_from_a_friend_who_is_a_day_ahead_is_that_days_puzzle():
    tomorrow = DAY + timedelta(1)
    early = Tab(f"/puzzle/p/{code_of(puzzle_of(tomorrow))}").solve(puzzle_of(tomorrow))
    assert "Solved!" in Tab("/puzzle", early.storage, tomorrow).page
    assert early.storage[f"day {tomorrow}"][0] == "0"


def test_experiments_hints_and_guesses_are_scored_and_outlast_the_tab():
    tab = Tab(LINK)
    assert tab.send("experiment", card=["AS", "2S"]).refused and not tab.storage
    tab.send("experiment", card=["AS", "2H", "QD", "7C"])
    assert "two of hearts, then ace of spades, then seven of clubs" in tab.page
    tab.tap("Hint").say("guessing", "lowest wins")
    assert "Stack 1 rules it out" in tab.text and not tab.can_tap("Guess this")
    assert tab.send("guess", say="lowest wins").refused
    assert "1 of the 2 rules right" in tab.tap("Guess it anyway").text and tab.stacks == 4
    assert "tried this already" in tab.say("guessing", "low cards win").text
    assert not tab.can_tap("Guess it anyway")
    assert tab.tap("Pin it").page.count('class="mark"') == 4
    assert tab.send("pin", say="the curvy ones win").refused
    assert not any("hearts always win" in said for said in [*tab.received, *tab.storage.values()])
    again = Tab(LINK, tab.storage)
    assert again.page == tab.page and "Score 3" in again.text
    again.say("guessing", SECRET).tap("Guess this")
    assert "over" in tab.send("hint").message and "Solved! Score 3:" in tab.text


def test_giving_up_is_confirmed_and_only_then_are_there_reasons():
    tab = Tab(LINK).tap("Give up")
    assert not tab.storage and tab.send("why", cards="KH 2S").refused
    assert "The secret was" in tab.tap("Give up").text
    assert "hearts always win" in tab.tap("Why").text


def test_an_entry_of_the_first_format_is_read():
    tab = Tab(LINK)
    entry = '-2026-12-07\n[1,"",["experiment","AS 2H QD 7C","",""]]\nlowest wins'
    tab.storage["link 880c3f9451d9"] = entry
    assert tab.catch_up().stacks == 3 and "Your theory" in tab.text


def test_a_streak_grows_by_the_day_and_not_from_the_archive():
    storage = {}
    for day in (DAY, DAY + timedelta(1)):
        tab = Tab("/puzzle", storage, day).solve(puzzle_of(day))
    assert "2 day streak" in tab.text
    earlier = DAY - timedelta(1)
    Tab(f"/puzzle/{earlier}", storage, day).solve(puzzle_of(earlier))
    archive = Tab("/puzzle/archive", storage, day)
    assert "3 solved 2 day streak" in archive.text
    assert f"/puzzle/{day}" in archive.page and f"/puzzle/{day + timedelta(1)}" not in archive.page
    assert "streak will end" in Tab("/puzzle", storage, day + timedelta(1)).tap("Give up").text


def test_a_page_left_open_keeps_its_puzzle_past_midnight_until_it_is_over():
    tab = Tab("/puzzle")
    tab.today += timedelta(1)
    assert "A new day has begun" in tab.catch_up().text
    assert "1 day streak" in tab.solve(puzzle_of(DAY)).text
    assert f'data-at="/puzzle/{tab.today}"' in tab.catch_up().page


def test_the_players_own_date_opens_a_day():
    far = FIRST_DAY + timedelta(20_000)
    assert "Not yet" in Tab(f"/puzzle/{far}", today=far - timedelta(1)).text
    assert Tab(f"/puzzle/{far}", today=far).can_tap("Hint")
    assert Tab("/puzzle").send("hint", at=f"/puzzle/{far}").refused


@pytest.mark.parametrize("entry", ["0", "0\n[2]\n???", '0x\n[1,"",["hint","ZZ","",""]]'])
def test_a_damaged_entry_starts_again_and_its_result_stands(entry):
    tab = Tab("/puzzle", {f"day {DAY}": entry})
    assert "could not be read" in tab.text
    assert "1 day streak" in tab.tap("Give up").tap("Give up").text


def test_a_tap_that_brings_no_progress_overwrites_none():
    assert not Phone(Night().pages, LINK).send("hint").keep


def test_twenty_years_and_the_longest_attempt_fit_in_a_request():
    days = [FIRST_DAY + timedelta(n) for n in range(7_300)]
    storage = {f"day {day}": "0" for day in days[:-1]}
    hint = ',["hint","","Look at the hearts.",""]'
    storage[f"day {days[-1]}"] = f'-{days[-1]}\n[1,""{hint * 189}]\n'
    tab = Tab("/puzzle", storage, days[-1])
    assert "no more tries" in tab.send("experiment", card=["AS", "2H", "QD", "7C"]).message
    assert "7300 day streak" in tab.solve(puzzle_of(days[-1])).text


def test_a_shared_result_spoils_nothing_and_leads_a_friend_to_the_same_day():
    site = Pages(Rooms(Store()), SITE)
    tab = Tab("/puzzle", pages=site).tap("Hint").solve(puzzle_of(DAY))
    *lines, link = tab.tap("Share", **{"from": "https://cards.test/a/"}).message.split("\n")
    assert lines[0] == "Impossible Poker: Mon 7 Dec 2026" and lines[-1] == "Solved with 1 hint."
    assert link == f"https://cards.test/a/#/puzzle/p/{code_of(puzzle_of(DAY))}"
    path = link.partition("#")[2]
    assert "1 day streak" in Tab(path).solve(puzzle_of(DAY)).text
    assert Tab(path, today=DAY - timedelta(1)).can_tap("Hint")


def test_the_ladder_remembers_and_leads_on():
    tab = Tab("/ladder/1").solve(rungs()[0].puzzle)
    assert 'href="/ladder/2"' in tab.page
    assert "Carry on at rung 2" in Tab("/ladder", tab.storage).text
    assert "Solved!" in Tab(f"/puzzle/p/{code_of(rungs()[0].puzzle)}", tab.storage).text


@pytest.mark.parametrize("path", ["/puzzle", "/puzzle/", "/puzzle/1/20261201", "/puzzle/2/7/"])
def test_the_first_links_still_open(path):
    assert "Hint" in Tab(path).tap("Give up").tap("Cancel").text


@pytest.mark.parametrize(
    ("path", "said"),
    [
        (LINK[:-3], "cut short"),
        ("/puzzle/p", "cut short"),
        ("/puzzle/2027-02-30", "no puzzle at this address"),
        ("/puzzle/2001-01-01", "first puzzle was on"),
        ("/ladder/0", "from 1 to"),
    ],
)
def test_a_bad_address_says_what_is_wrong(path, said):
    phone = Phone(Night().pages, path)
    assert phone.pages.show(phone.visitor, path).status == 404 and said in phone.text


def test_the_workbench_repairs_a_secret_and_makes_its_puzzle():
    phone = Phone(Night().pages, "/bench/puzzle")
    refused = Parsed(phone.send("run", text="add 1 to the 7 of clubs").page)
    assert not any(name == "Send its link" for name, _ in refused.buttons)
    (repair,) = (fields for name, fields in refused.buttons if "Use this instead" in name)
    made = Parsed(phone.send(**repair).page)
    sheet = phone.send(**dict(made.buttons)["Send its link"]).sheet
    friend = Tab(re.search(r"http://table.test(/puzzle/p/\w+)", sheet)[1])
    assert "Solved!" in friend.send("guess", say=repair["use"]).page


def test_two_tabs_play_by_the_browsers_date_and_copy_on_plain_http(server, device):
    phone = device(f"{server.url}/ladder", timezone_id="Pacific/Auckland")
    phone.context.clock.set_fixed_time(datetime(2026, 12, 6, 12, tzinfo=UTC))
    phone.page.evaluate("localStorage['rulelang puzzles 1 day 2026-12-06'] = '0' + '☃'.repeat(9e4)")
    phone.page.goto(f"{server.url}/puzzle")
    phone.sees("Mon 7 Dec").tap("Experiment")
    for card in ("AS", "2H", "QD", "7C", "8C"):
        phone.page.locator(f"[value='{card}']").click()
    phone.tap("Stack them").sees("Score 1")
    first, phone.page = phone.page, phone.context.new_page()
    phone.page.goto(f"{server.url}/puzzle")
    phone.sees("Score 1").tap("Guess the").type(str(puzzle_of(DAY).rules)).tap("Guess this")
    phone.page = first
    phone.sees("2 day streak").tap("Share").tap("Copy").sees("Copied")
