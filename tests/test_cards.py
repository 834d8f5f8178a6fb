from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulelang import DECK, CardError, parse_cards
from rulelang.cards import RANK_NAMES, SUIT_SYMBOLS, spell
from tests.notation import cases


@pytest.mark.parametrize("case", cases("cards.jsonl") + cases("more_cards.jsonl"), ids=ascii)
def test_cards_as_typed(case):
    try:
        assert spell(parse_cards(case["text"])) == case["cards"]
    except CardError:
        assert case["cards"] is None or case.get("may_refuse")


@pytest.mark.parametrize(
    "write",
    [
        str,
        lambda card: str(card).lower().replace("10", "t"),
        lambda card: str(card)[:-1] + SUIT_SYMBOLS[card.suit] + "\ufe0f",
        lambda card: SUIT_SYMBOLS[card.suit] + str(card)[:-1],
        lambda card: f" {RANK_NAMES[card.rank]} of {card.suit}",
    ],
)
@pytest.mark.parametrize("gap", ["", " ", ", "])
def test_every_card_in_every_spelling(write, gap):
    assert parse_cards(gap.join(map(write, DECK))) == DECK


def test_the_deck_runs_from_the_ace_of_clubs_to_the_king_of_spades():
    assert spell(DECK[::13]) == "AC AD AH AS"
    assert spell(DECK[-4:]) == "10S JS QS KS"


def test_cards_and_texts_can_be_mixed():
    assert spell(parse_cards([DECK[0], "kh", "2d 3d"])) == "AC KH 2D 3D"


@pytest.mark.parametrize(
    ("given_cards", "message"),
    [
        ("KH kh", "KH is there twice"),
        ("KH 14D", "14 is not a rank"),
        ("KH 7", '"7" has no suit'),
        ("joker", '"joker" is not a card'),
        ([*DECK, "KH"], "52 cards"),
        ("KH " * 100_000, "52 cards"),
        ([3], "not a card"),
        (None, "Expected cards"),
    ],
    ids=range(8),
)
def test_a_refusal_names_its_cause(given_cards, message):
    with pytest.raises(CardError, match=message):
        parse_cards(given_cards)


@given(st.text() | st.text("0123456789atjqkcdhs♥🂭 ,"))
def test_any_text_is_read_or_refused(text):
    with suppress(CardError):
        cards = parse_cards(text)
        assert parse_cards(spell(cards)) == cards
