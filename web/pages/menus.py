"""Menus that build a rule or a question by taps alone."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, get_args

from rulelang import DECK, GameError
from rulelang.cards import RANK_LETTERS, RANK_NAMES, RANKS, SUITS, plural_name
from rulelang.language.conditions import Condition
from rulelang.language.forms import SLOT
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
_TRAITS, _ENDS = ("suit", "colour"), ("highest", "lowest")
_BY_ROUND = (
    "paired cards",
    "unpaired cards",
    *(f"cards in the {crowd} {trait}" for crowd in ("majority", "minority") for trait in _TRAITS),
    *(f"cards {how} their {trait}" for how in ("sharing", "alone in") for trait in _TRAITS),
    *(f"cards in the {trait} of the {end} card" for end in _ENDS for trait in (*_TRAITS, "rank")),
    *(f"cards in the {trait} with the {end} total" for end in _ENDS for trait in _TRAITS),
    "cards next to another card",
    "cards in the longest run",
    *_each("cards that add up to {} with another card", range(10, 17)),
)
_ANY_SET: Options = {
    **_PRINTED,
    "By the rest of the round": _BY_ROUND,
    "By changed value": tuple(
        f"cards worth {way} than {n}" for way in ("more", "less") for n in range(5, 16)
    ),
    "Everything": ("all cards",),
    "One card": tuple(itertools.chain(*_ONE_CARD.values())),
}
_ORDERS = tuple(itertools.permutations(SUITS))
_SLOTS: dict[str, tuple[str, Options]] = {
    "set": ("Which cards", _ANY_SET),
    "other_set": ("Which other cards", _ANY_SET),
    "some": ("Which cards", {"Everything": ("all cards",), **_ANY_SET}),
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
    "amount": ("How much", _numbers(*range(1, 14))),
    "factor": ("By how much", _numbers(2, 3, 4, 5, -1)),
    "divisor": ("Divided by", _numbers(*range(2, 11))),
    "count": ("How many", _numbers(2, 3, 4, 5)),
    "total": ("Which total", _numbers(*range(10, 61))),
    "target": ("Which number", _words(*_each("{}", range(1, 16)), "the average", "the median")),
    "trait": ("By what", _words("suit", "colour", "rank")),
    "end": ("Which end", _words("lowest", "highest")),
    "place": ("Which place", _words("second", "third")),
    "near": ("Near or far", _words("closest to", "farthest from")),
    "rounding": ("Rounding", _words("down", "up")),
    "parity": ("Odd or even", _words("odd", "even")),
    "side": ("Above or below", _words("above", "below")),
    "share": ("Any or none", _words("any", "no")),
    "higher": ("Which card", _words("higher", "lower")),
    "start": (
        "The lowest rank",
        _words(*_each("{}", range(2, 11)), "the jack", "the queen", "the king"),
    ),
    "order": ("The suits, best first", _words(*map(", ".join, _ORDERS))),
    "circle": (
        "The circle",
        _words(
            *(", ".join(map("{} beat {}".format, o, (*o[1:], o[0]))) for o in _ORDERS[:6]),
        ),
    ),
    **{f"rank{at}": (f"Place {at + 1}", _words(*RANK_LETTERS.values())) for at in range(13)},
}
_COMBINES = ("set", "other_set", "some")
_JOINS = ("and", "that are", "except")
_STARTS_AT = {
    "other_cards": "black cards",
    "other_set": "black cards",
    "number": "7",
    "amount": "2",
}
_STARTS_AT |= {"target": "7", "total": "28", "other_card": "the 6 of hearts", "start": "8"}
_STARTS_AT |= {"third_card": "the 9 of spades", "fourth_card": "the king of diamonds"}
_STARTS_AT |= {"other_suit": "hearts"}
_STARTS_AT |= {f"rank{at}": RANK_LETTERS[13 - at] for at in range(13)}


class Form(NamedTuple):
    group: str
    template: str
    label: str


class Slot(NamedTuple):
    name: str
    label: str
    options: Options
    chosen: str
    # The words that may join a second set to this one.
    joins: tuple[str, ...]


def _group(group: str, *templates: str | tuple[str, str]) -> list[Form]:
    pairs = (t if isinstance(t, tuple) else (t, re.sub(r"\{\w+\}", "…", t)) for t in templates)
    return [Form(group, template, label) for template, label in pairs]


def _conditions() -> Iterator[tuple[str, str]]:
    """The language's own forms, less those that only word a special case more briefly."""
    for form in (form for node in get_args(Condition) for form in node.forms if not form.when):
        names = [_slot_for(form.name, slot.field) for slot in form.slots]
        words = SLOT.sub("{}", form.words)
        yield (
            f"if {words.format(*_each('{{{}}}', names))},",
            f"if {words.format(*(_SHOWN_AS.get(name, '…') for name in names))}",
        )


def _slot_for(form: str, field: str) -> str:
    by_form = {"total_parity": "parity", "total_beyond": "side" if field == "kind" else "total"}
    by_field = {"cards": "set", "than": "other_set", "number": "count", "odd": "parity"}
    return by_form.get(form) or by_field.get(field, field)


_SHOWN_AS = {"share": "any (or no)", "parity": "odd (or even)", "side": "above (or below)"}
_OTHERWISE = "otherwise"
_RULE_FORMS = (
    *_group(
        "Who wins",
        "{set} always win",
        "{set} rank last",
        "only {set} can win",
        "{set} cannot win",
        "lowest wins",
        ("{near} {target} wins", "closest to (or farthest from) …"),
        "suits rank {order}",
    ),
    *_group(
        "What cards are worth",
        "aces are worth 14",
        "add {amount} to {set}",
        "subtract {amount} from {set}",
        "multiply {set} by {factor}",
        "{set} are worth {number}",
        "{some} are upside down",
        "number cards are reversed",
        (
            "add {amount} to {some} for each other card of the same {trait}",
            "a bonus for each match",
        ),
        (
            "add {amount} to {set} for each of the {other_set} played",
            "a bonus for each … played",
        ),
    ),
    *_group(
        "Ties",
        "ties go to {set}",
        ("ties go to {order}", "ties go by an order of the suits"),
        ("ties go to the {higher} card", "ties go to the higher or lower card"),
    ),
    *_group(
        "Only in some rounds",
        *_conditions(),
        (_OTHERWISE, "otherwise, …"),
    ),
    *_group(
        "Stranger ways to win",
        ("{place} {end} wins", "second (or third) highest or lowest wins"),
        "highest wins",
        "numbers do not matter",
        "among {set},",
        "farthest from any other card wins",
        "closest to another card wins",
        ("{circle}", "the suits beat each other in a circle"),
    ),
    *_group(
        "Stranger values",
        "ranks wrap around, starting from {start}",
        "ranks go in alphabetical order",
        (
            "from best to worst, ranks go " + ", ".join(f"{{rank{at}}}" for at in range(13)),
            "the ranks go in an order of their own",
        ),
        ("only the last digit counts for {some}", "only the last digit counts"),
        "{some} are worth the sum of their digits",
        "{some} are worth their remainder when divided by {divisor}",
        "{some} are worth the number of letters in their rank",
        ("{some} are worth the total of their {trait}", "… are worth the total of their suit"),
        "{set} are squared",
        ("{set} are halved, rounding {rounding}", "… are halved"),
    ),
)


def is_whole(text: str) -> bool:
    """False while the menus have begun a rule, such as "if …,", that the next one finishes."""
    return bool(text.strip()) and not text.rstrip().endswith((",", _OTHERWISE))


@dataclass(frozen=True)
class Menu:
    """A secret's rules add up, while a new question takes the place of the last."""

    forms: tuple[Form, ...]
    adds_up: bool

    def _form(self, fields: Fields) -> Form:
        return self.forms[fields.number("form", 0, len(self.forms) - 1)]

    def shown(self, text: str, fields: Fields) -> dict[str, object] | None:
        """The list of forms, or one form with its slots, or nothing if the menu is shut."""
        if fields["form"] and not fields["add"]:
            pieces = re.split(r"\{(\w+)\}", self._form(fields).template)
            parts = [_slot(piece) if at % 2 else piece for at, piece in enumerate(pieces)]
            return {"form": fields["form"], "parts": parts}
        if not fields["menu"] and not (fields["add"] and not is_whole(text)):
            return None
        groups = itertools.groupby(enumerate(self.forms), lambda pair: pair[1].group)
        return {"groups": [(group, list(forms)) for group, forms in groups]}

    def added(self, text: str, fields: Fields) -> str:
        template = self._form(fields).template
        new = re.sub(r"\{(\w+)\}", lambda slot: _filling(slot[1], fields), template)
        if not self.adds_up or not (text := text.rstrip()):
            return new
        return text + (", " if new == _OTHERWISE else "\n" if is_whole(text) else " ") + new


def _slot(name: str) -> Slot:
    label, options = _SLOTS[name]
    return Slot(name, label, options, _STARTS_AT.get(name, ""), _JOINS * (name in _COMBINES))


def _filling(name: str, fields: Fields) -> str:
    first, join = fields[name], fields[f"{name} join"]
    if not first:
        raise GameError("Fill in each part first.")
    return f"{first} {join} {fields[f'{name} second']}" if join else first


RULES = Menu(_RULE_FORMS, adds_up=True)
QUESTIONS = Menu(
    tuple(form for each in MENU for form in _group(each.group, each.template)), adds_up=False
)
