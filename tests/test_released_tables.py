"""Tables that a released version left open go on, for the phones that were at them.

Only the pages are used, as a phone uses them. Each test has a table to itself.
"""

import json
import re
import shutil
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from rulelang import DECK
from rulelang.web.pages.render import card_label, card_name
from rulelang.web.site import runtime
from tests.web.browser import Server
from tests.web.phones import Parsed

RELEASE = Path(__file__).parent / "cases" / "release-2"
KEPT = json.loads((RELEASE / "tables.json").read_text("utf-8"))
TABLES = KEPT["tables"]


def restore(folder):
    for path in RELEASE.glob("*.sqlite3"):
        shutil.copy(path, folder)
    return str(folder)


def cards_in(html):
    return {str(card) for card in DECK if card_name(card) in html or card_label(card) in html}


def eventually(is_so):
    """The bots move in their own time."""
    deadline = time.monotonic() + 30
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.2)


class Phone:
    def __init__(self, client, path):
        self.client, self.path, self.sheet = client, path, ""

    @property
    def html(self):
        return self.client.get(self.path).raise_for_status().text

    @property
    def text(self):
        return Parsed(self.sheet or self.html).text

    def send(self, do, **fields):
        fields = {"do": do, "at": Parsed(self.html).at} | fields
        reply = self.client.post(self.path, data=fields).json()
        assert not reply["refused"], reply["message"]
        self.sheet = reply["sheet"] or ""
        return self

    def tap(self, label):
        buttons = [b for name, b in Parsed(self.sheet or self.html).buttons if label in name]
        assert buttons, f"no {label!r} in: {self.text}"
        return self.send(**buttons[0])


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULES_HOME", restore(tmp_path_factory.mktemp("tables")))
        server = Server()
    yield server.own
    server.kill()


@pytest.fixture
def phone(origin):
    with ExitStack() as clients:

        def open_at(path, **cookies):
            cookies = {f"rules-{name}": value for name, value in cookies.items()}
            options = {"trust_env": False, "follow_redirects": True, "timeout": 30}
            # Plain http needs no certificates, which are slow to load.
            client = httpx.Client(base_url=origin, cookies=cookies, verify=False, **options)
            return Phone(clients.enter_context(client), path)

        yield open_at


@pytest.fixture
def back_at(phone):
    """A table's phones, each of which has its own hand and no other. The RuleMaster sees all."""

    def phones(name):
        code, seats = TABLES[name]["code"], TABLES[name]["seats"].values()
        dealt = {card for seat in seats for card in seat["hand"]}
        found = [phone(f"/t/{code}", device=seat["cookie"]) for seat in seats]
        for each, seat in zip(found, seats, strict=True):
            assert "Your name" not in each.text
            if "Pick up my new" in each.text:
                each.tap("Pick up")
            own = dealt if "My secret" in each.text else set(seat["hand"])
            assert cards_in(each.html) & dealt == own
        return found

    return phones


def test_the_key_opens_the_host_page(phone):
    for host in (phone(f"/host?key={KEPT['key']}"), phone("/host", host=KEPT["key"])):
        text = host.text
        assert [name for name, table in TABLES.items() if table["code"] not in text] == []
    assert phone("/host").client.get("/host").status_code == 403


def test_a_game_with_a_ruling_awaited_and_a_seat_being_handed_on(back_at, phone):
    ann, rulemaster, old, max_ = back_at("impossible")
    assert "Max asked a question" in ann.text and "hearts?" in ann.tap("Notes").text
    assert "Max needs your answer" in rulemaster.text
    rulemaster.tap("Yes")
    cy = phone(TABLES["impossible"]["link"]).tap("Take my seat")
    cy.path = old.path
    assert "Your name" in old.text
    for player in (cy, max_):
        player.tap("Play the")
    assert 'id="round-3"' in ann.html
    cy.send("guessing", text="hearts always win; lowest wins").tap("Guess this")
    # The release had counted one win for Bob.
    assert "Cy won!" in max_.text and re.search(r"Bob\W*3", max_.text)


def test_a_game_with_a_bot_and_a_stand_in(back_at, phone):
    table = TABLES["bots"]
    phone(f"/t/{table['code']}", device=table["seats"]["Fay"]["cookie"]).tap("I'm back")
    dee, eli, fay = back_at("bots")
    assert "still fit" in dee.text
    for player in (dee, eli, fay):
        player.tap("Play the")
    eventually(lambda: 'id="round-3"' in dee.html)


def test_liars_poker(back_at):
    hal, ivy = back_at("liars")
    assert "pair of nines" in ivy.text
    ivy.tap("Call it")
    assert "Hal loses and now holds 3 cards" in ivy.text and "You lose" in hal.text


def test_liars_poker_with_a_bot(back_at):
    jo, kit = back_at("liars with a bot")
    kit.send("bid", bid="four aces")
    eventually(lambda: "Kit loses and now holds 2 cards" in jo.text)


def test_liars_poker_with_a_real_deck(back_at):
    lou, mo = back_at("liars with a real deck")
    mo.send("show", card=["8C", "8D"])
    assert "Mo loses and now holds 2 cards" in lou.text


def test_a_real_deck(back_at):
    ned, oz, rulemaster = back_at("real deck")
    assert "Your card is in" in ned.text and "Round 1 was fixed" in ned.text
    oz.tap("Tap the card I played").tap("king of clubs")
    stack = ned.html.partition('id="round-2"')[2]
    assert stack.index("queen of hearts") < stack.index("king of clubs")
    assert "add 2 to red cards" in rulemaster.tap("My secret").text


def test_a_shared_phone(phone):
    table = TABLES["shared phone"]
    shared = phone(f"/t/{table['code']}", device=table["seats"]["Quin"]["cookie"])
    dealt = {card for seat in table["seats"].values() for card in seat["hand"]}
    for name, seat in table["seats"].items():
        assert not cards_in(shared.send("hold").html) & dealt
        assert cards_in(shared.tap(name).tap(f"I am {name}").html) & dealt == set(seat["hand"])
    assert 'id="round-1"' in shared.tap("Play the").html


def test_a_lobby_keeps_its_seats_and_choices(back_at):
    sam, tess = back_at("lobby")
    chosen = re.findall(r"<button[^>]*aria-(?:pressed|checked)=\"true\"[^>]*>", sam.html)
    choices = {(b["key"], b["value"]) for _, b in Parsed("".join(chosen)).buttons}
    assert choices >= {
        ("difficulty", "2"),
        ("style", "kids"),
        ("include", "suits"),
        ("exclude", "arithmetic"),
        ("level", "strong"),
    }
    sam.tap("Start")
    assert "Ada" in tess.tap("Play the").text


def test_a_rulemaster_who_was_choosing_a_secret(back_at):
    uma, _, rulemaster = back_at("secret")
    rulemaster.send("composing", text="lowest wins").tap("Start")
    assert "Waiting for Vic" in uma.tap("Play the").text


def test_a_game_that_was_over(back_at):
    xi, yo = back_at("over")
    assert "Nobody guessed it" in yo.text
    xi.tap("Play again").tap("Start")
    assert "Play a card" in yo.text


def test_the_static_site_finds_its_game_in_the_files_that_the_browser_kept(tmp_path):
    table, answer = TABLES["static site"], runtime.start(restore(tmp_path))
    path = f"/t/{table['code']}"
    html = json.loads(answer("show", path, ""))["page"]["html"]
    assert cards_in(html) == set(table["hand"])
    now = json.loads(answer("tap", path, f"do=play&card={table['hand'][0]}&at={Parsed(html).at}"))
    while now["pause"] is not None:
        now = json.loads(answer("bots", path, ""))
    assert 'id="round-1"' in now["page"]["html"]
