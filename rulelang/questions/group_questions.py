"""Questions about form that ask which suit, colour or rank a rule picks out."""

from collections.abc import Callable, Iterator
from typing import Literal

import numpy as np

from rulelang.cards import RANKS
from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.ideas import Idea
from rulelang.language.sets import ALL, ByTotal, CardSet, Crowd, Except, Like, Trait, printed
from rulelang.language.tree import Rule, flattened
from rulelang.questions.form_questions import (
    any_rule,
    has_any_number,
    own_parity,
    singles_out,
    uses,
)
from rulelang.questions.ideas import (
    Role,
    holds,
    looked_for,
    marked,
    members,
    named_sets,
    nodes_of,
    using,
)
from rulelang.questions.order_questions import matters, only_about
from rulelang.questions.parts import GROUPS, these_cards
from rulelang.questions.probe import Probe
from rulelang.questions.question import (
    Amount,
    Question,
    name_of,
    of_wording,
    one_of,
    plural,
    weighing,
)
from rulelang.questions.suit_questions import breaks_ties
from rulelang.questions.value_questions import Change, changed

means = Meanings()

Part = Role | Literal["special", "trigger"]
_ROLES = {
    "trump": "trumps",
    "special": "special cards",
    "trigger": "trigger cards",
    Idea.ADDING: "bonus cards",
    Idea.SUBTRACTING: "penalty cards",
    Idea.MULTIPLYING: "multiplied cards",
    Idea.BANNING: "banned cards",
}


def _groups_in(rule: Rule, trait: Trait) -> Iterator[int]:
    """How many whole suits, colours or ranks make up each set of the rule that is made of them."""
    for cards in set(rule.sets) - {ALL}:
        held = printed(cards) or frozenset()
        groups = [g for g in (printed(group) or held for group in GROUPS[trait]) if g <= held]
        if held and sum(map(len, groups)) == len(held):
            yield len(groups)
            # "Everything except hearts" picks out one suit as much as three.
            if len(groups) == len(GROUPS[trait]) - 1:
                yield 1


@means
def one_group(trait: Trait) -> Question:
    def test(rule: Rule) -> bool:
        targets = (n.said for node in using(Idea.TARGET, [rule]) for n in node.own_numbers)
        is_aimed_at = trait == "rank" and any(number in RANKS for number in targets)
        return is_aimed_at or 1 in _groups_in(rule, trait)

    return weighing(1, any_rule(f"single out just one {trait}", test))


@means
def about_one_group(trait: Trait) -> Question:
    """The one number may be a rank, or the 2 of "add 2"."""
    return one_of(one_group(trait), has_any_number()) if trait == "rank" else one_group(trait)


@means
def about_a_group(trait: Trait) -> Question:
    """With a bare "a", it is not clear that just one is meant."""
    if trait == "rank":
        return weighing(3, one_of(has_any_number(), one_group(trait), matters(trait)))
    return weighing(
        3, one_of(uses_colour() if trait == "colour" else one_group(trait), matters(trait))
    )


@means
def about_trait(trait: Trait) -> Question:
    """A spade's colour matters under a rule on spades, but nobody says that it is about colour."""
    if trait != "colour":
        raise Senseless
    return weighing(1, one_of(matters(trait), uses_colour()))


@means
def uses_colour() -> Question:
    def test(rule: Rule) -> bool:
        colours = set(map(printed, GROUPS["colour"]))
        return any(printed(own) in colours for own in named_sets(rule)) or any(
            node.own_trait == "colour" for node in nodes_of(rule)
        )

    return weighing(2, any_rule("go by whether a card is red or black", test))


@means
def one_group_wins(trait: Trait) -> Question:
    def test(rule: Rule) -> bool:
        left = (
            Except(ALL, own) for part in flattened([rule]) for own in marked(Idea.BANNING, part)
        )
        by_round = (own.trait for own in rule.sets if isinstance(own, Crowd))
        return bool(using(Idea.BANNING, [rule])) and (
            trait in by_round or any(printed(own) in map(printed, GROUPS[trait]) for own in left)
        )

    return weighing(2, any_rule(f"let only one {trait} win", test))


@means
def so_many_groups(amount: Amount, trait: Trait) -> Question:
    if amount.exactly == 1:
        return one_group(trait)

    def test(probe: Probe) -> bool:
        named = {own for rule in probe.rules for own in named_sets(rule)}
        counts = [n for rule in probe.rules for n in _groups_in(rule, trait)]
        return bool(amount.allows(np.array([len(named & set(GROUPS[trait])), *counts])).any())

    return of_wording(f"Do the rules single out {amount.text} {trait}{plural(amount)}?", test)


def _names_another_suit(cards: CardSet) -> Callable[[Probe], bool]:
    if cards not in GROUPS["suit"]:
        raise Senseless
    others = [singles_out(suit) for suit in GROUPS["suit"] if suit != cards]
    return lambda probe: any(other.test(probe) for other in others)


@means
def another_suit(cards: CardSet) -> Question:
    reading = f"Does any rule single out a suit besides {name_of(cards)}?"
    return weighing(1, of_wording(reading, _names_another_suit(cards)))


@means
def only_suit(cards: CardSet) -> Question:
    named, another = singles_out(cards), _names_another_suit(cards)
    return of_wording(
        f"Do the rules single out {name_of(cards)} and no other suit?",
        lambda probe: named.test(probe) and not another(probe),
    )


@means
def this_trait(trait: Trait, rejected: Trait) -> Question:
    """With "the number rather than the suit", the suit may or may not be ruled out."""
    if "rank" not in (trait, rejected) or trait == rejected:
        raise Senseless
    return (
        one_of(only_about(trait), matters(trait))
        if trait == "rank"
        else one_of(matters(trait), only_about(trait))
    )


@means
def decides_at_same_number(trait: Trait) -> Question:
    """A trump suit decides between equal numbers too, though it is no tiebreaker."""
    return one_of(matters(trait), breaks_ties(trait))


@means
def groups_changed(amount: Amount, change: Change) -> Question:
    """How many suits get a bonus, or a penalty."""
    if change.kind not in ("gaining", "losing"):
        raise Senseless
    each = [changed(these_cards(suit), change) for suit in GROUPS["suit"]]
    count = f"exactly {amount.text}" if amount.exactly is not None else amount.text
    does = "get extra points" if change.kind == "gaining" else "lose points"
    question = of_wording(
        f"{'Do' if plural(amount) else 'Does'} {count} suit{plural(amount)} {does}?",
        lambda probe: bool(amount.allows(np.array(sum(suit.test(probe) for suit in each)))),
    )
    if amount.exactly != 1:
        return weighing(1, question)
    # A bonus for the majority suit goes to one suit, though to none by name.
    role = Idea.ADDING if change.kind == "gaining" else Idea.SUBTRACTING
    return weighing(-1, one_of(question, role_is_group(role, "suit")))


@means
def about_idea(idea: Idea) -> Question:
    """People call the queen "one card", though there are four."""
    return one_of(uses(idea), one_group("rank")) if idea == Idea.ONE_CARD else uses(idea)


@means
def yours_uses(idea: Idea) -> Question:
    return own_parity() if idea == Idea.PARITY else about_idea(idea)


def _in_role(role: Part, probe: Probe) -> list[CardSet]:
    if role == "special":
        found = [own for rule in probe.rules for own in (*rule.sets, *marked("trump", rule))]
    elif role == "trigger":
        found = [own for rule in probe.rules for own in looked_for(rule)]
    else:
        found = [own for rule in flattened(probe.rules) for own in marked(role, rule)]
    return [own for own in found if own != ALL]


def _of_role(role: Part, which: str, test: Callable[[CardSet], bool]) -> Question:
    reading = f"Are there {_ROLES[role]}, and are they {which}?"
    return of_wording(reading, lambda probe: any(map(test, _in_role(role, probe))))


def _fits(own: CardSet, cards: CardSet) -> bool:
    return any(holds(cards, part) or holds(part, cards) for part in members(own))


@means
def role_is(role: Part, cards: CardSet) -> Question:
    # In "is the bonus over 2?" the 2 is no card.
    return weighing(-1, _of_role(role, name_of(cards), lambda own: _fits(own, cards)))


@means
def role_is_among(role: Part, cards: CardSet, others: CardSet) -> Question:
    which = f"either {name_of(cards)} or {name_of(others)}"
    return _of_role(role, which, lambda own: _fits(own, cards) or _fits(own, others))


@means
def role_is_either(role: Part, cards: CardSet, others: CardSet) -> Question:
    """An "or" may ask which of the two it is."""
    each = role_is(role, cards), role_is(role, others)
    return weighing(-1, one_of(role_is_among(role, cards, others), *each))


@means
def role_is_group(role: Part, trait: Trait) -> Question:
    def is_one(own: CardSet) -> bool:
        is_chosen = isinstance(own, Crowd | Like | ByTotal) and own.trait == trait
        return is_chosen or printed(own) in map(printed, GROUPS[trait])

    question = _of_role(role, f"one {trait}", is_one)
    return one_of(question, has_any_number()) if trait == "rank" else question
