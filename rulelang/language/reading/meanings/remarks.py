"""What the productions of remarks.lark mean."""

from rulelang.errors import Senseless
from rulelang.language.reading.clauses import AS_USUAL, Remark, Said
from rulelang.language.sets import CardSet, Trait
from rulelang.parsing.meanings import Meanings

means = Meanings()


@means
def as_usual() -> Said:
    return (AS_USUAL,)


@means
def unchanged(cards: CardSet) -> Said:
    return (Remark("unchanged", cards),)


@means
def suits_decide(trait: Trait = "rank") -> Said:
    if trait != "rank":
        raise Senseless
    return (Remark("suits decide"),)
