"""A whole rule set, and the checks that its rules can stand together."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from rulelang.cards import DECK, KING, Card
from rulelang.errors import RuleError
from rulelang.language.combine import are_opposite, may_overlap
from rulelang.language.conditions import Played
from rulelang.language.measures import LastDigit, Measure, OfValue
from rulelang.language.node import Node, walk
from rulelang.language.printer import MOST_WORDS as MOST_WORDS
from rulelang.language.printer import rule_text, set_text
from rulelang.language.sets import ALL, CardSet, printed, reads_worth
from rulelang.language.transforms import Transform
from rulelang.language.tree import (
    HIGHEST,
    Aim,
    Among,
    Filter,
    If,
    Rule,
    SuitOrder,
    Trump,
    flattened,
)
from rulelang.wording import quoted

MOST_RULES = 8
LARGEST_NUMBER = 1_000
LARGEST_VALUE = 1_000_000


class RuleSet:
    """One to eight rules. `str()` is their canonical text, and `==` compares that text.

    `RuleSet(parts)` joins rule sets, and raises RuleError if their rules cannot stand together.
    """

    __slots__ = ("_rules",)
    _rules: tuple[Rule, ...]

    def __init__(self, rules: Iterable["RuleSet"] | tuple[Rule, ...]) -> None:
        if not (isinstance(rules, tuple) and rules and all(isinstance(r, Node) for r in rules)):
            rules = _joined(rules)
        object.__setattr__(self, "_rules", rules)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A RuleSet cannot be changed.")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("A RuleSet cannot be changed.")

    def __reduce__(self) -> tuple[type["RuleSet"], tuple[tuple[Rule, ...]]]:
        return RuleSet, (self._rules,)

    def __len__(self) -> int:
        return len(self._rules)

    def __iter__(self) -> Iterator["RuleSet"]:
        return (RuleSet((rule,)) for rule in self._rules)

    def __str__(self) -> str:
        return "\n".join(map(rule_text, self._rules))

    def __repr__(self) -> str:
        return f"<RuleSet {one_line(self)!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RuleSet) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def _joined(parts: object) -> tuple[Rule, ...]:
    said: list[Rule] = []
    is_several = isinstance(parts, Iterable) and not isinstance(parts, str | bytes)
    for part in cast(Iterable[object], parts) if is_several else [parts]:
        if not isinstance(part, RuleSet):
            raise TypeError(
                f"RuleSet() joins rule sets, and {quoted(part)} is not one. "
                "A RuleSet comes from rulelang.parse() or rulelang.generate()."
            )
        said += part._rules
    return assemble(said)._rules


def rules_of(rule_set: RuleSet) -> tuple[Rule, ...]:
    return rule_set._rules


def one_line(rule_set: RuleSet) -> str:
    return str(rule_set).replace("\n", "; ")


class Clash(RuleError):
    """Rules that cannot stand together. `rule` is the one to point at."""

    def __init__(self, message: str, rule: Rule | None = None) -> None:
        super().__init__(message)
        self.rule = rule


def assemble(said: Iterable[Rule]) -> RuleSet:
    """The rules in canonical form. Raises Clash if they contradict each other or pass a limit."""
    said = tuple(map(_plainer, said))
    require_agreement(said)
    rules = without_defaults(said) or (HIGHEST,)
    if len(rules) > MOST_RULES:
        raise Clash(f"That is {len(rules)} rules, and the limit is {MOST_RULES} rules.")
    for rule in rules:
        text = rule_text(rule)
        if len(text.split()) > MOST_WORDS:
            raise Clash(f"Written out, this rule passes the limit of {MOST_WORDS} words.", rule)
        if any(abs(n.said) > LARGEST_NUMBER for node in walk(rule) for n in node.own_numbers):
            raise Clash(f'"{text}" has a number past the limit of ±{LARGEST_NUMBER:,}.', rule)
    _require_modest_values(rules)
    return RuleSet(rules)


def _plainer(rule: Rule) -> Rule:
    """Without the double negative of "unless no king is played"."""
    if isinstance(rule, If) and not rule.then:
        condition = rule.condition
        if isinstance(condition, Played) and condition.share == "no":
            return If(Played(condition.cards, "any"), rule.otherwise)
    return rule


def without_defaults(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """The rules, less each aim that only restates the one already in force."""
    plain = next((rule for rule in rules if isinstance(rule, Aim)), HIGHEST)
    conditions = [rule for rule in rules if isinstance(rule, If)]
    aiming = [c for c in conditions if any(isinstance(r, Aim | Among) for r in flattened([c]))]
    kept: list[Rule] = []
    for rule in rules:
        if isinstance(rule, If) and plain == HIGHEST and aiming == [rule]:
            then, otherwise = (
                tuple(r for r in branch if r != HIGHEST) for branch in (rule.then, rule.otherwise)
            )
            # "If …, highest wins, otherwise …" reads better than the "unless" that would be left.
            kept.append(
                replace(
                    rule,
                    then=then or rule.then,
                    otherwise=otherwise if rule.then else rule.otherwise,
                )
            )
        elif isinstance(rule, Among) and rule.aim == plain and not aiming:
            continue
        elif rule != HIGHEST and not (isinstance(rule, Aim) and rule in kept):
            kept.append(rule)
    return tuple(kept)


def require_agreement(rules: Sequence[Rule]) -> None:
    _require_one_aim(rules, rules)
    for rule in rules:
        if isinstance(rule, If):
            if any(map(reads_worth, rule.condition.sets)):
                raise Clash("A condition reads the printed cards, so it cannot say worth.", rule)
            for branch in (rule.then, rule.otherwise):
                if any(isinstance(inner, If) for inner in branch):
                    raise Clash("One condition cannot stand inside another.", rule)
                if len(branch) > 2:
                    raise Clash("A condition can choose two rules at most.", rule)
                _require_one_aim(branch, [*rules, *branch])


def _require_one_aim(rules: Sequence[Rule], in_force: Sequence[Rule]) -> None:
    aims = [rule for rule in rules if isinstance(rule, Aim)]
    amongs = [rule for rule in rules if isinstance(rule, Among)]
    clashes: list[tuple[Rule, Rule]] = [(aims[0], aim) for aim in aims if aim != aims[0]]
    for one, other in itertools.combinations(amongs, 2):
        if one.aim != other.aim and may_overlap(one.cards, other.cards):
            clashes.append((one, other))
    for first, second in clashes:
        raise Clash(
            f'"{rule_text(first)}" and "{rule_text(second)}" cannot both decide the order. '
            "Keep one of them.",
            second,
        )
    for among in amongs:
        if not _is_own_band(among.cards, in_force):
            name = set_text(among.cards)
            above, below = (rule_text(Trump(among.cards, first)) for first in (True, False))
            raise Clash(
                f'"{rule_text(among)}" does not say how {name} rank against the other cards. '
                f'Add "{above}" or "{below}".',
                among,
            )


def _is_own_band(cards: CardSet, rules: Sequence[Rule]) -> bool:
    splits = [rule.cards for rule in rules if isinstance(rule, Trump | Filter)]
    if cards == ALL or any(cards == split or are_opposite(cards, split) for split in splits):
        return True
    inside = printed(cards)
    if inside is None:
        return False
    by_suit = any(isinstance(rule, SuitOrder) for rule in rules)
    known = [held for held in map(printed, splits) if held is not None]
    filters = [(printed(rule.cards), rule.keeps) for rule in rules if isinstance(rule, Filter)]
    live = [c for c in DECK if all(held is None or (c in held) == keeps for held, keeps in filters)]

    def band(card: Card) -> tuple[object, ...]:
        return (by_suit and card.suit, *(card in held for held in known))

    return not {band(c) for c in live if c in inside} & {band(c) for c in live if c not in inside}


def value_bound(rules: Iterable[Rule], cards_in_round: int) -> int:
    """A size that no value passes at any step. It is quick, and may be far too large."""
    bound = KING
    for rule in rules:
        bound = rule.bound(bound, cards_in_round)
    return bound


def _require_modest_values(rules: Sequence[Rule]) -> None:
    if value_bound(rules, len(DECK)) <= LARGEST_VALUE:
        return
    # A last digit that is misjudged stays small unless a measure follows, and rule files that
    # were within the limit without that care must stay so.
    careful = any(isinstance(r, Measure) and not isinstance(r, LastDigit) for r in flattened(rules))
    for card in DECK:
        values = {card.rank}
        for rule in rules:
            branches = [rule.then, rule.otherwise] if isinstance(rule, If) else [(rule,)]
            values = {
                value for branch in branches for value in _after(branch, card, values, careful)
            }


def _after(rules: Sequence[Rule], card: Card, values: set[int], careful: bool) -> set[int]:
    for rule in rules:
        if isinstance(rule, Transform) and card in (held := printed(rule.cards) or DECK):
            changed = {new for value in values for new in rule.outcomes_for(card.rank, value)}
            if careful and isinstance(rule, OfValue) and len(values) > 1:
                changed.update(rule.between(min(values), max(values)))
            values = changed | values if held is DECK else changed
            if max(map(abs, values)) > LARGEST_VALUE:
                limit = f"±{LARGEST_VALUE:,}"
                raise Clash(f"This takes a card's value past the limit of {limit}.", rule)
    return {min(values), max(values), *sorted(values, key=abs)[:20]}
