"""What a secret's rules say: the ideas that they use, and the cards that they pick out."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

from rulelang.cards import SUITS
from rulelang.language import sets, tree
from rulelang.language.conditions import EverySuit
from rulelang.language.ideas import Idea, same
from rulelang.language.measures import DigitSum, LastDigit, Remainder
from rulelang.language.node import Node, RuleNode, walk
from rulelang.language.sets import ALL, FACE, CardSet, Either, Except, Named, printed
from rulelang.language.transforms import Transform
from rulelang.language.tree import LOWEST, Aim, Among, Rule, flattened
from rulelang.questions.probe import Probe, in_set, inside
from rulelang.ranking.rounds import Array, sample

# Enough to see which of two sets holds the other.
SOME_ROUNDS = (4, 1_024)
BY_NUMBER = Transform | Aim | Among
# What a rule can do to the cards that it names.
Role = Idea | Literal["trump", "last"]


@lru_cache(maxsize=4096)
def nodes_of(rule: Rule) -> tuple[Node, ...]:
    return tuple(walk(rule))


def using(idea: Idea, rules: Iterable[Rule]) -> list[Node]:
    return [node for rule in rules for node in nodes_of(rule) if idea in node.ideas]


def ideas_of(node: Node) -> tuple[Idea, ...]:
    """Its own ideas, and those of the same thing in other words: a last digit is a remainder."""
    also: list[Idea] = []
    if isinstance(node, LastDigit | Remainder):
        divisor = node.own_numbers[0].said if isinstance(node, Remainder) else 10
        also += [Idea.DIVIDING, Idea.MULTIPLES, Idea.WRAPPING]
        also += {2: [Idea.PARITY], 10: [Idea.DIGITS]}.get(divisor, [])
    if isinstance(node, DigitSum) or Idea.TOTAL in node.ideas:
        also.append(Idea.ADDING)
    if node == Named("even"):
        also.append(Idea.MULTIPLES)
    if isinstance(node, sets.Like):
        also.append(same(node.trait))
    if isinstance(node, sets.NextTo):
        also.append(Idea.DISTANCE)
    return (*node.ideas, *also)


def comes_to(idea: Idea, rule: Rule) -> bool:
    return any(idea in ideas_of(node) for node in nodes_of(rule))


def acted_on(node: Node) -> tuple[CardSet, ...]:
    """The cards that a rule does something to, and not those that it counts or waits for."""
    if isinstance(node, tree.If):
        return tuple(own for rule in flattened([node]) for own in acted_on(rule))
    return node.sets[:1] if isinstance(node, RuleNode) else ()


def looked_for(rule: Rule) -> tuple[CardSet, ...]:
    """The cards that a rule's condition looks for in the round."""
    if not isinstance(rule, tree.If):
        return ()
    if isinstance(rule.condition, EverySuit):
        return tuple(map(Named, SUITS))
    return rule.condition.sets


def marked(role: Role, rule: Rule) -> tuple[CardSet, ...]:
    """The cards that a rule with no condition makes trump, last, banned or winners of ties."""
    if isinstance(rule, tree.Trump) and role == ("trump" if rule.first else "last"):
        return (rule.cards,)
    if isinstance(rule, tree.SuitOrder) and role in ("trump", "last"):
        return (Named(rule.suits[0 if role == "trump" else -1]),)
    if isinstance(rule, tree.Filter) and role == Idea.BANNING:
        return (Except(ALL, rule.cards) if rule.keeps else rule.cards,)
    if isinstance(rule, tree.TieBreak) and role == Idea.TIE_BREAK:
        return marked("trump", rule.by)
    return acted_on(rule) if role in rule.ideas else ()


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
    if not own:
        return False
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
