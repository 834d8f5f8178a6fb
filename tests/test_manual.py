"""The manual's examples, transcripts and figures, run against the product.

A table is checked by its column headings, so a new row needs no new test. `cases/manual.jsonl` has
further rows under the same headings, which are worth testing but would only repeat the page.
"""

import doctest
import re
import shlex
import textwrap
from functools import cache
from math import comb
from pathlib import Path

import pytest

import rulelang
from rulelang.catalogue.effort import effort_bits
from rulelang.catalogue.rules import CATALOGUE, EVERYDAY, ODDITIES, PLAIN_SETS
from rulelang.checker.effort_rating import effort_in_words
from rulelang.checker.lookalikes import FEWEST_TELLING_ROUNDS, ROUNDS_A_GAME
from rulelang.checker.verdict import MOST_COMPLEX, total_complexity
from rulelang.english.rules.suggest import changes
from rulelang.language.ruleset import (
    LARGEST_NUMBER,
    LARGEST_VALUE,
    MOST_RULES,
    MOST_WORDS,
    one_line,
    rules_of,
)
from rulelang.language.transforms import Add, Multiply, Worth
from rulelang.language.tree import LOWEST, Distance, Filter, Trump
from rulelang.ranking.rounds import CARDS_A_ROUND
from tests.notation import cases

ROOT = Path(__file__).parent.parent
PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]
LANGUAGE, GUESSABILITY = "docs/language.md", "docs/guessability.md"
HOW_TO_PLAY, CHECKING = "docs/how-to-play.md", "docs/checking.md"
PHRASEBOOK, QUESTIONS = "docs/phrasebook.md", "docs/questions.md"

check = cache(rulelang.check)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def rows(page, *columns):
    """Those cells of every table that has all the columns, without their backticks."""
    found = []
    for table in re.findall(r"(?m)(?:^\|.*\n)+", read(page)):
        heading, _, *body = (
            [cell.strip().replace("`", "") for cell in line[1:-1].split("|")]
            for line in table.splitlines()
        )
        if set(columns) <= set(heading):
            found += [tuple(row[heading.index(column)] for column in columns) for row in body]
    assert found, f"{page} has no table with the columns {columns}"
    return found


def further_rows(*columns):
    """Those cells of every line of the cases file that has all the columns."""
    lines = [case for case in cases("manual.jsonl") if set(columns) <= set(case)]
    return [tuple(case[column] for column in columns) for case in lines]


def examples(page, *columns):
    return list(dict.fromkeys(rows(page, *columns) + further_rows(*columns)))


def refusal(text):
    with pytest.raises(rulelang.RuleError) as raised:
        rulelang.parse(text)
    return str(raised.value)


# ---- Every page.


@pytest.mark.parametrize("page", PAGES)
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    # Doctest would take a closing fence for the last line of the output.
    text = re.sub(r"(?m)^ *```.*$", "", read(page))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(examples, out=report.append).failed, "".join(report)


def anchors(page):
    text = re.sub(r"(?ms)^ *```.*?^ *```$", "", read(page))
    headings = re.findall(r"(?m)^#+ (.*)", text)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_between_pages(page):
    for path, anchor in re.findall(r"\]\((?!https?:|\.\./)([^)#]*)#?([^)]*)\)", read(page)):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def transcripts():
    for page in PAGES:
        text = read(page)
        for block in re.finditer(r"(?ms)^ *```console\n(.*?)^ *```$", text):
            line = text.count("\n", 0, block.start()) + 1
            yield pytest.param(textwrap.dedent(block[1]), id=f"{page}:{line}")


def fits(shown, printed):
    """Whether the lines are the same, with a line of three dots standing for any lines."""
    lines = (r"(?:.*\n)*" if line == "..." else re.escape(line + "\n") for line in shown)
    return re.fullmatch("".join(lines), "".join(line + "\n" for line in printed)) is not None


def test_only_a_line_of_dots_stands_for_other_lines():
    assert fits(["a", "...", "d"], ["a", "b", "", "d"])
    assert fits(["a", "..."], ["a"])
    assert not fits(["a", "...", "d"], ["a", "d", "e"])
    assert not fits(["a..."], ["abcd"])
    assert not fits([], ["a"])


@pytest.mark.parametrize("block", list(transcripts()))
def test_transcripts(block, rules, monkeypatch):
    monkeypatch.chdir(ROOT)
    before, *commands = re.split(r"(?m)^\$ ", block)
    assert commands and not before, "a console block starts with $; fence anything else as text"
    for command in commands:
        typed, *shown = command.rstrip("\n").split("\n")
        program, *arguments = shlex.split(typed)
        assert program == "rules", "only rules can be run; fence anything else as text"
        result = rules(*arguments)
        printed = (result.out + result.err).rstrip("\n").splitlines()
        assert fits(shown, printed), "\n".join([f"$ {typed}", *printed])


# ---- The language.


@pytest.mark.parametrize(("example", "reading"), examples(PHRASEBOOK, "Example", "Read as"))
def test_constructions(example, reading):
    assert one_line(rulelang.parse(example)) == reading
    assert one_line(rulelang.parse(reading)) == reading


@pytest.mark.parametrize(("text", "stack"), examples(LANGUAGE, "Rules", "Stack"))
def test_stacks(text, stack):
    assert str(rulelang.compile(text)(re.split(" [>=] ", stack))) == stack


@pytest.mark.parametrize(
    "cards", [cards for (cell,) in examples(LANGUAGE, "Set") for cards in cell.split(", ")]
)
def test_sets_are_given_in_their_canonical_wording(cards):
    assert str(rulelang.parse(f"add 2 to {cards}")) == f"add 2 to {cards}"


@pytest.mark.parametrize(
    ("example", "one", "other"), examples(PHRASEBOOK, "Example", "Could be", "Or")
)
def test_two_readings(example, one, other):
    message = refusal(example)
    for reading in (one, other):
        assert f". {reading}\n" in f"{message}\n" or f'"{reading}"' in message
    assert not rulelang.compare(one, other).same


@pytest.mark.parametrize(("example", "words"), examples(PHRASEBOOK, "Example", "The message says"))
def test_refusals(example, words):
    assert words in refusal(example)


@pytest.mark.parametrize(("typed", "cards"), examples(PHRASEBOOK, "Typed", "Cards"))
def test_cards_as_typed(typed, cards):
    if cards == "refused":
        with pytest.raises(rulelang.CardError):
            rulelang.parse_cards(typed)
    else:
        assert " ".join(map(str, rulelang.parse_cards(typed))) == cards


@pytest.mark.parametrize(
    ("typed", "first", "changed"), examples(PHRASEBOOK, "Typed", "First suggestion", "Changed")
)
def test_suggestions(typed, first, changed):
    found = [(one_line(best.rules), changes(best)) for best in rulelang.suggest(typed)[:1]]
    assert found == ([] if first == "none" else [(first, changed)])


def test_limits():
    stated = {limit for (limit,) in rows(LANGUAGE, "Limit")}
    assert {f"{MOST_WORDS} words", f"{MOST_RULES} rules"} <= stated
    assert {f"±{LARGEST_NUMBER:,}", f"±{LARGEST_VALUE:,}"} <= stated


@pytest.mark.parametrize(("question", "said"), examples(QUESTIONS, "Question", "Read back as"))
def test_questions(question, said):
    assert rulelang.ask("lowest wins", question, players=2).reading == said


# ---- Guessability.


@pytest.mark.parametrize(
    ("text", "codes"),
    rows(HOW_TO_PLAY, "Rule set", "Findings") + examples(GUESSABILITY, "Rule set", "Findings"),
)
def test_verdicts(text, codes):
    report = check(text)
    assert (", ".join(finding.code for finding in report.findings) or "none") == codes
    assert report.guessable == (codes == "none")


@pytest.mark.parametrize(
    ("text", "lookalike", "figure"),
    examples(GUESSABILITY, "Rule set", "Nearest look-alike", "Telling rounds"),
)
def test_telling_rounds(text, lookalike, figure):
    report = check(text)
    assert (one_line(report.lookalike), f"{report.telling_rounds:.2f}") == (lookalike, figure)


@pytest.mark.parametrize(("text", "figure"), examples(GUESSABILITY, "Rule set", "Complexity"))
def test_complexity(text, figure):
    assert total_complexity(rules_of(rulelang.parse(text))) == int(figure)


@pytest.mark.parametrize(("text", "simplest"), examples(GUESSABILITY, "Rule set", "Is measured as"))
def test_simplest_wordings(text, simplest):
    assert any(f'"{simplest}"' in note for note in check(text).notes)
    assert check(text).telling_rounds == check(simplest).telling_rounds


@pytest.mark.parametrize(("text", "repair"), examples(GUESSABILITY, "Rule set", "Repair"))
def test_repairs(text, repair):
    assert {one_line(finding.repair) for finding in check(text).findings} == {repair}
    assert check(repair).guessable


@pytest.mark.parametrize(("text", "words"), further_rows("Rule set", "A note says"))
def test_notes(text, words):
    assert any(words in note for note in check(text).notes)


@pytest.mark.parametrize(
    ("text", "figure", "meaning"), examples(GUESSABILITY, "Rule set", "Effort", "It means")
)
def test_efforts(text, figure, meaning):
    assert check(text).effort == float(figure)
    assert effort_in_words(check(text).rules).startswith(meaning)


@pytest.mark.parametrize(("text", "bits"), examples(CHECKING, "Rule set", "Bits"))
def test_bits(text, bits):
    assert effort_bits(rules_of(rulelang.parse(text))) == float(bits)


def test_catalogue_counts():
    kinds = [
        lambda rule: isinstance(rule, Filter),
        lambda rule: isinstance(rule, Trump) and rule.first,
        lambda rule: isinstance(rule, Trump) and not rule.first,
        lambda rule: isinstance(rule, Add),
        lambda rule: isinstance(rule, Multiply),
        lambda rule: isinstance(rule, Worth),
        lambda rule: isinstance(rule, Distance) and rule not in ODDITIES,
        lambda rule: rule == LOWEST,
        lambda rule: rule in ODDITIES,
        lambda rule: True,
    ]
    counts = [tuple(str(sum(map(kind, part))) for part in (CATALOGUE, EVERYDAY)) for kind in kinds]
    assert rows(CHECKING, "In all", "Everyday") == counts


def test_figures_in_the_prose():
    prose = " ".join((read(GUESSABILITY) + read(CHECKING)).split())
    for phrase in (
        f"at least {FEWEST_TELLING_ROUNDS} [telling rounds]",
        f"is {MOST_COMPLEX} at most",
        f"Its {len(PLAIN_SETS)} *plain sets*",
        f"a game has {ROUNDS_A_GAME} rounds",
        f"all {comb(len(rulelang.DECK), CARDS_A_ROUND):,} four-card rounds",
    ):
        assert phrase in prose
