"""Hypothesis strategies for rounds, for rule sets of every kind, and for sentences."""

import math
import random
from collections import defaultdict
from functools import cache

from hypothesis import strategies as st

from rulelang.cards import DECK, SUITS
from rulelang.english.rules.grammar import GRAMMAR
from rulelang.errors import Senseless
from rulelang.language import combine, conditions, measures, sets, transforms, tree
from rulelang.language.ruleset import Clash, assemble

_NAMES = (*SUITS, "red", "black", "face", "number", "odd", "even", "prime")
_TRAITS = ("rank", "suit", "colour")

# Hypothesis draws a seed and not a tree: it would discard most trees, whose parts seldom agree.
_dice = st.integers(0, 2**48).map(random.Random)


def rounds(smallest=1, largest=10):
    return _dice.map(lambda dice: dice.sample(DECK, dice.randint(smallest, largest)))


def rule_sets(most=8, *, by_card=False):
    """With `by_card`, rule sets that never look at the rest of the round."""
    return _dice.map(lambda dice: _Dealer(dice, by_card).rule_set(most))


def seeded_rule_set(seed, most):
    return _Dealer(random.Random(seed), False).rule_set(most)


class _Dealer:
    def __init__(self, dice, by_card):
        self.dice, self.by_card = dice, by_card

    def pick(self, *options):
        return self.dice.choice(options)

    def flip(self):
        return self.dice.random() < 0.5

    def number(self, low=-13, high=14):
        if self.dice.random() < 0.1:
            return self.pick(-1000, 1000, self.dice.randint(-1000, 1000))
        return self.dice.randint(low, high)

    def single(self):
        dice, flip = self.dice, self.flip
        if dice.random() < 0.2:
            return self.worked_out()
        kind = dice.randrange(12 if self.by_card else 15)
        if kind < 6:
            return sets.Named(self.pick(*_NAMES))
        worth = dice.random() < 0.3
        low, high = sorted(self.number() if worth else dice.randint(2, 12) for _ in range(2))
        return (
            sets.Rank(dice.randint(1, 13)),
            sets.OneCard(self.pick(*DECK)),
            sets.Multiples(dice.randint(2, 6)),
            sets.above(high, worth),
            sets.below(low, worth),
            sets.Range("between", (low, high), worth),
            sets.Matched(self.pick(*_TRAITS), flip()),
            sets.Crowd(self.pick(*_TRAITS), flip()),
            sets.Like(self.pick(*_TRAITS), flip()),
        )[kind - 6]

    def worked_out(self):
        by_card = [sets.Squares(), sets.Factors(self.pick(12, self.dice.randint(1, 60)))]
        by_round = [
            sets.NextTo(),
            sets.AddsUp(self.dice.randint(2, 26)),
            sets.LongestRun(),
            sets.ByTotal(self.pick(*_TRAITS), self.flip()),
        ]
        return self.pick(*by_card, *([] if self.by_card else by_round))

    def cards(self, depth=2):
        if not depth or self.dice.random() < 0.65:
            return self.single()
        one, other = self.cards(depth - 1), self.cards(depth - 1)
        join = self.pick(
            combine.both, combine.either, combine.without, lambda a, _: combine.opposite(a)
        )
        cards = join(one, other)
        return cards if _is_sayable(cards) else one

    def cards_or_all(self):
        return sets.ALL if self.dice.random() < 0.1 else self.cards()

    def aim(self, places=(1, 1, 2, 3)):
        centres = () if self.by_card else ("average", "median")
        return self.pick(
            tree.LOWEST,
            tree.Extreme(self.flip(), 1 if self.by_card else self.pick(*places)),
            tree.Distance(self.flip(), self.pick(self.number(), *centres)),
            tree.Distance(self.flip(), self.number()),
            tree.NoNumbers(),
            *([] if self.by_card else [tree.Gap(self.flip())]),
        )

    def suit_order(self):
        return tree.SuitOrder(tuple(self.dice.sample(SUITS, 4)))

    def measure(self):
        cards = self.pick(sets.ALL, self.cards())
        return self.pick(
            measures.RankOrder(cards, tuple(self.dice.sample(range(1, 14), 13))),
            measures.Wrapped(cards, self.dice.randint(1, 13)),
            measures.Alphabetical(cards),
            measures.Letters(cards),
            measures.DigitSum(cards),
            measures.Remainder(cards, max(2, abs(self.number()))),
            measures.Squared(cards),
            measures.Halved(cards, self.flip()),
            *([] if self.by_card else [measures.GroupTotal(cards, self.pick(*_TRAITS))]),
        )

    def among(self):
        cards = self.cards()
        return [tree.Trump(cards, self.flip()), tree.Among(cards, self.aim(places=[1]))]

    def simple(self):
        cards, number, flip = self.cards_or_all, self.number, self.flip
        makers = [
            lambda: transforms.Add(cards(), number()),
            lambda: transforms.Multiply(cards(), number(-3, 4)),
            lambda: transforms.Worth(cards(), number()),
            lambda: self.pick(
                transforms.Mirror(cards(), transforms.UPSIDE_DOWN),
                transforms.Mirror(sets.NUMBER, transforms.REVERSED),
            ),
            lambda: measures.LastDigit(self.pick(sets.ALL, cards())),
            lambda: tree.Filter(cards(), flip()),
            lambda: tree.Trump(cards(), flip()),
            *[self.measure] * 4,
            self.suit_order,
            self.aim,
            self.aim,
            lambda: tree.TieBreak(
                self.pick(tree.Trump(self.cards()), self.suit_order(), tree.Extreme(flip()))
            ),
        ]
        if not self.by_card:
            makers.append(lambda: transforms.AddForEach(cards(), number(), self.pick(*_TRAITS)))
            makers.append(lambda: transforms.AddForEach(cards(), number(), self.cards()))
            makers.append(lambda: tree.SuitCircle.through(self.suit_order().suits))
        return self.among() if self.dice.random() < 0.07 else [self.pick(*makers)()]

    def condition(self):
        return self.pick(
            conditions.Played(self.cards(), self.pick("any", "no", "most")),
            conditions.AtLeast(self.cards(), self.dice.randint(2, 4)),
            conditions.More(self.cards(), self.cards()),
            conditions.EverySuit(),
            conditions.OddOrEven(self.cards(), self.flip()),
            conditions.Total(self.pick("odd", "even")),
            conditions.Total(self.pick("above", "below"), self.number(10, 45)),
        )

    def branch(self):
        return tuple((self.simple() + self.simple())[: self.pick(1, 1, 2)])

    def rules(self):
        if self.by_card or self.dice.random() < 0.75:
            return self.simple()
        first, second = self.branch(), self.branch()
        branches = self.pick((first, second), (first, ()), (first, ()), ((), second))
        if branches == ((), (tree.HIGHEST,)):
            branches = (second, ())
        return [tree.If(self.condition(), *branches)]

    def rule_set(self, most):
        size = min(most, self.pick(1, 1, 2, 2, 3, 3, 4, 6, 8))
        while True:
            try:
                return assemble([rule for _ in range(size) for rule in self.rules()][:most])
            except (Clash, Senseless):
                continue


def _is_sayable(cards):
    """The parser refuses "red spades" and "hearts except spades" as slips."""
    match cards:
        case sets.Except(base, removed):
            return combine.may_overlap(base, removed) and _is_sayable(base) and _is_sayable(removed)
        case sets.Either(members):
            return all(map(_is_sayable, members))
    return not combine.is_empty(cards)


def vocabulary_words():
    """Any of the vocabulary's words, in any order."""
    phrases = sorted(" ".join(phrase) for phrase in GRAMMAR.vocabulary.phrases)
    return st.lists(st.sampled_from(phrases), min_size=1, max_size=8).map(" ".join)


def grammatical_sentences():
    """Words in an order that the grammar allows, which reach far more of the meanings."""
    return _dice.map(lambda dice: " ".join(_derive("start", dice, dice.randint(6, 16))))


@cache
def _productions():
    """Each symbol's expansions, each terminal's phrases, and each symbol's least depth."""
    expansions, phrases = defaultdict(list), defaultdict(list)
    for production in GRAMMAR.productions.listed():
        expansions[production.origin].append(production.symbols)
    for phrase, senses in GRAMMAR.vocabulary.phrases.items():
        for terminal in senses:
            phrases[terminal].append(" ".join(phrase))
    phrases.update(CARD=["KH", "7♣"], _OR_MORE=["+"], _LABEL=[""])
    phrases["NUMBER"] += ["0", "1", "2", "3", "7", "13", "1000"] * 8
    depth = defaultdict(lambda: math.inf, dict.fromkeys(phrases, 0))
    for _ in range(20):
        for name, options in expansions.items():
            depth[name] = 1 + min(max(map(depth.__getitem__, o), default=0) for o in options)
    return expansions, phrases, depth


def _derive(symbol, dice, room):
    expansions, phrases, depth = _productions()
    if symbol not in expansions:
        return [dice.choice(phrases[symbol])]
    room = max(room, depth[symbol])
    options = [o for o in expansions[symbol] if all(depth[part] < room for part in o)]
    (chosen,) = dice.choices(options, [1 / (1 + len(option)) ** 2 for option in options])
    return [word for part in chosen for word in _derive(part, dice, room - 1)]
