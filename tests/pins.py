"""What becomes of each case, pinned in tests/cases/pinned/ so that any change shows as a diff.

After a change that is meant, run `python3 run.py python -m tests.pins`, and read the diff.
"""

import difflib
import json
from functools import cache
from typing import NamedTuple

from rulelang import RuleError, ask, parse, suggest
from rulelang.language.ruleset import one_line, rules_of
from rulelang.ranking.compare import same
from tests.notation import CASES, cases, meaning

PINNED = CASES / "pinned"
RULES = ("phrases", "more_phrases", "traps", "talk_guesses", "written_rules", "talk_traps")
RULES += ("counting", "table_guesses", "not_guesses", "invented")
QUESTIONS = ("talk_questions", "more_questions", "table_questions")


class Outcome(NamedTuple):
    """`verdict` is against the case's label, and is in capitals where it falls short.

    read, answered    rightly, and at once
    suggested         refused, but the first suggestion is right
    refused           as the label asks
    MISSED            refused, and the first suggestion is wrong or there is none
    MISREAD           read or answered against the label, which no test allows
    """

    text: str
    verdict: str
    details: list[str]

    def __str__(self):
        return "\n    ".join([f"{self.verdict} {quoted(self.text)}", *self.details]) + "\n"


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


def numbered(suggestions):
    return [f"{place}. {text}" for place, text in enumerate(suggestions, 1)]


def of_rule(case):
    text, means = case["text"], case.get("means")

    def is_right(rules):
        meant = parse(means) if isinstance(means, str) else meaning(means)
        return same(rules_of(rules), rules_of(meant))

    try:
        rules = parse(text)
    except RuleError as error:
        places = "; ".join(f"line {p.line}, column {p.column}" for p in error.problems)
    else:
        return Outcome(text, "read" if means and is_right(rules) else "MISREAD", [one_line(rules)])
    found = suggest(text)
    verdict = "suggested" if means and found and is_right(found[0].rules) else "MISSED"
    offers = numbered(
        one_line(each.rules) + "".join(f"  ~{quoted(words)}" for words in each.changed)
        for each in found
    )
    return Outcome(text, verdict if means else "refused", [f"stops at {places}", *offers])


@cache
def asked(text):
    """How a question is read, which does not depend on the secret."""
    return ask("lowest wins", text, players=2)


def of_question(case):
    text, is_answerable = case["text"], case["yes"] is not None

    def is_right(question):
        sides = (ask(case[side], question).answer for side in ("yes", "no"))
        return is_answerable and list(sides) == [True, False]

    answer = asked(text)
    if answer.answer is not None:
        return Outcome(text, "answered" if is_right(text) else "MISREAD", [answer.reading])
    verdict = "suggested" if answer.suggestions and is_right(answer.suggestions[0]) else "MISSED"
    return Outcome(text, verdict if is_answerable else "refused", numbered(answer.suggestions))


def outcomes(name):
    return list(map(of_rule if name in RULES else of_question, cases(f"{name}.jsonl")))


def require_pinned(name):
    """The verdicts on that file's cases, once none is misread and each is as it was pinned."""
    return [each.verdict for each in pinned_outcomes(name)]


def pinned_outcomes(name):
    found = outcomes(name)
    misread = "".join(str(each) for each in found if each.verdict == "MISREAD")
    assert not misread, misread
    then, now = (PINNED / f"{name}.txt").read_text("utf-8"), "".join(map(str, found))
    lines = difflib.unified_diff(then.split("\n"), now.split("\n"), "pinned", "now", lineterm="")
    diff = "\n".join(lines)
    assert not diff, f"{__doc__}\n{diff}"
    return found


if __name__ == "__main__":
    for name in RULES + QUESTIONS:
        text = "".join(map(str, outcomes(name)))
        (PINNED / f"{name}.txt").write_text(text, "utf-8", newline="\n")
