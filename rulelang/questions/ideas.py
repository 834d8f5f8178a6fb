"""What a secret's rules say: the ideas that they use, and the cards that they pick out."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import assert_never, cast

from rulelang.language import conditions, measures, sets, transforms, tree
from rulelang.language.conditions import Condition
from rulelang.language.node import Node, walk
from rulelang.language.sets import ALL, FACE, CardSet, Either, Except, Named, printed
from rulelang.language.tree import LOWEST, Aim, Among, Rule, Transform, flattened
from rulelang.questions.probe import Probe, in_set, inside
from rulelang.ranking.rounds import Array, sample

# Enough to see which of two sets holds the other.
SOME_ROUNDS = (4, 1_024)
BY_NUMBER = Transform | Aim | Among
_NAMED = {"odd": "parity", "even": "parity", "prime": "maths"}


def ideas(node: Node) -> list[str]:
    """The ideas in a node's own words, without those of the nodes inside it."""
    return _ideas(cast(Rule | Condition | CardSet, node)).split()


def _ideas(node: Rule | Condition | CardSet) -> str:
    match node:
        case transforms.Add(_, number):
            return f"maths {_adding(number)}"
        case transforms.AddPerMatch(_, number, trait):
            return f"maths {_adding(number)} {_matching(trait)}"
        case transforms.Multiply(_, number):
            return "maths multiplying" + " reversing" * (number < 0)
        case transforms.Worth():
            return "fixing"
        case transforms.Mirror():
            return "reversing"
        case measures.LastDigit() | measures.DigitSum():
            return "maths digits"
        case measures.RankOrder():
            return "rank-order"
        case measures.Wrapped():
            return "rank-order wrapping"
        case measures.Alphabetical():
            return "rank-order spelling"
        case measures.Letters():
            return "spelling"
        case measures.Remainder():
            return "maths dividing multiples"
        case measures.Halved():
            return "maths dividing"
        case measures.Squared():
            return "maths multiplying squaring"
        case measures.GroupTotal(_, trait) | sets.ByTotal(trait):
            return f"maths total matching same-{trait}"
        case tree.SuitCircle():
            return "suit-order circle"
        case tree.Gap():
            return "maths distance"
        case tree.Filter():
            return "banning"
        case tree.Trump():
            return ""
        case tree.SuitOrder():
            return "suit-order"
        case tree.Extreme(highest, place):
            return "reversing" * (not highest) + " runner-up" * (place > 1)
        case tree.Distance(closest, int(target)):
            return "maths distance target" + " middle" * (closest and 5 <= target <= 9)
        case tree.Distance(closest):
            return "maths distance average" + " middle" * closest
        case tree.TieBreak():
            return "tie-break"
        case tree.If():
            return "condition"
        case tree.NoNumbers() | tree.Among():
            return ""
        case conditions.Played(_, share):
            return "counting majority" if share == "most" else ""
        case conditions.AtLeast():
            return "counting"
        case conditions.More():
            return "counting majority"
        case conditions.Total(_, number):
            return f"maths total {'parity' if number is None else 'cutoff'}"
        case sets.Named(name):
            return _NAMED.get(name, "")
        case sets.OneCard():
            return "one-card"
        case sets.Multiples(number):
            return "maths multiples" + " parity" * (number == 2)
        case sets.Factors():
            return "maths multiples"
        case sets.Squares():
            return "maths squaring"
        case sets.NextTo() | sets.LongestRun():
            return "runs"
        case sets.AddsUp():
            return "maths total"
        case sets.Range():
            return "cutoff"
        case sets.Matched(trait):
            return _matching(trait)
        case sets.Crowd(trait):
            return f"majority {_matching(trait)}"
        case sets.Like():
            return "matching"
        case sets.Rank() | sets.Both() | sets.Either() | sets.Except():
            return ""
    assert_never(node)


def _adding(number: int) -> str:
    return "adding" if number >= 0 else "subtracting"


def _matching(trait: str) -> str:
    return f"counting matching same-{trait}"


@lru_cache(maxsize=4096)
def nodes_of(rule: Rule) -> tuple[Node, ...]:
    return tuple(walk(rule))


def using(idea: str, rules: Iterable[Rule]) -> list[Node]:
    return [node for rule in rules for node in nodes_of(rule) if idea in ideas(node)]


def marked(role: str, rule: Rule) -> tuple[CardSet, ...]:
    """The cards that a rule with no condition makes trump, last, banned or winners of ties."""
    if isinstance(rule, tree.Trump) and role == ("trump" if rule.first else "last"):
        return (rule.cards,)
    if isinstance(rule, tree.SuitOrder) and role in ("trump", "last"):
        return (Named(rule.suits[0 if role == "trump" else -1]),)
    if isinstance(rule, tree.Filter) and role == "banning":
        return (Except(ALL, rule.cards) if rule.keeps else rule.cards,)
    if isinstance(rule, tree.TieBreak) and role == "tie-break":
        return marked("trump", rule.by)
    return rule.sets if role in ideas(rule) else ()


def members(cards: CardSet) -> tuple[CardSet, ...]:
    """The set, and each set that it lists."""
    return (cards, *cards.members) if isinstance(cards, Either) else (cards,)


@lru_cache(maxsize=1024)
def cells(cards: CardSet) -> Array:
    return in_set(cards, sample(*SOME_ROUNDS))


def is_within(one: Array, other: Array) -> bool:
    return bool(one.any()) and not (one & ~other).any()


def holds(whole: CardSet, part: CardSet) -> bool:
    return is_within(cells(part), cells(whole))


def named_sets(rule: Rule) -> Iterator[CardSet]:
    """Every set in a rule's words, and the few cards that a large one leaves out."""
    for node in nodes_of(rule):
        if isinstance(node, tree.SuitOrder | tree.SuitCircle):
            yield from map(Named, node.suits)
        elif isinstance(node, CardSet) and node != ALL:
            yield node
        if isinstance(node, tree.Filter) and node.keeps and inside(node.cards).sum() >= 36:
            yield Except(ALL, node.cards)


def mentions(named: CardSet, asked: CardSet) -> bool:
    """Kings are face cards and hearts are red, but a rule on kings is not about odd cards."""
    own, other = printed(named), printed(asked)
    if own is None or other is None or own == other:
        return named == asked or (own is not None and own == other)
    if len(own) + len(other) == len(sets.WHOLE_DECK) and len(other) < len(own) and not own & other:
        return True
    if own < other:
        return _is_family(asked) and not isinstance(named, sets.Multiples)
    return (
        other < own and (_is_family(named, False) or isinstance(named, Except)) and len(own) <= 26
    )


def _is_family(cards: CardSet, loosely: bool = True) -> bool:
    """Whether people think of its parts as belonging to it."""
    if cards == FACE or sets.is_colour(cards):
        return True
    return loosely and (
        sets.is_suit(cards) or cards == sets.NUMBER or isinstance(cards, sets.Rank | sets.Range)
    )


def aims(probe: Probe) -> list[Aim]:
    rules = (rule.aim if isinstance(rule, Among) else rule for rule in flattened(probe.rules))
    return [rule for rule in rules if isinstance(rule, Aim)]


def has_aim(probe: Probe, aim: Aim) -> bool:
    """In its words, or as what the rules on numbers come to."""
    alone = (probe.of(own) for own in aims(probe))
    return any(part.stacks_like(aim) for part in (*alone, probe.only(BY_NUMBER)))


def turns_round(probe: Probe) -> bool:
    changes = (rule for rule in flattened(probe.rules) if isinstance(rule, Transform))
    return has_aim(probe, LOWEST) or any(probe.of(rule).stacks_like(LOWEST) for rule in changes)
