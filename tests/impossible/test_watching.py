"""How warm an idea is, for a person who keeps the secret."""

import pytest

from rulelang import parse
from rulelang.games.driver import Role
from rulelang.impossible import engine
from rulelang.impossible.watching import warmth


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    ("secret", "idea", "heat"),
    [
        ("hearts always win", "add 20 to hearts", "Spot on"),
        ("hearts always win", "add 9 to hearts", "Hot"),
        ("hearts always win", "red always wins", "Warm"),
        ("hearts always win", "only hearts can win", "Warm"),
        ("hearts always win", "spades always win", "Cold"),
        ("hearts always win", "lowest wins", "Cold"),
        ("add 2 to diamonds", "add 3 to diamonds", "Hot"),
        ("add 2 to diamonds", "diamonds always win", "Warm"),
        ("add 2 to diamonds", "highest wins", "Cold"),
        ("hearts always win; lowest wins", "hearts always win", "Warm"),
    ],
)
def test_warmth_goes_by_the_surprises(secret, idea, heat, players):
    names = ["Ann", "Bob", "Cy", "Dee"][:players]
    table = engine.start(
        engine.Setup(players=names, secret=parse(secret), blind=False, real_deck=True)
    )
    assert warmth(table.view(Role.RULEMASTER), str(parse(idea))).heat == heat
    assert warmth(table.view("Ann"), str(parse(idea))) is None
