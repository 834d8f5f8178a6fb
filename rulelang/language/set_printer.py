"""The canonical wording of sets of cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import assert_never

from rulelang.cards import RANK_NAMES, Card, plural_name
from rulelang.language.sets import (
    ALL,
    FACE,
    NUMBER,
    AddsUp,
    Both,
    ByTotal,
    CardSet,
    Crowd,
    Either,
    Except,
    Factors,
    Like,
    LongestRun,
    Matched,
    Multiples,
    Named,
    NextTo,
    OneCard,
    Range,
    Rank,
    Squares,
    is_colour,
    is_suit,
)
from rulelang.wording import listed

_MOST_CARDS_IN_WORDS = 3
_NON = (FACE, NUMBER, Named("prime"))
_Group = Crowd | Like | ByTotal
_Arithmetic = Multiples | Factors | Squares


@dataclass(frozen=True)
class Wording:
    """Without `fluent` it is the stiffer wording of release 1, which saved games and files hold.

    The parser needs both, because canonical text is read as it was printed even where the same
    words could be taken in another way.
    """

    fluent: bool

    def text(self, cards: CardSet, last: str = "and") -> str:
        match cards:
            case Named(name):
                return name if is_suit(cards) else f"{name} cards"
            case Rank(rank):
                return plural_name(rank)
            case OneCard(card):
                return f"the {_card_name(card)}"
            case Multiples(number):
                return f"multiples of {number}"
            case Factors(number):
                return f"factors of {number}"
            case Squares():
                return "square numbers"
            case Matched("rank"):
                return f"{_adjective(cards)} cards"
            case Range() | Matched() | NextTo() | AddsUp() | LongestRun():
                return f"cards {_qualifier(cards)}"
            case Crowd(trait, most):
                return f"the {'majority' if most else 'minority'} {trait}"
            case Like(trait, highest):
                return f"the {trait} of the {end_text(highest)} card"
            case ByTotal(trait, highest):
                return f"the {trait} with the {end_text(highest)} total"
            case Both(members):
                return self._described(list(members))
            case Either(members):
                return self._list(members, last, self.text)
            case Except(base, Named(name) as removed) if base == ALL and removed in _NON:
                return f"non-{name} cards"
            case Except(base, removed):
                start = "everything" if base == ALL else self.text(base)
                return f"{start} except {self.text(removed)}"
        assert_never(cards)

    def narrowed(self, cards: CardSet, last: str = "and") -> str:
        """For a place where "everything" would jar, as after "only"."""
        if not (self.fluent and isinstance(cards, Except)):
            return self.text(cards, last)
        if cards.base != ALL or cards.removed in _NON:
            return self.text(cards, last)
        if _qualifier(cards.removed) and not isinstance(cards.removed, AddsUp):
            return self._described([cards])
        return f"cards other than {self.text(cards.removed)}"

    def counted(self, cards: CardSet) -> str:
        """For a place after "no", "more" or a number, where "the" cannot stand."""
        if not self.fluent:
            text = self._countable(cards) if isinstance(cards, _Group) else self.text(cards, "or")
            return text.replace("everything except", "cards except")
        if isinstance(cards, Either):
            if all(isinstance(member, OneCard) for member in cards.members):
                return f"cards that are {self.text(cards, 'or')}"
            return self._list(cards.members, "or", self._countable)
        if isinstance(cards, Except) and cards.base != ALL:
            return f"{self._countable(cards.base)} except {self.text(cards.removed)}"
        return self._countable(cards)

    def _countable(self, cards: CardSet) -> str:
        if isinstance(cards, _Group):
            return f"cards {_qualifier(cards)}"
        text = self.narrowed(cards)
        return f"cards that are {text}" if isinstance(cards, OneCard) else text

    def is_singular(self, cards: CardSet) -> bool:
        match cards:
            case OneCard() | Crowd() | Like() | ByTotal():
                return True
            case Except(base, removed):
                return removed not in _NON if base == ALL else self._has_one_head([base])
            case Both(members):
                return self._has_one_head([m for m in members if isinstance(m, OneCard)])
            case Named() | Rank() | Multiples() | Range() | Matched() | Either():
                return False
            case Factors() | Squares() | NextTo() | AddsUp() | LongestRun():
                return False
        assert_never(cards)

    def _has_one_head(self, heads: list[CardSet]) -> bool:
        return self.fluent and any(map(self.is_singular, heads))

    def _list(self, members: Sequence[CardSet], last: str, name: Callable[[CardSet], str]) -> str:
        cards = [member.card for member in members if isinstance(member, OneCard)]
        if len(cards) == len(members) > _MOST_CARDS_IN_WORDS:
            return listed(list(map(str, cards)), last)
        # After "red kings and", a listener could not tell whether the queens are red too.
        is_plain = not any(isinstance(member, Both | Except) for member in members)
        if self.fluent and last == "and" and " and " in name(members[-2]):
            is_plain = False  # Not "cards between 2 and 4 and clubs".
        if len(cards) in (0, len(members)) and is_plain:
            return listed(list(map(name, members)), last)
        return " as well as ".join(
            self._described([member]) if isinstance(member, Except) else name(member)
            for member in members
        )

    def _described(self, members: list[CardSet]) -> str:
        """Adjectives, one noun, what qualifies it, and a clause for each member left."""
        nouns = [
            m for m in members if not (_adjective(m) or _qualifier(m) or isinstance(m, Except))
        ]
        if self.fluent:
            # "Hearts that are multiples of 3", and not the other way round.
            nouns.sort(key=lambda m: (not isinstance(m, OneCard), isinstance(m, _Arithmetic)))
        noun = min(nouns, key=lambda cards: cards in (FACE, NUMBER), default=None)
        # "Odd number cards" would mean all odd cards.
        before = [m for m in members if _adjective(m) and (noun != NUMBER or is_colour(m))]
        before.sort(key=is_colour)
        after = [m for m in members if _qualifier(m)]
        if self.fluent:
            after.sort(key=_nearness)
        words = [*map(_adjective, before)]
        words += [self.text(noun).removeprefix("the ") if noun else "cards"]
        words += map(_qualifier, after)
        are = "is" if self.fluent and isinstance(noun, OneCard) else "are"
        for member in members:
            if isinstance(member, Except):
                words.append(f"that {are} not {self._complement(member.removed)}")
            elif member not in (noun, *before, *after):
                words.append(f"that {are} {_adjective(member) or self.text(member)}")
        return ("the " if isinstance(noun, OneCard) else "") + " ".join(words)

    def _complement(self, cards: CardSet) -> str:
        """What follows "that are not"."""
        short = self.fluent and not isinstance(cards, AddsUp) and _qualifier(cards)
        return short or self.text(cards)


FLUENT, FIRST_RELEASE = Wording(fluent=True), Wording(fluent=False)


def end_text(highest: bool) -> str:
    return "highest" if highest else "lowest"


def _nearness(cards: CardSet) -> int:
    """A printed range belongs beside its noun, and a clause with "that" at the end."""
    if isinstance(cards, Range):
        return cards.worth
    return 2 + isinstance(cards, AddsUp)


def _card_name(card: Card) -> str:
    return f"{card.rank if 2 <= card.rank <= 10 else RANK_NAMES[card.rank]} of {card.suit}"


def _adjective(cards: CardSet) -> str:
    match cards:
        case Matched("rank", shared):
            return "paired" if shared else "unpaired"
        case Named(name) if is_colour(cards) or name in ("odd", "even", "prime"):
            return name
        case Named() | Rank() | OneCard() | Multiples() | Range() | Matched() | Crowd() | Like():
            return ""
        case Factors() | Squares() | NextTo() | AddsUp() | LongestRun() | ByTotal():
            return ""
        case Both() | Either() | Except():
            return ""
    assert_never(cards)


def _qualifier(cards: CardSet) -> str:
    match cards:
        case Range("between", (low, high), True) if low == high:
            return f"worth exactly {low}"
        case Range("between", (low, high), worth):
            return f"{'worth ' if worth else ''}between {low} and {high}"
        case Range(kind, (number,), True):
            return f"worth {'more' if kind == 'above' else 'less'} than {number}"
        case Range(kind, (number,)):
            return f"{kind} {number}"
        case Matched("suit" | "colour" as trait, shared):
            return f"sharing their {trait}" if shared else f"alone in their {trait}"
        case Crowd() | Like() | ByTotal():
            return f"in {FLUENT.text(cards)}"
        case NextTo():
            return "next to another card"
        case AddsUp(total):
            return f"that add up to {total} with another card"
        case LongestRun():
            return "in the longest run"
        case (
            Named() | Rank() | OneCard() | Multiples() | Factors() | Squares() | Range() | Matched()
        ):
            return ""
        case Both() | Either() | Except():
            return ""
    assert_never(cards)
