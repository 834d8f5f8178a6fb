import pytest

from rulelang import check, compare
from rulelang.checker.authors_examples import judged_examples
from rulelang.checker.telling import headline, how_often
from rulelang.generator.batch import Batch
from tests.notation import cases
from web.pages.paper import sheets


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("if a king is played, lowest wins", "Guessable"),
        ("add 2 to spades; farthest from 9 wins", "Guessable, but hard"),
        ("add 12 to spades; farthest from 2 wins", "Not guessable"),
    ],
)
def test_the_headline(text, words):
    assert headline(check(text)) == words


@pytest.mark.parametrize(
    ("rounds", "words"),
    [
        (0, "no round"),
        (0.004, "less than one round in 100 games"),
        (0.24, "about one round in 4 games"),
        (0.83, "about one round a game"),
        (1.49, "about one round a game"),
        (1.99, "fewer than 2 rounds a game"),
        (2.0, "about 2 rounds a game"),
        (9.58, "about 10 rounds a game"),
    ],
)
def test_rounds_are_whole_and_too_few_never_sound_like_enough(rounds, words):
    assert how_often(rounds) == words


def test_the_kit_gives_the_checks_verdict_on_each_of_the_authors_examples():
    kit, _ = sheets("kit", Batch(difficulty=1, seed=1), None)
    authors = cases("verdicts.jsonl")[:6]
    for (text, verdict), case in zip(judged_examples(), authors, strict=True):
        assert f"“{text}” {verdict}." in kit
        assert compare(text, case["text"]).same
        assert (verdict == "is fair") == (case["finding"] is None)
    assert "“Kings always win” is unfair: it changes nothing." in kit
    assert "changes nothing" in check("Kings always win").findings[0].message
