"""What the productions of nicknames.lark mean."""

from collections.abc import Iterable

from rulelang.cards import RANK_NAMES, RANKS, SUITS, parse_cards
from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.card_phrases import Piece
from rulelang.errors import Senseless
from rulelang.language.combine import either
from rulelang.language.sets import CardSet, Crowd, Matched, Named, OneCard, Rank, Trait

means = Meanings()


def _of_ranks(ranks: Iterable[int]) -> CardSet:
    if sets := list(map(Rank, ranks)):
        return either(*sets)
    raise Senseless("No rank is spelt like that.")


@means
def nicknamed(nickname: str) -> Piece:
    names = nickname.split()
    sets = (Named(name) if name in SUITS else OneCard(parse_cards(name)[0]) for name in names)
    return Piece("noun", either(*sets))


@means
def ranks_of_a_sort(sort_of_rank: str) -> Piece:
    return Piece("noun", _of_ranks(map(int, sort_of_rank.split())))


@means
def odd_one(trait: Trait | None = None) -> Ambiguous:
    """The only card of its kind, or any card of the rarest kind."""
    alone, rarest = Matched(trait or "suit", False), Crowd(trait or "colour", most=False)
    sets: list[CardSet] = [rarest, alone] if trait == "colour" else [alone, rarest]
    return Ambiguous([Piece("noun", cards) for cards in sets])


@means
def spelt_with(spelling: str, letter: str) -> Piece:
    at = 0 if spelling == "start" else -1
    return Piece("qualifier", _of_ranks(r for r in RANKS if RANK_NAMES[r][at] == letter))


@means
def so_many_letters(number: int) -> Piece:
    return Piece("qualifier", _of_ranks(r for r in RANKS if len(RANK_NAMES[r]) == number))


@means
def bearing(sort: str) -> Piece:
    if sort not in ("odd", "even", "prime"):
        raise Senseless
    return Piece("qualifier", Named(sort))
