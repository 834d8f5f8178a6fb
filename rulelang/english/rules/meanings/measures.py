"""What the productions of measures.lark mean."""

from rulelang.cards import RANKS
from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.clauses import UNSCOPED, Predicate, Said
from rulelang.errors import Senseless
from rulelang.language.measures import (
    DigitSum,
    GroupTotal,
    Halved,
    Letters,
    OfRank,
    OfValue,
    Remainder,
    Squared,
)
from rulelang.language.printer import rule_text, set_text
from rulelang.language.sets import ALL, PAIRED, ByTotal, CardSet, Trait, printed
from rulelang.language.tree import Extreme, Trump

means = Meanings()


# ---- The measures. Each is a predicate, waiting for its cards.


@means
def digit_sum() -> Predicate:
    return lambda cards: (DigitSum(cards),)


@means
def remainder(number: int) -> Predicate:
    if number < 2:
        raise Senseless("For a remainder, divide by 2 or more.")
    return lambda cards: (Remainder(cards, number),)


@means
def letter_count() -> Predicate:
    return lambda cards: (Letters(cards),)


@means
def squares(link: str = "") -> Predicate:
    return lambda cards: (Squared(cards),)


@means
def group_total(trait: Trait = "rank", same_trait: Trait | None = None) -> Predicate:
    return lambda cards: (GroupTotal(cards, same_trait or trait),)


@means
def pair_total(link: str) -> Predicate:
    def predicate(cards: CardSet) -> Said:
        if cards != PAIRED:
            raise Senseless
        return worth_measure(link, group_total("rank"))(cards)

    return predicate


def _halving(number: int, rounding: str) -> list[Predicate]:
    """Both ways of rounding, unless one was said."""
    if number != 2:
        raise Senseless(
            "Values are whole numbers, and can be divided only by 2. Multiply the other cards."
        )
    ways: dict[str, Predicate] = {
        "down": lambda cards: (Halved(cards, False),),
        "up": lambda cards: (Halved(cards, True),),
    }
    return [ways[rounding]] if rounding else list(ways.values())


@means
def halves(link: str = "", number: int = 2, rounding: str = "") -> Ambiguous:
    return Ambiguous(_halving(number, rounding))


# ---- The cards that are measured.


@means
def measures_all(measured: Predicate, numbers: str = "") -> Said:
    return measured(ALL)


@means
def worth_measure(link: str, measure: Predicate) -> Predicate:
    if link == "get":
        raise Senseless('A card can be worth that, but cannot gain it. Say "are worth".')
    return measure


@means
def use_measure(measure: Predicate, cards: CardSet | None = None) -> Said:
    return measure(cards) if cards else (UNSCOPED, *measure(ALL))


@means
def add_digits(cards: CardSet | None = None) -> Said:
    return use_measure(digit_sum(), cards)


@means
def count_letters() -> Said:
    return use_measure(letter_count())


@means
def use_remainder(number: int, cards: CardSet | None = None) -> Said:
    return use_measure(remainder(number), cards)


@means
def square(cards: CardSet = ALL, numbers: str = "") -> Said:
    return (Squared(cards),)


@means
def halve(cards: CardSet, number: int = 2, rounding: str = "") -> Ambiguous:
    return Ambiguous([way(cards) for way in _halving(number, rounding)])


@means
def add_together(trait: Trait = "rank", same_trait: Trait | None = None) -> Said:
    return group_total(trait, same_trait)(ALL)


# ---- A measure that picks the winner.


@means
def card_with(subject: CardSet, by_measure: Said) -> Said:
    if subject != ALL:
        raise Senseless
    return by_measure


@means
def pick_measure(extreme: Extreme, measure: Predicate) -> Said | Ambiguous:
    (rule,) = measure(ALL)
    if isinstance(rule, GroupTotal) and extreme.place == 1:
        # The cards of the best suit may all tie, or keep their order.
        return Ambiguous([(rule, extreme), (Trump(ByTotal(rule.trait, extreme.highest)),)])
    return rule, extreme


@means
def pick_letters(letters: int) -> Said | Ambiguous:
    return pick_measure(Extreme(bool(letters)), letter_count())


@means
def best_are(by_measure: Said, listing: CardSet) -> Said:
    rule, aim = by_measure[0], by_measure[-1]
    if not isinstance(rule, OfRank | OfValue) or not isinstance(aim, Extreme) or aim.place > 1:
        raise Senseless
    best = (max if aim.highest else min)(map(rule.of, RANKS))
    if {rule.of(card.rank) for card in printed(listing) or ()} != {best}:
        raise Senseless(f'If "{rule_text(rule)}", the best are not {set_text(listing)}.')
    return by_measure
