"""Words about cards that are not yet a set, and the sets that a list of them can be."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulelang.english.parser.meanings import Ambiguous
from rulelang.errors import Senseless
from rulelang.language.combine import both, either, is_empty, may_overlap, without
from rulelang.language.printer import set_text
from rulelang.language.sets import (
    ALL,
    NUMBER,
    ByTotal,
    CardSet,
    Crowd,
    Like,
    LongestRun,
    Multiples,
    Named,
    OneCard,
    Range,
    Rank,
    is_suit,
)

_OneARound = Crowd | Like | ByTotal | LongestRun


@dataclass(frozen=True)
class Piece:
    """One word or so of a phrase.

    A `digit` is a rank written like a count ("two"), and a `blank` is the word "card".
    A `group` stands for its cards, but several of them make one, as with "pair".
    """

    role: Literal["adjective", "noun", "digit", "blank", "group", "qualifier"]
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
    is_group: bool = False
    # It says "played", which leaves its cards as they are.
    is_played: bool = False

    @property
    def cards(self) -> CardSet:
        cards = both(*self.before, self.noun or ALL, *self.after)
        described = len((*self.before, *self.after)) + (self.noun not in (None, ALL)) > 1
        if described and is_empty(cards):
            raise Senseless(f'There are no "{set_text(cards)}" in the deck.')
        return cards

    @property
    def is_just_number(self) -> bool:
        return replace(self, is_played=False) == Phrase((NUMBER,), None, ())


@dataclass(frozen=True)
class Counted:
    """Some cards to count, and the group that they were named by, if any."""

    cards: CardSet
    group: CardSet | None = None

    def one_by_one(self) -> CardSet:
        # In "the majority suit except kings" it is plain that cards are counted.
        if self.group and (self.group == self.cards or not isinstance(self.group, _OneARound)):
            name = set_text(self.group)
            name = f"cards in {name}" if isinstance(self.group, Crowd | Like | ByTotal) else name
            raise Senseless(
                "A rule can count cards, but not pairs, runs, suits or colours. "
                f'To count each of their cards, say "{name}".'
            )
        return self.cards

    def several(self) -> CardSet:
        """A round has one majority suit, so "at least 2" or "more" can only be of its cards."""
        return self.cards if isinstance(self.group, _OneARound) else self.one_by_one()


def leaving_out(base: CardSet, removed: CardSet) -> CardSet:
    if base != ALL and not may_overlap(base, removed):
        raise Senseless(f"There are no {set_text(removed)} among {set_text(base)} to leave out.")
    return without(base, removed)


def any_of(phrases: Sequence[Phrase], joins: Sequence[str]) -> CardSet | Ambiguous:
    sets = [phrase.cards for phrase in phrases]
    if any(phrase.is_blank for phrase in phrases):
        raise Senseless
    if len(phrases) == 1:
        return sets[0]
    _require_list(phrases, joins)
    readings = [either(*sets), *_shared_readings(phrases)]
    if (
        tuple(joins) == ("and",)
        and None in (phrases[0].noun, phrases[1].noun)
        and may_overlap(*sets)
    ):
        # "Above 4 and below 10" is one band of ranks, and "red and odd cards" may be too.
        ends = [[c.kind for c in p.after if isinstance(c, Range)] for p in phrases]
        if sorted(ends) == [["above"], ["below"]] and phrases[1].noun is None:
            return both(*sets)
        readings.append(both(*sets))
    return Ambiguous(readings)


def one_or_another(phrases: Sequence[Phrase]) -> CardSet | Ambiguous:
    """The cards of an aim or a condition, where "the card" and "the number" are any card."""
    if len(phrases) == 1 and (phrases[0].is_just_number or phrases[0].is_blank):
        return ALL
    return any_of(phrases, ["or"] * (len(phrases) - 1))


def _require_list(phrases: Sequence[Phrase], joins: Sequence[str]) -> None:
    """Strikes out what nobody would hear as a list, so that it can be heard as two rules."""
    commas = [join == "comma" for join in joins]
    if commas != sorted(commas, reverse=True) or (joins[-1] == "comma and" and not any(commas)):
        raise Senseless
    sorts = {"card" if isinstance(p.noun, Rank | OneCard) else is_suit(p.cards) for p in phrases}
    if all(commas) and sorts not in ({"card"}, {True}):
        raise Senseless
    # In "for each spade played, hearts get +1" the comma ends a clause.
    if all(commas) and phrases[0].is_played and not phrases[-1].is_played:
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
