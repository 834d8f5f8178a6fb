"""What the productions of trumps.lark mean."""

from typing import NamedTuple

from rulelang.cards import ACE, KING
from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.clauses import Beats, Predicate, Said
from rulelang.english.rules.meanings.values import stands
from rulelang.errors import Senseless
from rulelang.language.printer import rule_text
from rulelang.language.sets import ALL, CardSet, Like, Rank
from rulelang.language.tree import Among, Filter, NoNumbers, Trump

means = Meanings()


class Chain(NamedTuple):
    """Rivals that go on to beat others."""

    cards: CardSet
    rest: Said


@means
def wins() -> Predicate:
    return lambda cards: (Trump(cards),)


@means
def ranks_last() -> Predicate:
    return lambda cards: (Trump(cards, False),)


@means
def trump(cards: CardSet, link: str = "") -> Said:
    return (Trump(cards),)


@means
def trump_like(end: str) -> Said:
    return (Trump(Like("suit", end.startswith("high"))),)


@means
def tie_for(place: int) -> Predicate:
    if place not in (1, 4):
        raise Senseless
    if place == 4:
        return lambda cards: (Filter(cards, False),)
    return lambda cards: (Trump(cards), Among(cards, NoNumbers()))


@means
def over() -> bool:
    return True


@means
def under() -> bool:
    return False


@means
def compared(bound: str) -> bool:
    if bound not in ("above", "below"):
        raise Senseless
    return bound == "above"


@means
def the_rest() -> CardSet:
    return ALL


@means
def chain(cards: CardSet, is_over: bool, rivals: CardSet | Chain) -> Chain:
    return Chain(cards, beats(is_over, rivals)(cards))


@means
def beats(is_over: bool, rivals: CardSet | Chain) -> Predicate:
    rival, rest = rivals if isinstance(rivals, Chain) else (rivals, ())

    def predicate(cards: CardSet) -> Said:
        if not is_over and rival == ALL:
            raise Senseless(
                f'That could be "{rule_text(Trump(cards, False))}" or '
                f'"{rule_text(Filter(cards, False))}". Say one of those.'
            )
        if (cards, rival) == (Rank(ACE), Rank(KING)) and is_over and rivals == rival:
            return stands("high")(cards)
        return (Beats(cards, rival) if is_over else Beats(rival, cards), *rest)

    return predicate
