"""From the text of one rule to its tree, by `grammar/rules.lark`. Nothing else uses Lark."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer, Tree, UnexpectedInput
from lark.exceptions import VisitError

from rulelang.cards import RANK_NAMES, RANKS, Card, parse_cards, plural_name
from rulelang.errors import Senseless
from rulelang.language import combine
from rulelang.language.grammar import FORMS, GRAMMAR
from rulelang.language.printer import PLACES, node_text
from rulelang.language.sets import ALL, CardSet, Named, Rank
from rulelang.language.tree import Extreme, Rule, SuitOrder, Trump

_RANKS = {word: rank for rank, name in RANK_NAMES.items() for word in (name, plural_name(rank))}
_PLACES = {word: place for place, word in PLACES.items()}


class Ungrammatical(Exception):
    """`at` is the index of the first character that does not fit, and `expected` what would."""

    def __init__(self, at: int, expected: list[str]) -> None:
        self.at, self.expected = at, expected


def read_rule(text: str) -> Rule:
    """Raises Ungrammatical, or Senseless with the words that name nothing, such as "red spades"."""
    try:
        (rule,) = _ToTree().transform(_parsed(text))
    except UnexpectedInput as error:
        at = error.pos_in_stream
        names = getattr(error, "allowed", None) or getattr(error, "expected", ())
        expected = sorted({_words_of(name) for name in names} - {""})
        raise Ungrammatical(len(text) if at is None or at < 0 else at, expected) from None
    except VisitError as error:
        raise error.orig_exc from None
    return rule


# A refusal reads the same text again, to say what is wrong with it.
@lru_cache(maxsize=2)
def _parsed(text: str) -> Tree[Token]:
    return _parser().parse(text)


def _words_of(terminal: str) -> str:
    pattern = _parser().get_terminal(terminal).pattern
    return (
        f'"{pattern.value}"' if pattern.type == "str" else "" if terminal == "_BREAK" else terminal
    )


@cache
def _parser() -> Lark:
    # Order among readings costs a third of the time, and no text has two.
    return Lark(GRAMMAR, ordered_sets=False)


def _card(first: Any, suit: str | None = None) -> Card:
    """From "7" and "hearts", or from "7H"."""
    if suit and first not in RANKS:
        raise Senseless(f"{first} of {suit}")
    return Card(first, suit) if suit else parse_cards(first)[0]


def _tie_winner(by: CardSet | tuple[str, ...] | str) -> Trump | SuitOrder | Extreme:
    if isinstance(by, str):
        return Extreme(by == "higher")
    return _checked(SuitOrder(by)) if isinstance(by, tuple) else Trump(by)


# The field that each kind of slot makes of its parts. Any other kind holds its one part as it is.
_SLOTS: dict[str, Callable[..., object]] = {
    "minus": lambda number: -number,
    "place": _PLACES.__getitem__,
    "edge": lambda number: (number,),
    "point": lambda number: (number, number),
    "span": lambda low, high: (low, high),
    "card": _card,
    "circle": lambda *suits: suits[::2],
    "tie_winner": _tie_winner,
}


def _checked(node: Any) -> Any:
    if not node.is_possible:
        raise Senseless(node_text(node))
    return node


class _ToTree(Transformer[Token, list[Rule]]):
    def __default__(self, data: str, children: Sequence[Any], meta: object) -> Any:
        """A line of the grammar that is named after a form. Its parts fill the slots in turn."""
        node, form = FORMS[data]
        fields = dict(form.fixed)
        for at, (field, kind) in enumerate(form.slots):
            parts = children[at:] if at == len(form.slots) - 1 else children[at : at + 1]
            if "|" in kind:
                fields[field] = parts[0] == kind.partition("|")[2]
            else:
                fields[field] = _SLOTS[kind](*parts) if kind in _SLOTS else parts[0]
        return _checked(node(**fields))

    def __default_token__(self, token: Token) -> str:
        return str(token)

    def INT(self, token: Token) -> int:
        return int(token)

    def NAME(self, token: Token) -> int:
        return _RANKS[token]

    RANKS = NAME

    def RANK(self, token: Token) -> int:
        return parse_cards(f"{token}S")[0].rank

    def ONE(self, token: Token) -> CardSet:
        return Rank(_RANKS[token]) if token in _RANKS else Named(f"{token}s")

    start = list
    branch = ranks = suits = tuple

    def all_cards(self, _: list[object]) -> CardSet:
        return ALL

    def set(self, parts: list[CardSet]) -> CardSet:
        cards = combine.both(*parts)
        if len(parts) > 1 and combine.is_empty(cards) and cards not in parts:
            raise Senseless(node_text(cards))
        return cards

    single = set

    def either(self, parts: list[CardSet]) -> CardSet:
        return combine.either(*parts)

    def without(self, parts: list[CardSet]) -> CardSet:
        return combine.without(*parts)

    def others(self, parts: list[CardSet]) -> CardSet:
        return combine.opposite(*parts)
