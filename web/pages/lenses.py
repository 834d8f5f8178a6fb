"""Lenses, which light up some of the cards in the stacks. static/thinking.css does the lighting."""

import zlib
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from rulelang import Card
from rulelang.cards import SUITS, colour_of

_LABELS = {
    "red": "Red",
    "black": "Black",
    **{suit: f'<i class="{suit}"></i><span class="unseen">{suit}</span>' for suit in SUITS},
    "odd": "Odd",
    "even": "Even",
    "face": "Faces",
    "surprise": "Surprises",
    "off": "Off",
}
_SURPRISES = "Lit cards are out of high-card order."


class Lenses(NamedTuple):
    """The inputs go before the stacks, as their siblings, and the labels after."""

    inputs: Markup
    labels: Markup


def lit_by(card: Card, *, is_surprise: bool) -> str:
    """The classes by which the lenses find the card."""
    names = [colour_of(card.suit), card.suit, "odd" if card.rank % 2 else "even"]
    names += ["face"] * (card.rank > 10) + ["surprise"] * is_surprise
    return " ".join(f"is-{name}" for name in names)


@lru_cache(maxsize=256)
def lenses(viewer: str = "") -> Lenses:
    """Radio buttons that are never sent. Whoever is handed the phone next gets fresh ones."""
    group = f"lens-{zlib.crc32(viewer.encode(errors='replace')):x}"
    inputs = "".join(
        f'<input type="radio" class="lens" name="{group}" id="{group}-{name}" value="{name}"'
        f"{' checked' * (name == 'off')}>"
        for name in _LABELS
    )
    labels = "".join(
        f'<label for="{group}-{name}" class="is-{name}"><span class="unseen">Highlight: </span>'
        f"{label}</label>"
        for name, label in _LABELS.items()
    )
    return Lenses(Markup(inputs), Markup(f'<div class="lenses">{labels}<p>{_SURPRISES}</p></div>'))
