"""The site's scripts in a browser, with a stand-in for Pyodide: saving, and failing to start."""

import os
import shutil
import time
from pathlib import Path

import pytest

from rulelang.web.site import build
from rulelang.web.site.fetching import Fetched
from tests.web.static_host import hosting

pytestmark = pytest.mark.browser

RUNTIME = {
    "pyodide.mjs": Path(__file__).with_name("stand_in.mjs").read_bytes(),
    "pyodide.asm.wasm": b"\0asm\1\0\0\0",
}
# As Emscripten's IDBFS saved a file in the first releases, here with a game at this count.
SEED = """count => new Promise((done) => {
  const request = indexedDB.open("/saved-", 21);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("FILE_DATA");
    store.createIndex("timestamp", "timestamp", { unique: false });
    const entry = { timestamp: new Date(), mode: 33152, contents: Int8Array.of(count) };
    store.put(entry, "/saved-/games");
  };
  request.onsuccess = () => done(request.result.close());
})"""
REFUSE_TO_OPEN = """{
  const open = indexedDB.open.bind(indexedDB);
  let calls = 0;
  indexedDB.open = (...given) => {
    if (%s.includes(++calls)) throw new DOMException("Lost", "UnknownError");
    return open(...given);
  };
}"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "_python", lambda scratch, warn: Fetched(RUNTIME, {}, {}))
        patch.setattr(build.first_screens, "files", dict)
        patch.setattr(build, "_READY_DRAWN", 1)
        build.build(folder, pytest.fail)
    return folder


class Site:
    def __init__(self, folder, port, types, device):
        self.folder, self.types, self.url = folder, types, f"http://127.0.0.1:{port}/"
        self.phone = device("about:blank", service_workers="block")
        self.page = self.phone.page

    def file(self, name):
        return next(self.folder.rglob(name))

    def seed(self, count):
        self.page.goto(self.url + self.file("icon.svg").relative_to(self.folder).as_posix())
        self.page.evaluate(SEED, count)

    def visit(self, first=""):
        """`first` is run in the worker, before it starts."""
        worker = self.file("worker.mjs")
        source = worker.read_text("utf-8")
        self.page.context.route(
            "**/worker.mjs",
            lambda route: route.fulfill(body=f"{first}\n{source}", content_type="text/javascript"),
        )
        self.page.goto(self.url)
        return self.phone


@pytest.fixture
def site(built, tmp_path, device):
    folder, types = shutil.copytree(built, tmp_path / "site"), {}
    with hosting(folder, types=types) as port:
        yield Site(folder, port, types, device)


def test_games_that_could_not_be_read_are_not_written_over(site):
    site.seed(5)
    phone = site.visit(REFUSE_TO_OPEN % [1, 2]).sees("could not read its saved games")
    phone.tap("Add").sees("Count 1.")
    # One failure alone is got over by trying again.
    site.visit(REFUSE_TO_OPEN % [1]).sees("Count 5.").tap("Add").sees("Count 6.")
    site.visit().sees("Count 6.")


def test_a_bot_tries_again_and_so_does_the_save_of_its_move(site):
    site.seed(10)
    site.visit(REFUSE_TO_OPEN % [2]).sees("Count 11.").sees("is not saving")
    site.page.locator("#unsaved").wait_for(state="hidden")
    site.visit().sees("Count 11.")


def test_saving_asks_to_persist_and_goes_on_after_the_browser_clears_its_storage(site):
    site.page.add_init_script("navigator.storage.persist = async () => { self.asked = true; }")
    phone = site.visit().tap("Add").sees("Count 1.")
    assert site.page.evaluate("self.asked")
    session = phone.context.new_cdp_session(site.page)
    session.send("Storage.clearDataForOrigin", {"origin": site.url, "storageTypes": "indexeddb"})
    phone.tap("Add").sees("Count 2.")
    site.visit().sees("Count 2.")


def test_an_older_tab_does_not_save_over_a_newer_one(site):
    # Plain http has no locks, by which the older tab would be stopped.
    site.phone.context.add_init_script("delete Navigator.prototype.locks")
    phone, newer = site.visit().sees("Count 0."), site.phone.context.new_page()
    newer.goto(site.url)
    newer.get_by_role("button", name="Add").click()
    newer.get_by_text("Count 1.").wait_for()
    phone.tap("Add").sees("Another tab has saved").tap("Add").sees("Count 2.")
    site.visit().sees("Count 1.")


@pytest.mark.parametrize("ending", [".mjs", ".wasm"])
def test_a_wrong_type_is_named_until_the_host_is_put_right(site, ending):
    site.types[ending] = "text/plain"
    site.page.goto(site.url)
    site.phone.sees(f"sends {ending} files as text/plain")
    assert site.page.locator("#starting").is_hidden()
    site.types.clear()
    site.page.reload()
    site.page.locator("#offline:visible, [data-do=add]").wait_for()
    site.page.reload()
    site.phone.sees("Count 0.")


def test_what_the_browser_or_the_host_lacks_is_named(site):
    site.visit("delete self.WebAssembly;").sees("has no WebAssembly")
    site.file("pyodide.asm.wasm").write_bytes(b"\0asm\2\0\0\0")
    site.visit().sees("lacks the newer WebAssembly")
    site.file("pyodide.asm.wasm").unlink()
    site.visit().sees("did not send pyodide.asm.wasm")
    site.file("alone.mjs").write_text("syntax from the future")
    site.visit().sees("too old")
    site.phone.troubles.clear()


def test_files_of_the_wrong_type_are_not_kept_for_use_offline(site, device):
    site.types[".wasm"] = "text/plain"
    state = device(site.url).page.evaluate("""async () => {
      const { installing } = await navigator.serviceWorker.register("keeper.js");
      await new Promise((done) => { installing.onstatechange = done; });
      return [installing.state, await caches.keys()];
    }""")
    assert state == ["redundant", []]


def test_a_kept_site_shows_a_newer_front_page_at_once(site, device):
    phone = device(site.url).sees("Count 0.")
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    front = site.folder / "index.html"
    front.write_text("<p>A newer build</p>")
    os.utime(front, (0, time.time() + 60))
    phone.page.reload()
    assert phone.text == "A newer build"
