"""Rules that put some cards above others. Of two, the earlier decides first."""

from collections.abc import Sequence

from rulelang.cards import DECK, Card
from rulelang.language.combine import may_overlap
from rulelang.language.sets import printed
from rulelang.language.tree import Rule, SuitCircle, SuitOrder, Trump

Band = Trump | SuitOrder | SuitCircle


def tiers(bands: Sequence[Band], cards: Sequence[Card] = DECK) -> list[int] | None:
    """The place of each card under the bands alone, or None if that depends on the round."""
    columns: list[list[int]] = [[0] * len(cards)]
    for band in bands:
        if isinstance(band, SuitOrder):
            columns.append([band.suits.index(card.suit) for card in cards])
        elif isinstance(band, Trump) and (held := printed(band.cards)) is not None:
            columns.append([(card in held) != band.first for card in cards])
        else:
            return None
    keys = list(zip(*columns, strict=True))
    return list(map(sorted(set(keys)).index, keys))


def order_matters(one: Rule, other: Rule) -> bool:
    if not isinstance(one, Band) or not isinstance(other, Band) or one == other:
        return False
    if (as_said := tiers([one, other])) is not None:
        return as_said != tiers([other, one])
    if isinstance(one, Trump) and isinstance(other, Trump) and one.first != other.first:
        return may_overlap(one.cards, other.cards)
    return True
