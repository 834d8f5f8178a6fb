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


_ABOUT, _PLAY = "What the rule is about", "Who beats whom"

MENU: tuple[Form, ...] = (
    _form(_ABOUT, "Does the suit matter?"),
    _form(_ABOUT, "Are {suit} special?"),
    _form(_ABOUT, "Is it closest to {number}?"),
    _form(_PLAY, "Does {card} beat {other_card}?"),
    _form(_PLAY, "Do {cards} always beat {other_cards}?"),
    _form(_PLAY, "Can {cards} ever win?", cards="clubs"),
)
