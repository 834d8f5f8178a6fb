"""The slowest inputs found for other commands: `python -m tests.benchmarks.bounds [NAME ...]`."""

import random
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import RULES, against_import, report

RANKS = "A", *map(str, range(2, 11)), "J", "Q", "K"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]
SETS = "the suit with the highest total, the colour with the lowest total and the minority suit"


def long_rules(count):
    rule = (
        "if at least {count} {rank} are played, add {n} to {sets}, otherwise "
        "add {n} to cards in the longest run and cards that add up to 15 with another card"
    )
    ranks = enumerate(["aces", "twos", "threes", "fours", "fives", "sixes", "sevens"], 1)
    lines = (rule.format(count=count, rank=rank, n=n, sets=SETS) for n, rank in ranks)
    return "\n".join([*lines, "closest to the median wins"])


def comparisons(folder):
    pairs = [
        (long_rules(4), long_rules(5)),
        ("the majority colour always wins", "the minority colour ranks last"),
        ("the majority suit always wins; closest to the median wins", "lowest wins"),
    ]
    for number, pair in enumerate(pairs, 1):
        for players in (5, 10, 26):
            yield f"pair {number}, {players} cards", [*pair, "--players", players]


def stacks(sizes, wrong=0, tied=False):
    """By plain high card, but for the first `wrong` lines."""
    dice = random.Random(0)
    for number, size in enumerate(sizes):
        tiers = {}
        for card in dice.sample(DECK, size):
            tiers.setdefault(0 if tied else -(DECK.index(card) % 13), []).append(card)
        yield " > ".join(" = ".join(tiers[t]) for t in sorted(tiers, reverse=number < wrong))


def solves(folder):
    files = {
        "one round of two": stacks([2]),
        "two rounds of four": stacks([4] * 2),
        "13 rounds of high card": stacks([4] * 13),
        "2,000 rounds of two": stacks([2] * 2000),
        "2,000 rounds of four, one wrong": stacks([4] * 2000, wrong=1),
        "every size": stacks(range(2, 53)),
        "every size, all tied": stacks(range(2, 53), tied=True),
        "200 rounds of 30, all tied": stacks([30] * 200, tied=True),
        "two lines that disagree": ["KH > QD", "QD > KH", "2C > 3C"],
    }
    for number, (name, lines) in enumerate(files.items()):
        path = Path(folder, f"{number}.txt")
        path.write_text("\n".join(lines))
        yield name, [path, "--json"]


def draws(folder):
    for options in (
        "--difficulty 3 --players 10 --style expert",
        "--difficulty 3 --players 2 --style kids",
        "--difficulty 3 --with primes,distance",
        "--difficulty 3 --style kids --without suits,colours",
        "--difficulty 3 --players 2 --style expert --with conditions,primes,distance,suits",
        "--difficulty 3 --style expert --with suits,colours,faces,odd-even,arithmetic,distance",
        "--difficulty 1 --players 10 --with conditions,suits,colours",
    ):
        yield options, [*options.split(), "--seed", 0]


def puzzles(folder):
    for options in (
        "--style expert --players 2 --with other-cards --seed 2",
        "--style expert --players 2 --with colours,primes,conditions --seed 82",
        "--style expert --players 2 --seed 42",
        "--style expert --players 3 --with colours --seed 30",
        "--style expert --players 10 --with other-cards --seed 0",
        "--style classic --players 2 --with distance --seed 86",
    ):
        yield options, ["--difficulty", 3, *options.split(), "--json"]


def simulations(folder):
    hard = "add 3 to black cards; the majority suit always wins; closest to 7 wins"
    idle = "; ".join(f"if the total is above 9{n}, add {n} to {SETS}" for n in range(5))
    secrets = {
        "a sum that feeds a distance": (hard, 4),
        "two sums": ("multiply odd cards by 2; add 3 to black cards; lowest wins", 2),
        "a condition": (
            "if the total is above 30, hearts cannot win; add 5 to primes; farthest from 9 wins",
            4,
        ),
        "three rare ideas": (
            "cards in the longest run always win; cards are worth the sum of their digits; "
            "closest to the median wins",
            3,
        ),
        "many ties": ("only pairs can win; sevens always win; closest to the average wins", 10),
        "five idle rules": (f"{idle}; {hard}", 5),
        "eight long rules": (long_rules(4), 10),
    }
    for name, (text, players) in secrets.items():
        yield f"{name}, {players} players", [text, "--simulate", "--players", players]


# Each with its command, and the statuses that it may exit with.
PARTS = {
    "compare": ("compare", comparisons, (0, 1)),
    "solve": ("solve", solves, (0, 1)),
    "generate": ("generate", draws, (0, 2)),
    "puzzle": ("puzzle", puzzles, (0,)),
    "simulate": ("check", simulations, (0, 1)),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or PARTS:
            command, cases, statuses = PARTS[name]
            for what, arguments in cases(folder):
                took = against_import([[RULES, command, *map(str, arguments)]], statuses)
                report(f"{name}: {what}", took, "25×, 300 MB", took.is_within(25))
