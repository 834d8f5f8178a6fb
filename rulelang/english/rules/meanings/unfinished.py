"""What the productions of unfinished.lark mean."""

from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.card_phrases import Piece
from rulelang.english.rules.clauses import Predicate, Said
from rulelang.english.rules.meanings import values
from rulelang.english.rules.meanings.conditions import if_then
from rulelang.errors import Senseless
from rulelang.language.blanks import HOW_MUCH, WHAT_HAPPENS, WHEN, WHICH_CARDS
from rulelang.language.conditions import Condition
from rulelang.language.sets import CardSet
from rulelang.language.transforms import Worth

means = Meanings()
# A whole rule that costs as much is likelier than one with a blank.
DOUBTS = {"what_happens": 12, "moves_some": 4, "move_some": 4, "give_some": 4, "multiply_some": 4}


@means
def adds_some(unsaid: int, link: str = "") -> Predicate:
    # "Hearts are higher" is about their place.
    if link in ("", "be"):
        raise Senseless
    return values.moves(unsaid, HOW_MUCH)


@means
def moves_some(way: int, link: str = "") -> Predicate:
    return values.moves(way, HOW_MUCH)


@means
def some_points(link: str = "") -> Predicate:
    if link not in ("", "get"):
        raise Senseless
    return values.moves(1 if link else -1, HOW_MUCH)


@means
def multiplies_some(link: str = "") -> Predicate:
    return values.multiplies(HOW_MUCH)


@means
def worth_some(link: str = "") -> Predicate:
    return lambda cards: (Worth(cards, HOW_MUCH),)


@means
def shift_some(shift: int, to: str, cards: CardSet) -> Said:
    return values.shift_by(shift, HOW_MUCH, to, cards)


@means
def shifted_some(shifted: int, to: str, cards: CardSet) -> Said:
    return shift_some(shifted, to, cards)


@means
def give_some(unsaid: int, cards: CardSet, to: str = "") -> Said:
    return values.move(cards, unsaid, HOW_MUCH)


@means
def move_some(way: int, cards: CardSet) -> Said:
    return values.move(cards, way, HOW_MUCH)


@means
def multiply_some(cards: CardSet) -> Said:
    return values.multiply(cards, HOW_MUCH)


@means
def which_cards() -> Piece:
    return Piece("noun", WHICH_CARDS)


@means
def when() -> Condition:
    return WHEN


@means
def sometimes(branch: Said, other_branch: Said = ()) -> Said:
    return if_then(WHEN, branch, other_branch)


@means
def these_sometimes(cards: CardSet, does: Predicate) -> Said:
    return sometimes(does(cards))


@means
def pick_sometimes(pick: Said) -> Said:
    return sometimes(pick)


@means
def what_happens(test: Condition) -> Said:
    return if_then(test, (WHAT_HAPPENS,))
