"""What is said in a sentence but is not yet a rule, and how it becomes one."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rulelang.cards import RANKS, SUITS, plural_name
from rulelang.english.rules.bands import order_matters
from rulelang.errors import Senseless
from rulelang.language.combine import alike, are_opposite, may_overlap
from rulelang.language.conditions import Played
from rulelang.language.measures import RankOrder
from rulelang.language.node import walk
from rulelang.language.printer import rule_text, set_text
from rulelang.language.sets import (
    ALL,
    WHOLE_DECK,
    CardSet,
    Named,
    Rank,
    is_colour,
    is_suit,
    printed,
)
from rulelang.language.transforms import (
    Transform,
)
from rulelang.language.tree import (
    Filter,
    If,
    Rule,
    SuitCircle,
    SuitOrder,
    TieBreak,
    Trump,
    flattened,
)
from rulelang.wording import listed


@dataclass(frozen=True)
class Beats:
    """One link of an order, which is a rule only once every card has its place."""

    over: CardSet
    under: CardSet


@dataclass(frozen=True)
class Remark:
    """Adds no rule, and is refused if the rules around it belie it.

    A fragment marks words with no verb, such as "low cards", that could start the next rule.
    "Unscoped" comes before a measure that names no cards, such as "add the digits".
    An example marks a "so" or a "like", and an instance marks the singular of "a 5 is a 7".
    A gloss marks "in other words", and "first" comes before a band that overrules earlier ones.
    """

    kind: Literal[
        "fragment", "example", "instance", "false example", "unscoped", "gloss", "first",
        "as usual", "suits decide", "within", "no suits", "unchanged", "no winner",
        "no trumps", "no suit order", "no tie-break", "positive", "done first", "done last",
        "usual order",
    ]  # fmt: skip
    cards: CardSet = ALL
    # The change that is said to be done first or last.
    step: Transform | None = field(default=None, repr=False)


Clause = Rule | Beats | Remark
Said = tuple[Clause, ...]
# What is said of some cards, waiting to be told which.
Predicate = Callable[[CardSet], Said]
FRAGMENT, AS_USUAL = Remark("fragment"), Remark("as usual")
UNSCOPED, USUAL_ORDER = Remark("unscoped"), Remark("usual order")
EXAMPLE, INSTANCE = Remark("example"), Remark("instance")
FALSE_EXAMPLE, GLOSS, FIRST = Remark("false example"), Remark("gloss"), Remark("first")


def rules_in(said: Sequence[Clause]) -> tuple[Rule, ...]:
    """The rules that the clauses come to, with each chain of "beats" made into trumps."""
    links = [clause for clause in said if isinstance(clause, Beats)]
    chains = dict(_chains(links))
    rules: list[Rule] = []
    for before, clause in itertools.pairwise((AS_USUAL, *said)):
        if isinstance(clause, Remark):
            continue
        new = chains.pop(clause, []) if isinstance(clause, Beats) else [clause]
        at = len(rules)
        if before == FIRST and new:
            at = next((at for at, rule in enumerate(rules) if order_matters(rule, new[0])), at)
        rules[at:at] = new
    return tuple(rules)


def _chains(links: list[Beats]) -> Iterator[tuple[Beats, list[Rule]]]:
    while links:
        first = links.pop(0)
        order = [first.over, first.under]
        while link := next((k for k in links if _extends(order, k)), None):
            links.remove(link)
            order = [*order, link.under] if alike(link.over, order[-1]) else [link.over, *order]
        yield first, _as_trumps(order)


def _extends(order: Sequence[CardSet], link: Beats) -> bool:
    joins = alike(link.over, order[-1]) or alike(link.under, order[0])
    circles = alike(link.over, order[-1]) and alike(link.under, order[0])
    return joins and ALL not in (link.over, order[0]) and (circles or not is_whole(order))


def is_whole(order: Sequence[CardSet]) -> bool:
    return len(order) == 2 and (order[1] == ALL or are_opposite(*order))


def _as_trumps(order: Sequence[CardSet]) -> list[Rule]:
    """ALL at the end of the order stands for the rest of the deck."""
    placed = order[:-1] if order[-1] == ALL else order
    if ALL in placed:
        raise Senseless('Say which cards win, as in "hearts always win" or "hearts rank last".')
    suits = [cards.name for cards in order if isinstance(cards, Named) and is_suit(cards)]
    if order[0] == order[-1] and len(order) == len(suits) and sorted(suits[1:]) == list(SUITS):
        return [SuitCircle.through(suits[1:])]
    ranks = tuple(cards.rank for cards in order if isinstance(cards, Rank))
    if len(order) == len(ranks) and sorted(ranks) == list(RANKS):
        return [RankOrder(ALL, ranks)]
    for one, other in itertools.combinations(placed, 2):
        if alike(one, other):
            raise Senseless(
                f"This goes round in a circle, with {set_text(one)} above and below themselves, "
                "so a round could not be stacked. Only a circle of all four suits can be scored."
            )
    if is_whole(order):
        return [Trump(order[0])]
    known = [held for held in map(printed, placed) if held is not None]
    for one, other in itertools.combinations(placed, 2):
        if len(known) == len(placed) and may_overlap(one, other):
            raise Senseless(f"Some cards are both {set_text(one)} and {set_text(other)}.")
    left = WHOLE_DECK.difference(*known)
    if order[-1] != ALL and (left or len(known) < len(placed)):
        suits = [suit for suit in SUITS if any(card.suit == suit for card in left)]
        others = listed(suits) if all(map(is_suit, placed)) else "the other cards"
        if len(ranks) == len(order) > len(RANKS) // 2:
            others = listed([plural_name(rank) for rank in RANKS if rank not in ranks])
        raise Senseless(
            f"That gives no place to {others}. Put every card in the order, "
            f'or say "{rule_text(Trump(order[0]))}".'
        )
    if len(order) == len(SUITS) and all(map(is_suit, order)):
        return [SuitOrder(tuple(cards.name for cards in order if isinstance(cards, Named)))]
    return [Trump(cards) for cards in order[:-1]]


def require_consistent(said: Sequence[Clause], rules: Sequence[Rule]) -> None:
    """Refuses a whole text whose remarks, or whose likely intent, its rules do not bear out."""
    flat = list(flattened(rules))
    for remark in said:
        if isinstance(remark, Remark) and (objection := _objection(remark, flat)):
            raise Senseless(objection)
    for only, rule in itertools.product(rules, rules):
        match only, rule:
            case Filter(cards, True), If(Played(absent, "no")) if alike(cards, absent):
                raise Senseless(
                    f'With "{rule_text(only)}", a round without them has no winner. If other '
                    f'cards should win then, say "{rule_text(Trump(cards))}".'
                )


def denied(remark: Remark, rules: Sequence[Rule]) -> Rule | None:
    """A rule of a kind that the remark says there is none of."""
    for rule in rules:
        match remark.kind, rule:
            case ("no trumps", Trump(_, True)) | ("no tie-break", TieBreak()):
                return rule
            case "no suit order", SuitOrder() | SuitCircle() | Trump() if _names_suits(rule, ALL):
                return rule
            case "positive", _ if isinstance(rule, Transform) and _negates(rule, remark.cards):
                return rule
    return None


def _negates(step: Transform, cards: CardSet) -> bool:
    both = (printed(step.cards) or WHOLE_DECK) & (printed(cards) or WHOLE_DECK)
    return any(value < 0 for card in both for value in step.outcomes_for(card.rank, card.rank))


def _objection(remark: Remark, rules: Sequence[Rule]) -> str | None:
    if other := denied(remark, rules):
        return (
            f'Part of this goes against "{rule_text(other)}". If it is an exception, put it in '
            'that rule, with "except" for some cards or "unless" for some rounds.'
        )
    match remark.kind:
        case "done first" | "done last":
            steps = [rule for rule in rules if isinstance(rule, Transform)]
            if remark.step not in (steps[:1] if remark.kind == "done first" else steps[-1:]):
                return "Values change in the order written. Put the rules in the order you mean."
        case "suits decide" if not any(isinstance(rule, SuitOrder | SuitCircle) for rule in rules):
            return (
                'Give the order of the suits, as in "suits rank spades, hearts, diamonds, clubs".'
            )
        case "within" if not any(
            isinstance(rule, SuitOrder | SuitCircle | Trump) for rule in rules
        ):
            return "This orders the cards inside each group. Say how the groups rank, too."
        case "no suits" if any(_names_suits(rule, remark.cards) for rule in rules):
            return "This says that something does not matter, but another rule depends on it."
        case "false example":
            return (
                "One of the examples does not follow from the rule. Leave it out, or if it is "
                'another rule, use the plural, as in "fives are worth 7".'
            )
        case "no winner" if not any(isinstance(rule, Filter) for rule in rules):
            return 'Every round has a winner unless some cards are out, as in "clubs cannot win".'
        case "unchanged":
            for rule in rules:
                if isinstance(rule, Transform) and may_overlap(rule.cards, remark.cards):
                    return f'"{rule_text(rule)}" changes some {set_text(remark.cards)}.'
    return None


def _names_suits(rule: Rule, which: CardSet) -> bool:
    traits = {"suit", "colour"} if is_colour(which) else {"suit"}
    # A transform may count by suit, but it favours no suit over another.
    return any(node.own_trait in traits for node in walk(rule) if not isinstance(node, Transform))
