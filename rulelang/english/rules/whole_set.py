"""From what all the sentences say to one rule set: what only the whole text can settle."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from rulelang.cards import RANK_NAMES, plural_name
from rulelang.english.rules.ambiguity import is_as_printed
from rulelang.english.rules.clauses import Said, require_consistent, rules_in
from rulelang.english.rules.examples import require_no_total_explained
from rulelang.english.rules.splitting import Sentence
from rulelang.errors import RuleError, Senseless
from rulelang.language.ruleset import Clash, RuleSet, assemble
from rulelang.language.sets import Range, Rank, printed
from rulelang.language.transforms import Transform, Worth
from rulelang.language.tree import Filter, Rule, Trump, flattened

_AS_A_VALUE = r"(?i)\b((?<!well )as|like|(clos|near)\w* to|(far|fur|away)\w* from) (the |an? )?"


def rule_set_of(spoken: Sequence[tuple[Sentence, Said]], sentences: Sequence[Sentence]) -> RuleSet:
    """`spoken` has what each sentence says. `sentences` has the small talk between them too."""
    said = tuple(clause for _, clauses in spoken for clause in clauses)
    is_exact = all(is_as_printed(clauses, [sentence]) for sentence, clauses in spoken)
    try:
        rules = rules_in(said)
        require_consistent(said, rules)
        text = ". ".join(sentence.text for sentence in sentences)
        if doubt := _borrowed_value(text, rules):
            raise Senseless(doubt)
        # Canonical text takes nothing back, so it need not wait for the vocabulary.
        if not is_exact or len(spoken) < len(sentences):
            from rulelang.english.rules.second_thoughts import said_again, second_thoughts

            if doubt := second_thoughts(text, rules) or said_again(text, rules):
                raise Senseless(doubt)
        for (sentence, clauses), (_, following) in itertools.pairwise(spoken):
            if clauses and not is_as_printed(clauses, [sentence]):
                require_no_total_explained(clauses[-1], following)
        if not rules:
            raise Senseless('That states no rule. Write one, such as "lowest wins".')
        return assemble(rules if is_exact else with_bounds_on_worth(rules))
    except Clash as clash:
        place = next((at for at, clauses in spoken if clash.rule in clauses), sentences[-1])
        raise RuleError([place.problem(str(clash))]) from None
    except Senseless as objection:
        unsettled = (at for at, clauses in spoken if not all(isinstance(c, Rule) for c in clauses))
        raise RuleError([next(unsettled, sentences[-1]).problem(str(objection))]) from None


def _borrowed_value(text: str, rules: Sequence[Rule]) -> str | None:
    """In "aces are high, jacks count as aces", the second "aces" could be 1 or 14."""
    values = {
        r.cards.rank: r.number for r in rules if isinstance(r, Worth) and isinstance(r.cards, Rank)
    }
    for rank, value in values.items():
        named = _AS_A_VALUE + rf"{RANK_NAMES[rank]}s?\b"
        is_swap = values.get(value) == rank
        if rank not in range(2, 11) and value != rank and not is_swap and re.search(named, text):
            return (
                f"{plural_name(rank).capitalize()} are worth {value} here, "
                f"so naming one as a value could mean {rank} or {value}. Give the number."
            )
    return None


def with_bounds_on_worth(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """A bound such as "over 13", which no printed card passes, can only be on a changed value."""
    changed = any(isinstance(rule, Transform) for rule in flattened(rules))
    return tuple(map(_by_worth, rules)) if changed else tuple(rules)


def _by_worth(rule: Rule) -> Rule:
    if not isinstance(rule, Filter | Trump | Transform) or not isinstance(rule.cards, Range):
        return rule
    held = printed(rule.cards)
    return rule if held is None or held else replace(rule, cards=replace(rule.cards, worth=True))
