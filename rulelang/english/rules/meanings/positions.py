"""What the productions of positions.lark mean."""

from collections.abc import Sequence

from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.clauses import UNSCOPED, Predicate, Remark, Said
from rulelang.english.rules.examples import as_trump
from rulelang.english.rules.meanings.aims import among, extreme
from rulelang.english.rules.meanings.conditions import if_then
from rulelang.english.rules.meanings.pronouns import about_them
from rulelang.errors import Senseless
from rulelang.language.combine import alike, are_opposite, either
from rulelang.language.conditions import Condition, Played
from rulelang.language.sets import ALL, CardSet, Rank
from rulelang.language.transforms import Transform
from rulelang.language.tree import Filter, Trump

means = Meanings()


# ---- Direction. A stack is written from best to worst, so the end that is named first wins.


@means
def sloping(slope: str) -> Said:
    return (extreme(slope),)


@means
def slopes(slope: str) -> Predicate:
    def predicate(cards: CardSet) -> Said:
        if isinstance(cards, Rank):
            raise Senseless
        return among(cards, sloping(slope))

    return predicate


@means
def sloped_cards(cards: CardSet, sloped: Predicate) -> Said:
    return sloped(cards)


@means
def placed_and_sloped(cards: CardSet, does: Predicate, sloped: Predicate) -> Said:
    if not isinstance(as_trump(does(cards)[-1]), Trump):
        raise Senseless
    return does(cards) + sloped(cards)


@means
def they_slope(rules: Said, joint: str, sloped: Predicate) -> Said | Ambiguous:
    return about_them(rules, sloped, joint)


# ---- Position.


@means
def placed(at_end: int) -> Predicate:
    return lambda cards: put_at(cards, at_end)


@means
def put_at(cards: CardSet, at_end: int) -> Said:
    if alike(cards, ALL):
        raise Senseless
    return (Trump(cards, bool(at_end)),)


@means
def in_turn(cards: CardSet, placed: Predicate, rivals: Sequence[CardSet]) -> Said:
    *ahead, last = cards, *rivals
    if placed(cards) != (Trump(cards),) or ALL in ahead:
        raise Senseless
    is_the_rest = alike(either(*ahead, last), ALL)
    return tuple(map(Trump, ahead if is_the_rest else (*ahead, last)))


@means
def done_in_turn(command: Said, done_first: int) -> Said:
    steps = [clause for clause in command if isinstance(clause, Transform)]
    if not steps:
        return command
    when = (
        Remark("done first", step=steps[0]) if done_first else Remark("done last", step=steps[-1])
    )
    at = int(command[0] == UNSCOPED)
    return *command[:at], when, *command[at:]


@means
def finisher(place: int) -> Said:
    return (extreme("high", place),)


# ---- What a card does by being there.


@means
def causes(how_many: Condition, upshot: Said) -> Said:
    if isinstance(how_many, Played) and how_many.cards == ALL:
        raise Senseless
    match how_many, upshot:
        case Played(cards, "any"), (Filter(out, False),) if are_opposite(cards, out):
            raise Senseless  # "Red kills black" may only say which is better.
    return if_then(how_many, upshot)


@means
def causes_if(test: Condition, how_many: Condition, upshot: Said) -> Said:
    if test != how_many:
        raise Senseless
    return causes(test, upshot)


@means
def if_it_causes(test: Condition, upshot: Said, other_branch: Said = ()) -> Said:
    return if_then(test, upshot, other_branch)
