"""The ladder's file, and the script that mends it."""

import re
from dataclasses import replace

import pytest

from rulelang import parse
from rulelang.catalogue.effort import effort
from rulelang.catalogue.player_ideas import ideas_in
from rulelang.english.rules.parse import parse_all
from rulelang.language.ruleset import rules_of
from rulelang.puzzles import ladder
from rulelang.puzzles.ladder import FILE, read_ladder, rungs
from tests.puzzles.make_ladder import mended
from tests.puzzles.readable import half_answers, has_one_answer, refutations

SMALL = """\
# Heading

# First
#   2H > 3H > 4D > JD
#   7S > 9S > QD > KC
#   AH > 2C > 8S > 10C
#   5S > 6S = 6C > JC
lowest wins
"""


def test_it_is_a_rule_file():
    assert parse_all(FILE.read_text("utf-8")) == [rung.puzzle.rules for rung in rungs()]


@pytest.mark.parametrize("rung", rungs(), ids=lambda rung: rung.title)
def test_a_rung_has_its_secret_as_its_one_answer(rung):
    puzzle = rung.puzzle
    assert rung.stacks == tuple(stack.tiers for stack in puzzle.stacks)
    assert len(rung.stacks) >= 3
    assert all(refutations(puzzle, other) >= 2 for other in half_answers(puzzle.rules))
    assert has_one_answer(puzzle)


def test_it_starts_with_a_childs_puzzle_and_combines_only_what_has_been_met():
    secrets = [rules_of(rung.puzzle.rules) for rung in rungs()]
    assert effort(secrets[0]) == 1.0
    for at, rules in enumerate(secrets):
        alone = [rule for earlier in secrets[:at] if len(earlier) == 1 for rule in earlier]
        assert len(rules) == 1 or ideas_in(rules) <= ideas_in(alone), rungs()[at].title


def test_no_two_rungs_are_alike():
    for part in ("title", "id", "secret"):
        assert len({getattr(rung, part) for rung in rungs()}) == len(rungs()) >= 30


def test_no_title_has_a_word_of_any_secret():
    def words(texts):
        return {word.rstrip("s") for text in texts for word in re.findall(r"\w+", text.lower())}

    assert words(r.title for r in rungs()) & words(r.secret for r in rungs()) <= {"the"}


def test_an_id_follows_the_stacks_alone():
    (rung,) = read_ladder(SMALL)[1]
    # Browsers have stored this.
    assert rung.id == "d1c81ee4"
    assert replace(rung, title="Last", secret="the lowest card wins").id == rung.id
    assert replace(rung, stacks=rung.stacks[1:]).id != rung.id


def test_only_the_rung_that_is_played_has_its_secret_read(monkeypatch):
    read = []
    monkeypatch.setattr(ladder, "read_strictly", lambda text: read.append(text) or parse(text))
    fresh = rungs.__wrapped__()
    assert all(rung.id and rung.stacks for rung in fresh)
    assert fresh[1].puzzle.stacks
    assert read == [fresh[1].secret]


def test_the_script_gives_new_stacks_to_a_changed_secret_alone(monkeypatch):
    monkeypatch.setattr("tests.puzzles.make_ladder.SEEDS", 1)
    changed = SMALL.partition("\n\n")[2].replace("lowest wins", "Hearts are trump.")
    text = mended(f"{SMALL}---\n{changed}")
    _, new = read_ladder(text)[1]
    assert text.startswith(SMALL)
    assert new.secret == "hearts always win"
    assert new.stacks == tuple(stack.tiers for stack in new.puzzle.stacks)
