"""The site with no server, on loopback in Chromium: `python -m tests.benchmarks.site [CLONE …]`.

Each CLONE is the folder of another version. Its site is built too, and they are visited in turn.
"""

import gzip
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.timing import IMPORT, process, report
from tests.web.browser import Device, launch
from tests.web.static_host import hosting

VISITS = 5


def first_visit(browser, link, *steps):
    """The seconds from opening the link, in a new browser profile, to the end of each step."""
    phone = Device(browser, "about:blank")
    phone.context.set_default_timeout(180_000)
    began, times = time.perf_counter(), []
    phone.page.goto(link, wait_until="commit")
    for step in steps:
        step(phone.page)
        times.append(time.perf_counter() - began)
    phone.context.close()
    return times


def shown(selector):
    # Playwright's own waiting looks less and less often, which would round the times up.
    seen = "selector => document.querySelector(selector)?.checkVisibility()"
    return lambda page: page.wait_for_function(seen, arg=selector, polling=20)


def check(page):
    page.evaluate("location.hash = '/bench/check'")
    shown("#page textarea")(page)
    page.fill("#page textarea", "hearts are trump")
    page.get_by_role("button", name="Check it").click()
    shown(".verdict")(page)


def visits(browser, origin):
    screen, checked = first_visit(browser, origin, shown("#ready"), check)
    (stacks,) = first_visit(browser, f"{origin}#/puzzle", shown("#puzzle .stack"))
    return {"first screen": screen, "first check": checked, "day's stacks": stacks}


def build(clone, folder):
    # In a clone, Python finds its source before any installed copy.
    command = [sys.executable, "-B", "-m", "rulelang", "site", folder]
    subprocess.run(command, cwd=clone, check=True, stdout=subprocess.DEVNULL)
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    size, packed = sum(map(len, files)), sum(len(gzip.compress(data)) for data in files)
    report(f"Size of {clone}", f"{size / 1e6:.1f} MB, and {packed / 1e6:.1f} MB with gzip")


def main(*others):
    clones = [Path(__file__).parents[2], *others]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for at, clone in enumerate(clones):
            build(clone, Path(folder, str(at)))
        baseline = statistics.median(process(IMPORT)[0] for _ in range(9))
        browser = launch(playwright)
        with hosting(folder) as port:
            origins = [f"http://127.0.0.1:{port}/{at}/" for at in range(len(clones))]
            rounds = [[visits(browser, origin) for origin in origins] for _ in range(VISITS)]
    for what in rounds[0][0]:
        own, *theirs = zip(*([visit[what] for visit in each] for each in rounds), strict=True)
        took = statistics.median(own)
        report(f"To the {what}", f"{took / baseline:.1f}× the import ({took:.2f} s)")
        for clone, times in zip(others, theirs, strict=True):
            shares = sorted(ours / its for ours, its in zip(own, times, strict=True))
            report(
                f"  beside {clone}",
                f"{statistics.median(shares):.2f} of its {statistics.median(times):.2f} s "
                f"(from {shares[0]:.2f} to {shares[-1]:.2f})",
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
