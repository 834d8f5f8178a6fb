"""What the productions of aims.lark mean."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.card_phrases import Phrase, leaving_out, one_or_another
from rulelang.english.rules.clauses import (
    FRAGMENT,
    Remark,
    Said,
)
from rulelang.errors import Senseless
from rulelang.language.sets import ALL, CardSet, Named, Rank, Trait, above
from rulelang.language.tree import (
    HIGHEST,
    LOWEST,
    Aim,
    Among,
    Distance,
    Extreme,
    Filter,
    NoNumbers,
)

means = Meanings()


@means
def fragment(pick: Said) -> Said:
    return *pick, FRAGMENT


@means
def target(number: int) -> Said:
    return (Distance(True, number),)


@means
def lowest(numbers: str = "") -> Said:
    return (LOWEST,)


@means
def end_beats_end(
    end: str, is_over: bool, other_end: str, subjects: Sequence[CardSet] = ()
) -> Said:
    high = end.startswith("high")
    if high == other_end.startswith("high") or any(cards != ALL for cards in subjects):
        raise Senseless
    return (HIGHEST if high == is_over else LOWEST,)


@means
def unless_yours(pick: Said, yours: CardSet) -> Said:
    return Filter(yours, False), *pick


@means
def only_if_yours(pick: Said, yours: CardSet) -> Said:
    return Filter(yours, True), *pick


@means
def instead_of(aim: Said, end: str) -> Said:
    """It may only set aside the default, or the opposite of what was said."""
    if extreme(end) in aim or not (end.startswith("high") or HIGHEST in aim):
        raise Senseless
    return aim


@means
def other_end_loses(aim: Said, end: str) -> Said:
    if aim != (Extreme(not end.startswith("high"), 1),):
        raise Senseless
    return aim


@means
def by_nearness(target: "Target") -> Said:
    return distance(True, target)


@means
def no_matter(trait: Trait) -> Said:
    if trait == "rank":
        return (NoNumbers(),)
    return (Remark("no suits", Named("red") if trait == "colour" else ALL),)


def _just_an_aim(said: Said) -> Aim:
    aim, *rest = (clause for clause in said if clause != FRAGMENT)
    if rest or not isinstance(aim, Aim):
        raise Senseless
    return aim


@means
def among(cards: CardSet, aim: Said) -> Said:
    order = _just_an_aim(aim)
    if cards == ALL:
        return (order,)
    if isinstance(cards, Rank) and FRAGMENT in aim:
        raise Senseless  # "With aces high" gives them a value.
    if isinstance(order, Extreme) and order.place > 1:
        raise Senseless(
            "A second or third place is counted in the whole round, not among some cards."
        )
    return (Among(cards, order),)


@means
def within(aim: Said, trait: Trait = "suit") -> Said:
    if trait == "rank":
        raise Senseless
    return (_just_an_aim(aim), Remark("within"))


# ---- The card that is picked.


def _only(cards: CardSet) -> Said:
    if isinstance(cards, Rank):
        raise Senseless  # "The highest two" is not about twos.
    return () if cards == ALL else (Filter(cards, True),)


@means
def pick_extreme(extreme: Extreme, subject: CardSet = ALL) -> Said:
    return *_only(subject), extreme


@means
def extreme(end: str, place: int | None = None) -> Extreme:
    if place not in (None, 2, 3):
        raise Senseless
    return Extreme(end.startswith("high"), place or 1)


@means
def counted_from(place: int, from_end: str) -> Extreme:
    return extreme(from_end, place)


@means
def next_to_end(end: str) -> Extreme:
    if not end.endswith("est"):
        raise Senseless
    return extreme(end, 2)


@means
def runner_up() -> Extreme:
    return Extreme(True, 2)


class Target(NamedTuple):
    """With `not_over`, a card past the point is out."""

    point: int | Literal["average", "median"]
    not_over: tuple[Filter, ...] = ()


@means
def distance(near: int, target: Target, subject: CardSet = ALL) -> Said:
    if target.not_over and not near:
        raise Senseless
    return *_only(subject), *target.not_over, Distance(bool(near), target.point)


@means
def distance_except(near: int, target: Target, removed: CardSet) -> Said:
    return Filter(removed, False), *distance(near, target)


@means
def point(level: int) -> Target:
    return Target(level)


@means
def not_over(level: int) -> Target:
    return Target(level, (Filter(above(level, True), False),))


@means
def centre(centre: Literal["average", "median"]) -> Target:
    return Target(centre)


@means
def middle() -> Said:
    return (Distance(True, "median"),)


@means
def subject(phrases: Sequence[Phrase]) -> CardSet | Ambiguous:
    return one_or_another(phrases)


@means
def subject_except(phrase: Phrase, removed: CardSet) -> CardSet:
    return leaving_out(ALL if phrase.is_just_number or phrase.is_blank else phrase.cards, removed)
