"""What the productions of values.lark mean."""

from typing import NamedTuple

from rulelang.cards import ACE
from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.card_phrases import Phrase, Piece
from rulelang.english.rules.clauses import Predicate, Said
from rulelang.errors import Senseless
from rulelang.language.combine import alike, both, may_overlap, opposite
from rulelang.language.measures import LastDigit
from rulelang.language.printer import rule_text, set_text
from rulelang.language.sets import ALL, NUMBER, CardSet, Rank, printed
from rulelang.language.transforms import (
    REVERSED,
    UPSIDE_DOWN,
    Add,
    Mirror,
    Multiply,
    Worth,
)
from rulelang.language.tree import LOWEST, Trump

means = Meanings()
_HIGH_ACE = 14


class Change(NamedTuple):
    """The sign as it was written, and the number with that sign."""

    sign: str
    number: int


# ---- Amounts. A way, a shift, a more and an extra are each 1 for up and -1 for down.


@means
def zero() -> int:
    return 0


@means
def one_extra(extra: int) -> Change:
    return Change("word", extra)


@means
def one_more(more: int) -> Change:
    return Change("word", more)


@means
def more(number: int, more: int) -> Change:
    return Change("word", number * more)


@means
def signed(sign: str, number: int, more: int | None = None) -> Change:
    direction = 1 if sign in ("+", "plus") else -1
    if more not in (None, direction):
        raise Senseless
    return Change(sign if more is None else "word", number * direction)


@means
def extra(extra: int, number: int, sign: str = "") -> Change:
    return signed(sign, number, extra) if sign else Change("word", extra * number)


@means
def factor(factor: int) -> int:
    return factor


@means
def link(links: tuple[str, ...]) -> str:
    if len(links) > 1 and links not in (
        ("be", "worth"),
        ("be", "get"),
        ("be", "have"),
        ("get", "worth"),
        ("have", "worth"),
    ):
        raise Senseless
    return links[-1]


# ---- Predicates. A link is "be", "worth", "count", "get" or "have".


def _adding(number: int) -> Predicate:
    return lambda cards: (Add(cards, number),)


def _worth(number: int) -> Predicate:
    return lambda cards: (Worth(cards, number),)


@means
def adds(change: Change, link: str = "") -> Predicate | Ambiguous:
    if change.sign == "-" and link == "worth":
        raise Senseless  # "Are worth -2" is a value, which has_value reads.
    if change.sign == "dash" and not link:
        return Ambiguous([_adding(change.number), _worth(-change.number)])
    if change.sign in ("minus", "dash") and link in ("worth", "count"):
        return Ambiguous([_adding(change.number), _worth(change.number)])
    return _adding(change.number)


@means
def has_value(link: str, amount: int) -> Predicate | Ambiguous:
    if link == "have":
        return Ambiguous([_worth(amount), _adding(amount)])
    return _adding(amount) if link == "get" else _worth(amount)


@means
def loses_points(number: int) -> Predicate:
    return _adding(-number)


@means
def moves(way: int, number: int, link: str = "") -> Predicate:
    return _adding(way * number)


@means
def suffers(change: Change) -> Predicate:
    if change.number > 0:
        raise Senseless
    return _adding(change.number)


@means
def by_percent(percent: int, more: int = 0, link: str = "") -> Predicate:
    share = 100 + more * percent if more else percent
    if share == 100 or not (more or link in ("worth", "count")):
        raise Senseless
    if share % 100:
        raise Senseless(
            f"Values are whole numbers, so {percent}% cannot be used. "
            'Add a number or multiply, as in "hearts get +2".'
        )
    return multiplies(share // 100)


@means
def multiplies(scale: int, link: str = "") -> Predicate:
    return lambda cards: (Multiply(cards, scale),)


@means
def worthless(link: str = "") -> Predicate:
    return _worth(0)


@means
def reverses() -> Predicate:
    return reverse


@means
def upside_down() -> Predicate:
    return lambda cards: (Mirror(cards, UPSIDE_DOWN),)


@means
def from_value(link: str, number: int, sign: str) -> Predicate:
    if sign in ("+", "plus"):
        return _adding(number)
    if number == UPSIDE_DOWN:
        return upside_down()
    return lambda cards: (Multiply(cards, -1), Add(cards, number))


@means
def stands(end: str) -> Predicate:
    high = end.startswith("high")

    def predicate(cards: CardSet) -> Said:
        if isinstance(cards, Rank):
            return (Worth(cards, _HIGH_ACE if high else int(cards.rank == ACE)),)
        if not end.endswith("est") or cards == ALL:
            raise Senseless
        return (Trump(cards, high),)

    return predicate


# ---- Shorthand.


@means
def terse(briefly: Piece, tersely: Predicate) -> Said:
    # "2 + 3" and "2 x 3" are sums.
    if briefly.role == "digit" or briefly.cards == ALL:
        raise Senseless
    return tersely(briefly.cards)


@means
def terse_change(sign: str, number: int) -> Predicate:
    if sign == "dash":
        raise Senseless
    return _adding(signed(sign, number).number)


@means
def terse_factor(number: int) -> Predicate:
    return multiplies(number)


@means
def terse_value(number: int) -> Predicate:
    return _worth(number)


# ---- Commands.


@means
def respectively(
    one: Phrase, another: Phrase, link: str, numbers: tuple[int, int], more: int | None = None
) -> Said:
    gives = _adding if more or link == "get" else _worth
    first, second = (gives(number * (more or 1)) for number in numbers)
    return first(one.cards) + second(another.cards)


@means
def shift_by(shift: int, number: int, to: str, cards: CardSet) -> Said:
    if to == ("from" if shift > 0 else "to"):
        raise Senseless('Say "add … to" or "subtract … from".')
    return (Add(cards, shift * number),)


@means
def shifted(number: int, shifted: int, to: str, cards: CardSet) -> Said:
    return shift_by(shifted, number, to, cards)


@means
def shift_change(shift: int, change: Change, to: str, cards: CardSet) -> Said:
    if shift < 0 and change.number < 0:
        raise Senseless
    return shift_by(shift, change.number, to, cards)


@means
def change_made(change: Change, shifted: int, to: str, cards: CardSet) -> Said:
    """A penalty is one whether it is given or subtracted."""
    if change.number > 0:
        return shift_by(shifted, change.number, to, cards)
    return (Add(cards, change.number),)


@means
def change_to(change: Change, cards: CardSet, to: str = "") -> Said:
    if (to == "from" and change.number > 0) or (change.sign == "dash" and not to):
        raise Senseless
    return (Add(cards, change.number),)


@means
def bare_shift(number: int, to: str, cards: CardSet) -> Said:
    # "2 to 10" is a range, and "5 for hearts" may be their value.
    if to == "for" or isinstance(cards, Rank):
        raise Senseless
    return shift_by(1 if to == "to" else -1, number, to, cards)


@means
def times_respectively(one: Phrase, another: Phrase, numbers: tuple[int, int]) -> Said:
    return Multiply(one.cards, numbers[0]), Multiply(another.cards, numbers[1])


@means
def give(cards: CardSet, change: Change) -> Said:
    return (Add(cards, change.number),)


@means
def give_points(cards: CardSet, number: int) -> Said:
    return (Add(cards, number),)


@means
def move(cards: CardSet, way: int, number: int) -> Said:
    return (Add(cards, way * number),)


@means
def multiply(cards: CardSet, number: int) -> Said:
    return (Multiply(cards, number),)


@means
def factor_first(factor: int, cards: CardSet) -> Said:
    return (Multiply(cards, factor),)


@means
def treat(cards: CardSet, amount: int) -> Said:
    return (Worth(cards, amount),)


@means
def treat_rank(rank: int, amount: int) -> Said:
    return (Worth(Rank(rank), amount),)


@means
def treat_as_scaled(cards: CardSet, scale: int) -> Said:
    return (Multiply(cards, scale),)


@means
def swap(rank: int, other_rank: int) -> Said:
    return Worth(Rank(rank), other_rank), Worth(Rank(other_rank), rank)


@means
def last_digit(cards: CardSet = ALL) -> Said:
    return (LastDigit(cards),)


@means
def worth_last_digit(link: str) -> Predicate:
    if link == "get":
        raise Senseless
    return last_digit


@means
def reverse(cards: CardSet) -> Said:
    if cards == ALL:
        return (LOWEST,)
    if alike(cards, NUMBER):
        return (Mirror(NUMBER, REVERSED),)
    if not may_overlap(cards, opposite(NUMBER)):
        return (Mirror(cards, REVERSED),)
    if printed(cards) is None and NUMBER in getattr(cards, "members", ()):
        return (Mirror(cards, REVERSED),)
    raise Senseless(
        f'That could be "{rule_text(Mirror(cards, UPSIDE_DOWN))}" (14 minus the value) or '
        f'"{set_text(both(cards, NUMBER))} are reversed" (2 and 10 swap). Say one of those.'
    )
