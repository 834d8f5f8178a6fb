"""What the productions of conditions.lark mean."""

from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.card_phrases import Counted, Phrase
from rulelang.english.rules.clauses import (
    AS_USUAL,
    FRAGMENT,
    USUAL_ORDER,
    Predicate,
    Remark,
    Said,
    denied,
    rules_in,
)
from rulelang.english.rules.examples import unmarked
from rulelang.english.rules.joining import join
from rulelang.errors import Senseless
from rulelang.language.combine import opposite
from rulelang.language.conditions import (
    Condition,
    More,
    OddOrEven,
    Played,
    Total,
    at_least,
)
from rulelang.language.sets import ALL, CardSet, Named, Range, is_colour
from rulelang.language.tree import HIGHEST, If

means = Meanings()


@means
def if_then(test: Condition, branch: Said, other_branch: Said = ()) -> Said:
    first, second = rules_in(branch), rules_in(other_branch)
    if not first and not second:
        raise Senseless
    if not first and second == (HIGHEST,):
        raise Senseless('Say what happens instead, as in "if a king is played, lowest wins".')
    remarks = (
        c
        for said, own, other in ((branch, first, second), (other_branch, second, first))
        for c in unmarked(said)
        if isinstance(c, Remark) and c not in (FRAGMENT, AS_USUAL, USUAL_ORDER)
        # "Otherwise there are no trumps" is not at odds with a trump in the other branch.
        if denied(c, own) or not denied(c, other)
    )
    return (If(test, first, second), *remarks)


@means
def unless(test: Condition, branch: Said, other_branch: Said = ()) -> Said:
    return if_then(test, other_branch, branch)


@means
def in_rounds_with(how_many: Condition, branch: Said, other_branch: Said = ()) -> Said:
    return if_then(how_many, branch, other_branch)


@means
def in_rounds_without(some: CardSet, branch: Said, other_branch: Said = ()) -> Said:
    return if_then(none_of(some), branch, other_branch)


@means
def by_parity(test: Condition, branch: Said, sort: str, other_branch: Said) -> Said:
    """In "if the total is even, …, if it's odd, …" the second "if" is an "otherwise"."""
    other = {"odd": "even", "even": "odd"}.get(sort)
    is_count = isinstance(test, OddOrEven) and other == ("odd" if test.odd else "even")
    if not is_count and not (isinstance(test, Total) and test.kind == other):
        raise Senseless
    return if_then(test, branch, other_branch)


@means
def if_these(test: Condition, cards: CardSet, does: Predicate, others: CardSet) -> Said:
    return if_then(test, does(cards), does(others))


@means
def two_rules(first: Said, joint: str, second: Said) -> Said | Ambiguous:
    if joint == "otherwise":
        raise Senseless  # It belongs to the "if".
    # In "lowest wins, but it's normal if a king is played", the "if" is the remark's alone.
    is_but = joint in ("but", "later")
    if second == (USUAL_ORDER,) or (second == (AS_USUAL,) and is_but):
        raise Senseless
    if first == (USUAL_ORDER,) and not is_but and second != (HIGHEST,):
        raise Senseless
    return join(first, joint, second)


@means
def both_rules(first: Said, second: Said) -> Said:
    return first + second


@means
def any_played(cards: CardSet) -> Condition:
    return Played(cards, "any")


@means
def one_of(some: CardSet) -> Condition:
    return Played(some, "any")


@means
def none_played(cards: CardSet) -> Condition:
    return Played(cards, "no")


@means
def none_of(some: CardSet) -> Condition:
    return Played(some, "no")


@means
def all_of(cards: CardSet) -> Condition:
    return Played(opposite(cards), "no")


@means
def more_of(counted: Counted, than: Counted) -> Condition:
    return More(counted.several(), than.several())


@means
def fewer_of(counted: Counted, than: Counted) -> Condition:
    return more_of(than, counted)


@means
def most(cards: CardSet) -> Condition:
    if cards == ALL:
        raise Senseless("That is true of every round.")
    return Played(cards, "most")


@means
def are_most(cards: CardSet) -> Condition:
    # The majority suit need not be more than half of the cards.
    if not is_colour(cards) and cards not in (Named("odd"), Named("even")):
        raise Senseless
    return most(cards)


@means
def at_least_so_many(number: int, cards: CardSet) -> Condition:
    if condition := at_least(number, cards):
        return condition
    raise Senseless("Every round has at least 0 of anything.")


@means
def or_more_of(number: int, counted: Counted) -> Condition:
    # There is a pair just when there is a paired card.
    return at_least_so_many(number, counted.several() if number > 1 else counted.cards)


@means
def more_than_so_many(bound: str, number: int, counted: Counted) -> Condition:
    if bound not in ("above", "least"):
        raise Senseless('Turn the condition round, and say "at least" so many.')
    return or_more_of(number + (bound == "above"), counted)


@means
def total(plain: Phrase) -> Condition:
    match plain.cards:
        case Named("odd" | "even" as kind):
            return Total("odd" if kind == "odd" else "even")
        case Range("above" | "below" as kind, (number,), False):
            return Total("above" if kind == "above" else "below", number)
    raise Senseless("A total can be odd, even, above a number or below one.")
