"""The effort of a behaviour, however it is worded, and what to tell a RuleMaster about it."""

from bisect import bisect_right
from collections.abc import Iterator

from rulelang.catalogue.effort import effort, effort_bits, feeds_a_distance, is_a_sum
from rulelang.catalogue.equals import cheapest_equal, simplest_wording
from rulelang.language.printer import rule_text
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import HIGHEST, If, flattened
from rulelang.ranking.compiler import Rules

HARD, VERY_HARD = 3.5, 4.5
_MEANINGS = {
    1.0: "A child could get it in a few rounds",
    1.5: "Most tables get it soon",
    2.5: "Most tables have to work for it",
    HARD: "Many tables will not get it",
    VERY_HARD: "Hardly any table would get it",
}
_FAMILIAR = 2.0
_COUNTS = {1: "one", 2: "two", 3: "three"}


def effort_rating(rules: Rules) -> float:
    return effort(cheapest_equal(rules).rules)


def effort_in_words(rules: RuleSet | Rules) -> str:
    """One sentence, without the figure: what the effort means, and what makes it so."""
    written = rules_of(rules) if isinstance(rules, RuleSet) else rules
    if simplest_wording(written) == (HIGHEST,):
        return "There is nothing to find: it is plain high card."
    starts = list(_MEANINGS)
    meaning = _MEANINGS[starts[bisect_right(starts, effort_rating(written)) - 1]]
    return f"{meaning}: {', and '.join(_causes(written))}."


def _causes(written: Rules) -> Iterator[str]:
    rules = simplest_wording(written)
    hardest = max(rules, key=lambda rule: effort_bits((rule,)))
    is_familiar = effort((hardest,)) <= _FAMILIAR
    verb = "is" if len(rules) == len(written) else "comes down to"
    count = _COUNTS.get(len(rules), len(rules))
    yield f"it {verb} {count}{' familiar' * is_familiar} idea{'s' * (len(rules) > 1)}"
    if is_familiar:
        return
    if feeds_a_distance(rules):
        yield "a distance is measured from changed values"
    elif any(isinstance(rule, If) for rule in rules):
        yield "a condition changes it from round to round"
    elif any(map(is_a_sum, flattened(rules))):
        yield "it takes arithmetic"
    elif hardest.reads_round:
        yield "it depends on the other cards played"
    elif len(rules) > 1:
        yield f'people think of "{rule_text(hardest)}" late'
    else:
        yield "not among the first that people try"
