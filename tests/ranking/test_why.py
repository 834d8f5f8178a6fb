"""The reasons are held to the plain interpreter, which shares no code with them."""

import itertools
import random
import re
from fractions import Fraction

import pytest

import rulelang
from rulelang.cards import DECK, RANK_NAMES
from rulelang.language import tree
from rulelang.language.printer import rule_text
from rulelang.language.ruleset import rules_of
from rulelang.ranking.why import why
from tests import reference
from tests.strategies import seeded_rule_set

_RANKS = {name: rank for rank, name in RANK_NAMES.items()}


def lines(text, cards):
    found = why(rulelang.parse(text), rulelang.parse_cards(cards))
    return [*found.remarks, *(f"{row.card} {row.words}".strip() for row in found.cards)]


class Plain:
    """A round as the plain interpreter sees it."""

    def __init__(self, rules, cards):
        self.cards, self.rules, chosen = cards, [], []
        for rule in rules:
            if isinstance(rule, tree.If):
                branch = rule.then if reference._holds(rule.condition, cards) else rule.otherwise
                chosen += branch
            self.rules += branch if isinstance(rule, tree.If) else [rule]
        self.by_priority = [*chosen, *rules, tree.HIGHEST]
        values = [card.rank for card in cards]
        for rule in self.of(reference._TRANSFORMS):
            pairs = zip(cards, values, strict=True)
            values = [reference.changed(rule, c, v, cards, values) for c, v in pairs]
        self.value = dict(zip(cards, values, strict=True))

    def of(self, kind):
        return [rule for rule in self.rules if isinstance(rule, kind)]

    def has(self, rule, card):
        return reference._has(rule.cards, card, self.value[card], self.cards)

    def bans(self, card):
        return [rule for rule in self.of(tree.Filter) if self.has(rule, card) != rule.keeps]

    def aiming(self, card):
        amongs = [r for r in self.by_priority if isinstance(r, tree.Among) and self.has(r, card)]
        return next(iter(amongs + [r for r in self.by_priority if isinstance(r, tree.Aim)]))

    def columns(self, card):
        """Each rule that may tell cards apart, in turn, with what it makes of this one."""
        seen, aiming = (card, self.value[card], self.cards), self.aiming(card)
        bands = self.of(tree.Trump | tree.SuitOrder | tree.SuitCircle)
        score = reference._score(getattr(aiming, "aim", aiming), seen[1], [*self.value.values()])
        return [
            *((rule, reference._level(rule, *seen)) for rule in bands),
            (aiming, score),
            *((rule, reference._level(rule.by, *seen)) for rule in self.of(tree.TieBreak)),
        ]


def check_pair(plain, upper, lower):
    words, rule = upper.against_next, upper.decided_by
    assert words.startswith("tied") == (upper.place == lower.place)
    if lower.out:
        assert rule == plain.bans(lower.card)[0]
        assert f"out: {rule_text(rule)}" in lower.steps
        return "out"
    ours, theirs = plain.columns(upper.card), plain.columns(lower.card)
    differing = [(a, b) for a, b in zip(ours, theirs, strict=True) if a[1] != b[1]]
    if not differing:
        assert rule == plain.aiming(upper.card) == plain.aiming(lower.card)
        return "tie"
    (first, over), (same, under) = differing[0]
    if over < under:
        assert (upper.place, rule) == (
            1,
            next(r for r in plain.by_priority if isinstance(r, tree.Aim)),
        )
        assert re.fullmatch(rf"{('second', 'third')[rule.place - 2]} \w+ goes on top", words)
        return "moved"
    assert rule == first == same
    aim = getattr(rule, "aim", rule)
    if isinstance(aim, tree.Extreme):
        one, verb, other = re.search(r"(\S+) (beats|is lower than) (\S+)$", words).groups()
        assert [_RANKS.get(n) or int(n) for n in (one, other)] == [upper.value, lower.value]
        assert (verb == "beats") == (upper.value > lower.value)
    elif isinstance(aim, tree.Distance | tree.Gap):
        assert ("closer" in words) == aim.closest
    elif named := re.search(r"(\w+) (?:beats?|score more than) (\w+)$", words):
        for name, row in zip(named.groups(), (upper, lower), strict=True):
            assert reference._has(reference.sets.Named(name), row.card, 0, ())
    else:
        assert words.endswith(rule_text(rule))
    return type(rule).__name__


def check_sum(row):
    """Doing what the words say comes to the card's value."""
    if row.out and len(row.steps) == 1:
        return
    said = next((step for step in row.steps if step.startswith("worth")), f"worth {row.card.rank}")
    total, _, steps = said.removeprefix("worth ").partition(": ")
    value = int((steps or total).split()[0].strip(","))
    doings = {
        r"and (\d+)(?: for|,|$)": lambda v, n: v + n,
        r"less (\d+)": lambda v, n: v - n,
        r"times (-?\d+)": lambda v, n: v * n,
        r"then the remainder after dividing by (\d+)": lambda v, n: v % n,
        r"taken from (\d+)": lambda v, n: n - v,
        "then only its last digit": lambda v: abs(v) % 10,
        "digits added": lambda v: sum(map(int, str(abs(v)))),
        "squared": lambda v: v * v,
        "halved and rounded up": lambda v: (v + 1) // 2,
        "halved(?! and rounded up)": lambda v: v // 2,
    }
    for step in steps.split(", ")[1:]:
        for pattern, doing in doings.items():
            if found := re.match(pattern, step):
                value = doing(value, *map(int, found.groups()))
    assert value == int(total.split()[0]) == row.value, said


def test_the_reason_given_is_the_thing_that_decides():
    seen = set()
    for seed in range(500):
        rules, dice = seeded_rule_set(seed, 4), random.Random(seed)
        cards = dice.sample(DECK, dice.randint(1, 10))
        rows, plain = why(rules, cards).cards, Plain(rules_of(rules), cards)
        tiers = dict(zip(cards, reference.tiers(rules_of(rules), cards), strict=True))
        assert [(row.card, row.place - 1) for row in rows] == sorted(
            tiers.items(), key=lambda t: t[1]
        )
        for row in rows:
            assert (row.value, row.out) == (plain.value[row.card], bool(plain.bans(row.card)))
            check_sum(row)
            if gap := re.search(
                r"([\d.]+) (away from|from the nearest)", row.steps[-1] if row.steps else ""
            ):
                score = dict(plain.columns(row.card))[plain.aiming(row.card)]
                assert abs(Fraction(gap[1]) - abs(score)) <= Fraction(1, 200)
        seen |= {check_pair(plain, *pair) for pair in itertools.pairwise(rows)}
        assert rows[-1].against_next == ""
    kinds = "out tie moved Trump SuitOrder SuitCircle Extreme Distance Gap Among TieBreak"
    assert seen == set(kinds.split())


@pytest.mark.parametrize(
    ("text", "cards", "said"),
    [
        (
            "add 2 to diamonds",
            "7S KH QD 7C",
            [
                "QD worth 14: 12, and 2 for a diamond; 14 beats 13",
                "KH 13 beats 7",
                "7S tied: the same number",
                "7C",
            ],
        ),
        (
            "diamonds are worth 7",
            "7S 7H 5D",
            ["7S tied: each is worth 7", "7H tied: each is worth 7", "5D worth 7 for a diamond"],
        ),
        ("black beats red", "7D 2S", ["2S black beats red", "7D"]),
        (
            "second highest wins",
            "KS 9S 2C",
            ["9S second highest goes on top", "KS king beats 2", "2C"],
        ),
        (
            "if the total is above 21, lowest wins",
            "KS 9S",
            [
                "The total is 22, which is above 21, so lowest wins.",
                "9S 9 is lower than king",
                "KS",
            ],
        ),
    ],
)
def test_the_words(text, cards, said):
    assert lines(text, cards) == said
