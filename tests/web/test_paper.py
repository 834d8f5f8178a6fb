"""`rules print`, and what Chromium makes of it on paper."""

import io
import re

import pytest
from pypdf import PdfReader

import rulelang
from rulelang.english.rules import blank_lines
from rulelang.english.rules.parse import parse_all
from tests.terminal import Terminal
from tests.web.phones import Night, Parsed, Phone

OWN = [
    "add 2 to red cards\nclubs cannot win",
    "if a face card is played, lowest wins\nonly paired cards can win\nadd 2 to hearts",
    "hearts beat spades, spades beat diamonds, diamonds beat clubs, clubs beat hearts\n"
    "cards are worth the number of letters in their rank",
    "\n".join(f"add {n} to hearts as well as black face cards above 11" for n in range(1, 9)),
    "suits rank hearts, clubs, spades, diamonds\nif a king is played, second lowest wins\n"
    "if a heart is played, queens cannot win\nif the total is odd, add 2 to red cards",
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


@pytest.fixture(scope="module")
def sheets_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sheets")


@pytest.fixture
def printed(rules, browser, sheets_folder):
    def pages_of(size, *arguments):
        # The same file goes on both sizes of paper, and is slow to make.
        name = "-".join(str(getattr(each, "stem", each)) for each in arguments)
        if not (path := sheets_folder / f"{name}.html").exists():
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
    cards = printed(size, "cards", own, "--players", 10)
    assert [page.count("EFFORT") for page in cards] == [3, 1, 1]
    assert "worth" in cards[0] and cards[2].count("Then move the second best") == 4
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
    assert re.findall(r"== Secret (\d)", rules("explain", own).out) == list("12345")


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


SPACED = "lowest wins\n\nadd 2 to hearts\n\n\nblack cards always win\n"


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        (SPACED, (1, 3)),
        (SPACED.replace("\n", " \r\n"), (1, 3)),
        ("lowest wins\n\n# for the children\n\nhearts win\n---\nspades win", (2, 3)),
        ("\n# seed 1\n\nlowest wins\n# a note\nadd 2 to hearts\n\n---\n\nspades win\n\n", None),
        ("My secret:\n\nlowest wins", None),
        ("if a king is played, lowest wins\n\notherwise hearts always win", None),
        ("lowest wins\n\n(so a 2 beats a 9)", None),
    ],
)
def test_only_a_blank_line_that_could_start_a_secret_is_in_doubt(text, counts):
    assert blank_lines.two_counts(text) == counts
    for settle, count in zip((blank_lines.together, blank_lines.apart), counts or (), strict=False):
        assert len(parse_all(settle(text))) == count and not blank_lines.two_counts(settle(text))


def test_a_script_keeps_its_one_card_and_is_told_how_to_get_three(rules):
    result = rules("print", "cards", "-", input=SPACED)
    assert (result.status, result.out.count("<article")) == (0, 1)
    assert "To print 3 secrets, put a line of --- between them." in result.err
    assert rules("print", "kit", "-", input=SPACED).err == ""


def test_a_terminal_is_asked_about_blank_lines(tmp_path):
    terminal = Terminal("print", "cards", SPACED, "--out", path := tmp_path / "cards.html")
    assert terminal.wait_for("(yes/no)").type("").finish() == 0
    assert path.read_text().count("<article") == 3


def test_an_unguessable_secret_is_printed_with_a_warning(rules):
    result = rules("print", "cards", "lowest wins\n---\nclosest to 2 wins")
    assert (result.status, result.out.count("<article")) == (0, 2)
    assert result.err.startswith('Secret 2, "closest to 2 wins", is not guessable.')
    assert rulelang.check("closest to 2").findings[0].message in result.err
    assert "closest to 3 wins" in result.err
