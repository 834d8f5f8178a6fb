import pytest

import rulelang


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("aces are high, closest to the ace wins", "could mean 1 or 14"),
        ("aces are high. jacks count as aces", "could mean 1 or 14"),
        ("kings are worth 0, farthest from a king wins", "could mean 13 or 0"),
        ("red beats black; black beats red", "circle"),
        ("reverse the numbers", "two ways"),
    ],
)
def test_a_doubtful_text_is_refused(text, cause):
    with pytest.raises(rulelang.RuleError, match=cause):
        rulelang.parse(text)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("jacks count as aces", "jacks are worth 1"),
        ("kings count as aces and aces count as kings", "kings are worth 1\naces are worth 13"),
        ("aces high. add 2 to aces", "aces are worth 14\nadd 2 to aces"),
        ("suits break ties: ♠ ♥ ♦ ♣", "ties go to spades, hearts, diamonds, clubs"),
    ],
)
def test_its_clear_neighbours_are_read(text, reading):
    assert str(rulelang.parse(text)) == reading
