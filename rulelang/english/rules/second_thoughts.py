"""Words such as "no wait" and "yeah right", after which a rule may no longer be meant."""

import itertools
from collections.abc import Sequence

from rulelang.english.parser.vocabulary import pieces
from rulelang.english.rules.grammar import GRAMMAR, OF_A_RULE
from rulelang.language.tree import Rule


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
