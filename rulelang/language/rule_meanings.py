"""What the productions for single rules mean. Each gives a tuple of clauses."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulelang.cards import ACE, SUITS
from rulelang.language import set_meanings
from rulelang.language.clauses import Beats, Clause, Remark, Said, rules_in
from rulelang.language.printer import rule_text, set_text
from rulelang.language.set_meanings import Phrase, Registry, all_except, any_of
from rulelang.language.sets import (
    ALL,
    NUMBER,
    CardSet,
    Either,
    Like,
    Matched,
    Named,
    Rank,
    Trait,
    above,
    alike,
    both,
    either,
    is_suit,
    may_overlap,
    opposite,
    printed,
)
from rulelang.language.tree import (
    HIGHEST,
    LOWEST,
    REVERSED,
    UPSIDE_DOWN,
    Add,
    AddPerMatch,
    Aim,
    Among,
    Distance,
    Extreme,
    Filter,
    LastDigit,
    Mirror,
    Multiply,
    NoNumbers,
    SuitOrder,
    TieBreak,
    Trump,
    Worth,
)
from rulelang.parsing import Ambiguous, Senseless

means = Registry(set_meanings.means)

# What is said of some cards, waiting to be told which.
Predicate = Callable[[CardSet], Said]
FRAGMENT = Remark("fragment")
_HIGH_ACE = 14


def _one(kind: Any, parts: tuple[object, ...], default: Any = None) -> Any:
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
means("reverses")(lambda: reverse)
means("loses_points")(lambda number: _does(Add, -number))
means("moves")(lambda *parts: _does(Add, parts[-2] * parts[-1]))
means("multiplies")(lambda *parts: _does(Multiply, parts[-1]))
means("adds_per_match")(lambda *parts: _does(AddPerMatch, parts[-2][1], parts[-1]))
means("over")(lambda: True)
means("under")(lambda: False)
means("the_rest")(lambda: ALL)


@means("adds")
def adds(*parts: Any) -> Predicate | Ambiguous:
    verb, (sign, number) = _one(str, parts, ""), parts[-1]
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
means("raise")(lambda way, cards, number: (Add(cards, way * number),))
means("move")(lambda cards, way, number: (Add(cards, way * number),))
means("multiply")(lambda *parts: (Multiply(_one(CardSet, parts), _one(int, parts)),))
means("give")(lambda cards, gift: (Add(cards, gift if isinstance(gift, int) else gift[1]),))
means("all_per_match")(lambda change, trait: (AddPerMatch(ALL, change[1], trait),))


@means("about")
def about(*parts: Any) -> Said:
    predicate: Predicate = next(part for part in parts if callable(part))
    return predicate(_one(CardSet, parts))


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


@means("ends_out")
def ends_out(*ends: str) -> Said:
    if not all(end.endswith("est") for end in ends):
        raise Senseless(f'Say where {ends[0]} cards start, as in "cards above 7 cannot win".')
    return (Filter(either(*(Like("rank", end == "highest") for end in ends)), False),)


# ---- Aims.

means("lowest")(lambda: (LOWEST,))
means("target")(lambda number: (Distance(True, number),))
means("middle")(lambda: (Distance(True, "median"),))
means("fragment")(lambda said: (*said, FRAGMENT))
means("point")(lambda target: (Distance(True, target),))
means("not_over")(lambda number: (Filter(above(number, True), False), Distance(True, number)))
means("subject_except")(lambda phrase, removed: all_except(subject(phrase), removed))
means("as_usual")(lambda: (Remark("as usual"),))
means("unchanged")(lambda cards: (Remark("unchanged", cards),))


@means("subject")
def subject(*phrases: Phrase) -> Any:
    if len(phrases) == 1 and (phrases[0].is_just_number or phrases[0].is_blank):
        return ALL
    parts: list[Phrase | str] = [part for phrase in phrases for part in ("or", phrase)]
    return any_of(*parts[1:])


@means("end")
def end(*parts: Any) -> Extreme:
    place = _one(int, parts, 1)
    if len(parts) > 1 and place not in (2, 3):
        raise Senseless
    return Extreme(parts[-1].startswith("high"), place)


def _only(cards: CardSet) -> Said:
    if isinstance(cards, Rank):
        raise Senseless  # "The highest two" is not about twos.
    return () if cards == ALL else (Filter(cards, True),)


@means("extreme")
def extreme(*parts: object) -> Said:
    return (*_only(_one(CardSet, parts, ALL)), _one(Extreme, parts))


@means("distance")
def distance(*parts: Any) -> Said:
    *filters, aim = parts[-1]
    closest = bool(_one(int, parts))
    if filters and not closest:
        raise Senseless
    return (*_only(_one(CardSet, parts, ALL)), *filters, replace(aim, closest=closest))


@means("end_beats_end")
def end_beats_end(*parts: Any) -> Said:
    first, second = (part.startswith("high") for part in parts if isinstance(part, str))
    if first == second or any(isinstance(part, CardSet) and part != ALL for part in parts):
        raise Senseless
    return (HIGHEST if first == _one(bool, parts) else LOWEST,)


@means("no_matter")
def no_matter(trait: Trait) -> Said:
    if trait == "rank":
        return (NoNumbers(),)
    return (Remark("no suits", Named("red") if trait == "colour" else ALL),)


@means("suits_decide")
def suits_decide(trait: Trait = "rank") -> Said:
    if trait != "rank":
        raise Senseless
    return (Remark("suits decide"),)


def _just_an_aim(said: Said) -> Aim:
    aim, *rest = (clause for clause in said if clause != FRAGMENT)
    if rest or not isinstance(aim, Aim):
        raise Senseless
    return aim


@means("among")
def among(*parts: object) -> Said:
    aim, cards = _just_an_aim(_one(tuple, parts)), _one(CardSet, parts)
    if cards == ALL:
        return (aim,)
    if isinstance(aim, Extreme) and aim.place > 1:
        raise Senseless(
            "A second or third place is counted in the whole round, not among some cards."
        )
    return (Among(cards, aim),)


@means("within")
def within(*parts: object) -> Said:
    if _one(str, parts) == "rank":
        raise Senseless
    return (_just_an_aim(_one(tuple, parts)), Remark("within"))


# ---- Orders and ties.

means("rung")(lambda *parts: (_one(str, parts), _one(int, parts, 0)))


@means("suit_order")
def suit_order(*parts: Any) -> Said:
    suits, places = zip(*(part for part in parts if isinstance(part, tuple)), strict=True)
    if set(suits) != set(SUITS):
        raise Senseless("An order of the suits names each of the four once.")
    ways = {1: (1, 2, 3, 4), 0: (4, 3, 2, 1)}
    for best_first, expected in ways.items():
        fits = all(place in (0, due) for place, due in zip(places, expected, strict=True))
        if fits and _one(int, parts, best_first) == best_first:
            return (SuitOrder(suits if best_first else suits[::-1]),)
    raise Senseless("Give the suits from best to worst.")


@means("ordering")
def ordering(said: Said) -> Said:
    if not all(isinstance(clause, Beats) for clause in said):
        raise Senseless
    return said


@means("tie_break")
def tie_break(said: Said) -> Said:
    rules = rules_in(said)
    # Three suits or four are an order, not a set.
    for rule in rules:
        if isinstance(rule, Trump) and isinstance(rule.cards, Either):
            members = rule.cards.members
            if len(members) > 2 and all(map(is_suit, members)):
                raise Senseless("An order of the suits names each of the four once.")
    breaks = [r for r in rules if isinstance(r, SuitOrder) or r in (HIGHEST, LOWEST)]
    breaks += [r for r in rules if isinstance(r, Trump) and r.first and r.cards != ALL]
    if len(breaks) != len(rules):
        raise Senseless(
            "Ties can go to some cards, to suits in order, or to the higher or lower card."
        )
    return tuple(TieBreak(rule) for rule in breaks if isinstance(rule, Trump | SuitOrder | Extreme))
