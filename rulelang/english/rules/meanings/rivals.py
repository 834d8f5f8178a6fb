"""What the productions of rivals.lark mean."""

from collections.abc import Sequence

from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.clauses import Beats, Said, rules_in
from rulelang.errors import Senseless
from rulelang.language.sets import ALL, CardSet, Named
from rulelang.language.tree import Filter, Gap, SuitCircle

means = Meanings()


@means
def gap(apart: Gap, subject: CardSet = ALL) -> Said:
    return (apart,) if subject == ALL else (Filter(subject, True), apart)


@means
def near_another(near: int) -> Gap:
    return Gap(closest=bool(near))


@means
def gap_size(end: str) -> Gap:
    return Gap(closest=end.startswith("low"))


@means
def isolated(isolated: int) -> Gap:
    return Gap(closest=not isolated)


@means
def odd_one_out(pick: Said) -> Said:
    """By itself it could be about suits or colours, so it must be explained."""
    if pick != (Gap(closest=False),):
        raise Senseless
    return pick


@means
def suit_circle(suits: Sequence[str]) -> Said:
    pairs = zip(suits[::2], suits[1::2], strict=True)
    return named_circle(tuple(Beats(Named(over), Named(under)) for over, under in pairs))


@means
def named_circle(circle: Said = (), statement: Said = ()) -> Said:
    rules = rules_in(circle + statement)
    if [type(rule) for rule in rules] != [SuitCircle]:
        raise Senseless
    return rules
