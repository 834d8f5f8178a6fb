"""A real server on loopback, and real Chromium at a phone's size."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.terminal import RULES

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1280, "height": 720}}
# The first has no window, which costs more to draw than the page under test.
_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
# Only serious faults count, so the rules that can find nothing so bad are not run.
_RUN_AXE = """() => {
  const slight = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
  const rules = Object.fromEntries(slight.map((rule) => [rule.id, { enabled: false }]));
  return axe.run({ rules, resultTypes: ["violations"] }).then((found) => found.violations);
}"""


def lacking(what):
    """CI installs everything, so there a missing tool is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def launch(playwright):
    found = next(
        filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *_NAMES, _MAC))), None
    )
    if not found:
        lacking("no Chromium or Chrome is installed")
    # 127.0.0.1 counts as secure, which would hide what a page lacks over plain http.
    flags = ["--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    flags += ["--no-proxy-server", "--disable-quic", "--disable-sync"]
    flags += ["--disable-gpu", "--disable-software-rasterizer"]
    return playwright.chromium.launch(executable_path=found, args=flags)


class Server:
    def __init__(self, port=0):
        self.start(port)

    def start(self, port):
        options = ["--host", "127.0.0.1", "--port", str(port), "--no-open"]
        command = [*RULES, "serve", *options, "--public-url", "http://table.test"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        printed = ""
        while "Ctrl-C" not in printed:
            printed += (line := self.process.stdout.readline())
            assert line, printed
        self.port, self.key = re.search(r":(\d+)/host\?key=(\S+)", printed).groups()
        self.code = re.search(r"/t/(\w+)", printed)[1]
        self.own, self.url = (f"http://{host}:{self.port}" for host in ("127.0.0.1", "table.test"))

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Device:
    """One browser of its own. `troubles` gathers script errors and breaches of the policy."""

    def __init__(self, browser, url, size=PHONE, **options):
        self.context = browser.new_context(**size, **{"reduced_motion": "reduce"} | options)
        self.context.set_default_timeout(30_000)
        self.page, self.troubles = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.troubles.append(str(error)))
        self.page.on(
            "console", lambda m: "Content Security" in m.text and self.troubles.append(m.text)
        )
        self.page.goto(url)

    def _top(self):
        is_open = self.page.locator("#sheet[open]").count()
        return self.page.locator("#sheet" if is_open else "#page")

    def _take_time(self):
        """Skips the wait in which a tap would be taken for a slip, which has tests of its own."""
        self.page.evaluate("document.body.classList.remove('wary')")

    def tap(self, label):
        name = re.compile(f"^{re.escape(label)}") if isinstance(label, str) else label
        self._take_time()
        self._top().get_by_role("button", name=name, disabled=False).first.click()
        # A page rests for this long. Left to itself, Playwright would wait over twice that.
        self.page.wait_for_timeout(300)
        self.page.locator("body:not(.resting)").wait_for(state="attached")
        return self

    def choose(self, label):
        """Taps one of the choices that lie behind the lobby's ready-made games."""
        self.page.locator("#choices").evaluate("choices => choices.open = true")
        return self.tap(label)

    def type(self, text):
        self._top().locator("textarea, input[name=name]").first.fill(text)
        return self

    def sees(self, text):
        self.page.get_by_text(text).locator("visible=true").first.wait_for()
        return self

    def play(self):
        return self.tap("Play the")

    @property
    def text(self):
        return self.page.locator("body").inner_text()

    def faults(self):
        """What axe-core finds serious, and anything that sticks out sideways."""
        if not AXE.exists():
            lacking("axe-core is not installed: run npm install")
        self._take_time()
        if not self.page.evaluate("'axe' in self"):
            self.page.evaluate(AXE.read_text("utf-8") + ";null")
        found = self.page.evaluate(_RUN_AXE)
        faults = [
            (fault["id"], node["html"][:200], node["failureSummary"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]
        is_wide = self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return faults + ["too wide"] * is_wide + self.troubles
