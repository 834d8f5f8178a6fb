"""The slowest inputs found for check: `python -m tests.benchmarks.checking [PART ...]`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import RULES, against_import, report

SLOW = Path(__file__).parent.parent / "cases" / "slow_check.txt"
MOST_TIMES, MOST_MB = 25, 300
BY_THE_ROUND = (
    "cards in the longest run, cards next to another card, paired cards, the majority suit, "
    "the suit with the highest total or the colour with the lowest total"
)
# Each is one rule, said for eight values of n.
SHAPES = {
    "totals that ten cards hardly ever have": "if the total is below 2{n}, add {n} to red pairs",
    "the same, with other branches": (
        "if the total is below 2{n}, {n}s next to another card always win, otherwise add {n} to "
        "hearts for each other card of the same suit"
    ),
    "conditions that ten cards cannot meet": (
        "if most cards are cards alone in their suit, add {n} to {n}s or cards in the longest run"
    ),
    "long lists of sets that read the round": "subtract 1{n} from {n}s, " + BY_THE_ROUND,
    "such lists under a rare condition": "if at least 3 {n}s are played, add 9 to " + BY_THE_ROUND,
    "such lists under no real condition": "if the total is above 9{n}, add 1 to " + BY_THE_ROUND,
    "large values and their digits": (
        "if at least 3 {n}s are played, both multiply pairs by 99{n}, and cards are worth the sum "
        "of their digits, otherwise farthest from any other card wins"
    ),
    "many numbers": (
        "add {n} to cards worth between 1{n} and 2{n}, cards worth between 3{n} and 4{n}, cards "
        "worth between 5{n} and 6{n} or cards that add up to 1{n} with another card"
    ),
}


def worst_of(what, commands, statuses):
    found = {name: against_import([command], statuses) for name, command in commands.items()}
    name = max(found, key=found.get)
    took = found[name]._replace(memory=max(each.memory for each in found.values()))
    target = f"{MOST_TIMES}×, {MOST_MB} MB"
    report(f"{what}; the slowest is {name}", took, target, took.is_within(MOST_TIMES, MOST_MB))


def checks(texts):
    return {
        f"{name}, with {players} players": [RULES, "check", text, "--players", str(players)]
        for name, text in texts.items()
        for players in (4, 10)
    }


def slow_check():
    worst_of("`rules check` on `slow_check.txt`", checks({"the file": str(SLOW)}), (1,))


def designed():
    texts = {
        name: "\n".join(rule.format(n=n) for n in range(2, 10)) for name, rule in SHAPES.items()
    }
    worst_of(f"`rules check` on {len(texts)} shapes of eight rules", checks(texts), (1,))


def typos():
    sentences = {
        "a list of numbers": "2 to 3, " * 19 + "4 to heatrs",
        "a list of suits": "hearts and spades beat clubs and diamonds and " * 7 + "heatrs win",
        "a list of cards": "red 2 and " * 18 + "blakc 3 count double",
    }
    with tempfile.TemporaryDirectory() as folder:
        commands = {}
        for name, sentence in sentences.items():
            for cut, gap in (("one set", "\n"), ("many sets", "\n---\n")):
                path = Path(folder, f"{len(commands)}.txt")
                path.write_text((sentence + gap) * (63_000 // len(sentence + gap)))
                commands[f"{name}, as {cut}"] = [RULES, "check", str(path)]
        worst_of("Refusing 63 KB with a typo in each long sentence", commands, (2,))


def long_but_sound():
    sentence = "hearts, " * 57 + "spades always win\n"
    commands = {f"{count} of them": [RULES, "check", sentence * count] for count in (8, 16)}
    worst_of("`rules check` on 60-word sentences", commands, (1, 2))


def generated():
    for difficulty in (1, 2, 3):
        draws = (
            [RULES, "generate", "--difficulty", str(difficulty), "--seed", str(n)] for n in range(9)
        )
        secrets = (
            subprocess.run(d, capture_output=True, text=True, check=True).stdout for d in draws
        )
        took = against_import([[RULES, "check", secret] for secret in secrets])
        what = f"`rules check` on 9 generated secrets of difficulty {difficulty}, the median"
        report(what, took, "2.5×", took.is_within(2.5))


PARTS = {part.__name__: part for part in (slow_check, designed, typos, long_but_sound, generated)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(sorted(unknown))}. The parts are {', '.join(PARTS)}.")
    print("| What | Measured | Target | |\n|---|---|---|---|")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
