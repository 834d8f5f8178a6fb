import filecmp
import os
import random
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from rulelang.errors import StoreError
from rulelang.games.store import Damaged, Store
from rulelang.saved import listing
from tests.test_releases import holds, lines_of

RELEASE_1, GAMES = Path(__file__).parent / "cases" / "release-1", lines_of(1, "history.jsonl")

START = {"type": "start"}


def test_events_come_back_as_they_were_saved():
    hostile = {"type": "join", "player": "Rob'); DROP TABLE events;-- ♥"}
    Store().start("referee", START).append(hostile)
    game = Store().game("last")
    assert (game.head.id, game.head.kind, game.events) == (1, "referee", [START, hostile])


def test_listing_creates_nothing(home):
    assert Store().games() == []
    assert not home.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_the_owner_can_read_it():
    store = Store()
    store.start("referee", START)
    assert stat.S_IMODE(store.path.stat().st_mode) == 0o600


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
        (run_sql("PRAGMA user_version = 3"), "newer rulelang"),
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
    for use in (
        store.games,
        lambda: store.start("referee", START),
        lambda: game.append({"type": "undo"}),
    ):
        with pytest.raises(StoreError, match=named) as refusal:
            use()
        assert str(store.path) in str(refusal.value)
    assert store.path.read_bytes() == before


@pytest.fixture
def night(home, rules):
    """Twelve games, brought up from format 1."""
    home.mkdir()
    shutil.copy(RELEASE_1 / "games.sqlite3", home)
    assert rules("history").status == 0
    return home / "games.sqlite3"


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET body = '{oops' WHERE game = 2",
        "UPDATE events SET body = replace(body, 'true', 'false') WHERE game = 2",
        "UPDATE events SET body = CAST(x'ff' AS TEXT) WHERE game = 2 AND number = 1",
        "DELETE FROM events WHERE game = 2 AND number = 6",
        "UPDATE games SET kind = 'play' WHERE id = 2",
        "DELETE FROM games WHERE id = 2",
    ],
)
def test_damage_is_found_and_spoils_only_its_own_game(night, rules, damage):
    run_sql(damage)(night)
    assert "game 2 cannot be replayed" in rules("history", 2).err
    assert "game 2 cannot be replayed" in rules("referee", "--resume", 2).err
    first, second, *others = rules("history", "--json").json
    assert second["error"] == "Game 2 is damaged."
    assert holds([first, *others], [GAMES[0], *GAMES[2:]])
    assert "Game 6, resumed" in rules("referee", "--resume").out


def test_no_flipped_bit_crashes_or_silently_changes_a_history(night, rules):
    sound, whole, dice = night.read_bytes(), rules("history", "--json").json, random.Random(0)
    used, noticed = [at for at, byte in enumerate(sound) if byte], 0
    for at in dice.sample(used, 60):
        night.write_bytes(
            sound[:at] + bytes([sound[at] ^ 1 << dice.randrange(8)]) + sound[at + 1 :]
        )
        result = rules("history", "--json")
        games = result.json if result.status == 0 else []
        assert all(game in whole for game in games if "error" not in game)
        assert result.status == 2 or {g["id"] for g in games} >= {g["id"] for g in whole}
        noticed += games != whole
    assert noticed > 20


def test_a_game_of_an_unknown_kind_hides_no_other(night, rules):
    Store().start("whist", START)
    out = rules("history").out
    assert "Game 12, " in out and out.endswith("needs a newer rulelang.\n")
    assert holds(rules("history", "--json").json[:-1], GAMES)
    assert "needs a newer rulelang" in rules("history", "last").err


def test_listing_and_resuming_open_no_other_game(night, rules, monkeypatch):
    opened, game = [], Store.game
    monkeypatch.setattr(Store, "game", lambda self, name: opened.append(name) or game(self, name))
    assert "Cy won" in rules("history").out
    assert "resumed" in rules("play", "--resume").out
    assert opened == [8]


def test_a_read_only_file_of_format_1_opens_as_it_is(home, rules, monkeypatch):
    home.mkdir()
    path = shutil.copy(RELEASE_1 / "games.sqlite3", home)
    connect = sqlite3.connect

    def read_only(name, **options):
        name = name if name == ":memory:" else f"file:{name}?mode=ro"
        return connect(name, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    assert holds(rules("history", "--json").json, GAMES)
    assert filecmp.cmp(path, RELEASE_1 / "games.sqlite3", shallow=False)


def test_damage_from_before_the_upgrade_spoils_only_its_own_game(home):
    home.mkdir()
    path = shutil.copy(RELEASE_1 / "games.sqlite3", home)
    run_sql("UPDATE events SET body = '[' WHERE game = 3 AND number = 2")(path)
    assert [game for game in listing(Store()) if isinstance(game, Damaged)] == [Damaged(3)]


def test_a_home_under_an_unknown_user(rules, monkeypatch):
    monkeypatch.setenv("RULES_HOME", "~no-such-user/x")
    result = rules("history")
    assert (result.status, "RULES_HOME" in result.err) == (2, True)


def test_a_full_disk_says_that_the_action_was_not_saved(monkeypatch):
    store = Store()
    game = store.start("referee", START)
    connect = store.file._connect

    def with_no_room(path):
        database = connect(path)
        database.execute("PRAGMA max_page_count = 1")
        return database

    monkeypatch.setattr(store.file, "_connect", with_no_room)
    with pytest.raises(StoreError, match=r"not saved.*disk is full"):
        game.append({"type": "ask", "question": "?" * 50_000})
    assert game.events == Store().game("1").events == [START]


def test_of_writes_made_together_each_is_saved_on_return_or_undone_alone():
    store = Store()
    store.start("referee", START)

    def play(number):
        game = store.start("referee", START)
        for at in range(5):
            with pytest.raises(KeyError), store.file.writing() as database:
                database.execute("DELETE FROM events")
                raise KeyError
            game.append({"type": "round", "of": number, "at": at})
            assert Store().game(game.head.id).events == game.events
        return len(game.events)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play, range(8))) == [6] * 8
    assert store.game(1).events == [START]
