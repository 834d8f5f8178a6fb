"""Whether a rule set can be said more simply."""

import pytest

from rulelang import compare, parse
from rulelang.catalogue.equals import has_simpler_equal, solvers_wording
from rulelang.language.ruleset import RuleSet, rules_of


@pytest.mark.parametrize(
    ("text", "players", "expected"),
    [
        ("red cards rank last", 4, True),
        ("black cards always win", 4, False),
        ("hearts cannot win; diamonds cannot win; paired cards always win", 4, True),
        ("hearts cannot win; paired cards always win", 4, False),
        ("second highest wins", 2, True),
        ("second highest wins", 4, False),
    ],
)
def test_a_simpler_equal_depends_on_the_rules_and_the_table(text, players, expected):
    assert has_simpler_equal(rules_of(parse(text)), players) is expected


@pytest.mark.parametrize("players", [2, 4, 7])
def test_the_solver_says_it_in_as_few_rules_as_it_can(players):
    text = "add 2 to hearts; add 2 to diamonds; if a king is played, lowest wins"
    found = RuleSet(solvers_wording(rules_of(parse(text)), players))
    assert len(found) == 2
    assert compare(found, text, players=players).same
