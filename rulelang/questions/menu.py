"""The questions that can be asked, for front ends to list and to offer as menus."""

from dataclasses import dataclass

# Each slot that a template may have, and what fills it in an example.
_SLOTS = {
    "cards": "red cards",
    "other_cards": "black cards",
    "card": "the 5 of hearts",
    "other_card": "the 6 of clubs",
    "suit": "hearts",
    "number": "7",
}


@dataclass(frozen=True)
class Form:
    """`example` is the `template` with its slots filled in."""

    group: str
    template: str
    example: str


def _form(group: str, template: str, **slots: str) -> Form:
    return Form(group, template, template.format(**_SLOTS | slots))


_ABOUT, _DOES, _NUMBERS = "What the rule is about", "What the rule does", "The rule's numbers"
_VALUES, _PLAY = "What cards are worth", "Who beats whom"

MENU: tuple[Form, ...] = (
    _form(_ABOUT, "Does the suit matter?"),
    _form(_ABOUT, "Does the number matter?"),
    _form(_ABOUT, "Do the other cards matter?"),
    _form(_ABOUT, "Is it about {cards}?", cards="face cards"),
    _form(_ABOUT, "Is it about just one suit?"),
    _form(_ABOUT, "Is it about pairs?"),
    _form(_ABOUT, "Is there maths?"),
    _form(_ABOUT, 'Is there an "if"?'),
    _form(_ABOUT, "Is there a tiebreaker?"),
    _form(_DOES, "Does the lowest card win?"),
    _form(_DOES, "Does the second highest card win?"),
    _form(_DOES, "Is it closest to some number?"),
    _form(_DOES, "Is there a trump suit?"),
    _form(_DOES, "Are {cards} trump?", cards="spades"),
    _form(_DOES, "Are some cards banned from winning?"),
    _form(_DOES, "Do {cards} always lose?", cards="clubs"),
    _form(_DOES, "Is anything multiplied?"),
    _form(_DOES, "Is the special suit red?"),
    _form(_NUMBERS, "Is the bonus more than {number}?", number="2"),
    _form(_NUMBERS, "Is the magic number more than {number}?"),
    _form(_VALUES, "Do {cards} get extra points?"),
    _form(_VALUES, "Do {cards} lose points?"),
    _form(_VALUES, "Do {cards} keep their printed value?", cards="kings"),
    _form(_VALUES, "Is {card} worth {number}?"),
    _form(_VALUES, "Can a card be worth more than {number}?", number="13"),
    _form(_VALUES, "Are aces high?"),
    _form(_PLAY, "Does {card} beat {other_card}?"),
    _form(_PLAY, "Do {cards} always beat {other_cards}?"),
    _form(_PLAY, "Can {cards} ever win?", cards="clubs"),
    _form(_PLAY, "Is it good to play {suit}?"),
    _form(_PLAY, "Does the highest card always win?"),
    _form(_PLAY, "If {card} is played, does the lowest card win?"),
    _form(_PLAY, "In a round of 2H, 7C, 9S and KD, does the 7 win?"),
    _form(_PLAY, "Can there be a tie?"),
    _form(_PLAY, "Is there always a winner?"),
)
