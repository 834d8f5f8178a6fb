"""What the site shows before Python has started, and how Python then takes over."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest

from rulelang.puzzles import daily
from rulelang.puzzles.ladder import rungs
from rulelang.web.pages import puzzles
from rulelang.web.pages.render import spoken
from rulelang.web.site import build, first_screens, runtime
from rulelang.web.site.fetching import Fetched
from tests.web.static_host import hosting

# The calendar is cut to three days, so this one is the third of its second time round.
TODAY = daily.FIRST_DAY + timedelta(5)
# Stands in for Pyodide, and asks the test's own Python.
RELAY = b"""export async function loadPyodide() {
  const start = () => (...asked) => {
    const request = new XMLHttpRequest();
    request.open("POST", "answer", false);
    request.send(JSON.stringify(asked));
    return request.responseText;
  };
  const FS = { mkdir() {}, readdir: () => [] };
  return { FS, runPython() {}, pyimport: () => ({ start }) };
}"""


class Today(date):
    @classmethod
    def today(cls):
        return TODAY


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder, codes = tmp_path_factory.mktemp("built"), daily.codes()[:3]
    with pytest.MonkeyPatch.context() as patch:
        for module in (daily, first_screens):
            patch.setattr(module, "codes", lambda: codes)
        patch.setattr(first_screens, "_DAYS_IN_A_FILE", 2)
        patch.setattr(first_screens, "rungs", lambda: rungs()[:2])
        patch.setattr(puzzles, "date", Today)
        patch.setattr(build, "_python", lambda *_: Fetched({"pyodide.mjs": RELAY}, {}, {}))
        patch.setattr(build, "_READY_DRAWN", 1)
        build.build(folder, pytest.fail)
        yield folder


def test_no_secret_is_in_what_is_laid_out(built):
    days = (daily.puzzle_of(daily.FIRST_DAY + timedelta(n)) for n in range(3))
    files = [json.loads(path.read_bytes()) for path in built.rglob("first/*.json")]
    pages = [
        "".join(file["pieces"][n] for part in screen for n in part)
        for file in files
        for screen in file["screens"].values()
    ]
    for puzzle in (*days, rungs()[0].puzzle, rungs()[1].puzzle):
        (page,) = (p for p in pages if all(spoken(stack.tiers) in p for stack in puzzle.stacks))
        page = page.lower()
        assert not [rule for rule in puzzle.rules if str(rule) in page] and "/p/" not in page


@pytest.mark.browser
def test_puzzles_and_links_show_before_python_and_a_typed_guess_outlasts_its_arrival(
    built, device, home
):
    home.mkdir()
    answer, held = runtime.start(str(home)), []
    phone = device("about:blank", service_workers="block", timezone_id="Pacific/Auckland")
    page, context = phone.page, phone.context
    # It is still yesterday in Greenwich.
    page.clock.set_fixed_time(datetime(*TODAY.timetuple()[:3], tzinfo=UTC) - timedelta(hours=3))
    context.route("**/packages.bin", lambda route: held.append(route))
    context.route("**/early.mjs", lambda route: held.append(route))
    context.route("**/answer", lambda r: r.fulfill(body=answer(*json.loads(r.request.post_data))))

    def shows(puzzle):
        wanted = [spoken(stack.tiers) for stack in puzzle.stacks]
        page.locator("#stacks").get_by_label(wanted[0]).wait_for()
        assert [
            s.get_attribute("aria-label") for s in page.locator("#stacks .stack").all()
        ] == wanted

    def go(path):
        page.evaluate("path => { location.hash = path }", path)

    with hosting(built) as port:
        with page.expect_request("**/early.mjs"):
            page.goto(f"http://127.0.0.1:{port}/#/puzzle/p/1abc", wait_until="commit")
        page.locator("#starting").wait_for()
        assert page.locator("#front").is_hidden()
        held.pop().continue_()
        phone.sees("The puzzle in this link is on its way")
        page.locator(".brand").click()
        page.get_by_role("link", name="ladder").click()
        page.get_by_role("link", name=rungs()[1].title).click()
        shows(rungs()[1].puzzle)
        go(f"/puzzle/{TODAY + timedelta(1)}")
        phone.sees("Your puzzle is on its way")
        go(f"/puzzle/{TODAY - timedelta(1)}")
        shows(daily.puzzle_of(TODAY - timedelta(1)))
        go("/puzzle")
        shows(puzzle := daily.puzzle_of(TODAY))
        header = page.locator("#puzzle .where").inner_text()

        first, rest = str(puzzle.rules)[:4], str(puzzle.rules)[4:].replace("\n", "; ")
        phone.tap("Guess the secret").type(first)
        held.pop().continue_()
        page.locator("#puzzle:not([data-blank])").wait_for()
        assert page.locator("#puzzle .where").inner_text() == header
        # The keys go wherever the focus is.
        page.keyboard.insert_text(rest)
        assert page.locator("#sheet textarea").input_value() == first + rest
        phone.tap("Guess this").sees("A perfect score")
