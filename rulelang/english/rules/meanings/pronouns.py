"""What the productions of pronouns.lark mean."""

import itertools

from rulelang.cards import SUITS
from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.card_phrases import Phrase
from rulelang.english.rules.clauses import Beats, Clause, Predicate, Remark, Said
from rulelang.english.rules.examples import as_trump, is_implied
from rulelang.english.rules.joining import join
from rulelang.english.rules.meanings.aims import among
from rulelang.english.rules.meanings.values import shift_by
from rulelang.errors import Senseless
from rulelang.language.combine import either, may_overlap, opposite
from rulelang.language.sets import ALL, CardSet, Rank, printed
from rulelang.language.transforms import Add, Multiply, Transform, Worth
from rulelang.language.tree import Filter, TieBreak, Trump

means = Meanings()


def _cards_of(clause: Clause) -> CardSet | None:
    """The one set that it is about. "Red beats black" has two."""
    if isinstance(clause, Beats):
        return clause.over if clause.under == ALL else None
    return clause.cards if isinstance(clause, Transform | Filter | Trump) else None


def _named(rules: Said) -> list[Clause]:
    """The clauses at the end that are each about one set, the last first."""
    said = (clause for clause in reversed(rules) if not isinstance(clause, Remark))
    named: list[Clause] = list(itertools.takewhile(_cards_of, said))
    if named:
        return named
    raise Senseless('Name the cards, as in "hearts get +2".')


def _all_of(clauses: list[Clause]) -> CardSet:
    return either(*filter(None, map(_cards_of, reversed(clauses))))


def _then(rules: Said, joint: str, said: Said) -> Said | Ambiguous:
    return rules if all(is_implied(c, rules) for c in said) else join(rules, joint, said)


@means
def about_them(rules: Said, does: Predicate, joint: str = "comma") -> Said | Ambiguous:
    return _then(rules, joint, does(_all_of(_named(rules)[:1])))


@means
def done_to_them(rules: Said, joint: str, to_them: Predicate) -> Said | Ambiguous:
    return about_them(rules, to_them, joint)


@means
def one_does(rules: Said, joint: str, pick: Said) -> Said | Ambiguous:
    """After "only hearts can win", "does" stands for "wins"."""
    if not isinstance(rules[-1], Filter) or not rules[-1].keeps:
        raise Senseless
    return join(rules, joint, pick)


@means
def about_the_rest(rules: Said, joint: str, does: Predicate) -> Ambiguous:
    """The rest of all the sets just named, or only of those under the same kind of rule."""
    named = _named(rules)
    kind = isinstance(named[0], Transform)
    alike = list(itertools.takewhile(lambda c: isinstance(c, Transform) == kind, named))
    # Cards that are out stay out, whether or not they are among the rest.
    if all(isinstance(clause, Filter) and not clause.keeps for clause in named[len(alike) :]):
        named = alike
    joint = "and" if joint in ("but", "later", "otherwise") else joint
    found = (_then(rules, joint, does(opposite(_all_of(some)))) for some in (alike, named))
    return Ambiguous([r for f in found for r in (f.readings if isinstance(f, Ambiguous) else [f])])


@means
def likewise(rules: Said, joint: str, plain: Phrase, number: int) -> Said | Ambiguous:
    """Cards of the same kind as those before, with the verb left out."""
    last, cards = rules[-1], plain.cards
    if not isinstance(last, Add | Worth) or plain.is_digit or joint not in ("comma", "and"):
        raise Senseless
    if _kind(cards) != _kind(last.cards) or may_overlap(cards, last.cards):
        raise Senseless
    if isinstance(last, Worth):
        return *rules, Worth(cards, number)
    if not number or (isinstance(cards, Rank) and number >= 10):
        raise Senseless  # "Aces 14" and "clubs 0" sound like values.
    signs = (1,) if last.number > 0 else (-1, 1)
    return Ambiguous([(*rules, Add(cards, sign * number)) for sign in signs])


def _kind(cards: CardSet) -> str:
    held = printed(cards) or ()
    return "ranks" if len({card.suit for card in held}) == len(SUITS) else "suits"


@means
def among_the_rest(rules: Said, joint: str, aim: Said) -> Said | Ambiguous:
    last = as_trump(rules[-1])
    if isinstance(last, Filter) and not last.keeps:
        return join(rules, joint, among(ALL, aim))
    if not isinstance(last, Trump):
        raise Senseless
    return join(rules, "and", among(opposite(last.cards), aim))


@means
def scales_them(factor: int) -> Predicate:
    return lambda cards: (Multiply(cards, factor),)


@means
def shifts_them(shift: int, number: int, to: str) -> Predicate:
    return lambda cards: shift_by(shift, number, to, cards)


@means
def they_win_ties(rules: Said, joint: str) -> Said | Ambiguous:
    return about_them(rules, lambda cards: (TieBreak(Trump(cards)),), joint)
