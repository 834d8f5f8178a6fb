"""How much table talk is understood: python -m tests.benchmarks.talk [-v] [FILE.jsonl…]

Each line has `text`, and one of these:

    means     a rule text that ranks the same, or null if no rule does
    why       why it is no guess, and perhaps `options`, the rule texts that may fairly be offered
    yes, no   a secret for each answer to a question, or null if it has no answer

A file of `means` holds guesses, unless its name has "invented" or "sheet" in it. The files are
counted as one batch, and -v lists every miss. With no files, `suggest` is timed.
"""

import json
import statistics
import sys
from collections import Counter, defaultdict
from pathlib import Path

from rulelang import RuleError, parse, suggest
from rulelang.english.rules.near_rules import near_rules
from rulelang.english.rules.suggest import changes
from rulelang.language.ruleset import one_line, rules_of
from rulelang.ranking.compare import same
from tests.benchmarks.timing import IMPORT, process, report, seconds
from tests.pins import of_question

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
    """One of: read, misread, suggested (right at the first), wrong (at the first) and none.

    For a text that is no guess, any offer that is not among its options is wrong.
    """
    labels = [case["means"]] if case.get("means") else case.get("options") or []
    meant = [rules_of(parse(label)) for label in labels]

    def is_right(rules):
        return any(same(rules_of(rules), each) for each in meant)

    try:
        return "read" if is_right(parse(case["text"])) else "misread"
    except RuleError:
        offered = [is_right(suggestion.rules) for suggestion in suggest(case["text"])]
    if not offered:
        return "none"
    return "suggested" if all(offered if "why" in case else offered[:1]) else "wrong"


def kind_of(case, path):
    if "yes" in case:
        return "questions"
    if "why" in case or "means" not in case:
        return "others"
    return next((kind for kind in ("invented", "sheet") if kind in path.name), "guesses")


def measure(paths, verbose):
    """How many of each kind of text had each outcome."""
    counts = defaultdict(Counter)
    for path in paths:
        for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            kind = kind_of(case, path)
            try:
                found = of_question(case).verdict.lower() if "yes" in case else outcome(case)
            except RuleError:
                print(f"Its label cannot be read, so it counts as a miss: {case}")
                found = "none"
            counts[kind][found] += 1
            is_fine = found in ("read", "answered", "suggested", "refused")
            if verbose and not is_fine and (found != "none" or case.get("means")):
                print(f"{found}: {case['text']!r}, for {case.get('means') or case.get('why')!r}")
                for offer in () if "yes" in case else suggest(case["text"])[:2]:
                    print(f"    {one_line(offer.rules)}   {changes(offer)}")
    return counts


def print_rows(counts):
    def share(kind, *outcomes):
        found, total = sum(counts[kind][each] for each in outcomes), counts[kind].total()
        return found / (total or 1), f"{found / (total or 1):.0%} ({found} of {total})"

    def row(kind, what, target, *parts):
        if counts[kind]:
            report(what, "; ".join(text for text, _ in parts), target, all(ok for _, ok in parts))

    def right(kind, least):
        part, text = share(kind, "read", "answered", "suggested", "refused")
        return text, part >= least

    def wrong(kind, most):
        part, text = share(kind, "wrong", "misread")
        return text, part <= most

    def misread(*kinds):
        count = sum(counts[kind]["misread"] for kind in kinds)
        return str(count), not count

    first = "right at the first suggestion"
    row("guesses", f"Guesses read, or {first}", "90%", right("guesses", 0.9))
    row("guesses", "Guesses whose first suggestion is wrong", "5%", wrong("guesses", 0.05))
    text, met = misread("guesses", "others", "invented", "sheet")
    report("Misread by `parse`", text, "0", met)
    what = "Texts that are no guess, but get a misleading offer"
    row("others", what, "10%", wrong("others", 0.1))
    what = f"Invented secrets read or {first}; wrong there"
    row("invented", what, "65%; 15%", right("invented", 0.65), wrong("invented", 0.15))
    row("sheet", f"Sentences from rule sheets, read or {first}", "80%", right("sheet", 0.8))
    what = "Questions answered at once or by the first suggestion; wrongly"
    row("questions", what, "92%; 0", right("questions", 0.92), misread("questions"))


def afresh(text):
    near_rules.cache_clear()
    return suggest(text)


def timings():
    suggest("lowst wins")
    baseline = statistics.median(process(IMPORT)[0] for _ in range(5))
    typical = statistics.median(seconds(lambda t=text: afresh(t)) for text in LONG_GUESSES)
    report(
        "suggest, 25 words",
        f"{typical / baseline:.2f}× ({typical:.3f} s)",
        "1×",
        typical < baseline,
    )
    worst = max(seconds(lambda t=text: afresh(t), 3) for text in HARD_INPUTS)
    report(
        "suggest, the slowest input",
        f"{worst / baseline:.2f}× ({worst:.2f} s)",
        "4×",
        worst < 4 * baseline,
    )
    # The cap is for one sentence, so `parse` itself takes longest on a file of such sentences.
    long = seconds(lambda: afresh(LONGEST_FILE), 3) / baseline
    report(
        "suggest, eight sentences of 60 words",
        f"{long:.2f}× ({long * baseline:.2f} s)",
        "4×",
        long < 4,
    )


if __name__ == "__main__":
    paths = [Path(name) for name in sys.argv[1:] if name != "-v"]
    if paths:
        print_rows(measure(paths, "-v" in sys.argv))
    else:
        timings()
