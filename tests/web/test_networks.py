"""Tunnels, old browsers and on-screen keyboards, each imitated on loopback."""

import re

import pytest

from rulelang.web.pages.render import STATIC
from tests.web.proxy import holding_proxy

pytestmark = pytest.mark.browser

SMALL = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LEFT_BY_A_KEYBOARD = 280
# As on iOS, where the page keeps its size and slides up under what is left of the screen.
COVER = """([height, offsetTop]) => {
    for (const [name, value] of Object.entries({height, offsetTop}))
        Object.defineProperty(visualViewport, name, {value, configurable: true});
    visualViewport.dispatchEvent(new Event("resize"));
}"""
WATCH_THE_BANNER = """new MutationObserver(() => {
    window.wasOffline ||= !document.getElementById("offline").hidden;
}).observe(document.getElementById("offline"), {attributes: true})"""


def test_behind_a_proxy_that_holds_streams_back(server, device):
    with holding_proxy(server.port) as port:
        ann = device("about:blank", SMALL)
        # Only the test moves the page's clock, so nothing comes by polling until it says so.
        ann.page.clock.install(time=0)
        ann.page.clock.pause_at(1)
        ann.page.goto(f"http://table.test:{port}/t/{server.code}")
        ann.page.evaluate(WATCH_THE_BANNER)
        ann.type("Ann").page.keyboard.press("Enter")
        ann.sees("Pick a game")

        bob = ann.context.browser.new_context(base_url=server.own)
        bob.request.get("/")
        for do, name in (("join", "Bob"), ("share", "Cy")):
            assert bob.request.post(f"/t/{server.code}", form={"do": do, "name": name}).ok
            assert name not in ann.text
            ann.page.clock.run_for(3_000)
            ann.sees(name)
        bob.close()
        assert not ann.page.evaluate("window.wasOffline")


def as_an_old_browser_reads(route):
    """It drops what it does not know, so the newer words are spoilt."""
    styles = (STATIC / route.request.url.rpartition("/")[2]).read_text("utf-8")
    route.fulfill(body=re.sub(r"dvh|:has|(?<!-)mask", r"\g<0>x", styles), content_type="text/css")


def test_an_old_browser_plays_and_a_keyboard_hides_neither_field_nor_reading(server, device):
    ann = device("about:blank", SMALL)
    ann.page.add_init_script("delete AbortSignal.timeout; CSS.supports = () => false")
    ann.page.route("**/*.css", as_an_old_browser_reads)
    ann.page.goto(f"{server.url}/t/{server.code}")
    ann.type("Ann").tap("Join").tap("Add bot").tap("Start").play().sees("Round 2")
    assert ann.page.locator(".phone").bounding_box()["height"] == 640
    assert ".svg" in ann.page.locator(".held i").first.evaluate(
        "i => getComputedStyle(i).maskImage"
    )

    def in_view(top):
        parts = map(ann.page.locator, ("textarea", ".sentences", ".example"))
        boxes = [part.bounding_box() for part in parts]
        return all(top <= box["y"] <= top + LEFT_BY_A_KEYBOARD - box["height"] for box in boxes)

    ann.tap("Guess").page.get_by_role("textbox").focus()
    ann.page.evaluate(COVER, [LEFT_BY_A_KEYBOARD, 90])
    ann.type("red cards always win").page.locator(".offer").first.wait_for()
    assert in_view(90)

    # As on Android, where the page itself shrinks.
    ann.page.evaluate("delete visualViewport.height, delete visualViewport.offsetTop")
    ann.page.set_viewport_size({"width": 360, "height": LEFT_BY_A_KEYBOARD})
    ann.type("lowest wins").page.locator(".part:enabled", has_text="lowest").first.wait_for()
    assert in_view(0)
