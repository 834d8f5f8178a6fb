"""What the productions of statements.lark mean."""

from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.card_phrases import Piece, leaving_out
from rulelang.english.rules.clauses import Beats, Predicate, Said
from rulelang.english.rules.meanings.sets import worth
from rulelang.errors import Senseless
from rulelang.language.combine import either, opposite
from rulelang.language.sets import PAIRED, CardSet, Matched, Rank, Trait
from rulelang.language.transforms import AddForEach, Transform, Worth

means = Meanings()


@means
def about(cards: CardSet, does: Predicate) -> Said:
    return does(cards)


@means
def about_after(does: Predicate, cards: CardSet) -> Said:
    said = does(cards)
    # "+2 for each heart and -1 for each club" is one rule for each suit.
    if any(isinstance(c, AddForEach) and not c.own_trait for c in said[:-1]):
        raise Senseless
    return said


@means
def might_be(cards: CardSet, does: Predicate) -> Said:
    # "Could hearts win?" asks whether they ever do.
    if not all(isinstance(clause, Transform) for clause in does(cards)):
        raise Senseless
    return does(cards)


@means
def asked_value(cards: CardSet, amount: int) -> Said:
    return (Worth(cards, amount),)


@means
def about_those(cards: CardSet, joint: str, does: Predicate) -> Said:
    if joint not in ("and", "comma", "then"):
        raise Senseless
    return does(cards)


@means
def about_both(cards: CardSet, does: Predicate, others: CardSet) -> Said:
    return does(either(cards, others))


@means
def about_pairs(does: Predicate) -> Said:
    return does(PAIRED)


@means
def bare_rank_value(plural: int, number: int) -> Said:
    # A small number might be a bonus.
    if 0 < number < 10:
        raise Senseless
    return (Worth(Rank(plural), number),)


@means
def ends_up(bound: Piece) -> CardSet:
    return worth(bound).cards


@means
def about_yours(yours: CardSet, does: Predicate) -> Said:
    return does(yours)


@means
def about_except(cards: CardSet, does: Predicate, removed: CardSet) -> Said:
    said = does(leaving_out(cards, removed))
    # In "hearts beat everything except kings", the exception is not about the hearts.
    if any(isinstance(clause, Beats) for clause in said):
        raise Senseless
    return said


@means
def about_unless(cards: CardSet, does: Predicate, yours: CardSet) -> Said:
    return about_except(cards, does, removed=yours)


@means
def about_else(yours: CardSet, does: Predicate, does_otherwise: Predicate) -> Said:
    return does(yours) + does_otherwise(opposite(yours))


@means
def and_does(does: Predicate, joint: str, predicate: Predicate) -> Predicate:
    if joint in ("colon", "so"):
        return restated(does, predicate)
    if joint == "otherwise":
        raise Senseless

    def together(cards: CardSet) -> Said:
        said = tuple(dict.fromkeys(does(cards) + predicate(cards)))
        # "Hearts and clubs are doubled and tripled" may mean one each.
        if len(set(map(type, said))) < len(said):
            raise Senseless
        return said

    return together


@means
def restated(does: Predicate, predicate: Predicate) -> Predicate:
    def once(cards: CardSet) -> Said:
        if does(cards) != predicate(cards):
            raise Senseless
        return does(cards)

    return once


@means
def not_these(cards: CardSet) -> CardSet:
    return opposite(cards)


@means
def these(qualifier: Piece) -> CardSet:
    return qualifier.cards


@means
def yours_alone(trait: Trait) -> CardSet:
    return Matched(trait, False)


@means
def yours_shared(trait: Trait) -> CardSet:
    return Matched(trait, True)
