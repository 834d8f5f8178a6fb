"""What the productions of sets.lark mean."""

from collections.abc import Sequence
from dataclasses import replace

from rulelang.cards import Card
from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.card_phrases import Phrase, Piece, any_of, leaving_out
from rulelang.errors import Senseless
from rulelang.language.combine import alike, both, either, may_overlap, opposite
from rulelang.language.printer import set_text
from rulelang.language.sets import (
    ALL,
    NUMBER,
    PAIRED,
    UNPAIRED,
    CardSet,
    Crowd,
    Like,
    Matched,
    Multiples,
    Named,
    OneCard,
    Range,
    Rank,
    Trait,
    above,
    below,
)

means = Meanings()
_PARITIES = (Named("odd"), Named("even"), Named("prime"))
_SORTS_OF_NUMBER = (*_PARITIES, opposite(Named("prime")))


# ---- Lists and phrases.


@means
def all_except(union: CardSet, removed: CardSet) -> CardSet:
    return leaving_out(union, removed)


@means
def all_but(removed: CardSet) -> CardSet:
    return opposite(removed)


@means
def as_well_as(union: CardSet, listing: CardSet) -> CardSet:
    return either(union, listing)


@means
def listing(phrases: Sequence[Phrase], conjunctions: Sequence[str] = ()) -> CardSet | Ambiguous:
    return any_of(phrases, conjunctions)


@means
def conjunction(comma: str = "", join: str = "") -> str:
    return f"{comma} {join}".strip()


@means
def determined(plain: Phrase) -> Phrase:
    return replace(plain, is_blank=False)


@means
def plain(
    adjectives: Sequence[Piece] = (),
    noun: Piece | None = None,
    bound: Piece | None = None,
    qualifiers: Sequence[Piece] = (),
) -> Phrase | Ambiguous:
    before = tuple(piece.cards for piece in adjectives)
    after = tuple(p.cards for p in (bound, *qualifiers) if p and p.cards != ALL)
    is_digit = noun is not None and noun.role == "digit"
    by_print = any(isinstance(cards, Range) and not cards.worth for cards in after)
    if noun and isinstance(noun.cards, Rank) and by_print:
        raise Senseless  # "Aces above kings" is an order.
    phrase = Phrase(
        before,
        noun.cards if noun else None,
        after,
        is_digit,
        is_group=noun is not None and noun.role == "group",
        is_played=any(piece.cards == ALL for piece in qualifiers),
    )
    if noun and noun.role == "blank" and not before and not after:
        return replace(phrase, is_blank=True)
    if before[-1:] != (NUMBER,) or phrase.is_just_number:
        return phrase
    # "Number" may be only a noun: "odd numbers" and "numbers over 7" include the king.
    as_noun = Phrase(before[:-1], phrase.noun or ALL, after)
    if any(cards in _SORTS_OF_NUMBER for cards in before[-2:-1]):
        return as_noun
    if noun:
        return phrase
    if before == (NUMBER,) or before[-2] in (PAIRED, UNPAIRED):
        return as_noun
    return Ambiguous([replace(phrase, noun=ALL), as_noun])


@means
def with_clause(phrase: Phrase, clause: Piece) -> Phrase:
    if phrase.is_just_number:
        phrase = Phrase((), ALL, ())
    return replace(phrase, after=(*phrase.after, clause.cards), has_clause=True, is_blank=False)


@means
def glossed(phrase: Phrase, listing: CardSet) -> Phrase:
    if not alike(phrase.cards, listing):
        raise Senseless(f"Here {set_text(phrase.cards)} are not the same as {set_text(listing)}.")
    return phrase


@means
def complement(plains: Sequence[Phrase], conjunctions: Sequence[str] = ()) -> CardSet | Ambiguous:
    """What follows "that are": there, "red and odd" is both at once."""
    if tuple(conjunctions) == ("and",) and plains[1].noun is None:
        first, second = (plain.cards for plain in plains)
        if may_overlap(first, second):
            return both(first, second)
    return any_of(plains, conjunctions)


# ---- Adjectives and nouns.


def _named(name: str | Card) -> CardSet:
    if isinstance(name, Card):
        return OneCard(name)
    return {"paired": PAIRED, "unpaired": UNPAIRED}.get(name, Named(name))


@means
def adjective(colour: str = "", sort: str = "", numbers: str = "") -> Piece:
    return Piece("adjective", _named(colour or sort or numbers))


@means
def non_adjective(adjective: Piece) -> Piece:
    return replace(adjective, cards=opposite(adjective.cards))


@means
def noun(name: str | Card) -> Piece:
    return Piece("noun", _named(name))


@means
def named_group(groups: str) -> Piece:
    return Piece("group", _named(groups))


@means
def cards_of(group: Piece) -> Piece:
    return Piece("noun", group.cards)


@means
def suit_noun(suit: str) -> Piece:
    return Piece("noun", Named(suit))


@means
def of_colour(colour: str) -> Piece:
    return Piece("noun", Named(colour))


@means
def non_noun(noun: Piece) -> Piece:
    return replace(noun, cards=opposite(noun.cards))


@means
def any_card() -> Piece:
    return Piece("blank", ALL)


@means
def every_card() -> Piece:
    return Piece("noun", ALL)


@means
def one_rank(rank: int) -> Piece:
    return Piece("digit" if 2 <= rank <= 10 else "noun", Rank(rank))


@means
def plural_rank(ranks: int) -> Piece:
    return Piece("noun", Rank(ranks))


@means
def several_ranks(ranks: Sequence[int]) -> Piece:
    return Piece("noun", either(*map(Rank, ranks)))


@means
def several_plurals(plurals: Sequence[int]) -> Piece:
    return several_ranks(plurals)


@means
def several_suits(symbols: Sequence[str]) -> Piece:
    return Piece("noun", either(*map(Named, symbols)))


@means
def card_in_words(rank: int, suit: str) -> Piece:
    return Piece("noun", OneCard(Card(rank, suit)))


@means
def multiples(numbers: Sequence[int]) -> Piece:
    if 0 in numbers:
        raise Senseless("No card is a multiple of 0.")
    return Piece("noun", either(*map(Multiples, numbers)))


# ---- What may follow a noun.


@means
def in_group(group: Piece) -> Piece:
    return Piece("qualifier", group.cards)


@means
def not_in_group(group: Piece) -> Piece:
    return Piece("qualifier", opposite(group.cards))


@means
def that_are(complement: CardSet) -> Piece:
    return Piece("qualifier", complement)


@means
def that_are_not(complement: CardSet) -> Piece:
    return Piece("qualifier", opposite(complement))


@means
def is_not(qualifier: Piece) -> Piece:
    return Piece("qualifier", opposite(qualifier.cards))


@means
def no_qualifier() -> Piece:
    return Piece("qualifier", ALL)


@means
def played_twice() -> Piece:
    return Piece("qualifier", PAIRED)


@means
def played_once() -> Piece:
    return Piece("qualifier", UNPAIRED)


@means
def alone(trait: Trait) -> Piece:
    return Piece("qualifier", Matched(trait, False))


@means
def only_one_of(trait: Trait) -> Piece:
    return lone_group(trait)


@means
def sharing(trait: Trait) -> Piece:
    return Piece("qualifier", Matched(trait, True))


@means
def worth_exactly(number: int) -> Piece:
    return Piece("qualifier", Range("between", (number, number), worth=True))


@means
def worth(bound: Piece) -> Piece:
    if not isinstance(bound.cards, Range):
        raise Senseless
    return Piece("qualifier", replace(bound.cards, worth=True))


@means
def bound(bound: str, level: int) -> Piece:
    edge = level + {"least": -1, "most": 1}.get(bound, 0)
    return Piece("qualifier", above(edge) if bound in ("above", "least") else below(edge))


@means
def onward(level: int, onward: str) -> Piece:
    return bound(onward, level)


@means
def or_more(level: int) -> Piece:
    return bound("least", level)


@means
def divisible(number: int) -> Piece:
    return Piece("qualifier", multiples([number]).cards)


@means
def between(levels: tuple[int, int]) -> Piece:
    low, high = levels
    if low > high:
        raise Senseless(f"No card is from {low} up to {high}. An ace is 1, and a king is 13.")
    return Piece("qualifier", Range("between", (low, high)))


@means
def hundred_and(hundreds: int, number: int) -> int:
    if number >= hundreds:
        raise Senseless
    return hundreds + number


@means
def negative(number: int) -> int:
    return -number


# ---- Sets that depend on the round.


@means
def crowd(crowd: int, trait: Trait) -> Piece:
    return Piece("group", Crowd(trait, most=bool(crowd)))


@means
def played_most(trait: Trait, often: int) -> Piece:
    return Piece("group", Crowd(trait, most=bool(often)))


@means
def lone_group(trait: Trait) -> Piece:
    return Piece("noun", Matched(trait, False))


@means
def unique_group(trait: Trait) -> Piece:
    # "Three unique suits" are three different ones, however many cards each has.
    return Piece("group", Matched(trait, False))


@means
def shared_group(trait: Trait) -> Piece:
    return Piece("group", Matched(trait, True))


@means
def like(trait: Trait, end: str) -> Piece:
    return Piece("group", Like(trait, end.startswith("high")))


@means
def unlike(trait: Trait, end: str) -> Piece:
    if trait != "colour":
        raise Senseless(f"A {trait} has no opposite.")
    return Piece("group", opposite(like(trait, end).cards))
