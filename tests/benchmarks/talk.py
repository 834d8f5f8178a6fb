"""How much table talk is understood: python -m tests.benchmarks.talk [-v] FILE.jsonl…

A line has `text`, and `means` (a rule text that ranks the same) unless it is a trap, which `parse`
must refuse. With a `style`, it is counted under that too. -v lists every miss.
"""

import json
import statistics
import sys
from collections import Counter, defaultdict
from pathlib import Path

from rulelang import RuleError, parse, suggest
from rulelang.language.ruleset import one_line, rules_of
from rulelang.ranking.compare import same
from tests.benchmarks.timing import IMPORT, process, report, seconds

LONG_GUESSES = [
    "ok so I have been watching for ages and I reckon the red ones get 2 extra, the kings are "
    "out, and whoevers closest to nine wins",
    "hang on hang on let me think about this one, is it that spades are dubbled and if theres a "
    "tie the lower card takes it",
    "right my final answer because Sam keeps winning with rubbish is lowest wins but hearts get "
    "plus for and face cards cant win at all lol",
]
HARD_INPUTS = [
    "2 to 3, " * 19 + "4 to zzz",
    "red " * 59 + "zzz",
    "to for won " * 20,
    "harts and spdes or " * 14 + "win",
    "hearts +2 " * 29 + "zzz",
    ("if a king is played hearts win and " * 7 + "zzz\n") * 2,
    ("hearts, " * 58 + "clubs zzz\n") * 16,
    "hearts, " * 58 + "clubs win",
    ("2 to 3, " * 19 + "4 to hearts\n") * 16,
]
LONGEST_FILE = ("hearts, " * 58 + "clubs win\n") * 8


def outcome(case):
    """One of: read, misread, suggested (right at the first), later, wrong, none."""

    def is_right(rules):
        return bool(case.get("means")) and same(rules_of(rules), rules_of(parse(case["means"])))

    try:
        return "read" if is_right(parse(case["text"])) else "misread"
    except RuleError:
        offered = [is_right(suggestion.rules) for suggestion in suggest(case["text"])]
    if not any(offered):
        return "wrong" if offered else "none"
    return "suggested" if offered[0] else "later"


def measure(path, verbose):
    counts = defaultdict(Counter)
    for line in path.read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        try:
            found = outcome(case)
        except RuleError:
            print(f"Its label cannot be read: {line}")
            found = "none"
        for group in ("all", case.get("style")) if case.get("means") else ("traps",):
            counts[group][found] += 1
        fine = ("read", "suggested") if case.get("means") else ("none",)
        if found == "misread" or (verbose and found not in fine):
            offered = [one_line(suggestion.rules) for suggestion in suggest(case["text"])]
            print(f"{found}: {case['text']!r}\n    {case.get('means')!r}, got {offered[:2]}")
    for group, count in counts.items():
        name, total = f"{path.name}, {group} ({count.total()})", count.total()
        if group == "traps":
            figure = f"{count['misread']} read, {count['wrong']} with a suggestion"
            report(name, figure, "0 read", not count["misread"])
        elif group:
            read, right = count["read"] / total, (count["read"] + count["suggested"]) / total
            figure = f"{read:.0%} read, {right:.0%} by the first suggestion, "
            met = read >= 0.7 and right >= 0.95 and not count["misread"]
            target = ("70%, 95%, 0", met) if group == "all" and len(counts) > 2 else ()
            report(name, f"{figure}{count['misread']} misread", *target)


def timings():
    suggest("lowst wins")
    baseline = statistics.median(process(IMPORT)[0] for _ in range(5))
    typical = statistics.median(seconds(lambda t=text: suggest(t)) for text in LONG_GUESSES)
    report(
        "suggest, 25 words",
        f"{typical / baseline:.2f}× ({typical:.3f} s)",
        "1×",
        typical < baseline,
    )
    worst = max(seconds(lambda t=text: suggest(t), 3) for text in HARD_INPUTS)
    report(
        "suggest, the slowest input",
        f"{worst / baseline:.2f}× ({worst:.2f} s)",
        "4×",
        worst < 4 * baseline,
    )
    # The cap is for one sentence, so `parse` itself takes longest on a file of such sentences.
    long = seconds(lambda: suggest(LONGEST_FILE), 3) / baseline
    report(
        "suggest, eight sentences of 60 words",
        f"{long:.2f}× ({long * baseline:.2f} s)",
        "4×",
        long < 4,
    )


if __name__ == "__main__":
    paths = [Path(name) for name in sys.argv[1:] if name != "-v"]
    for path in paths:
        measure(path, "-v" in sys.argv)
    if "-v" not in sys.argv:
        timings()
