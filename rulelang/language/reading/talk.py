"""What people say around a rule: small talk, which adds nothing, and second thoughts."""

import itertools
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache

from rulelang.language.reading.constructs import GRAMMAR
from rulelang.language.tree import Rule
from rulelang.parsing.spelling import speller
from rulelang.parsing.vocabulary import Vocabulary, Word, grammar_text, pieces

# The terminals that only a rule would have.
_OF_A_RULE = {
    "SUIT",
    "COLOUR",
    "COLOURS",
    "SORT",
    "SORTS",
    "RANKS",
    "END",
    "NEAR",
    "TRAIT",
    "CROWD",
}


@cache
def _small_talk() -> Vocabulary:
    return Vocabulary(grammar_text(["small_talk"], ".words"))


def without_small_talk(text: str) -> str:
    """The text, of the same length, with each remark of small_talk.words blanked."""
    words = _small_talk().look_up(pieces(text))
    while words and _is_emoji(words[-1]):
        text = text[: words.pop().start].ljust(len(text))
    for start, end in _remarks(words):
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _is_emoji(word: Word) -> bool:
    is_symbol = len(word.text) == 1 and unicodedata.category(word.text) in ("So", "Sk")
    return is_symbol and word.text > "\U0001f100" and not (word.senses or _senses(word.text))


def _remarks(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    pauses = [-1, *(at for at, word in enumerate(words) if "_PAUSE" in word.senses), len(words)]
    has_rule = False
    for before, after in itertools.pairwise(pauses):
        stretch = words[before + 1 : after]
        is_lead_in = not has_rule and after < len(words) and words[after].text != ":"
        if _is_idle(stretch) or (is_lead_in and _is_about_the_speaker(stretch, words[after:])):
            # The pause that set it off goes with it, but not one that joins two rules.
            first = before if after == len(words) and before >= 0 else before + 1
            last = after if not has_rule and after < len(words) else after - 1
            if words[first].text != "(" and words[last].text != "(":
                yield words[first].start, words[last].end
        elif stretch:
            yield from _unpunctuated(stretch, has_rule)
            has_rule = True
        elif not has_rule and after < len(words) and words[after].text.isalpha():
            yield words[after].start, words[after].end


def _unpunctuated(words: Sequence[Word], follows_a_rule: bool) -> Iterator[tuple[int, int]]:
    """The longest "we all think" at the start, and the longest "I knew it" at the end."""
    for size in range(len(words) - 1, 0, -1):
        # After a pause, "that is" may go on about the cards before it.
        is_clause = follows_a_rule and words[0].text.lower() == "that"
        is_theirs = words[0].text.lower() == "you"
        is_long = size > 1 or " " in words[0].text
        if "_SAYS" in words[size - 1].senses and is_long and _is_idle(words[:size]):
            if is_clause or is_theirs:
                break
            yield words[0].start, words[size - 1].end
            break
    for at in range(1, len(words)):
        # "I have" may say which cards, as "I reckon" cannot.
        says = " " in words[at].text or any("_SAYS" in word.senses for word in words[at:])
        if "_ADDS" in words[at].senses and says and _is_idle(words[at:]):
            yield words[at].start, words[-1].end
            break


def _is_idle(words: Sequence[Word]) -> bool:
    said = [word for word in words if word.text.lower() != "and"]
    if not said or "_LINKS" in said[0].senses:
        return False
    # A remark that could be a rule's own words, such as "a" or "it is", needs another beside it.
    is_talk = any(_senses(word.text.lower()) <= {"_LEAD", "_TALK"} for word in said)
    return is_talk and all(word.senses.keys() & {"_IDLE", "_LINKS"} for word in said)


def _is_about_the_speaker(words: Sequence[Word], later: Sequence[Word]) -> bool:
    """Such as "I'll eat my hat": nothing in it is a rule's word, or a slip for one."""
    after = [word.senses for word in later if "_PAUSE" not in word.senses][:2]
    affirms = len(after) == 2 and "_SPEAKER" in after[0] and "_SAYS" in after[1]
    if not words or not (affirms or any("_SPEAKER" in word.senses for word in words)):
        return False
    stating = False
    for word in words:
        typed = word.text.lower()
        if "_LIMITS" in word.senses or not typed[0].isalpha():
            return False
        if not word.senses.keys() & {"_IDLE", "_LINKS"}:
            near = (other for slips, other in speller(GRAMMAR.vocabulary).near(typed) if slips < 2)
            if stating or _senses(typed) or any(_senses(other) & _OF_A_RULE for other in near):
                return False
        stating |= "_SAYS" in word.senses
    return True


def _senses(word: str) -> set[str]:
    return set(GRAMMAR.vocabulary.phrases.get((word,), ()))


def second_thoughts(text: str, rules: Sequence[Rule]) -> str | None:
    """Why the text cannot be taken as it stands, if the speaker may have taken some of it back."""
    words = GRAMMAR.vocabulary.look_up(pieces(text))
    if any("_MOCKS" in word.senses for word in words):
        return "That sounds as if the rule is not meant. If it is, give it alone."
    later = list(itertools.dropwhile(lambda word: not word.senses.keys() & _OF_A_RULE, words))
    has_rivals = any(
        type(one) is type(other) or (one.sets and one.sets == other.sets)
        for one, other in itertools.combinations(rules, 2)
    )
    for word in later:
        if "_CORRECTS" in word.senses or ("_HESITATES" in word.senses and has_rivals):
            said = word.text.strip(",. ")
            return f'After "{said}", it is not clear what still stands. Give only the final guess.'
    return None
