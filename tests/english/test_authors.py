"""All that the game's authors' generator prints is read, by `parse` or at the first suggestion.

The wording is from OmiyaGames/impossible-poker-random-rules-generator, by Omiya Games.
"""

import random

import pytest

from rulelang import RuleError, parse, suggest
from rulelang.language.ruleset import rules_of
from rulelang.ranking.compare import same

SUITS, COLOURS = ["Spade", "Clover", "Heart", "Diamond"], ["Red", "Black"]
PLURALS = [suit + "s" for suit in SUITS]
COLOURED = [colour + " cards" for colour in COLOURS]
ORIGINAL = "{0} cards value is the original card value "
NO_WINNERS = "\n(Some rounds may have no winners)"
EQUAL = (
    "\n(if an equal number of {0}s are played, the highest value card wins, "
    "as it stays within this rule)"
)
MAJORITY = "Only cards that are in the majority {0} can win" + EQUAL
ALONE = [None]
# What it prints, what that means, and the words and numbers that fill both in.
PATTERNS = [
    (ORIGINAL + "plus {1}", "add {1} to {0} cards", SUITS + COLOURS, range(1, 6)),
    (ORIGINAL + "minus {1}", "subtract {1} from {0} cards", SUITS + COLOURS, range(1, 6)),
    (ORIGINAL + "minus {1}", "subtract {1} from {0} cards", ["Face"], range(5, 11)),
    (ORIGINAL + "times {1}", "multiply {0} cards by {1}", SUITS + COLOURS, (2, 3)),
    ("{0} are all {1}", "{0} are worth {1}", [*PLURALS, *COLOURED, "Face cards"], range(1, 11)),
    (
        "The values of the number cards are reversed\n"
        "(e.g. 2 is valued as 10, 3 is valued as 9, 4 is valued as 8, etc.\n6 remains the same)",
        "number cards are reversed",
        ALONE,
        ALONE,
    ),
    ("Lowest value wins", "lowest wins", ALONE, ALONE),
    ("Value closest to {1} wins", "closest to {1} wins", ALONE, range(4, 9)),
    ("Value farthest to {1} wins", "farthest from {1} wins", ALONE, range(4, 9)),
    ("Only {0} can win", "only {0} can win", [s.lower() for s in PLURALS + COLOURED], ALONE),
    ("{0} cannot win", "{0} cannot win", PLURALS + [s.lower() for s in COLOURED], ALONE),
    (
        "Only {0} valued cards can win" + NO_WINNERS,
        "only {0} cards can win",
        ["even", "odd", "prime"],
        ALONE,
    ),
    (
        "Only cards with values divisible by {1} can win" + NO_WINNERS,
        "only multiples of {1} can win",
        ALONE,
        (3, 4),
    ),
    ("Cards with values divisible by {1} cannot win", "multiples of {1} cannot win", ALONE, (3, 4)),
    (
        "Only {0} cards can win\n(aces cannot win)",
        "only {0} cards can win",
        ["number", "face"],
        ALONE,
    ),
    (
        "Only cards that are the same value (doubles) can win\n"
        "(if this is the only rule, this means there will always be a tie or no winners)",
        "only paired cards can win",
        ALONE,
        ALONE,
    ),
    (MAJORITY, "only the majority {0} can win", ["color", "suits", "colors"], ALONE),
]
KINDS = [
    [(printed.format(word, n), means.format(word, n)) for word in words for n in numbers]
    for printed, means, words, numbers in PATTERNS
]


def assert_understood(text, means):
    best = suggest(text)[0].rules
    assert same(rules_of(best), rules_of(parse(means))), text


def test_each_rule():
    rules = [rule for kind in KINDS for rule in kind]
    assert len(rules) == 185
    refused = {}
    for text, means in rules:
        assert_understood(f"Rule #1:\n{text}", means)
        try:
            parse(text)
        except RuleError as error:
            refused[means] = [(problem.line, problem.column) for problem in error.problems]
    # Only a note that cannot be read is left to `suggest`.
    assert refused == {
        "only paired cards can win": [(2, 5)],
        "only the majority color can win": [(2, 8)],
        "only the majority suits can win": [(2, 8)],
        "only the majority colors can win": [(2, 8)],
    }


@pytest.mark.parametrize("first", range(len(KINDS)))
def test_three_rules_under_their_labels(first):
    dice = random.Random(first)
    # Those with notes are the hardest, and none of these is an aim that could clash.
    others = [KINDS[2], KINDS[5], KINDS[-1], KINDS[-2], KINDS[12]]
    kinds = [KINDS[first], *dice.sample([kind for kind in others if kind is not KINDS[first]], 2)]
    dice.shuffle(kinds)
    texts, meanings = zip(*map(dice.choice, kinds), strict=True)
    labelled = "\n\n".join(f"Rule #{at}:\n{text}" for at, text in enumerate(texts, 1))
    assert_understood(labelled, "\n".join(meanings))
