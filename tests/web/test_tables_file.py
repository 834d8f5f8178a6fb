"""The file of open tables: damage of any kind, a second server, and the codes."""

import itertools
import json
import shutil
import socket
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from rulelang.errors import StoreError
from rulelang.games.store import Store
from rulelang.web.pages.routes import Pages
from rulelang.web.pages.visits import Site, Visitor
from rulelang.web.rooms import codes
from rulelang.web.rooms import rooms as rooms_module
from rulelang.web.rooms.rooms import Rooms
from rulelang.web.server.serving import Serving
from rulelang.web.site import runtime
from tests.web.phones import Parsed

RELEASE = Path(__file__).parents[1] / "cases" / "release-2"
KEPT = json.loads((RELEASE / "tables.json").read_text("utf-8"))
CODES, LOBBY = {t["code"] for t in KEPT["tables"].values()}, KEPT["tables"]["lobby"]["code"]


@pytest.fixture
def file(home):
    home.mkdir()
    for path in RELEASE.glob("*.sqlite3"):
        shutil.copy(path, home)
    return home / "tables.sqlite3"


def sql(statement, *values):
    def run(file):
        with closing(sqlite3.connect(file)) as database, database:
            return database.execute(statement, values).fetchall()

    return run


def plan(text):
    change = "UPDATE tables SET plan = ?, checksum = ? WHERE code = ?"
    return sql(change, text, zlib.crc32(text.encode()), LOBBY)


def plan_with(**changes):
    def run(file):
        [(text,)] = sql("SELECT plan FROM tables WHERE code = ?", LOBBY)(file)
        plan(json.dumps(json.loads(text) | changes))(file)

    return run


def edit(change):
    return lambda file: file.write_bytes(change(file.read_bytes()))


def changed_key(file):
    Rooms(Store())
    edit(lambda data: data.replace(KEPT["key"].encode(), b"x" * len(KEPT["key"])))(file)


def host_page(rooms):
    pages = Pages(rooms, Site("", lambda: ["http://table.test"]))
    return Parsed(pages.show(Visitor("0", is_host=True), "/host").html).text


# Each with the tables that it loses, and whether it loses the key.
DAMAGE = {
    "bad row": (sql("UPDATE tables SET plan = plan || ' ' WHERE code = ?", LOBBY), {LOBBY}, False),
    "no row": (sql("UPDATE tables SET plan = NULL WHERE code = ?", LOBBY), {LOBBY}, False),
    "bad JSON": (plan('{"code": '), {LOBBY}, False),
    "other JSON": (plan("[1]"), {LOBBY}, False),
    "a wrong type": (plan_with(opened="noon"), {LOBBY}, False),
    "a wrong type inside": (plan_with(wins={"liars": {"Sam": []}}), {LOBBY}, False),
    "no such phase": (plan_with(phase="tea"), {LOBBY}, False),
    "no such style": (plan_with(choices={"style": "odd"}), {LOBBY}, False),
    "a wrong label": (sql("UPDATE tables SET code = 'x' WHERE code = ?", LOBBY), set(), False),
    "no key": (sql("DELETE FROM host"), set(), True),
    "a short key": (sql("UPDATE host SET key = 'a'"), set(), True),
    "a changed key": (changed_key, set(), True),
    "no place for the key": (sql("DROP TABLE host"), set(), True),
    "no place for the tables": (sql("DROP TABLE tables"), CODES, False),
    "truncated": (edit(lambda data: data[:5000]), CODES, True),
    "emptied": (edit(lambda data: b""), CODES, True),
    "not SQLite": (edit(lambda data: b"Dear diary" * 99), CODES, True),
}


@pytest.mark.parametrize(("spoil", "lost", "loses_key"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_told_and_kept_and_the_rest_carries_on(file, spoil, lost, loses_key):
    spoil(file)
    damaged, rooms = file.read_bytes(), Rooms(Store())
    [copy], text = file.parent.glob("*damaged*"), host_page(rooms)
    assert copy.read_bytes() == damaged and f"is kept as {copy}" in text
    assert {room.plan.code for room in rooms.all()} == CODES - lost
    assert (f"Table {LOBBY} could not be read" in text) == (lost == {LOBBY})
    assert (rooms.key != KEPT["key"]) == ("key was lost" in text) == loses_key
    code, again = rooms.open().plan.code, Rooms(Store())
    assert {room.plan.code for room in again.all()} == CODES - lost | {code}
    assert again.key == rooms.key and "damaged." not in host_page(again)


def test_the_terminal_and_the_sites_front_page_are_told(file, rules, monkeypatch):
    monkeypatch.setattr(Serving, "run", lambda self, announce: announce())
    file.write_text("Dear diary")
    result = rules("serve", "--host", "127.0.0.1", "--port", 0, "--no-open")
    assert result.status == 0 and "open tables was damaged" in result.err
    file.write_text("Dear diary")
    assert "list of games was damaged" in runtime.start(str(file.parent))("show", "/", "")


@pytest.mark.parametrize("text", ["", "Dear diary"])
def test_damage_during_play_is_told_once_and_not_written_over(file, text):
    told = []
    rooms = Serving("127.0.0.1", 0, None, told.append).app.pages.rooms
    file.write_text(text)
    for _ in range(2):
        with pytest.raises(StoreError, match="during play"):
            rooms.open()
    assert len(told) == 1 and told[0] in host_page(rooms) and file.read_text() == text


def test_a_newer_file_is_not_taken_for_a_damaged_one(file):
    sql("PRAGMA user_version = 99")(file)
    before = file.read_bytes()
    with pytest.raises(StoreError, match="newer rulelang"):
        Rooms(Store())
    assert file.read_bytes() == before


def test_a_second_server_is_pointed_to_the_first_unless_that_was_killed(server, rules, monkeypatch):
    monkeypatch.setattr(Serving, "run", lambda self, announce: None)
    for port in (server.port, 0):
        result = rules("serve", "--host", "127.0.0.1", "--port", port, "--no-open")
        assert result.status == 2 and f"{server.own}/host?key={server.key}" in result.err
    server.process.kill()
    server.process.wait()
    assert rules("serve", "--host", "127.0.0.1", "--port", 0, "--no-open").status == 0


def test_a_busy_port_is_not_blamed_on_another_server_and_leaves_no_lock(rules):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for _ in range(2):
            result = rules("serve", "--host", "127.0.0.1", "--port", taken.getsockname()[1])
            assert "is busy" in result.err and "rules serve" not in result.err


RUDE = "FCKK FVCK PHQR BFKN SHTT CNTS DCKS TWTZ NGGR FGGT KKKB WNKR BTCH SLTS PSSY XXXB SXXY PRNS"


def test_no_new_code_reads_as_a_rude_word(monkeypatch):
    letters = itertools.chain(RUDE.replace(" ", ""), "BDWZ")
    monkeypatch.setattr(codes.secrets, "choice", lambda among: next(letters))
    assert Rooms(Store()).open().plan.code == "BDWZ"


def test_a_table_that_has_such_a_code_still_opens(monkeypatch):
    monkeypatch.setattr(rooms_module, "new_code", lambda: "FCKK")
    Rooms(Store()).open()
    assert Rooms(Store()).find("fckk").plan.code == "FCKK"
