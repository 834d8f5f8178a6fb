"""What the productions of defaults.lark mean."""

from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.clauses import USUAL_ORDER, Predicate, Remark, Said
from rulelang.english.rules.meanings.aims import extreme, no_matter
from rulelang.english.rules.meanings.values import multiplies
from rulelang.errors import Senseless
from rulelang.language.sets import Trait
from rulelang.language.tree import HIGHEST

means = Meanings()
# Refused unless some other rule makes a trump.
_BESIDE_A_TRUMP = Remark("within")
_NONE_OF = {
    "trump": Remark("no trumps"),
    "order": Remark("no suit order"),
    "tiebreak": Remark("no tie-break"),
}


@means
def usual_order() -> Said:
    return (USUAL_ORDER,)


@means
def trait_is_idle(trait: Trait) -> Said:
    return no_matter(trait)


@means
def only_trait(trait: Trait) -> Said:
    if trait != "rank":
        raise Senseless
    return no_matter("suit")


@means
def there_is_no(there_is_no: str) -> Said:
    return (_NONE_OF[there_is_no],)


@means
def ties_stand() -> Said:
    return there_is_no("tiebreak")


@means
def trumps_as_usual() -> Said:
    return (_BESIDE_A_TRUMP,)


@means
def best_plain_card(pick: Said) -> Said:
    """The aim is kept, so that it clashes with any other."""
    if pick != (HIGHEST,):
        raise Senseless
    return HIGHEST, _BESIDE_A_TRUMP


@means
def best_trump(end: str) -> Said:
    return best_plain_card((extreme(end),))


@means
def keeps_value(link: str = "") -> Predicate:
    if link == "get":
        raise Senseless  # "Get their face value" may be a bonus.
    return lambda cards: (Remark("unchanged", cards),)


@means
def keeps_sign(link: str = "") -> Predicate:
    return lambda cards: (Remark("positive", cards),)


@means
def signs(link: str, sign: str) -> Predicate:
    if link in ("get", "have") or sign == "dash":
        raise Senseless
    return keeps_sign() if sign in ("+", "plus") else multiplies(-1)
