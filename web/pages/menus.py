"""Menus that build a question by taps alone."""

import itertools
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulelang import DECK, GameError
from rulelang.cards import RANK_NAMES, RANKS, SUITS, plural_name
from rulelang.questions.menu import IDEAS, MENU, SIZES

from .visits import Fields

# A slot's options, under headings that may be empty.
Options = Mapping[str, tuple[str, ...]]


def _each(pattern: str, values: Iterable[object]) -> tuple[str, ...]:
    return tuple(map(pattern.format, values))


def _numbers(*values: int) -> Options:
    return {"": _each("{}", dict.fromkeys(values))}


def _words(*words: str) -> Options:
    return {"": words}


_ONE_CARD = {
    suit.capitalize(): tuple(
        f"the {card.rank if 2 <= card.rank <= 10 else RANK_NAMES[card.rank]} of {suit}"
        for card in DECK
        if card.suit == suit
    )
    for suit in SUITS
}
_PRINTED: Options = {
    "Colours and suits": ("red cards", "black cards", *SUITS),
    "Kinds of card": _each("{} cards", ("face", "number", "odd", "even", "prime")),
    "Ranks": tuple(map(plural_name, RANKS)),
    "High or low": (*_each("cards above {}", range(2, 13)), *_each("cards below {}", range(3, 14))),
    "Number facts": (
        *_each("multiples of {}", range(3, 7)),
        "square numbers",
        *_each("factors of {}", (6, 8, 10, 12)),
    ),
}
_SLOTS: dict[str, tuple[str, Options]] = {
    "cards": ("Which cards", _PRINTED),
    "other_cards": ("Which other cards", _PRINTED),
    "card": ("Which card", _ONE_CARD),
    "other_card": ("Which other card", _ONE_CARD),
    "third_card": ("Which third card", _ONE_CARD),
    "fourth_card": ("Which fourth card", _ONE_CARD),
    "suit": ("Which suit", _words(*SUITS)),
    "other_suit": ("Which other suit", _words(*SUITS)),
    "idea": ("About what", _words(*IDEAS)),
    "size": ("Which of its numbers", _words(*SIZES)),
    "number": ("Which number", _numbers(*range(16))),
}
_STARTS_AT = {
    "other_cards": "black cards",
    "number": "7",
    "other_card": "the 6 of hearts",
    "third_card": "the 9 of spades",
    "fourth_card": "the king of diamonds",
    "other_suit": "hearts",
}
_SLOT = re.compile(r"\{(\w+)\}")


class Form(NamedTuple):
    group: str
    template: str
    label: str


class Slot(NamedTuple):
    name: str
    label: str
    options: Options
    chosen: str


FORMS = tuple(Form(each.group, each.template, _SLOT.sub("…", each.template)) for each in MENU)


def _form(fields: Fields) -> Form:
    return FORMS[fields.number("form", 0, len(FORMS) - 1)]


def shown(fields: Fields) -> dict[str, object] | None:
    """The list of forms, or one form with its slots, or nothing if the menu is shut."""
    if fields["form"] and not fields["add"]:
        pieces = _SLOT.split(_form(fields).template)
        parts = [_slot(piece) if at % 2 else piece for at, piece in enumerate(pieces)]
        return {"form": fields["form"], "parts": parts}
    if not fields["menu"]:
        return None
    groups = itertools.groupby(enumerate(FORMS), lambda pair: pair[1].group)
    return {"groups": [(group, list(forms)) for group, forms in groups]}


def built(fields: Fields) -> str:
    template = _form(fields).template
    if not all(fields[name] for name in _SLOT.findall(template)):
        raise GameError("Fill in each part first.")
    return _SLOT.sub(lambda slot: fields[slot[1]], template)


def _slot(name: str) -> Slot:
    return Slot(name, *_SLOTS[name], _STARTS_AT.get(name, ""))
