"""`rules print`, and what Chromium makes of it on paper."""

import io
import re

import pytest
from pypdf import PdfReader

import rulelang
from tests.terminal import Terminal
from tests.web.phones import Night, Parsed, Phone

OWN = [
    "add 2 to red cards\nclubs cannot win",
    "if a face card is played, lowest wins\nonly paired cards can win\nadd 2 to hearts",
    "hearts beat spades, spades beat diamonds, diamonds beat clubs, clubs beat hearts\n"
    "cards are worth the number of letters in their rank",
    "\n".join(f"add {n} to hearts as well as black face cards above 11" for n in range(1, 9)),
]
# Whether anything runs out of a card, or sideways out of its sheet.
SPILLS = """[...document.querySelectorAll('.secret-card')].some(card =>
    [...card.children].some(part =>
        part.getBoundingClientRect().bottom > card.getBoundingClientRect().bottom - 4)
) || document.documentElement.scrollWidth > innerWidth"""


@pytest.fixture
def own(tmp_path):
    (path := tmp_path / "own.txt").write_text("\n---\n".join(OWN))
    return path


@pytest.fixture
def printed(rules, browser, tmp_path):
    def pages_of(size, *arguments):
        path = tmp_path / "sheets.html"
        assert rules("print", *arguments, "--out", path).status == 0
        page, asked = browser.new_page(viewport={"width": 725, "height": 900}), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(path.as_uri())
        assert asked == [path.as_uri()] and not page.evaluate(SPILLS)
        pages = PdfReader(io.BytesIO(page.pdf(format=size))).pages
        page.close()
        return [" ".join(each.extract_text().split()) for each in pages]

    return pages_of


@pytest.mark.browser
@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_on_paper_nothing_is_cut_across_a_page(printed, own, size):
    cards = printed(size, "cards", "--difficulty", 3, "--count", 9, "--seed", 1)
    assert [page.count("EFFORT") for page in cards] == [8, 1]
    assert [page.count("EFFORT") for page in printed(size, "cards", own, "--players", 10)] == [3, 1]
    for players in (2, 10):
        kit = printed(size, "kit", "--players", players)
        assert len(kit) == players + 3
        assert "Omiya" in kit[0] and "tokens for each" in kit[1] and "Neel Alex" in kit[-1]
        assert all("Record sheet" in page and "My last guess" in page for page in kit[2:-1])
    *sheets, key = printed(size, "puzzles", "--count", 5, "--seed", 1)
    first = str(rulelang.generate(difficulty=1, seed=1))
    assert key.startswith("Answers") and first in key and first not in "".join(sheets)
    assert all(re.match(r"What is the secret|Puzzle \d", sheet) for sheet in sheets)


def test_a_card_has_the_places_that_the_ranker_gives(rules, own):
    page = rules("print", "cards", own).out
    places = re.findall(r"<td>(\d+|–)</td>", page)[:52]
    given = rules("explain", own, "--json").json[0]["places"]
    assert places == [str(given[str(card)] or "–") for card in rulelang.DECK]
    assert f"Effort {rulelang.check(OWN[0]).effort:.1f} of 5" in page


def test_explain_takes_a_file_of_several_secrets(rules, own):
    assert re.findall(r"== Secret (\d)", rules("explain", own).out) == list("1234")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cards", "--count", 999], "limit is 200"),
        (["cards", "gone.txt"], "no such file"),
        (["kit", "--out", "no/such/folder.html"], "cannot be written"),
    ],
)
def test_what_cannot_be_printed_is_named(rules, arguments, cause):
    result = rules("print", *arguments)
    assert (result.status, cause in result.err) == (2, True)


def test_in_a_terminal_it_opens_the_page(tmp_path):
    terminal = Terminal("print", "kit", BROWSER="echo opened %s", TMPDIR=str(tmp_path), columns=200)
    assert terminal.wait_for(f"opened {tmp_path.as_uri()}").finish() == 0
    assert "Record sheet" in next(tmp_path.glob("*/kit.html")).read_text()


def test_the_workbench_has_the_same_sheets(rules, own):
    page = Phone(Night().pages, "/bench/print").send("run", text=own.read_text()).page
    sheets = rules("print", "cards", own).out.partition("<main>")[2]
    assert Parsed(sheets).text in Parsed(page).text and "data-print" in page
