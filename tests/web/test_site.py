"""`rules site`: the build, and the whole of it in a browser."""

import gzip
import json
import os
import re
import shutil
import sys
import time
import zipfile
from pathlib import Path

import pytest

from rulelang.games.store import Store
from rulelang.web.pages.routes import Pages
from rulelang.web.rooms.rooms import Rooms
from rulelang.web.site import build, fetching, runtime
from tests.web.phones import Phone
from tests.web.static_host import hosting

ROOT = Path(__file__).parents[2]
RELEASE = ROOT / "tests" / "cases" / "release-2"
OLD_BUILD = "build-0123456789ab"
STARTING = 180_000
# As that release saved its files, through Emscripten's IDBFS, and then kept itself.
INSTALL = """async ([home, names]) => {
  const files = await Promise.all(names.map(async (name) => (await fetch(name)).arrayBuffer()));
  const request = indexedDB.open(home, 21);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("FILE_DATA");
    store.createIndex("timestamp", "timestamp", { unique: false });
    for (const [at, name] of names.entries()) {
      const entry = { timestamp: new Date(), mode: 33152, contents: new Uint8Array(files[at]) };
      store.put(entry, `${home}/${name}`);
    }
  };
  await new Promise((done) => { request.onsuccess = done; });
  request.result.close();
  const isKept = new Promise((done) => { navigator.serviceWorker.oncontrollerchange = done; });
  await navigator.serviceWorker.register("keeper.js");
  await isKept;
}"""


def test_a_missing_tool_or_network_is_named_and_nothing_is_written(rules, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert "needs npm" in rules("site", tmp_path / "site").err
    # Python stands in for an npm that fails, since it has no script called "pack" to run.
    monkeypatch.setattr(shutil, "which", lambda name: sys.executable)
    result = rules("site", tmp_path / "site")
    assert (result.status, "npm could not fetch" in result.err) == (2, True)
    assert not (tmp_path / "site").exists()


def test_a_folder_of_other_files_is_left_alone(rules, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "other files" in rules("site", tmp_path).err
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.parametrize("node", [None, sys.executable], ids=["no node", "a node that fails"])
def test_a_site_that_cannot_be_compiled_is_built_from_source(rules, tmp_path, monkeypatch, node):
    monkeypatch.setattr(shutil, "which", lambda name: node)
    monkeypatch.setattr(build, "fetch", lambda scratch: fetching.Fetched({}, {}, {}))
    monkeypatch.setattr(build, "contents", lambda fetched: fetched.packages)
    result = rules("site", tmp_path / "site")
    assert result.status == 0 and "starts slowly" in result.err
    assert ("Node.js failed" if node else "Node.js was not found") in result.err
    # Whatever the library reads goes with it.
    wanted = {path for path in (ROOT / "rulelang").rglob("*.*") if path.suffix != ".pyc"}
    lacking = {p.name for p in wanted if not (tmp_path / "site" / p.relative_to(ROOT)).exists()}
    assert lacking == {"__main__.py", "py.typed"}


def test_nothing_uses_the_parts_of_numpy_that_the_site_leaves_out():
    paths = (path for folder in ("rulelang", "web") for path in (ROOT / folder).rglob("*.py"))
    used = {n for p in paths for n in re.findall(r"\b(?:np|numpy)\.(\w+)", p.read_text("utf-8"))}
    assert "typing" in used
    assert [name for name in used if not fetching._is_used(f"numpy/{name}/__init__.py")] == []


def test_saved_games_say_who_played_and_when(monkeypatch):
    phone = Phone(Pages(Rooms(Store()), runtime.SITE), "/", is_host=True)
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: time.mktime((2024, 3, 5, 19, 7, 0, 0, 0, -1)))
        table = phone.send("alone", way="real").go.removeprefix("#")
    phone.send("play-now")
    phone.path = table
    for do, name in (("join", "Ann"), ("share", "<Bob>")):
        assert not phone.send(do, name=name).refused
    phone.path, phone.sheet = "/", ""
    assert "Ann and <Bob> · Tuesday 5 March 2024 at 19:07" in phone.text
    assert re.search(r"Keep playing You and 3 bots · \w+day \d+ \w+ at \d\d:\d\d", phone.text)


def lay_out_release(folder):
    """What matters of a site from release ecdaab5: its service worker, and the games it saved."""
    (folder / OLD_BUILD).mkdir(parents=True)
    (folder / OLD_BUILD / "python.zip").write_text("old")
    (folder / "index.html").write_text("<!doctype html><p>The release</p>")
    kept = json.dumps({"build": OLD_BUILD, "files": ["./", f"{OLD_BUILD}/python.zip"]})
    keeper = (RELEASE / "keeper.mjs").read_text("utf-8")
    (folder / "keeper.js").write_text(f"self.kept = {kept};\n{keeper}")
    # A host tells by its date whether a file has changed.
    for name in ("index.html", "keeper.js"):
        os.utime(folder / name, (0, time.time() - 3600))
    return [Path(shutil.copy(path, folder)).name for path in RELEASE.glob("*.sqlite3")]


@pytest.mark.site
@pytest.mark.browser
@pytest.mark.skipif(not os.environ.get("CI"), reason="it fetches Pyodide: set CI=1 to run it")
def test_a_site_installed_from_a_release_upgrades_with_its_games_and_works_offline(
    tmp_path, device, monkeypatch
):
    # Drawing secrets and a year of days is slow, and needs no Pyodide to be tested.
    monkeypatch.setattr(build, "_READY_DRAWN", 1)
    monkeypatch.setattr(build.first_screens, "files", dict)
    folder = tmp_path / "www" / "some" / "path"
    table = json.loads((RELEASE / "tables.json").read_text("utf-8"))["tables"]["static site"]

    def shows(selector):
        phone.page.wait_for_selector(selector, timeout=STARTING)

    def kept():
        return phone.page.evaluate("caches.keys()")

    saved = lay_out_release(folder)
    with hosting(tmp_path / "www") as port:
        origin, asked = f"http://127.0.0.1:{port}/some/path/", []
        phone = device(origin)
        phone.page.evaluate(INSTALL, ["/saved-some-path-", saved])
        assert kept() == [f"{origin} {OLD_BUILD}"]

        build.build(folder, pytest.fail)
        (new,) = folder.glob("build-*")
        licences = (new / "licences.txt").read_text()
        assert all(
            name in licences for name in ("Mozilla", "Python Software", "numpy", "lark", "jinja2")
        )
        with gzip.open(new / "packages.bin") as packages:
            names = {name for name, _ in json.loads(packages.readline())}
        names |= set(zipfile.ZipFile(new / "pyodide" / "python_stdlib.zip").namelist())
        assert {"os.pyc", "numpy/__init__.pyc", "rulelang/cards.pyc"} <= names
        assert not [name for name in names if re.fullmatch(r"rulelang/.*\.py", name)]
        assert any("compiled_templates/" in name for name in names)

        phone.context.on("request", lambda request: asked.append(request.url))
        phone.page.reload()
        assert phone.page.locator(".drawn .rules:visible").count() == 3
        assert phone.page.locator("#starting").is_visible() and phone.faults() == []
        shows(link := f"#table-{table['code']} a")
        phone.page.locator(link).click()
        shows(f"[data-card='{table['hand'][0]}']")
        phone.play()
        shows("#round-1")
        for _ in range(300):
            if kept() == [f"{origin} {new.name}"]:
                break
            phone.page.wait_for_timeout(200)
        assert kept() == [f"{origin} {new.name}"]
        assert asked and all(url.startswith(origin) for url in asked)

    phone.context.set_offline(True)
    phone.page.reload()
    shows("#round-1")
    phone.page.goto(f"{origin}#/bench/check")
    shows("textarea")
    phone.type("closest to 2").tap("Check it").sees("Not guessable")
    phone.tap("Referee with it").tap("Start")
    for card in ("KH", "QD", "7S", "3C"):
        phone.page.locator(f"#card-{card}").tap()
    phone.sees("Round 1 of 13")
    phone.page.goto(f"{origin}#/ladder/1")
    shows("#puzzle:not([data-blank]) .stack")
    phone.page.goto(f"{origin}#/")
    shows("#front")
    phone.tap("Play now").play()
    shows("#round-1")
