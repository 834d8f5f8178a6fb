"""What `suggest` offers for a text that `parse` refuses, and what it never offers."""

import pytest

from rulelang import RuleLangError, parse, suggest
from rulelang.language.reading.suggest import changes, table_readings
from rulelang.language.ruleset import one_line


def test_a_text_that_parses_is_its_only_suggestion():
    (only,) = suggest("hearts are trump")
    assert (only.rules, only.changed, changes(only)) == (parse("hearts always win"), (), "")


def test_a_slip_is_respelt_and_shown():
    best = suggest("lowst wins")[0]
    assert (str(best.rules), best.changed) == ("lowest wins", ("lowst",))
    assert changes(best) == 'read "lowst" as "lowest"'


def test_only_text_is_taken():
    with pytest.raises(RuleLangError):
        suggest(None)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("clubs always lose", ["clubs cannot win", "clubs rank last"]),
        ("clubs cannot win", ["clubs cannot win"]),
        ("clubs lose 3", ["subtract 3 from clubs"]),
    ],
)
def test_at_the_table_losing_may_be_ranking_last(text, readings):
    assert list(map(one_line, table_readings(text))) == readings
