import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulelang import RuleLangError
from rulelang.liars import BIDS, parse_bid

LINES = (Path(__file__).parents[1] / "cases" / "liars_bids.txt").read_text("utf-8").splitlines()


def cases(sign):
    return [line.split(sign) for line in LINES if sign in line and not line.startswith("#")]


@pytest.mark.parametrize(("said", "bid"), cases(" => "))
def test_a_spoken_bid_is_read(said, bid):
    assert str(parse_bid(said)) == bid


@pytest.mark.parametrize(("said", "reason"), cases(" !! "))
def test_a_refusal_gives_its_reason(said, reason):
    with pytest.raises(RuleLangError, match=re.escape(reason)):
        parse_bid(said)


def test_every_name_goes_through_the_grammar_and_back():
    # Capitals and the article keep these from the table of exact names.
    for bid in BIDS:
        assert parse_bid(str(bid).upper()) == parse_bid(f"a {bid}") == parse_bid(str(bid)) == bid


@pytest.mark.parametrize("text", [None, 7, "king " * 30, "k" * 5000])
def test_what_is_no_short_text_is_refused(text):
    with pytest.raises(RuleLangError):
        parse_bid(text)


WORDS = "a two three 5 nine kings 8s pair of and high full house straight flush to hearts kk over"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join) | st.text(max_size=30))
def test_any_text_is_a_bid_or_a_clear_error(text):
    try:
        assert parse_bid(text) in BIDS
    except RuleLangError as error:
        assert str(error).endswith((".", "?"))


def test_a_word_is_not_offered_as_its_own_correction():
    with pytest.raises(RuleLangError, match='No bid has the word "steel"') as raised:
        parse_bid("steel diamonds")
    assert "Did you mean" not in str(raised.value)
