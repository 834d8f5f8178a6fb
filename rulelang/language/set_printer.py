"""The canonical wording of sets of cards: single sets by their forms, and how those are joined."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rulelang.cards import RANK_NAMES, plural_name
from rulelang.language.sets import (
    ALL,
    FACE,
    NUMBER,
    AddsUp,
    Both,
    CardSet,
    Either,
    Except,
    Factors,
    Multiples,
    Named,
    OneCard,
    Range,
    Squares,
    is_colour,
)
from rulelang.wording import listed

_MOST_CARDS_IN_WORDS = 3
_NON = (FACE, NUMBER, Named("prime"))
_Arithmetic = Multiples | Factors | Squares


def rank_name(rank: int) -> str:
    return str(rank) if 2 <= rank <= 10 else RANK_NAMES.get(rank, str(rank))


PLAIN_SLOTS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(("number", "name", "kind", "trait"), str),
    "plural": plural_name,
    "card": lambda card: f"{rank_name(card.rank)} of {card.suit}",
    "edge": lambda numbers: str(numbers[0]),
    "point": lambda numbers: str(numbers[0]),
    "span": lambda numbers: f"{numbers[0]} and {numbers[1]}",
}


@dataclass(frozen=True)
class Wording:
    """Without `fluent` it is the stiffer wording of release 1, which saved games and files hold."""

    fluent: bool

    def text(self, cards: CardSet, last: str = "and") -> str:
        match cards:
            case Both(members):
                return self._described(list(members))
            case Either(members):
                return self._list(members, last, self.text)
            case Except(base, Named(name) as removed) if base == ALL and removed in _NON:
                return f"non-{name} cards"
            case Except(base, removed):
                start = "everything" if base == ALL else self.text(base)
                return f"{start} except {self.text(removed)}"
        return _single(cards)

    def narrowed(self, cards: CardSet, last: str = "and") -> str:
        """For a place where "everything" would jar, as after "only"."""
        if not (self.fluent and isinstance(cards, Except)):
            return self.text(cards, last)
        if cards.base != ALL or cards.removed in _NON:
            return self.text(cards, last)
        if _qualifier(cards.removed) and not isinstance(cards.removed, AddsUp):
            return self._described([cards])
        return f"cards other than {self.text(cards.removed)}"

    def majority(self, cards: CardSet) -> str:
        """For "most cards are", where a list with commas and "and" could run on into the rule."""
        match cards:
            case Except(Either((_, _, _, *_)) as base, removed):
                return f"{self.text(base, 'or')} except {self.text(removed)}"
        return self.narrowed(cards, "or")

    def counted(self, cards: CardSet) -> str:
        """For a place after "no", "more" or a number, where "the" cannot stand."""
        if not self.fluent:
            text = self._countable(cards) if _is_group(cards) else self.text(cards, "or")
            return text.replace("everything except", "cards except")
        if isinstance(cards, Either):
            if all(isinstance(member, OneCard) for member in cards.members):
                return f"cards that are {self.text(cards, 'or')}"
            return self._list(cards.members, "or", self._countable)
        if isinstance(cards, Except) and cards.base != ALL:
            return f"{self._countable(cards.base)} except {self.text(cards.removed)}"
        return self._countable(cards)

    def _countable(self, cards: CardSet) -> str:
        if _is_group(cards):
            return f"cards {_qualifier(cards)}"
        text = self.narrowed(cards)
        return f"cards that are {text}" if isinstance(cards, OneCard) else text

    def is_singular(self, cards: CardSet) -> bool:
        match cards:
            case Except(base, removed):
                return removed not in _NON if base == ALL else self._has_one_head([base])
            case Both(members):
                return self._has_one_head([m for m in members if isinstance(m, OneCard)])
        return _single(cards).startswith("the ")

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


@lru_cache(maxsize=1024)
def _single(cards: CardSet) -> str:
    """The words of a single set, and none for a combined one. They say how it joins others."""
    return cards.form.filled(cards, PLAIN_SLOTS) if cards.forms else ""


def _is_group(cards: CardSet) -> bool:
    """Such as "the majority suit"."""
    return _single(cards).startswith("the ") and not isinstance(cards, OneCard)


def _adjective(cards: CardSet) -> str:
    """What it puts before a noun, as "red" in "red kings"."""
    word, _, noun = _single(cards).partition(" ")
    return word if noun == "cards" and cards not in (ALL, FACE, NUMBER) else ""


def _qualifier(cards: CardSet) -> str:
    """What it puts after a noun, as "above 7" in "hearts above 7"."""
    noun, _, rest = _single(cards).partition(" ")
    return rest if noun == "cards" else f"in {_single(cards)}" * _is_group(cards)


def _nearness(cards: CardSet) -> int:
    """A printed range belongs beside its noun, and a clause with "that" at the end."""
    if isinstance(cards, Range):
        return cards.worth
    return 2 + isinstance(cards, AddsUp)
