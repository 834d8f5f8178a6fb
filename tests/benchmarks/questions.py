"""How many questions are answered: `python -m tests.benchmarks.questions [-v] FILE...`.

Each line of a file is JSON: a `text`, with a secret that makes it `yes` and one that makes it `no`.
Both are null if only a person could answer. With -v, every question that falls short is shown.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import rulelang

CASES = sorted((Path(__file__).parent.parent / "cases").glob("*questions*.jsonl"))


def cases(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines() if line.strip()]


def outcome(case):
    """What became of the question, and the read-back or first suggestion."""

    def is_right(text):
        return [rulelang.ask(case[side], text).answer for side in ("yes", "no")] == [True, False]

    answer = rulelang.ask("lowest wins", case["text"])
    first = next(iter(answer.suggestions), "")
    if case["yes"] is None:
        return (
            ("left to a person", first) if answer.answer is None else ("presumed", answer.reading)
        )
    if answer.answer is not None:
        return "at once" if is_right(case["text"]) else "wrong", answer.reading
    return "suggested" if first and is_right(first) else "declined", first


def main(arguments):
    for path in [name for name in arguments if name != "-v"] or CASES:
        counts = Counter()
        for case in cases(path):
            try:
                kind, reading = outcome(case)
            except rulelang.RuleError:
                kind, reading = "unreadable", ""
            counts[kind] += 1
            if "-v" in arguments and kind != "at once":
                print(f"  {kind}: {case['text']} -> {reading} [{case['yes']!r}, {case['no']!r}]")
        total = sum(counts[kind] for kind in ("at once", "suggested", "declined", "wrong")) or 1
        print(
            f"{Path(path).name}: of {total}, {counts['at once'] / total:.0%} answered at once,"
            f" {(counts['at once'] + counts['suggested']) / total:.0%} with the first suggestion,"
            f" {counts['wrong']} wrongly; {counts['presumed']} answered of"
            f" {counts['presumed'] + counts['left to a person']} that only a person could;"
            f" {counts['unreadable']} left out for a secret that cannot be read"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
