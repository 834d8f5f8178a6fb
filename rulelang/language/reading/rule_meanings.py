"""What the productions for transforms, filters and trumps mean. Each gives a tuple of clauses."""

from collections.abc import Callable
from typing import Any

from rulelang.cards import ACE
from rulelang.errors import Senseless
from rulelang.language.combine import alike, both, either, may_overlap, opposite
from rulelang.language.printer import rule_text, set_text
from rulelang.language.reading import set_meanings
from rulelang.language.reading.clauses import Beats, Clause, Remark, Said
from rulelang.language.reading.set_meanings import Registry, all_except
from rulelang.language.sets import ALL, NUMBER, CardSet, Like, Matched, Rank, Trait, printed
from rulelang.language.transforms import (
    REVERSED,
    UPSIDE_DOWN,
    Add,
    AddPerMatch,
    LastDigit,
    Mirror,
    Multiply,
    Worth,
)
from rulelang.language.tree import LOWEST, Among, Filter, NoNumbers, Trump
from rulelang.parsing.grammar import Ambiguous

means = Registry(set_meanings.means)

# What is said of some cards, waiting to be told which.
Predicate = Callable[[CardSet], Said]
FRAGMENT = Remark("fragment")
_HIGH_ACE = 14


def part_of(kind: Any, parts: tuple[object, ...], default: Any = None) -> Any:
    """The part of this type, wherever the word order put it."""
    return next((part for part in parts if isinstance(part, kind)), default)


def _does(kind: Callable[..., Clause], *settings: object) -> Predicate:
    return lambda cards: (kind(cards, *settings),)


# ---- Amounts. A change is its sign as written, and the number with that sign.

Change = tuple[str, int]

means("zero")(lambda: 0)
means("one_extra")(lambda way: ("word", way))
means("more")(lambda number, way: ("word", number * way))


@means("signed")
def signed(sign: str, number: int, way: int | None = None) -> Change:
    direction = 1 if sign in ("+", "plus") else -1
    if way not in (None, direction):
        raise Senseless
    return sign if way is None else "word", number * direction


@means("extra")
def extra(way: int, *rest: Any) -> Change:
    return signed(rest[0], rest[1], way) if len(rest) > 1 else ("word", way * rest[0])


@means("factor")
def factor(number: int | str) -> int:
    if isinstance(number, str):
        raise Senseless("Values are whole numbers, so nothing is halved. Double the other cards.")
    return number


@means("link")
def link(*links: str) -> str:
    if len(links) > 1 and links not in (("be", "worth"), ("be", "get"), ("get", "worth")):
        raise Senseless
    return links[-1]


# ---- Predicates.

means("wins")(lambda: _does(Trump))
means("ranks_last")(lambda: _does(Trump, False))
means("cannot_win")(lambda *link: _does(Filter, False))
means("worthless")(lambda *link: _does(Worth, 0))
means("upside_down")(lambda: _does(Mirror, UPSIDE_DOWN))
means("loses_points")(lambda number: _does(Add, -number))
means("moves")(lambda *parts: _does(Add, parts[-2] * parts[-1]))
means("multiplies")(lambda *parts: _does(Multiply, parts[-1]))
means("adds_per_match")(lambda *parts: _does(AddPerMatch, parts[-2][1], parts[-1]))
means("over")(lambda: True)
means("under")(lambda: False)
means("the_rest")(lambda: ALL)


@means("adds")
def adds(*parts: Any) -> Predicate | Ambiguous:
    verb, (sign, number) = part_of(str, parts, ""), parts[-1]
    if sign == "-" and verb == "worth":
        raise Senseless  # "Are worth -2" is a value, which has_value reads.
    if sign == "dash" and not verb:
        return Ambiguous([_does(Add, number), _does(Worth, -number)])
    if sign in ("minus", "dash") and verb in ("worth", "count"):
        return Ambiguous([_does(Add, number), _does(Worth, number)])
    return _does(Add, number)


@means("has_value")
def has_value(verb: str, number: int) -> Predicate:
    return _does(Add if verb == "get" else Worth, number)


@means("from_value")
def from_value(verb: str, number: int, sign: str) -> Predicate:
    if sign in ("+", "plus"):
        return _does(Add, number)
    if number == UPSIDE_DOWN:
        return _does(Mirror, number)
    return lambda cards: (Multiply(cards, -1), Add(cards, number))


@means("stands")
def stands(end: str) -> Predicate:
    high = end.startswith("high")

    def predicate(cards: CardSet) -> Said:
        if isinstance(cards, Rank):
            return (Worth(cards, _HIGH_ACE if high else int(cards.rank == ACE)),)
        if not end.endswith("est") or cards == ALL:
            raise Senseless
        return (Trump(cards, high),)

    return predicate


@means("tie_for")
def tie_for(place: int) -> Predicate:
    if place not in (1, 4):
        raise Senseless
    if place == 4:
        return _does(Filter, False)
    return lambda cards: (Trump(cards), Among(cards, NoNumbers()))


@means("compared")
def compared(kind: str) -> bool:
    if kind not in ("above", "below"):
        raise Senseless
    return kind == "above"


@means("chain")
def chain(cards: CardSet, is_over: bool, rest: Any) -> tuple[CardSet, Said]:
    return cards, beats(is_over, rest)(cards)


@means("beats")
def beats(is_over: bool, rivals: Any) -> Predicate:
    rival, rest = rivals if isinstance(rivals, tuple) else (rivals, ())

    def predicate(cards: CardSet) -> Said:
        if not is_over and rival == ALL:
            raise Senseless(
                f'That could be "{rule_text(Trump(cards, False))}" or '
                f'"{rule_text(Filter(cards, False))}". Say one of those.'
            )
        return (Beats(cards, rival) if is_over else Beats(rival, cards), *rest)

    return predicate


@means("and_does")
def and_does(first: Predicate, joint: str, second: Predicate) -> Predicate:
    if joint in ("colon", "so"):
        return restated(first, second)
    if joint == "otherwise":
        raise Senseless

    def predicate(cards: CardSet) -> Said:
        said = tuple(dict.fromkeys(first(cards) + second(cards)))
        # "Hearts and clubs are doubled and tripled" may mean one each.
        if len(set(map(type, said))) < len(said):
            raise Senseless
        return said

    return predicate


@means("restated")
def restated(first: Predicate, second: Predicate) -> Predicate:
    def predicate(cards: CardSet) -> Said:
        if first(cards) != second(cards):
            raise Senseless
        return first(cards)

    return predicate


# ---- Statements and commands.

means("not_these")(opposite)
means("these")(lambda piece: piece.cards)
means("yours_alone")(lambda trait: Matched(trait, False))
means("yours_shared")(lambda trait: Matched(trait, True))
means("trump")(lambda *parts: (Trump(parts[-1]),))
means("only")(lambda cards: (Filter(cards, True),))
means("cannot")(lambda cards: (Filter(cards, False),))
means("only_fragment")(lambda cards: (Filter(cards, True), FRAGMENT))
means("cannot_fragment")(lambda cards: (Filter(cards, False), FRAGMENT))
means("last_digit")(lambda cards=ALL: (LastDigit(cards),))
means("swap")(lambda one, other: (Worth(Rank(one), other), Worth(Rank(other), one)))
means("treat")(lambda cards, number: (Worth(cards, number),))
means("treat_rank")(lambda rank, number: (Worth(Rank(rank), number),))
means("raise")(lambda way, cards, number: (Add(cards, way * number),))
means("move")(lambda cards, way, number: (Add(cards, way * number),))
means("multiply")(lambda *parts: (Multiply(part_of(CardSet, parts), part_of(int, parts)),))
means("give")(lambda cards, gift: (Add(cards, gift if isinstance(gift, int) else gift[1]),))
means("all_per_match")(lambda change, trait: (AddPerMatch(ALL, change[1], trait),))


@means("about")
def about(*parts: Any) -> Said:
    predicate: Predicate = next(part for part in parts if callable(part))
    return predicate(part_of(CardSet, parts))


@means("about_except")
def about_except(cards: CardSet, predicate: Predicate, removed: CardSet) -> Said:
    said = predicate(all_except(cards, removed))
    # In "hearts beat everything except kings", the exception is not about the hearts.
    if any(isinstance(clause, Beats) for clause in said):
        raise Senseless
    return said


@means("about_else")
def about_else(cards: CardSet, predicate: Predicate, otherwise: Predicate) -> Said:
    return predicate(cards) + otherwise(opposite(cards))


@means("shift")
def shift(way: int, number: int, to: str, cards: CardSet, trait: Trait | None = None) -> Said:
    if to == ("from" if way > 0 else "to"):
        raise Senseless('Say "add … to" or "subtract … from".')
    return (AddPerMatch(cards, way * number, trait) if trait else Add(cards, way * number),)


@means("shift_change")
def shift_change(way: int, change: Change, to: str, cards: CardSet) -> Said:
    if way < 0 and change[1] < 0:
        raise Senseless
    return shift(way, change[1], to, cards)


@means("change_to")
def change_to(change: Change, *rest: Any) -> Said:
    if (rest[0] == "from" and change[1] > 0) or (change[0] == "dash" and len(rest) == 1):
        raise Senseless
    return (Add(rest[-1], change[1]),)


@means("bare_shift")
def bare_shift(number: int, to: str, cards: CardSet) -> Said:
    # "2 to 10" is a range, and "5 for hearts" may be their value.
    if to == "for" or isinstance(cards, Rank):
        raise Senseless
    return shift(1 if to == "to" else -1, number, to, cards)


@means("reverse")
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


means("reverses")(lambda: reverse)


@means("ends_out")
def ends_out(*ends: str) -> Said:
    if not all(end.endswith("est") for end in ends):
        raise Senseless(f'Say where {ends[0]} cards start, as in "cards above 7 cannot win".')
    return (Filter(either(*(Like("rank", end == "highest") for end in ends)), False),)
