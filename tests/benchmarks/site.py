"""The site with no server, on loopback in Chromium: `python -m tests.benchmarks.site`."""

import gzip
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from rulelang.web.site.build import build
from tests.benchmarks.timing import IMPORT, process, report
from tests.web.browser import Device, launch
from tests.web.static_host import hosting


def first_visit(browser, origin):
    """The seconds until the first screen is drawn, and until a first check is answered."""
    phone = Device(browser, "about:blank")
    phone.context.set_default_timeout(180_000)
    began = time.perf_counter()
    phone.page.goto(origin, wait_until="commit")
    phone.page.wait_for_selector(".drawn .rules:visible")
    screen = time.perf_counter() - began
    phone.page.goto(f"{origin}#/bench/check")
    phone.page.fill("textarea", "hearts are trump")
    phone.page.get_by_role("button", name="Check it").click()
    phone.page.wait_for_selector(".verdict")
    check = time.perf_counter() - began
    phone.context.close()
    return screen, check


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        size = build(Path(folder))
        files = [path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()]
        packed = sum(len(gzip.compress(data)) for data in files)
        report("Size", f"{size / 1e6:.1f} MB, and {packed / 1e6:.1f} MB with gzip")
        baseline, browser = (
            statistics.median(process(IMPORT)[0] for _ in range(9)),
            launch(playwright),
        )
        with hosting(folder) as port:
            visits = [first_visit(browser, f"http://127.0.0.1:{port}/") for _ in range(5)]
    for what, times in zip(("first screen", "first check"), zip(*visits, strict=True), strict=True):
        took = statistics.median(times)
        report(f"To the {what}", f"{took / baseline:.1f}× the import ({took:.2f} s)")


if __name__ == "__main__":
    main()
