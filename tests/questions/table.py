"""Every round of a small table, stacked by the plain interpreter, and what can be seen in them."""

import itertools
from collections import Counter, defaultdict
from functools import cached_property

from rulelang.cards import DECK, SUITS, Card
from rulelang.language import tree
from rulelang.language.ruleset import rules_of
from tests import reference

RED, BLACK = ("hearts", "diamonds"), ("clubs", "spades")
# The product counts a smaller lead than this as no lead, or may miss it in a sample.
SLIGHT = 0.06


def _where(test):
    return frozenset(card for card in DECK if test(card))


def ranks(*numbers):
    return _where(lambda card: card.rank in numbers)


def suits(*names):
    return _where(lambda card: card.suit in names)


ALL = frozenset(DECK)
SETS = {
    **{suit: suits(suit) for suit in SUITS},
    "red cards": suits(*RED),
    "black cards": suits(*BLACK),
    "face cards": ranks(11, 12, 13),
    "odd cards": ranks(*range(1, 14, 2)),
    "even cards": ranks(*range(2, 14, 2)),
    "prime cards": ranks(2, 3, 5, 7, 11, 13),
    "cards below 7": ranks(*range(1, 7)),
    "cards above 7": ranks(*range(8, 14)),
    "aces": ranks(1),
    "twos": ranks(2),
    "sevens": ranks(7),
    "queens": ranks(12),
    "kings": ranks(13),
    "the ace of spades": frozenset([Card(1, "spades")]),
    "the 5 of hearts": frozenset([Card(5, "hearts")]),
    "the 6 of clubs": frozenset([Card(6, "clubs")]),
    "the king of diamonds": frozenset([Card(13, "diamonds")]),
}


def all_of(answers):
    """None is an answer that could fairly go either way."""
    answers = list(answers)
    return False if False in answers else None if None in answers else True


def any_of(answers):
    answers = list(answers)
    return True if True in answers else None if None in answers else False


class Table:
    def __init__(self, secret, size, where=lambda cards: True):
        self.secret, self.rules, self.size = secret, rules_of(secret), size
        self.lines = str(secret).strip().lower().splitlines()
        self.text = "\n".join(self.lines)
        rounds = filter(where, itertools.combinations(DECK, size))
        self.stacks = {cards: reference.stack(self.rules, cards) for cards in rounds}

    def given(self, where):
        part = Table(self.secret, self.size, lambda cards: False)
        part.stacks = {cards: stack for cards, stack in self.stacks.items() if where(cards)}
        return part

    @cached_property
    def meetings(self):
        """For each two cards, how often the first is above (1), level (0) and below (-1)."""
        found = defaultdict(Counter)
        for cards, (tiers, _) in self.stacks.items():
            for (one, own), (other, its) in itertools.permutations(
                zip(cards, tiers, strict=True), 2
            ):
                found[one, other][(own < its) - (own > its)] += 1
        return dict(found)

    def ways(self, cards=ALL, rivals=ALL, alike=lambda one, other: True):
        pairs = (pair for pair in itertools.product(cards, rivals) if alike(*pair))
        return {way for pair in pairs for way in self.meetings.get(pair, ())}

    def against(self, cards, rivals=ALL, alike=lambda one, other: True):
        return self.ways(cards, rivals - cards, alike)

    def does_better(self, cards, rivals):
        met = [self.meetings.get(pair, Counter()) for pair in itertools.product(cards, rivals)]
        lead = sum(ways[1] - ways[-1] for ways in met) / sum(ways.total() for ways in met)
        return None if 0 < lead < SLIGHT else lead > 0

    @cached_property
    def tops(self):
        """Each round with the cards on top of it."""
        return [
            (cards, [card for card, tier in zip(cards, tiers, strict=True) if tier == 0])
            for cards, (tiers, _) in self.stacks.items()
        ]

    @cached_property
    def winners(self):
        """Nobody calls it winning when the whole round ties."""
        return {card for cards, top in self.tops if len(top) < len(cards) for card in top}

    def is_decided_by(self, trait):
        """Whether rounds that look alike in this trait of each card are stacked alike."""
        seen = {}
        for cards, (tiers, _) in self.stacks.items():
            placed = sorted(zip(map(trait, cards), tiers, strict=True))
            look = tuple(own for own, _ in placed)
            if len(set(placed)) > len(set(look)) or seen.setdefault(look, placed) != placed:
                return False
        return True

    def is_same_if_swapped(self, *pairs):
        swap = {one: other for pair in pairs for one, other in (pair, pair[::-1])}
        twin = {card: Card(card.rank, swap.get(card.suit, card.suit)) for card in DECK}
        return all(
            reference.tiers(self.rules, [twin[card] for card in cards]) == tiers
            for cards, (tiers, _) in self.stacks.items()
        )

    @cached_property
    def values(self):
        """For each card, how often it has each value."""
        found = defaultdict(Counter)
        for cards in self.stacks:
            values = [card.rank for card in cards]
            for rule in self._in_force(cards):
                if isinstance(rule, reference._TRANSFORMS):
                    seen = zip(cards, values, strict=True)
                    values = [reference.changed(rule, *own, cards, values) for own in seen]
            for card, value in zip(cards, values, strict=True):
                found[card][value] += 1
        return found

    def _in_force(self, cards):
        for rule in self.rules:
            if isinstance(rule, tree.If):
                yield from rule.then if reference._holds(rule.condition, cards) else rule.otherwise
            else:
                yield rule

    def worths(self, cards):
        return [(card, value) for card in cards for value in self.values[card]]

    def is_worth_more(self, cards, others):
        def mean(some):
            counts = sum((self.values[card] for card in some), Counter())
            return sum(value * count for value, count in counts.items()) / counts.total()

        gap = mean(cards) - mean(others)
        return None if -0.4 < gap < 0.4 and gap else gap > 0
