"""Words such as "no wait" and "yeah right", after which a rule may no longer be meant."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from rulelang.english.parser.vocabulary import pieces
from rulelang.english.rules.grammar import GRAMMAR, OF_A_RULE
from rulelang.english.rules.messages import two_readings
from rulelang.language.printer import rule_text
from rulelang.language.transforms import Add, Multiply
from rulelang.language.tree import Rule

_AGAIN = re.compile(r"(?i)\b(and|then),? (once )?again\W*$")


def second_thoughts(text: str, rules: Sequence[Rule]) -> str | None:
    """Why the text cannot be taken as it stands, if the speaker may have taken some of it back."""
    words = GRAMMAR.vocabulary.look_up(pieces(text))
    if any("_MOCKS" in word.senses for word in words):
        return "That sounds as if the rule is not meant. If it is, give it alone."
    later = list(itertools.dropwhile(lambda word: not word.senses.keys() & OF_A_RULE, words))
    has_rivals = any(
        type(one) is type(other) or (one.sets and one.sets == other.sets)
        for one, other in itertools.combinations(rules, 2)
    )
    for word in later:
        if "_CORRECTS" in word.senses or ("_HESITATES" in word.senses and has_rivals):
            said = word.text.strip(",. ")
            return f'After "{said}", it is not clear what still stands. Give only the final guess.'
    return None


def said_again(text: str, rules: Sequence[Rule]) -> str | None:
    """The two readings of "double the hearts, and again"."""
    if rules and isinstance(last := rules[-1], Add | Multiply) and _AGAIN.search(text):
        return two_readings(rule_text(done_twice(last)), rule_text(last))
    return None


def done_twice(rule: Add | Multiply) -> Add | Multiply:
    return replace(rule, number=rule.number * (2 if isinstance(rule, Add) else rule.number))
