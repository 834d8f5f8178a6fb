"""The questions that can be asked, for front ends to list and to offer as menus."""

from dataclasses import dataclass

# Each slot that a template may have, and what fills it in an example.
_SLOTS = {
    "cards": "red cards",
    "other_cards": "black cards",
    "card": "the 5 of hearts",
    "other_card": "the 6 of clubs",
    "third_card": "the 9 of spades",
    "fourth_card": "the king of diamonds",
    "suit": "hearts",
    "other_suit": "diamonds",
    "number": "7",
    "idea": "pairs",
    "size": "bonus",
}
IDEAS = (
    *("pairs", "runs", "the majority", "the total", "the average", "a cutoff", "odd and even"),
    *("multiples", "adding", "subtracting", "multiplying", "dividing", "digits", "spelling"),
)
SIZES = ("bonus", "penalty", "multiplier", "target", "cutoff", "magic number")


@dataclass(frozen=True)
class Form:
    """`example` is the `template` with its slots filled in."""

    group: str
    template: str
    example: str


def _form(group: str, template: str, **slots: str) -> Form:
    return Form(group, template, template.format(**_SLOTS | slots))


_ABOUT, _DOES, _NUMBERS = "What the rule is about", "What the rule does", "The rule's numbers"
_VALUES, _SUITS, _PLAY = "What cards are worth", "The order of the suits", "Who beats whom"

MENU: tuple[Form, ...] = (
    _form(_ABOUT, "Does the suit matter?"),
    _form(_ABOUT, "Does the number matter?"),
    _form(_ABOUT, "Do the other cards matter?"),
    _form(_ABOUT, "Is it about {cards}?", cards="face cards"),
    _form(_ABOUT, "Is it about just one suit?"),
    _form(_ABOUT, "Is it about {idea}?"),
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
    _form(_NUMBERS, "Is the {size} more than {number}?", number="2"),
    _form(_NUMBERS, "Is the {size} {number}?", size="magic number"),
    _form(_VALUES, "Do {cards} get extra points?"),
    _form(_VALUES, "Do {cards} lose points?"),
    _form(_VALUES, "Do {cards} keep their printed value?", cards="kings"),
    _form(_VALUES, "Is {card} worth {number}?"),
    _form(_VALUES, "Can a card be worth more than {number}?", number="13"),
    _form(_VALUES, "Is {card} worth more points than {other_card}?"),
    _form(_VALUES, "Are aces high?"),
    _form(_SUITS, "Do the rules put all four suits in an order?"),
    _form(_SUITS, "Is the suit only a tiebreaker?"),
    _form(_SUITS, "Are {suit} the best suit?"),
    _form(_SUITS, "Are {suit} the second best suit?"),
    _form(_SUITS, "Are {suit} the worst suit?"),
    _form(_SUITS, "Are {suit} above {other_suit} in the order?"),
    _form(_PLAY, "Does {card} beat {other_card}?"),
    _form(_PLAY, "Do {cards} always beat {other_cards}?"),
    _form(_PLAY, "Can {cards} ever win?", cards="clubs"),
    _form(_PLAY, "Can only {cards} win?"),
    _form(_PLAY, "Is it good to play {suit}?"),
    _form(_PLAY, "Are {suit} and {other_suit} treated the same?"),
    _form(_PLAY, "Does the highest card always win?"),
    _form(_PLAY, "If {card} is played, does the lowest card win?"),
    _form(
        _PLAY, "If I play {card} against {other_card}, {third_card} and {fourth_card}, do I win?"
    ),
    _form(_PLAY, "Can there be a tie?"),
    _form(_PLAY, "Is there always a winner?"),
)
