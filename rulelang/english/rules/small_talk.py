"""The talk around a rule that `parse` passes over, because it cannot bear on the rule.

The set phrases that the grammar itself takes are in sentences.words, and the words that other
remarks are made of are in small_talk.words.
"""

import itertools
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from rulelang.english.lexer import BadWord, lex
from rulelang.english.parser.chatter import chatter_words
from rulelang.english.parser.spelling import speller
from rulelang.english.parser.vocabulary import Word, pieces, vocabulary_of
from rulelang.english.rules.grammar import GRAMMAR, OF_A_RULE
from rulelang.english.rules.splitting import Sentence

_TALK_AND_PAUSES = {"_LEAD", "_TAIL", "_TALK", "_SO", "_COMMA", "_COLON"}
_RULE_VERBS = {"_TRUMP", "_BEAT", "FACTOR", "_REVERSED"}
_OF_A_TALE = ("_FARED", "_SEEN", "_LAST_ROUND")
_OF_A_CARD = {"SUIT", "COLOUR", "RANK", "RANKS", "_CARDS"}


def is_talk(word: Word) -> bool:
    """Whether the grammar takes it before or after any rule."""
    return not _TALK_AND_PAUSES.isdisjoint(word.senses)


def is_only_talk(sentence: Sentence, is_first: bool) -> bool:
    """Whether it is only something like "Got it!" or "That's all"."""
    with suppress(BadWord):
        if all(map(is_talk, lex(sentence.text, GRAMMAR.vocabulary))):
            return True
        return not without_small_talk(sentence.text, is_first).strip()
    return False


def without_small_talk(text: str, is_first: bool = True) -> str:
    """The text, of the same length, with each remark of small_talk.words blanked.

    Unless it comes before every rule, a lead-in with unknown words may be taking one back.
    """
    words = vocabulary_of("small_talk").look_up(pieces(text))
    while words and _is_emoji(words[-1]):
        text = text[: words.pop().start].ljust(len(text))
    for start, end in _remarks(words, is_first):
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _is_emoji(word: Word) -> bool:
    is_symbol = len(word.text) == 1 and unicodedata.category(word.text) in ("So", "Sk")
    return is_symbol and word.text > "\U0001f100" and not (word.senses or _senses(word.text))


def is_preamble(run: Sequence[Sentence], sentences: Sequence[Sentence]) -> bool:
    """Whether a sentence before the first rule only leads up to it."""
    first = run[0]
    later = [s.text for s in sentences if s.line == first.line and s.column > first.column]
    # On a line of its own it might be a title, or a rule that is not understood.
    if len(run) > 1 or not later:
        return False
    is_exclaimed = first.whole_line[first.column - 1 + len(first.text) :].startswith("!")
    words, after = (
        vocabulary_of("small_talk").look_up(pieces(part)) for part in (first.text, ", ".join(later))
    )
    return all(
        _is_idle(stretch) or _is_lead_in(stretch, after, is_exclaimed)
        for before, end in _pauses(words)
        if (stretch := words[before + 1 : end])
    )


def _pauses(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    pauses = (at for at, word in enumerate(words) if "_PAUSE" in word.senses)
    return itertools.pairwise([-1, *pauses, len(words)])


def _remarks(words: Sequence[Word], is_first: bool) -> Iterator[tuple[int, int]]:
    has_rule = is_counting = False
    for before, after in _pauses(words):
        stretch = words[before + 1 : after]
        leads = not has_rule and after < len(words) and words[after].text != ":"
        is_lead_in = leads and is_first and _is_lead_in(stretch, words[after:])
        if (
            is_lead_in
            or _is_idle(stretch)
            or _is_a_reason(stretch)
            or (leads and _is_evidence(stretch))
        ):
            # The pause that set it off goes with it, but not one that joins two rules.
            first = before if after == len(words) and before >= 0 else before + 1
            last = after if not has_rule and after < len(words) else after - 1
            if words[first].text != "(" and words[last].text != "(":
                yield words[first].start, words[last].end
        elif stretch:
            yield from _unpunctuated(stretch, has_rule, is_first and not has_rule)
            if is_counting:
                yield from ((w.start, w.end) for w in stretch[:2] if "_NEXT_RULE" in w.senses)
            has_rule = True
        elif not has_rule and after < len(words) and words[after].text.isalpha():
            yield words[after].start, words[after].end
        is_counting |= _has(stretch, "_COUNTS_RULES")


def _unpunctuated(
    words: Sequence[Word], follows_a_rule: bool, is_first: bool
) -> Iterator[tuple[int, int]]:
    """The longest "we all think" at the start, and the longest "I knew it" at the end."""
    introduces = _introduces if is_first else _is_idle
    for size in range(len(words) - 1, 0, -1):
        # After a pause, "that is" may go on about the cards before it.
        is_clause = follows_a_rule and words[0].text.lower() == "that"
        is_theirs = words[0].text.lower() == "you"
        is_long = size > 1 or " " in words[0].text
        if "_SAYS" in words[size - 1].senses and is_long and introduces(words[:size]):
            # The grammar needs the "it's" of "it's hearts that win".
            size -= size > 1 and "_IT_IS" in _senses(words[size - 1].text.lower())
            if not (is_clause or is_theirs):
                yield words[0].start, words[size - 1].end
            break
    for at in range(1, len(words)):
        # "I have" may say which cards, as "I reckon" cannot.
        says = " " in words[at].text or _has(words[at:], "_SAYS")
        is_added = "_ADDS" in words[at].senses and says and _is_idle(words[at:])
        if is_added or _is_a_reason(words[at:]):
            yield words[at].start, words[-1].end
            break


def _has(words: Sequence[Word], *kinds: str) -> bool:
    return any(kind in word.senses for word in words for kind in kinds)


def _is_idle(words: Sequence[Word]) -> bool:
    said = [word for word in words if word.text.lower() != "and"]
    if not said or "_LINKS" in said[0].senses:
        return False
    if _has(words, "_A_GAME") and _has(words, "_GOES_ON"):
        return False
    # A remark that could be a rule's own words, such as "a" or "it is", needs another beside it.
    has_talk = any(_senses(word.text.lower()) <= {"_LEAD", "_TALK"} for word in said)
    return has_talk and all(word.senses.keys() & {"_IDLE", "_LINKS"} for word in said)


def _introduces(words: Sequence[Word]) -> bool:
    """Unknown words may deny what follows, as in "I dispute that", but not past an "I think"."""
    return _is_idle(words) or any(
        "_SPEAKER" in words[at].senses
        and _is_idle(words[at:])
        and _is_lead_in(words[:at], words[at:])
        for at in range(2, len(words) - 1)
    )


def _is_lead_in(words: Sequence[Word], later: Sequence[Word], is_exclaimed: bool = False) -> bool:
    """Such as "I'll eat my hat", or "buckle up" before "it's": it cannot bear on the rule."""
    if not words or _has(words[:1], "_PLACES") or _has(words, "_LIMITS"):
        return False
    is_affirmed = _affirms(later)
    if _has(words, "_PAST") and not is_affirmed:
        return False
    if not _has(words, "_SPEAKER"):
        # "Shovels" may be cards, "Tuesdays" a time and "periodically" a hedge.
        head = next((word for word in words if "_IDLE" not in word.senses), None)
        is_suspect = bool(head and not head.senses and head.text.lower().endswith(_endings()))
        # One bare word, as in "impasse, it's …", may say when.
        is_suspect |= len(words) == 1 and not (is_exclaimed or _has(later[:3], "_SPEAKER"))
        if is_suspect or not (is_affirmed or is_exclaimed):
            return False
    return _is_harmless(words)


def _affirms(words: Sequence[Word]) -> bool:
    """Whether they start afresh with the speaker's own belief, as "I'd say" and "it's" do."""
    is_owned = False
    for word, after in zip(words, [*words[1:], None], strict=False):
        if not word.senses.keys() & {"_IDLE", "_LINKS", "_PAUSE"}:
            break
        is_owned = "_PAUSE" not in word.senses and (is_owned or _has([word], "_SPEAKER", "_OWNS"))
        if is_owned and "_SAYS" in word.senses and not (after and after.text == ","):
            return True
    return False


def _is_evidence(words: Sequence[Word]) -> bool:
    """Such as "going by the last two rounds". Any other word may be a measure, as "spelling" is."""
    return (
        _has(words[:1], "_GOING_BY")
        and _has(words, "_SEEN", "_LAST_ROUND")
        and all(_has([w], "_IDLE", "_SEEN", "_LAST_ROUND", "_WHICH_SEEN") for w in words[1:])
    )


def _is_a_reason(words: Sequence[Word]) -> bool:
    """Such as "that's why my king lost": it tells of someone's play, and states no rule."""
    if not _has(words[:1], "_EXPLAINS", "_BECAUSE"):
        return False
    is_a_tale = _has(words, "_FARED")
    rest, is_owned, has_person = [], False, False
    for word in words[1:]:
        senses = _senses(word.text.lower())
        is_name = not (word.senses or senses) and word.text.removesuffix("'s").istitle()
        is_card = is_owned and (word.text.lower() == "of" or bool(senses & _OF_A_CARD))
        is_owned = is_card or "_WHOSE" in word.senses or (is_name and "'" in word.text)
        has_person |= is_name or _has([word], "_SPEAKER", "_WHOSE", "_PERSON")
        if not ((is_a_tale and (is_card or is_name)) or _has([word], *_OF_A_TALE)):
            rest.append(word)
    is_told = (has_person and is_a_tale) or _has(words[:1], "_EXPLAINS")
    # An unknown word in "that's why I fibbed" takes the rule back.
    is_clear = is_a_tale or all(word.senses for word in rest)
    return is_told and is_clear and not _has(rest, "_LIMITS", "_GOES_ON") and _is_harmless(rest)


def _is_harmless(words: Sequence[Word]) -> bool:
    """No word is a rule's, and none that is unknown follows "is" or "on", which may make it one."""
    is_open = True
    for word in words:
        typed = word.text.lower()
        if not typed[0].isalpha():
            return False
        is_known = _has([word], "_IDLE", "_LINKS", "_EVERYDAY", "_PAST", "_PLACES")
        if not is_known and (not is_open or _may_be_of_a_rule(typed)):
            return False
        is_open &= not _has([word], "_SAYS", "_PLACES", "_STATES")
    return True


def _may_be_of_a_rule(typed: str) -> bool:
    if _senses(typed) or (typed,) in vocabulary_of("loose").phrases:
        return True
    if chatter_words().phrases.get((typed,), {}).keys() - {"_SMALL", "_CHATTER"}:
        return True
    near = (other for slips, other in speller(GRAMMAR.vocabulary).near(typed) if slips < 2)
    return any(_senses(other) & (OF_A_RULE | _RULE_VERBS) for other in near)


@cache
def _endings() -> tuple[str, ...]:
    return tuple(
        text
        for (text, *_), kinds in vocabulary_of("small_talk").phrases.items()
        if "_ENDING" in kinds
    )


def _senses(word: str) -> set[str]:
    return set(GRAMMAR.vocabulary.phrases.get((word,), ()))
