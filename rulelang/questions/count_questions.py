"""Questions about what a secret counts, or looks for, among the cards of a round."""

from collections.abc import Iterable

from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.combine import opposite
from rulelang.language.conditions import EverySuit, OddOrEven
from rulelang.language.ideas import Idea, same
from rulelang.language.sets import CardSet, is_colour, is_suit
from rulelang.language.tree import Rule
from rulelang.questions.form_questions import about_cards, any_rule, singles_out
from rulelang.questions.ideas import acted_on, looked_for, mentions, nodes_of, using
from rulelang.questions.parts import GROUPS, members_of
from rulelang.questions.question import Question, name_of, of_wording, one_of

means = Meanings()


def _any_is(counted: Iterable[CardSet], cards: CardSet) -> bool:
    """To count one colour is to count the other."""
    asked = (cards, opposite(cards)) if is_colour(cards) else (cards,)
    return any(mentions(own, one) for own in counted for one in asked)


def _bare_name(cards: CardSet) -> str:
    return name_of(cards).removeprefix("the ")


def _wants_every_suit(rule: Rule) -> bool:
    return EverySuit() in nodes_of(rule)


@means
def counts_cards(cards: CardSet) -> Question:
    def counts(rule: Rule) -> bool:
        traits = [trait for trait, groups in GROUPS.items() if cards in groups]
        counters = using(Idea.COUNTING, [rule])
        counted = (own for node in counters for own in node.sets[len(acted_on(node)) :])
        by_trait = any(using(same(trait), [rule]) for trait in traits)
        return by_trait or _any_is((*counted, *looked_for(rule)), cards)

    return any_rule(f"use how many {_bare_name(cards)} are played", counts)


@means
def counts_more(cards: CardSet, others: CardSet) -> Question:
    return one_of(counts_cards(cards), counts_cards(others))


@means
def whether_played(cards: CardSet) -> Question:
    """A rule that waits for every suit singles out none, but it looks for each."""
    parts = members_of(cards)
    if len(parts) > 1 or not (is_suit(cards) or is_colour(cards)):
        return about_cards(cards)
    named = singles_out(cards)
    return of_wording(
        f"Does any rule use whether {name_of(cards)} are played?",
        lambda probe: named.test(probe) or any(map(_wants_every_suit, probe.rules)),
    )


@means
def whether_every_suit() -> Question:
    return any_rule("use whether every suit is played", _wants_every_suit)


@means
def counts_suits() -> Question:
    return any_rule("use how many suits are played", _wants_every_suit)


@means
def count_parity(cards: CardSet, sorts: tuple[str, ...]) -> Question:
    if not set(sorts) <= {"odd", "even"}:
        raise Senseless

    def test(rule: Rule) -> bool:
        return _any_is((n.cards for n in nodes_of(rule) if isinstance(n, OddOrEven)), cards)

    return any_rule(f"use whether the number of {_bare_name(cards)} is odd or even", test)
