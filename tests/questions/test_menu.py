import itertools
import string

import pytest

import rulelang
from rulelang.questions.menu import IDEAS, MENU, SIZES

SETS = ["hearts", "red cards", "face cards", "number cards", "odd cards", "prime cards", "kings"]
FILLINGS = {
    "cards": [*SETS, "aces", "sevens"],
    "other_cards": ["clubs", "black cards", "twos"],
    "card": ["the 5 of hearts", "the ace of clubs", "the queen of spades"],
    "other_card": ["the 5 of clubs", "the king of hearts"],
    "third_card": ["the 9 of spades"],
    "fourth_card": ["the 2 of diamonds"],
    "suit": ["clubs", "hearts"],
    "other_suit": ["spades", "diamonds"],
    "idea": IDEAS,
    "size": SIZES,
    "number": ["0", "1", "7", "15"],
}


@pytest.mark.parametrize("form", MENU, ids=lambda form: form.template)
def test_each_form_is_answered_however_it_is_filled(form):
    slots = [slot for _, slot, _, _ in string.Formatter().parse(form.template) if slot]
    texts = [form.example]
    for words in itertools.product(*(FILLINGS[slot] for slot in slots)):
        # Twos are among these, and a card is never its own rival.
        if words not in (("number cards", "twos"), ("prime cards", "twos")):
            texts.append(form.template.format(**dict(zip(slots, words, strict=True))))
    assert [t for t in texts if rulelang.ask("hearts +2", t, players=3).answer is None] == []
