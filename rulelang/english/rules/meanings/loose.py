"""What the productions of loose.lark mean, and how unlikely each is."""

from collections.abc import Sequence
from dataclasses import replace

from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.english.rules.card_phrases import Counted, Phrase, Piece
from rulelang.english.rules.clauses import Predicate, Said
from rulelang.english.rules.examples import as_trump, explains_a_total, past_examples, past_note
from rulelang.english.rules.joining import join, only_as_a_trump, without_fragments
from rulelang.english.rules.meanings.aims import Target, among, distance
from rulelang.english.rules.meanings.conditions import if_then, if_these, or_more_of, total
from rulelang.english.rules.meanings.filters import cannot_win
from rulelang.english.rules.meanings.pronouns import about_them
from rulelang.english.rules.meanings.sets import multiples, several_ranks, worth
from rulelang.english.rules.meanings.statements import and_does
from rulelang.english.rules.meanings.suits import BY_ALPHABET
from rulelang.english.rules.meanings.trumps import ranks_last
from rulelang.english.rules.meanings.values import Change, signed
from rulelang.english.rules.second_thoughts import done_twice
from rulelang.errors import Senseless
from rulelang.language.blanks import has_blanks
from rulelang.language.combine import alike, both, either, opposite
from rulelang.language.conditions import Condition, More
from rulelang.language.sets import ALL, NUMBER, CardSet, Crowd, Either, Named, Trait, is_suit
from rulelang.language.transforms import (
    REVERSED,
    UPSIDE_DOWN,
    Add,
    Mirror,
    Multiply,
    Transform,
    Worth,
)
from rulelang.language.tree import HIGHEST, LOWEST, Distance, Filter, If, Rule, Trump, flattened

means = Meanings()
# What a production adds to the cost of a suggestion, where mending one slip costs about 8.
DOUBTS = {
    "run_on": 5,
    "rejoined": 4,
    "lose_out": 1,
    "noted": 2,
    "fragment": 5,
    "only_fragment": 6,
    "cannot_fragment": 8,
    "bare_value": 8,
    "about_that": 4,
    "verb_first": 4,
    "if_these_bare": 4,
    "bare_test": 4,
    "more_than_not": 4,
    "unjoined": 6,
    "two_ranks": 8,
    "these_if": 2,
    "with_some": 1,
    "does_both": 6,
    "about_it": 4,
    "best_of_them": 1,
    "these_too": 2,
    "bare_yours": 6,
    "bare_bound": 3,
    "flipped": 1,
    "flip": 1,
    "below_the_rest": 1,
    "pick_except": 4,
    "implies": 4,
    "so_many": 3,
    "one_rank": 1,
    "either_alphabet": 2,
    "do_not_matter": 6,
}


# A rule of more bits than this in the table of effort is one that few would think of.
_USUAL_BITS, _COST_OF_A_BIT, _MOST_DOUBT, _A_BLANK = 7, 3, 12, 3


def unlikeliness(rules: Sequence[Rule]) -> int:
    """What odd rules add to a cost. Usual ones add nothing, or it would pay to skip them."""
    return sum(_doubt(rule) for rule in flattened(rules) if not isinstance(rule, If))


def _doubt(rule: Rule) -> int:
    if has_blanks([rule]):
        return _A_BLANK
    # A list is as likely as its members, and nobody says one by accident.
    if isinstance(rule, Transform | Filter | Trump) and isinstance(rule.cards, Either):
        return max(_doubt(replace(rule, cards=member)) for member in rule.cards.members)
    return min(_MOST_DOUBT, round(_COST_OF_A_BIT * max(0, rule.effort - _USUAL_BITS)))


def oddness(rules: Sequence[Rule]) -> tuple[int, ...]:
    """Orders readings that cost the same: people say short conditions, and few, simple rules."""
    branches = sum(len(rule.then + rule.otherwise) for rule in rules if isinstance(rule, If))
    return len(list(flattened(rules))), branches


@means
def next_sentence(earlier: Said, rules: Said) -> Said:
    said = without_fragments(rules)
    if earlier and explains_a_total(earlier[-1], said):
        return earlier[:-1] + said
    return earlier + past_examples(earlier, said) if said else earlier


@means
def noted(earlier: Said, rules: Said) -> Said:
    return earlier + past_note(earlier, without_fragments(rules))


@means
def run_on(rules: Said, rule: Said) -> Said | Ambiguous:
    return join(rules, "comma", rule)


@means
def about_it(rules: Said, joint: str, does: Predicate) -> Said | Ambiguous:
    return about_them(rules, does, joint)


@means
def best_of_them(rules: Said, joint: str, pick: Said) -> Ambiguous:
    """After a trump, its best card may only explain it, or may be the only sort that wins."""
    match as_trump(rules[-1]), pick:
        case Trump(cards, True), (Filter(same, True), aim) if alike(cards, same):
            return Ambiguous([rules + among(cards, (aim,)), rules[:-1] + pick])
    raise Senseless


@means
def these_too(rules: Said, joint: str, cards: CardSet) -> Said:
    last = rules[-1]
    if not isinstance(last, Transform | Filter | Trump):
        raise Senseless
    return *rules[:-1], replace(last, cards=either(last.cards, cards))


@means
def one_or_other(rules: Said, joint: str, rule: Said) -> Ambiguous:
    return Ambiguous([rules, rules[:-1] + rule])


@means
def next_in_other_words(earlier: Said, rule: Said) -> Ambiguous:
    return one_or_other(earlier, "", without_fragments(rule))


@means
def rejoined(rules: Said, joint: str, later: Said) -> Said | Ambiguous:
    """What `parse` refuses to join: an explanation and its rule, or an "otherwise" with no "if"."""
    if explains_a_total(rules[-1], later):
        return rules[:-1] + later
    if only_as_a_trump(rules := without_fragments(rules), later):
        return *rules[:-2], *later, rules[-1]
    if joint != "otherwise" or any(isinstance(clause, If) for clause in rules):
        raise Senseless
    return join(rules, "comma", later)


@means
def bump_of(unsaid: int, number: int) -> Change:
    return Change("word", unsaid * number)


@means
def gift(number: int, sign: str = "+") -> Change:
    return signed(sign, number)


@means
def distance_from_it(level: int, near: int) -> Said:
    return distance(near, Target(level))


@means
def lose_out() -> Predicate:
    return ranks_last()


@means
def once_more(rules: Said, joint: str) -> Ambiguous:
    if not isinstance(last := rules[-1], Add | Multiply):
        raise Senseless
    return Ambiguous([(*rules[:-1], done_twice(last)), rules])


@means
def does_both(does: Predicate, predicate: Predicate) -> Predicate:
    return and_does(does, "and", predicate)


@means
def about_to(to: str, cards: CardSet, does: Predicate) -> Said:
    return does(cards)


@means
def bare_yours(cards: CardSet, trait: str = "") -> CardSet:
    return cards


@means
def bare_bound(trait: Trait, bound: Piece) -> CardSet:
    if trait != "rank":
        raise Senseless
    return bound.cards


def _mirrored(cards: CardSet) -> Said:
    return (Mirror(cards, UPSIDE_DOWN),)


def _numbers_mirrored(cards: CardSet) -> Said:
    return (Mirror(both(cards, NUMBER), REVERSED),)


@means
def flipped() -> Ambiguous:
    return Ambiguous([_mirrored, _numbers_mirrored])


@means
def flip(cards: CardSet) -> Ambiguous:
    return Ambiguous([_mirrored(cards), _numbers_mirrored(cards)])


@means
def below_the_rest() -> Ambiguous:
    return Ambiguous([ranks_last(), cannot_win()])


@means
def pick_except(pick: Said, removed: CardSet) -> Said:
    return Filter(removed, False), *pick


@means
def end_is_worse(end: str) -> Said:
    return (LOWEST if end.startswith("high") else HIGHEST,)


@means
def one_end_loses(end: str, aim: Said, joint: str = "") -> Said:
    if without_fragments(aim) != end_is_worse(end):
        raise Senseless
    return aim


@means
def magic_number(level: int) -> Said:
    return (Distance(True, level),)


@means
def implies(test: Condition, branch: Said, other_branch: Said = ()) -> Said:
    return if_then(test, branch, other_branch)


@means
def if_total(plain: Phrase, branch: Said, other_branch: Said = ()) -> Said:
    return if_then(total(plain), branch, other_branch)


@means
def with_some(how_many: Condition, branch: Said) -> Said:
    return if_then(how_many, branch)


@means
def these_if(cards: CardSet, does: Predicate, test: Condition, others: CardSet) -> Said:
    return if_these(test, cards, does, others)


@means
def assigned(traits: Sequence[Trait], does: Predicate, cards: CardSet) -> Said:
    if set(traits) != {"rank"}:
        raise Senseless
    return does(cards)


@means
def by_most_distance(end: str, target: Target) -> Said:
    return distance(end.startswith("low"), target)


@means
def by_distance(target: Target, near: int, joint: str = "") -> Said:
    return distance(near, target)


@means
def either_alphabet() -> Ambiguous:
    return Ambiguous([(order,) for order in BY_ALPHABET])


@means
def do_not_matter() -> Predicate:
    return cannot_win()


@means
def so_many(number: int, counted: Counted) -> Condition:
    return or_more_of(number, counted)


@means
def bare_value(cards: CardSet, number: int) -> Said:
    if cards == ALL:
        raise Senseless
    return (Worth(cards, number),)


@means
def about_that(cards: CardSet, does: Predicate) -> Said:
    return does(cards)


@means
def pushed_past(bound: Piece, does: Predicate) -> Said:
    return does(worth(bound).cards)


@means
def verb_first(pick: Said) -> Said:
    return pick


@means
def if_these_bare(test: Condition, cards: CardSet, does: Predicate, others: CardSet) -> Said:
    return if_these(test, cards, does, others)


@means
def bare_test(how_many: Condition) -> Condition:
    return how_many


@means
def more_than_not(cards: CardSet) -> Condition:
    return More(cards, opposite(cards))


@means
def unjoined(phrase: Phrase, suit: str) -> CardSet:
    if not is_suit(phrase.cards):
        raise Senseless
    return either(phrase.cards, Named(suit))


@means
def two_ranks(ranks: Sequence[int]) -> Piece:
    return several_ranks(ranks)


@means
def no_remainder(numbers: tuple[int, int]) -> Piece:
    if numbers[1]:
        raise Senseless
    return multiples(numbers[:1])


@means
def odd_group_out(odd_out: Trait) -> Piece:
    return Piece("noun", Crowd(odd_out, most=False))
