import pytest

from rulelang import parse
from rulelang.catalogue.player_ideas import ACES_UP, COLOUR, FACES_DOWN, LOWEST_WINS, ideas_in
from rulelang.catalogue.repertoire import repertoire
from rulelang.language.ruleset import rules_of

WORDINGS = {
    LOWEST_WINS: (
        "lowest wins",
        "closest to 2 wins",
        "farthest from 11 wins",
        "multiply all cards by -1",
        "second lowest wins",
        "hearts always win; among hearts, lowest wins",
        "if a heart is played, lowest wins",
        "only cards below 6 can win",
    ),
    FACES_DOWN: (
        "face cards rank last",
        "face cards are worth 0",
        "subtract 5 from face cards",
        "only number cards can win",
        "cards above 10 cannot win",
        "if a heart is played, face cards cannot win",
    ),
    ACES_UP: ("aces are worth 14", "aces always win", "ranks wrap around, starting from 3"),
    COLOUR: ("red cards always win", "black cards cannot win", "add 3 to red cards"),
}


@pytest.mark.parametrize("idea", WORDINGS)
def test_an_idea_is_found_in_each_of_its_wordings_and_in_no_other(idea):
    for own, texts in WORDINGS.items():
        for text in texts:
            assert (idea in ideas_in(rules_of(parse(text)))) == (own == idea), text


def test_every_rule_that_can_be_drawn_has_an_idea():
    assert [rule for rule in repertoire() if not ideas_in([rule])] == []
