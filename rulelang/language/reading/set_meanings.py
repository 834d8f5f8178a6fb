"""What the productions of sets.lark mean."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from rulelang.cards import Card
from rulelang.errors import Senseless
from rulelang.language.combine import alike, both, either, is_empty, may_overlap, opposite, without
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
    is_suit,
)
from rulelang.parsing.grammar import Ambiguous

Meaning = TypeVar("Meaning", bound=Callable[..., object])


class Registry(dict[str, Callable[..., object]]):
    """Meanings by the alias that the grammar gives them."""

    def __call__(self, *aliases: str) -> Callable[[Meaning], Meaning]:
        def register(meaning: Meaning) -> Meaning:
            self.update(dict.fromkeys(aliases, meaning))
            return meaning

        return register


means = Registry()


@dataclass(frozen=True)
class Piece:
    """One word or so of a phrase.

    A `digit` is a rank written like a count ("two"), and a `blank` is the word "card".
    """

    role: Literal["adjective", "noun", "digit", "blank", "qualifier"]
    cards: CardSet


@dataclass(frozen=True)
class Phrase:
    """Adjectives, a noun and qualifiers, kept apart because a list may share them."""

    before: tuple[CardSet, ...]
    noun: CardSet | None
    after: tuple[CardSet, ...]
    is_digit: bool = False
    has_clause: bool = False
    # Only "the card" or "those", which point at something that was not said.
    is_blank: bool = False

    @property
    def cards(self) -> CardSet:
        cards = both(*self.before, self.noun or ALL, *self.after)
        described = len((*self.before, *self.after)) + (self.noun not in (None, ALL)) > 1
        if described and is_empty(cards):
            raise Senseless(f'There are no "{set_text(cards)}" in the deck.')
        return cards

    @property
    def is_just_number(self) -> bool:
        return self == Phrase((NUMBER,), None, ())


def named(name: str | Card) -> CardSet:
    if isinstance(name, Card):
        return OneCard(name)
    return {"paired": PAIRED, "unpaired": UNPAIRED}.get(name, Named(name))


def _cards(part: Piece | CardSet) -> CardSet:
    return part.cards if isinstance(part, Piece) else part


means("adjective")(lambda name: Piece("adjective", named(name)))
means("noun")(lambda name: Piece("noun", named(name)))
means("any_card")(lambda: Piece("blank", ALL))
means("every_card")(lambda: Piece("noun", ALL))
means("determined")(lambda phrase: replace(phrase, is_blank=False))
means("opposite")(opposite)
means("one_rank")(lambda rank: Piece("digit" if 2 <= rank <= 10 else "noun", Rank(rank)))
means("ranks")(lambda *ranks: Piece("noun", either(*map(Rank, ranks))))
means("card_in_words")(lambda rank, suit: Piece("noun", OneCard(Card(rank, suit))))
means("non")(lambda piece: replace(piece, cards=opposite(piece.cards)))
means("qualifier")(lambda part: Piece("qualifier", _cards(part)))
means("is_not")(lambda part: Piece("qualifier", opposite(_cards(part))))
means("no_qualifier")(lambda: Piece("qualifier", ALL))
means("played_twice")(lambda: Piece("qualifier", PAIRED))
means("played_once")(lambda: Piece("qualifier", UNPAIRED))
means("alone")(lambda trait: Piece("qualifier", Matched(trait, False)))
means("sharing")(lambda trait: Piece("qualifier", Matched(trait, True)))
means("lone_group")(lambda trait: Piece("noun", Matched(trait, False)))
means("shared_group")(lambda trait: Piece("noun", Matched(trait, True)))
means("negative")(lambda number: -number)
means("worth_exactly")(lambda n: Piece("qualifier", Range("between", (n, n), worth=True)))
means("as_well_as")(either)


@means("all_except")
def all_except(base: CardSet, removed: CardSet) -> CardSet:
    if base != ALL and not may_overlap(base, removed):
        raise Senseless(f"There are no {set_text(removed)} among {set_text(base)} to leave out.")
    return without(base, removed)


@means("multiples")
def multiples(*numbers: int) -> Piece:
    if 0 in numbers:
        raise Senseless("No card is a multiple of 0.")
    return Piece("noun", either(*map(Multiples, numbers)))


@means("bound")
def bound(kind: str, number: int) -> Piece:
    edge = number + {"least": -1, "most": 1}.get(kind, 0)
    return Piece("qualifier", above(edge) if kind in ("above", "least") else below(edge))


means("onward")(lambda number, kind: bound(kind, number))
means("at_least")(lambda number: bound("least", number))
means("divisible")(lambda number: Piece("qualifier", multiples(number).cards))


@means("between")
def between(low: int, high: int) -> Piece:
    if low > high:
        raise Senseless(f"No card is from {low} up to {high}. An ace is 1, and a king is 13.")
    return Piece("qualifier", Range("between", (low, high)))


@means("worth")
def worth(piece: Piece) -> Piece:
    if not isinstance(piece.cards, Range):
        raise Senseless
    return Piece("qualifier", replace(piece.cards, worth=True))


@means("crowd")
def crowd(*parts: Any) -> Piece:
    most, trait = sorted(parts, key=lambda part: isinstance(part, str))
    return Piece("noun", Crowd(trait, bool(most)))


@means("like")
def like(trait: Trait, end: str) -> Piece:
    return Piece("noun", Like(trait, end.startswith("high")))


@means("unlike")
def unlike(trait: Trait, end: str) -> Piece:
    if trait != "colour":
        raise Senseless(f"A {trait} has no opposite.")
    return Piece("noun", opposite(like(trait, end).cards))


@means("plain")
def plain(*pieces: Piece) -> Phrase | Ambiguous:
    before = tuple(piece.cards for piece in pieces if piece.role == "adjective")
    after = tuple(p.cards for p in pieces if p.role == "qualifier" and p.cards != ALL)
    noun = next((piece for piece in pieces if piece.role in ("noun", "digit", "blank")), None)
    is_digit = noun is not None and noun.role == "digit"
    by_print = any(isinstance(cards, Range) and not cards.worth for cards in after)
    if noun and isinstance(noun.cards, Rank) and by_print:
        raise Senseless  # "Aces above kings" is an order.
    phrase = Phrase(before, noun.cards if noun else None, after, is_digit)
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


_PARITIES = (Named("odd"), Named("even"), Named("prime"))
_SORTS_OF_NUMBER = (*_PARITIES, opposite(Named("prime")))


@means("with_clause")
def with_clause(phrase: Phrase, clause: Piece) -> Phrase:
    if phrase.is_just_number:
        phrase = Phrase((), ALL, ())
    return replace(phrase, after=(*phrase.after, clause.cards), has_clause=True, is_blank=False)


@means("glossed")
def glossed(phrase: Phrase, gloss: CardSet) -> Phrase:
    if not alike(phrase.cards, gloss):
        raise Senseless(f"Here {set_text(phrase.cards)} are not the same as {set_text(gloss)}.")
    return phrase


@means("complement")
def complement(*parts: Phrase | str) -> CardSet | Ambiguous:
    """What follows "that are": there, "red and odd" is both at once."""
    phrases, joins = _split(parts)
    if joins == ["and"] and phrases[1].noun is None and may_overlap(*(p.cards for p in phrases)):
        return both(*(phrase.cards for phrase in phrases))
    return any_of(*parts)


@means("list")
def any_of(*parts: Phrase | str) -> CardSet | Ambiguous:
    phrases, joins = _split(parts)
    sets = [phrase.cards for phrase in phrases]
    if any(phrase.is_blank for phrase in phrases):
        raise Senseless
    if len(phrases) == 1:
        return sets[0]
    _require_list(phrases, joins)
    readings = [either(*sets), *_shared_readings(phrases)]
    if joins == ["and"] and None in (phrases[0].noun, phrases[1].noun) and may_overlap(*sets):
        # "Above 4 and below 10" is one band of ranks, and "red and odd cards" may be too.
        ends = [[c.kind for c in p.after if isinstance(c, Range)] for p in phrases]
        if sorted(ends) == [["above"], ["below"]] and phrases[1].noun is None:
            return both(*sets)
        readings.append(both(*sets))
    return Ambiguous(readings)


def _split(parts: Sequence[Phrase | str]) -> tuple[list[Phrase], list[str]]:
    phrases = [part for part in parts if isinstance(part, Phrase)]
    joins = " ".join(part if isinstance(part, str) else "|" for part in parts).split("|")
    return phrases, [join.strip() for join in joins[1:-1]]


def _require_list(phrases: Sequence[Phrase], joins: Sequence[str]) -> None:
    """Strikes out what nobody would hear as a list, so that it can be heard as two rules."""
    commas = [join == "comma" for join in joins]
    if commas != sorted(commas, reverse=True) or (joins[-1] == "comma and" and not any(commas)):
        raise Senseless
    sorts = {"card" if isinstance(p.noun, Rank | OneCard) else is_suit(p.cards) for p in phrases}
    if all(commas) and sorts not in ({"card"}, {True}):
        raise Senseless
    for earlier, join, later in zip(phrases, joins, phrases[1:], strict=False):
        # In "that are not hearts or spades" and "multiples of 3 or 4", the word before goes on.
        if earlier.has_clause and (join == "or" or later.noun is None):
            raise Senseless
        if later.is_digit and (isinstance(earlier.noun, Multiples) or earlier.after):
            raise Senseless


def _shared_readings(phrases: Sequence[Phrase]) -> Iterator[CardSet]:
    """The readings in which a word of one member describes the others too."""
    first, last = phrases[0], phrases[-1]
    changes: list[Callable[[Phrase], Phrase]] = []
    if first.noun not in (None, ALL) or first.after or len(first.before) > 1:
        lead = first.before if first.noun != ALL or first.after else first.before[:-1]
        changes.append(lambda p: replace(p, before=(*lead, *p.before)))
        changes.append(lambda p: replace(p, noun=p.noun or first.noun))
    if last.noun not in (None, ALL) or last.before:
        changes.append(lambda p: p if p.after else replace(p, after=last.after))
        changes.append(lambda p: replace(p, noun=p.noun or last.noun))
    if len(last.before) > 1:
        changes.append(lambda p: p if p.noun else replace(p, before=p.before + last.before[1:]))
    if isinstance(last.noun, OneCard):
        suit = Named(last.noun.card.suit)
        changes.append(lambda p: replace(p, after=(suit,)) if isinstance(p.noun, Rank) else p)
    for change in changes:
        try:
            yield either(*(change(phrase).cards for phrase in phrases))
        except Senseless:
            continue
