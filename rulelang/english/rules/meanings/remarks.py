"""What the productions of remarks.lark mean."""

from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.clauses import AS_USUAL, INSTANCE, Remark, Said
from rulelang.errors import Senseless
from rulelang.language.sets import CardSet, Rank, Trait
from rulelang.language.transforms import Worth

means = Meanings()


@means
def as_usual() -> Said:
    return (AS_USUAL,)


@means
def no_winner() -> Said:
    return (Remark("no winner"),)


@means
def instance(rank: int, link: str, amount: int) -> Said:
    if link in ("get", "have"):
        raise Senseless
    return INSTANCE, Worth(Rank(rank), amount)


@means
def unchanged(cards: CardSet) -> Said:
    return (Remark("unchanged", cards),)


@means
def suits_decide(trait: Trait = "rank") -> Said:
    if trait != "rank":
        raise Senseless
    return (Remark("suits decide"),)
