"""Questions about the secret's form: yes if any one rule does it, by its words or its effect."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.conditions import OddOrEven
from rulelang.language.ideas import Idea, same
from rulelang.language.measures import LastDigit, Remainder
from rulelang.language.printer import rule_text
from rulelang.language.sets import (
    ALL,
    CardSet,
    Crowd,
    LongestRun,
    Matched,
    Named,
    NextTo,
    OneCard,
    Rank,
    is_colour,
)
from rulelang.language.tree import If, Rule, flattened
from rulelang.questions.ideas import (
    acted_on,
    comes_to,
    ideas_of,
    members,
    mentions,
    named_sets,
    nodes_of,
    turns_round,
    using,
)
from rulelang.questions.parts import GROUPS, members_of
from rulelang.questions.probe import Probe
from rulelang.questions.question import (
    Amount,
    Question,
    doubtful,
    name_of,
    of_wording,
    one_of,
    plural,
    weighing,
)

means = Meanings()

IDEAS = {
    Idea.MATHS: "maths",
    Idea.ADDING: "adding",
    Idea.SUBTRACTING: "subtracting",
    Idea.MULTIPLYING: "multiplying",
    Idea.DIVIDING: "dividing",
    Idea.SQUARING: "squaring",
    Idea.FIXING: "a fixed value",
    Idea.REVERSING: "a reversed order",
    Idea.DIGITS: "the digits of a number",
    Idea.SPELLING: "the spelling of a card's name",
    Idea.WRAPPING: "ranks that wrap around",
    Idea.RANK_ORDER: "a new order of the ranks",
    Idea.PARITY: "odd and even",
    Idea.MULTIPLES: "multiples of a number",
    Idea.CUTOFF: "a cutoff",
    Idea.ONE_CARD: "one particular card",
    Idea.DISTANCE: "distance",
    Idea.TARGET: "a target number",
    Idea.AVERAGE: "the average or the median",
    Idea.MIDDLE: "being near the middle",
    Idea.RUNNER_UP: "second or third place",
    Idea.CONDITION: 'an "if"',
    Idea.TIE_BREAK: "a tiebreaker",
    Idea.TOTAL: "the total of some cards",
    Idea.COUNTING: "a count of some cards",
    Idea.MAJORITY: "a majority or a minority",
    Idea.MATCHING: "cards that match",
    Idea.SAME_RANK: "pairs",
    Idea.SAME_SUIT: "cards of the same suit",
    Idea.SAME_COLOUR: "cards of the same colour",
    Idea.RUNS: "numbers in a row",
    Idea.CIRCLE: "a circle of suits",
}
_NUMBERS = {
    Idea.ADDING: "a bonus",
    Idea.SUBTRACTING: "a penalty",
    Idea.MULTIPLYING: "a multiplier",
    Idea.FIXING: "a fixed value",
    Idea.TARGET: "a target number",
    Idea.CUTOFF: "a cutoff",
    "any": "a number",
}


def any_rule(does: str, test: Callable[[Rule], object]) -> Question:
    return of_wording(f"Does any rule {does}?", lambda probe: any(map(test, probe.rules)))


def uses(idea: Idea) -> Question:
    if idea == Idea.REVERSING:
        # "Closest to 1" and a list of the ranks can do it with no such word.
        return of_wording(
            f"Does any rule use {IDEAS[idea]}?",
            lambda probe: bool(using(idea, probe.rules)) or turns_round(probe),
        )
    return any_rule(f"use {IDEAS[idea]}", lambda rule: comes_to(idea, rule))


@means
def uses_remainder() -> Question:
    return any_rule(
        "use a remainder",
        lambda rule: any(isinstance(node, Remainder | LastDigit) for node in nodes_of(rule)),
    )


@means
def own_parity() -> Question:
    """A count can be odd or even whatever its cards are, but a total cannot."""
    return any_rule(
        "use whether a card is odd or even",
        lambda rule: any(
            not isinstance(node, OddOrEven) and Idea.PARITY in ideas_of(node)
            for node in nodes_of(rule)
        ),
    )


@means
def anything_reversed() -> Question:
    return uses(Idea.REVERSING)


@means
def mean_matters() -> Question:
    return uses(Idea.AVERAGE)


@means
def uses_total() -> Question:
    """It outweighs the fours that "all four cards" could be."""
    return weighing(2, uses(Idea.TOTAL))


@means
def odd_one_out() -> Question:
    return weighing(2, one_of(uses(Idea.MATCHING), uses(Idea.MAJORITY)))


@means
def set_apart(cards: CardSet, others: CardSet) -> Question:
    """A rule on either of the two sets them apart."""
    return weighing(-1, one_of(singles_out(cards), singles_out(others)))


@means
def has_tie_break() -> Question:
    return uses(Idea.TIE_BREAK)


@means
def has_target() -> Question:
    return uses(Idea.TARGET)


@means
def has_condition() -> Question:
    return uses(Idea.CONDITION)


@means
def never_changes() -> Question:
    """Its answer is the other way round, so it is only offered."""
    return doubtful(has_condition())


@means
def uses_either(ideas: tuple[Idea, ...]) -> Question:
    """Only of arithmetic, as in "is there adding or subtracting?", which offers no choice."""
    if not set(ideas) <= {
        Idea.ADDING,
        Idea.SUBTRACTING,
        Idea.MULTIPLYING,
        Idea.DIVIDING,
        Idea.MATHS,
    }:
        raise Senseless
    names = " or ".join(IDEAS[idea] for idea in ideas)
    return any_rule(f"use {names}", lambda rule: any(comes_to(idea, rule) for idea in ideas))


@means
def singles_out(cards: CardSet) -> Question:
    if isinstance(cards, NextTo | LongestRun):
        return uses(Idea.RUNS)
    if isinstance(cards, Matched):
        return uses(same(cards.trait))

    def names_it(rule: Rule, part: CardSet) -> bool:
        if isinstance(part, Crowd):
            counts = any(
                is_colour(own) for node in using(Idea.MAJORITY, [rule]) for own in node.sets
            )
            crowds = (own for own in named_sets(rule) if isinstance(own, Crowd))
            return any(own.trait == part.trait for own in crowds) or (
                counts and part.trait == "colour"
            )
        targets = (n.said for node in using(Idea.TARGET, [rule]) for n in node.own_numbers)
        return any(mentions(own, part) for own in named_sets(rule)) or any(
            part == Rank(n) for n in targets
        )

    return any_rule(
        f"single out {name_of(cards)}",
        lambda rule: any(names_it(rule, part) for part in members_of(cards)),
    )


@means
def left_alone(cards: CardSet) -> Question:
    return weighing(-1, one_of(unmentioned(cards), singles_out(cards)))


@means
def unmentioned(cards: CardSet) -> Question:
    named = singles_out(cards)
    reading = f"Do the rules leave out all mention of {name_of(cards)}?"
    return of_wording(reading, lambda probe: not named.test(probe))


@means
def about_cards(cards: CardSet) -> Question:
    """It gives way, since "the number" in "does the number matter?" is not the number cards."""
    is_parity = set(members_of(cards)) <= {Named("odd"), Named("even")}
    if set(members_of(cards)) == set(GROUPS["colour"]):
        raise Senseless
    return weighing(-1, own_parity() if is_parity else singles_out(cards))


@means
def triggers(cards: CardSet) -> Question:
    def waits_for(rule: Rule) -> bool:
        asked = rule.condition.sets if isinstance(rule, If) else ()
        return any(mentions(one, cards) for own in asked for one in members(own))

    return any_rule(f'have an "if" about {name_of(cards)}', waits_for)


@means
def every_card_affected() -> Question:
    def is_general(rule: Rule) -> bool:
        return any(
            set(acted_on(own)) <= {ALL} and Idea.TIE_BREAK not in own.ideas
            for own in flattened([rule])
        )

    return any_rule("apply to every card", is_general)


@means
def only_some_affected() -> Question:
    return any_rule("apply to only some cards", lambda rule: set(acted_on(rule)) - {ALL})


@means
def rule_count(amount: Amount) -> Question:
    count = f"exactly {amount.text}" if amount.exactly is not None else amount.text
    return of_wording(
        f"Does the secret have {count} rule{plural(amount)}?",
        lambda probe: bool(amount.allows(np.array(len(probe.rules)))),
    )


@means
def several_rules() -> Question:
    return rule_count(Amount("more than 1", lambda n: n > 1))


@means
def has_number(quantity: Idea | Literal["any"], amount: Amount) -> Question:
    def test(rule: Rule) -> bool:
        nodes = nodes_of(rule) if quantity == "any" else using(quantity, [rule])
        numbers = [number.said for node in nodes for number in node.own_numbers]
        numbers += [node.rank for node in nodes if isinstance(node, Rank)]
        numbers += [node.card.rank for node in nodes if isinstance(node, OneCard)]
        return bool(amount.allows(np.array(numbers, int)).any())

    return any_rule(f"have {_NUMBERS[quantity]} that is {amount.text}", test)


@means
def has_any_number() -> Question:
    def test(rule: Rule) -> bool:
        return any(node.own_numbers or isinstance(node, Rank | OneCard) for node in nodes_of(rule))

    return weighing(2, any_rule("have a particular number in it", test))


def has_rule(asked: Rule) -> Question:
    def test(probe: Probe) -> bool:
        parts = (probe, *(probe.of(rule) for rule in (*probe.rules, *flattened(probe.rules))))
        return any(part.stacks_like(asked) for part in parts)

    return of_wording(f'Is one of the rules "{rule_text(asked)}"?', test)
