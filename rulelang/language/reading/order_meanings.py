"""What the productions for aims, suit orders and ties mean. Each gives a tuple of clauses."""

from dataclasses import replace
from typing import Any

from rulelang.cards import SUITS
from rulelang.errors import Senseless
from rulelang.language.reading import rule_meanings
from rulelang.language.reading.clauses import Beats, Remark, Said, rules_in
from rulelang.language.reading.rule_meanings import FRAGMENT, part_of
from rulelang.language.reading.set_meanings import Phrase, Registry, all_except, any_of
from rulelang.language.sets import (
    ALL,
    CardSet,
    Either,
    Named,
    Rank,
    Trait,
    above,
    is_suit,
)
from rulelang.language.tree import (
    HIGHEST,
    LOWEST,
    Aim,
    Among,
    Distance,
    Extreme,
    Filter,
    NoNumbers,
    Rule,
    SuitOrder,
    TieBreak,
    Trump,
)

means = Registry(rule_meanings.means)

# ---- Aims.

means("lowest")(lambda *numbers: (LOWEST,))
means("target")(lambda number: (Distance(True, number),))
means("middle")(lambda: (Distance(True, "median"),))
means("fragment")(lambda said: (*said, FRAGMENT))
means("point")(lambda target: (Distance(True, target),))
means("not_over")(lambda number: (Filter(above(number, True), False), Distance(True, number)))
means("as_usual")(lambda: (Remark("as usual"),))
means("unchanged")(lambda cards: (Remark("unchanged", cards),))


@means("subject")
def subject(*phrases: Phrase) -> Any:
    if len(phrases) == 1 and (phrases[0].is_just_number or phrases[0].is_blank):
        return ALL
    parts: list[Phrase | str] = [part for phrase in phrases for part in ("or", phrase)]
    return any_of(*parts[1:])


means("subject_except")(lambda phrase, removed: all_except(subject(phrase), removed))


@means("end")
def end(*parts: Any) -> Extreme:
    place = part_of(int, parts, 1)
    if len(parts) > 1 and place not in (2, 3):
        raise Senseless
    return Extreme(parts[-1].startswith("high"), place)


def _only(cards: CardSet) -> Said:
    if isinstance(cards, Rank):
        raise Senseless  # "The highest two" is not about twos.
    return () if cards == ALL else (Filter(cards, True),)


@means("extreme")
def extreme(*parts: object) -> Said:
    return (*_only(part_of(CardSet, parts, ALL)), part_of(Extreme, parts))


@means("distance")
def distance(*parts: Any) -> Said:
    *filters, aim = parts[-1]
    closest = bool(part_of(int, parts))
    if filters and not closest:
        raise Senseless
    return (*_only(part_of(CardSet, parts, ALL)), *filters, replace(aim, closest=closest))


@means("end_beats_end")
def end_beats_end(*parts: Any) -> Said:
    first, second = (part.startswith("high") for part in parts if isinstance(part, str))
    if first == second or any(isinstance(part, CardSet) and part != ALL for part in parts):
        raise Senseless
    return (HIGHEST if first == part_of(bool, parts) else LOWEST,)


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
    aim, cards = _just_an_aim(part_of(tuple, parts)), part_of(CardSet, parts)
    if cards == ALL:
        return (aim,)
    if isinstance(aim, Extreme) and aim.place > 1:
        raise Senseless(
            "A second or third place is counted in the whole round, not among some cards."
        )
    return (Among(cards, aim),)


@means("within")
def within(*parts: object) -> Said:
    if part_of(str, parts) == "rank":
        raise Senseless
    return (_just_an_aim(part_of(tuple, parts)), Remark("within"))


# ---- Orders and ties.

means("rung")(lambda *parts: (part_of(str, parts), part_of(int, parts, 0)))


@means("suit_order")
def suit_order(*parts: Any) -> Said:
    suits, places = zip(*(part for part in parts if isinstance(part, tuple)), strict=True)
    if set(suits) != set(SUITS):
        raise Senseless("An order of the suits names each of the four once.")
    ways = {1: (1, 2, 3, 4), 0: (4, 3, 2, 1)}
    for best_first, expected in ways.items():
        fits = all(place in (0, due) for place, due in zip(places, expected, strict=True))
        if fits and part_of(int, parts, best_first) == best_first:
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
    breaks = [rule for rule in rules if _can_break_ties(rule)]
    if len(breaks) != len(rules):
        raise Senseless(
            "Ties can go to some cards, to suits in order, or to the higher or lower card."
        )
    return tuple(TieBreak(rule) for rule in breaks if isinstance(rule, Trump | SuitOrder | Extreme))


def _can_break_ties(rule: Rule) -> bool:
    if isinstance(rule, Trump):
        return rule.first and rule.cards != ALL
    return isinstance(rule, SuitOrder) or rule in (HIGHEST, LOWEST)
