"""The speed of the rule language: `python -m tests.benchmarks.rules [PART ...]`."""

import json
import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.timing import RULES, against_import, report, seconds

SEEDS = range(9)
# Each is a stretch to repeat and an ending. They are the slowest shapes found for 60 words.
LONG_SENTENCES = [
    ("hearts, ", "spades always win"),
    ("hearts and spades beat clubs and diamonds and ", "hearts win"),
    ("2 to 3, ", "4 to hearts"),
    ("2 to 3, ", "4 to heatrs"),
    ("3 to 5 and ", "7 win"),
    ("2 > ", "3"),
    ("low, ", "low wins"),
    ("red 2 and ", "black 3 count for for"),
]


def against_reference():
    # Imported late: a child's peak memory counts what this process held when it started the child.
    import numpy as np

    import rulelang
    from rulelang.language.ruleset import rules_of
    from rulelang.ranking.rounds import deal
    from tests import reference

    million = np.ascontiguousarray(deal(4, 1_000_000, random.Random(0)).cards.T, dtype=np.int64)
    some = [[rulelang.DECK[index] for index in row] for row in million[:10_000].tolist()]

    def reference_time(text):
        rules = rules_of(rulelang.parse(text))
        return seconds(lambda: [reference.tiers(rules, cards) for cards in some], 3)

    for text, target in [
        ("add 2 to diamonds", 200),
        ("add 3 to black cards. odd cards always win. closest to 7 wins", 200),
        ("only paired cards can win", 100),
    ]:
        own = seconds(partial(rulelang.compile(text).many, million))
        ratio = reference_time(text) * len(million) / len(some) / own
        what = f"`rank.many`, a million rounds: {text}"
        report(what, f"{ratio:.0f}× the reference ({own:.3f} s)", f"{target}×", ratio >= target)
    for one, other in [
        ("add 2 to diamonds", "add 3 to diamonds"),
        ("only paired cards can win", "paired cards always win"),
    ]:
        own = seconds(partial(rulelang.compare, rulelang.parse(one), rulelang.parse(other)))
        ratio = reference_time(one) / own
        figure = f"{ratio:.0f}× faster than the reference on 10,000 rounds ({own:.3f} s)"
        report(f"Exact `compare`: {one}, against {other}", figure, "10×", ratio >= 10)


def generate(*options):
    return [RULES, "generate", *map(str, options)]


def output(command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def start_up():
    draws = [generate("--difficulty", 3, "--seed", seed) for seed in SEEDS]
    checks = [[RULES, "check", output(draw)] for draw in draws]
    for what, commands in [("`rules generate --difficulty 3`", draws), ("`rules check`", checks)]:
        took = against_import(commands)
        report(f"{what}, median of 9 seeds", took, "2.5×", took.is_within(2.5))


def thousand():
    took = against_import([generate("--difficulty", 3, "--count", 1000, "--seed", 0)])
    what = "`rules generate --difficulty 3 --count 1000`"
    report(what, took, "200×, 300 MB", took.is_within(200))


def behaviours():
    import rulelang
    from rulelang.ranking.rounds import deal

    rounds = deal(4, 20_000, random.Random(1)).cards.T
    for difficulty, target in [(1, 200), (2, 1000), (3, 1000)]:
        command = generate("--difficulty", difficulty, "--count", 1000, "--seed", 0, "--json")
        secrets = ["\n".join(drawn["rules"]) for drawn in json.loads(output(command))]
        count = len({hash(rulelang.compile(text).many(rounds).tobytes()) for text in secrets})
        figure, met = f"{count:,} in {len(secrets):,} secrets", len(secrets) == count >= target
        report(f"Distinct behaviours at difficulty {difficulty}", figure, f"{target:,}", met)


def long_sentences():
    timings = {}
    for stretch, ending in LONG_SENTENCES:
        text = stretch * ((60 - len(ending.split())) // len(stretch.split())) + ending
        commands = [[RULES, "rank", text, "KH 2S"]] * 5
        timings[f"{stretch}… {ending}"] = against_import(commands, statuses=(0, 2))
    worst = max(timings, key=timings.get)
    what = f"The slowest of {len(timings)} 60-word sentences: {worst}"
    report(what, timings[worst], "4×", timings[worst].is_within(4))


def huge_file():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "huge.txt")
        with path.open("wb") as file:
            file.write(b"lowest wins\n" * 10_000)
            file.truncate(1 << 30)
        took = against_import([[RULES, "check", str(path)]], statuses=(2,))
    report("Refusing a 1 GB file", took, "100 MB", took.memory < 100)


PARTS = {
    part.__name__: part
    for part in (huge_file, start_up, long_sentences, thousand, against_reference, behaviours)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(sorted(unknown))}. The parts are {', '.join(PARTS)}.")
    print("| What | Measured | Target | |\n|---|---|---|---|")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
