import os
import sqlite3
import stat
from contextlib import closing

import pytest

from rulelang.errors import StoreError
from rulelang.games.store import UNDO, Store, standing

START = {"type": "start"}


def test_events_come_back_as_they_were_saved():
    hostile = {"type": "join", "player": "Rob'); DROP TABLE events;-- ♥"}
    Store().start("referee", START).append(hostile)
    (game,) = Store().games()
    assert (game.id, game.kind, game.events) == (1, "referee", [START, hostile])


def test_listing_creates_nothing(home):
    assert Store().games() == []
    assert not home.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_the_owner_can_read_it():
    store = Store()
    store.start("referee", START)
    assert stat.S_IMODE(store.path.stat().st_mode) == 0o600


def test_undo_takes_back_one_event_and_never_the_start():
    a, b = {"type": "a"}, {"type": "b"}
    assert standing([START, a, b, UNDO]) == [START, a]
    assert standing([START, a, UNDO, UNDO, b]) == [START, b]


def test_a_second_process_cannot_overwrite_the_first():
    first = Store().start("referee", START)
    second = Store().game("last")
    first.append({"type": "first"})
    with pytest.raises(StoreError, match=r"not saved.*another window"):
        second.append({"type": "second"})
    assert second.events == [START]
    assert Store().game("1").events == [START, {"type": "first"}]


def run_sql(statement):
    def damage(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return damage


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (run_sql("PRAGMA user_version = 2"), "newer rulelang"),
        (run_sql("PRAGMA application_id = 7"), "damaged"),
        (run_sql("DROP TABLE events"), "damaged"),
        (lambda path: path.write_bytes(b"not a database " * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_by_name_and_untouched(damage, named):
    store = Store()
    game = store.start("referee", START)
    damage(store.path)
    before = store.path.read_bytes()
    for use in (store.games, lambda: store.start("referee", START), lambda: game.append(UNDO)):
        with pytest.raises(StoreError, match=named) as refusal:
            use()
        assert str(store.path) in str(refusal.value)
    assert store.path.read_bytes() == before


def test_an_event_that_is_not_json_is_damage():
    store = Store()
    store.start("referee", START)
    run_sql("UPDATE events SET body = '{oops'")(store.path)
    with pytest.raises(StoreError, match="damaged"):
        store.games()


def test_a_full_disk_says_that_the_action_was_not_saved(monkeypatch):
    store = Store()
    game = store.start("referee", START)
    connect = store._connect

    def with_no_room():
        database = connect()
        database.execute("PRAGMA max_page_count = 1")
        return database

    monkeypatch.setattr(store, "_connect", with_no_room)
    with pytest.raises(StoreError, match=r"not saved.*disk is full"):
        game.append({"type": "ask", "question": "?" * 50_000})
    assert game.events == Store().game("1").events == [START]
