"""What the productions of counting.lark mean."""

from collections.abc import Sequence
from dataclasses import replace

from rulelang.cards import SUITS
from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.card_phrases import Counted, Phrase, any_of, leaving_out
from rulelang.english.rules.clauses import Predicate, Said
from rulelang.english.rules.meanings.conditions import if_then
from rulelang.english.rules.meanings.values import Change, move, shift_change
from rulelang.errors import Senseless
from rulelang.language.combine import either, opposite
from rulelang.language.conditions import Condition, EverySuit, OddOrEven, Played
from rulelang.language.sets import ALL, CardSet, OneCard, Trait
from rulelang.language.transforms import Add, AddForEach

means = Meanings()


# ---- What is counted.


@means
def counted(phrases: Sequence[Phrase], conjunctions: Sequence[str] = ()) -> Ambiguous:
    found = any_of(phrases, conjunctions)
    readings = found.readings if isinstance(found, Ambiguous) else [found]
    group = next((phrase.noun for phrase in phrases if phrase.is_group), None)
    return Ambiguous([Counted(cards, group) for cards in readings if isinstance(cards, CardSet)])


@means
def counted_with(counted: Counted, listing: CardSet) -> Counted:
    return replace(counted, cards=either(counted.cards, listing))


@means
def counted_except(counted: Counted, removed: CardSet) -> Counted:
    return replace(counted, cards=leaving_out(counted.cards, removed))


@means
def counted_but(removed: CardSet) -> Counted:
    return Counted(opposite(removed))


@means
def not_cards(trait: str = "run") -> Counted:
    if trait == "rank":
        raise Senseless  # "Numbers" and "values" are also words for cards.
    instead = "cards next to another card" if trait == "run" else "red cards"
    raise Senseless(f'A rule can count cards, but not {trait}s. Name some, such as "{instead}".')


@means
def each_of(counted: Counted) -> CardSet:
    if counted.cards == ALL:
        raise Senseless("Every round has as many cards as players. Say which cards are counted.")
    return counted.one_by_one()


# ---- A bonus for each.


@means
def giving_each(giving: Said, each: CardSet | Trait) -> Said:
    match giving:
        case (Add(cards, number),):
            return (AddForEach(cards, number, each),)
    raise Senseless


@means
def bonus_each(bonus: Predicate, each: CardSet | Trait) -> Predicate:
    return lambda cards: giving_each(bonus(cards), each)


@means
def adds_each(change: Change, each: CardSet | Trait, link: str = "") -> Predicate:
    return bonus_each(gains(change), each)


@means
def gives_each(cards: CardSet, number: int, each: CardSet | Trait) -> Said:
    return (AddForEach(cards, number, each),)


@means
def each_first(each: CardSet | Trait, cards: CardSet, bonus: Predicate) -> Said:
    return giving_each(bonus(cards), each)


@means
def each_does(counted: Counted, effect: Said) -> Said:
    # In "each heart adds 2 to your card" the heart may be that card.
    if any(isinstance(rule, Add) and rule.cards == ALL for rule in effect):
        raise Senseless
    return giving_each(effect, each_of(counted))


@means
def shifts_by(shifts: int, number: int, to: str, cards: CardSet) -> Said:
    return shifts_change(shifts, Change("word", number), to, cards)


@means
def shifts_change(shifts: int, change: Change, to: str, cards: CardSet) -> Said:
    if to == "for":
        raise Senseless  # In "each heart takes 2 for each spade" the spades get nothing.
    return shift_change(shifts, change, to, cards)


@means
def raises_by(raises: int, cards: CardSet, number: int) -> Said:
    return move(cards, raises, number)


@means
def gains(change: Change) -> Predicate:
    return gains_points(change.number)


@means
def gains_points(number: int, shift: int = 1) -> Predicate:
    return lambda cards: (Add(cards, shift * number),)


@means
def all_per_match(gain: Predicate, per_match: Trait) -> Said:
    return giving_each(gain(ALL), per_match)


@means
def once_or_for_each(cards: CardSet, gain: Predicate) -> Ambiguous:
    """Each of those cards may get it once, or once for each of them."""
    return Ambiguous([gain(cards), giving_each(gain(cards), each_of(Counted(cards)))])


@means
def bonus_once_or_for_each(cards: CardSet, bonus: Predicate) -> Ambiguous:
    return once_or_for_each(cards, bonus)


@means
def each_time(test: Condition, branch: Said) -> Said:
    """The reading in which a bonus is given again for each such card."""
    if not isinstance(test, Played) or test.share != "any":
        raise Senseless
    if test.cards == ALL or isinstance(test.cards, OneCard):
        raise Senseless
    repeated = tuple(
        AddForEach(rule.cards, rule.number, test.cards) if isinstance(rule, Add) else rule
        for rule in branch
    )
    if repeated == branch:
        raise Senseless
    return repeated if all(isinstance(rule, Add) for rule in branch) else if_then(test, repeated)


# ---- Conditions.


@means
def odd_or_even(sort: str, counted: Counted) -> OddOrEven:
    if sort not in ("odd", "even"):
        raise Senseless
    return OddOrEven(each_of(counted), sort == "odd")


@means
def not_odd_or_even(sort: str, counted: Counted) -> Condition:
    denied = odd_or_even(sort, counted)
    return replace(denied, odd=not denied.odd)


@means
def every_suit(number: int = len(SUITS)) -> Condition:
    if number != len(SUITS):
        raise Senseless("A deck has four suits.")
    return EverySuit()
