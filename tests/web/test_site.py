"""`rules site`: the build, and the whole of it in a browser."""

import os
import shutil
import sys

import pytest

from rulelang.web.site import build, fetching
from tests.web.static_host import hosting

STARTING = 180_000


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


@pytest.mark.site
@pytest.mark.browser
@pytest.mark.skipif(not os.environ.get("CI"), reason="it fetches Pyodide: set CI=1 to run it")
def test_a_game_survives_a_reload_going_offline_and_a_new_build(tmp_path, device, monkeypatch):
    fetched, folder = fetching.fetch(tmp_path), tmp_path / "www" / "some" / "path"
    monkeypatch.setattr(build, "fetch", lambda scratch: fetched)
    build.build(folder)
    (first,) = folder.glob("build-*")
    licences = (first / "licences.txt").read_text()
    assert all(
        name in licences for name in ("Mozilla", "Python Software", "numpy", "lark", "jinja2")
    )

    def shows(selector):
        phone.page.wait_for_selector(selector, timeout=STARTING)

    with hosting(tmp_path / "www") as port:
        phone, asked, origin = device("about:blank"), [], f"http://127.0.0.1:{port}/some/path/"
        phone.context.on("request", lambda request: asked.append(request.url))
        phone.page.goto(origin)
        assert phone.page.locator(".drawn .rules:visible").count() == 3
        assert phone.page.locator("#starting").is_visible() and phone.faults() == []
        shows("text=now works offline")
        phone.tap("Play now").play()
        shows("#round-1")
        phone.page.reload()
        shows("#round-1")
        assert asked and all(url.startswith(origin) for url in asked)

    phone.context.set_offline(True)
    phone.page.reload()
    shows("#round-1")
    phone.play()
    shows("#round-2")
    phone.page.goto(f"{origin}#/bench/check")
    shows("textarea")
    phone.type("closest to 2").tap("Check it").sees("Not guessable")
    phone.tap("Referee with it").tap("Start")
    for card in ("KH", "QD", "7S", "3C"):
        phone.page.locator(f"#card-{card}").tap()
    phone.sees("Round 1 of 13")

    phone.context.set_offline(False)
    fetched.licences["Another"] = "build"
    build.build(folder)
    (second,) = folder.glob("build-*")
    with hosting(tmp_path / "www", port):
        phone.page.goto(origin)
        phone.page.reload()
        shows("text=Keep playing")
        assert second.name != first.name and second.name in phone.page.content()
        for _ in range(300):
            if (kept := phone.page.evaluate("caches.keys()")) == [f"{origin} {second.name}"]:
                break
            phone.page.wait_for_timeout(200)
        assert kept == [f"{origin} {second.name}"]
        phone.tap("Referee a real deck").sees("Round 1 of 13")
