import pytest

from rulelang import GameError
from rulelang.games.names import new_name, parse_players, split_name


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Dad, Tom, Gran and Sara", "Dad|Tom|Gran|Sara"),
        ("Dad, Tom, Gran, and Sara", "Dad|Tom|Gran|Sara"),
        ("Dad; Mary Jo & Sandy;", "Dad|Mary Jo|Sandy"),
        ("Ann Bob AND Cy", "Ann|Bob|Cy"),
        ("Ann and Bob and Cy", "Ann|Bob|Cy"),
        ("Mum and Dad, Tom", "Mum and Dad|Tom"),
        ("Jose\u0301，Zoë", "José|Zoë"),
    ],
)
def test_a_list_of_players(text, names):
    assert "|".join(parse_players(text)) == names


@pytest.mark.parametrize(
    ("typed", "player"),
    [
        ("Sıla", "Sıla"),
        ("sıla", "Sıla"),
        ("sila", "Sila"),
        ("Jose\u0301", "José"),
        ("jose:", "José"),
        ("mary  jo,", "Mary Jo"),
        ("Mary", "Mary"),
        ("soren", "Søren"),
    ],
)
def test_the_right_player_is_found(typed, player):
    players = ("Sıla", "Sila", "José", "Mary", "Mary Jo", "Søren")
    for order in (players, players[::-1]):
        assert split_name(f"{typed} lowest wins", order) == (player, "lowest wins")


@pytest.mark.parametrize(
    ("typed", "players"), [("SILA", ("Sıla", "Sila")), ("Rene", ("René", "Renè"))]
)
def test_a_name_that_fits_two_players_is_refused(typed, players):
    with pytest.raises(GameError, match="Say which"):
        split_name(f"{typed} lowest wins", players)


@pytest.mark.parametrize("name", ["JOSE\u0301", "Jos\u200bé", "\u200b", " "])
def test_a_name_that_only_looks_new_is_refused(name):
    with pytest.raises(GameError):
        new_name(name, ["José"])
