"""A plain-Python interpreter of rule sets, which shares no code with the compiler.

It is the oracle of the property tests and the baseline of the benchmarks.
"""

import math
from collections import Counter
from fractions import Fraction

from rulelang.language import conditions, measures, sets, transforms, tree

_RANKS = {
    "all": set(range(1, 14)),
    "face": {11, 12, 13},
    "number": set(range(2, 11)),
    "odd": {1, 3, 5, 7, 9, 11, 13},
    "even": {2, 4, 6, 8, 10, 12},
    "prime": {2, 3, 5, 7, 11, 13},
}
_COLOURS = {"clubs": "black", "diamonds": "red", "hearts": "red", "spades": "black"}
_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_TRANSFORMS = (
    transforms.Add,
    transforms.Multiply,
    transforms.Worth,
    transforms.Mirror,
    transforms.AddForEach,
    measures.Measure,
)
_AIMS = (tree.Extreme, tree.Distance, tree.Gap, tree.NoNumbers)


def tiers(rules, cards):
    """Each card's tier, with 0 on top."""
    return stack(rules, cards)[0]


def stack(rules, cards):
    """Each card's tier, and whether each card can win."""
    in_force, conditional, plain = [], [], []
    for rule in rules:
        if isinstance(rule, tree.If):
            branch = rule.then if _holds(rule.condition, cards) else rule.otherwise
            in_force += branch
            conditional += branch
        else:
            in_force.append(rule)
            plain.append(rule)
    by_priority = conditional + plain
    aim = next((rule for rule in by_priority if isinstance(rule, _AIMS)), tree.HIGHEST)
    amongs = [rule for rule in by_priority if isinstance(rule, tree.Among)]

    values = [card.rank for card in cards]
    for rule in in_force:
        if isinstance(rule, _TRANSFORMS):
            values = [
                changed(rule, c, v, cards, values) for c, v in zip(cards, values, strict=True)
            ]

    keys = []
    for card, value in zip(cards, values, strict=True):
        live, bands, ties = True, [], []
        for rule in in_force:
            if isinstance(rule, tree.Filter):
                live = live and _has(rule.cards, card, value, cards) == rule.keeps
            elif isinstance(rule, (tree.Trump, tree.SuitOrder, tree.SuitCircle)):
                bands.append(_level(rule, card, value, cards))
            elif isinstance(rule, tree.TieBreak):
                ties.append(_level(rule.by, card, value, cards))
        own = next((a.aim for a in amongs if _has(a.cards, card, value, cards)), aim)
        keys.append((True, bands, _score(own, value, values), ties) if live else (False,))

    order = []
    for key in sorted(keys, reverse=True):
        if key not in order:
            order.append(key)
    place = aim.place if isinstance(aim, tree.Extreme) else 1
    if 1 < place <= len(order) and order[place - 1][0]:
        order.insert(0, order.pop(place - 1))
    return [order.index(key) for key in keys], [key[0] for key in keys]


def _trait(card, trait):
    return card.rank if trait == "rank" else card.suit if trait == "suit" else _COLOURS[card.suit]


def _others_alike(card, trait, cards):
    own = _trait(card, trait)
    return sum(_trait(other, trait) == own for other in cards) - 1


def _total(card, trait, cards):
    return sum(other.rank for other in cards if _trait(other, trait) == _trait(card, trait))


def _run_length(card, cards):
    played = {other.rank for other in cards}
    low = high = card.rank
    while low - 1 in played:
        low -= 1
    while high + 1 in played:
        high += 1
    return high - low + 1


def _has(members, card, value, cards):
    match members:
        case sets.Named(name):
            if name in _RANKS:
                return card.rank in _RANKS[name]
            return name in (card.suit, _COLOURS[card.suit])
        case sets.Rank(rank):
            return card.rank == rank
        case sets.OneCard(one):
            return card == one
        case sets.Multiples(number):
            return card.rank % number == 0
        case sets.Range(kind, numbers, worth):
            seen = value if worth else card.rank
            if kind == "between":
                return numbers[0] <= seen <= numbers[1]
            return seen > numbers[0] if kind == "above" else seen < numbers[0]
        case sets.Matched(trait, shared):
            return (_others_alike(card, trait, cards) > 0) == shared
        case sets.Crowd(trait, most):
            sizes = Counter(_trait(other, trait) for other in cards)
            return sizes[_trait(card, trait)] == (max if most else min)(sizes.values())
        case sets.Like(trait, highest):
            end = (max if highest else min)(other.rank for other in cards)
            return any(c.rank == end and _trait(c, trait) == _trait(card, trait) for c in cards)
        case sets.Factors(number):
            return number % card.rank == 0
        case sets.Squares():
            return math.isqrt(card.rank) ** 2 == card.rank
        case sets.NextTo():
            return any(abs(other.rank - card.rank) == 1 for other in cards)
        case sets.AddsUp(total):
            return any(other != card and other.rank + card.rank == total for other in cards)
        case sets.LongestRun():
            return 1 < _run_length(card, cards) == max(_run_length(c, cards) for c in cards)
        case sets.ByTotal(trait, highest):
            totals = [_total(other, trait, cards) for other in cards]
            return _total(card, trait, cards) == (max if highest else min)(totals)
        case sets.Both(parts):
            return all(_has(part, card, value, cards) for part in parts)
        case sets.Either(parts):
            return any(_has(part, card, value, cards) for part in parts)
        case sets.Except(base, removed):
            return _has(base, card, value, cards) and not _has(removed, card, value, cards)
    raise ValueError(members)


def changed(rule, card, value, cards, values=None):
    if not _has(rule.cards, card, value, cards):
        return value
    match rule:
        case transforms.Add(_, number):
            return value + number
        case transforms.Multiply(_, number):
            return value * number
        case transforms.Worth(_, number):
            return number
        case transforms.Mirror(_, total):
            return total - value
        case measures.LastDigit():
            return abs(value) % 10
        case transforms.AddForEach(_, number, str(trait)):
            return value + number * _others_alike(card, trait, cards)
        case transforms.AddForEach(_, number, each):
            seen = zip(cards, values or [other.rank for other in cards], strict=True)
            return value + number * sum(_has(each, other, own, cards) for other, own in seen)
        case measures.RankOrder(_, ranks):
            return ranks[::-1].index(card.rank) + 1
        case measures.Wrapped(_, start):
            return [*range(start, 14), *range(1, start)].index(card.rank) + 1
        case measures.Alphabetical():
            return 13 - sorted(_NAMES.split()).index(_NAMES.split()[card.rank - 1])
        case measures.Letters():
            return len(_NAMES.split()[card.rank - 1])
        case measures.DigitSum():
            return sum(map(int, str(abs(value))))
        case measures.Remainder(_, divisor):
            return value % divisor
        case measures.Squared():
            return value**2
        case measures.Halved(_, up):
            return (math.ceil if up else math.floor)(Fraction(value, 2))
        case measures.GroupTotal(_, trait):
            return _total(card, trait, cards)
    raise ValueError(rule)


def _level(rule, card, value, cards):
    match rule:
        case tree.Trump(members, first):
            return _has(members, card, value, cards) == first
        case tree.SuitOrder(suits):
            return -suits.index(card.suit)
        case tree.SuitCircle(suits):
            beats = {(suits[at - 1], suits[at]) for at in range(4)}
            won = sum((card.suit, other.suit) in beats for other in cards)
            return won - sum((other.suit, card.suit) in beats for other in cards)
        case tree.Extreme(highest):
            return card.rank if highest else -card.rank
    raise ValueError(rule)


def _score(aim, value, values):
    match aim:
        case tree.Extreme(highest):
            return value if highest else -value
        case tree.Gap(closest):
            # The smallest difference is from the card itself.
            gaps = sorted(abs(value - other) for other in values)[1:] or [0]
            return -gaps[0] if closest else gaps[0]
        case tree.NoNumbers():
            return 0
        case tree.Distance(closest, target):
            if target == "average":
                target = Fraction(sum(values), len(values))
            elif target == "median":
                ordered = sorted(values)
                target = Fraction(ordered[len(values) // 2] + ordered[(len(values) - 1) // 2], 2)
            return -abs(value - target) if closest else abs(value - target)
    raise ValueError(aim)


def _holds(condition, cards):
    def count(members):
        return sum(_has(members, card, card.rank, cards) for card in cards)

    match condition:
        case conditions.Played(members, share):
            found = count(members)
            return {"any": found > 0, "no": found == 0, "most": 2 * found > len(cards)}[share]
        case conditions.AtLeast(members, number):
            return count(members) >= number
        case conditions.More(members, than):
            return count(members) > count(than)
        case conditions.OddOrEven(members, odd):
            return count(members) % 2 == odd
        case conditions.EverySuit():
            return len({card.suit for card in cards}) == 4
        case conditions.Total(kind, number):
            total = sum(card.rank for card in cards)
            if kind in ("odd", "even"):
                return total % 2 == (kind == "odd")
            return total > number if kind == "above" else total < number
    raise ValueError(condition)
