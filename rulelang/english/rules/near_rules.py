"""The rules that skipping and respelling a text's words can reach, the likeliest first."""

import itertools
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rulelang.cards import ACE, KING
from rulelang.english.lexer import BadWord, lex
from rulelang.english.parser.chatter import Chatter
from rulelang.english.parser.grammar import Grammar
from rulelang.english.parser.lattice import Change
from rulelang.english.parser.meanings import Meanings
from rulelang.english.parser.near_readings import MOST_WORDS, NearReading, near_readings
from rulelang.english.parser.vocabulary import Word, pieces
from rulelang.english.rules.clauses import Beats, require_consistent, rules_in
from rulelang.english.rules.grammar import GRAMMAR
from rulelang.english.rules.idle import acting
from rulelang.english.rules.losses import CONTENT, Losses
from rulelang.english.rules.meanings import likely, loose, unfinished
from rulelang.english.rules.messages import forbidden
from rulelang.english.rules.one_sentence import with_bullet, without_denial
from rulelang.english.rules.second_thoughts import second_thoughts
from rulelang.english.rules.splitting import Sentence, line_starts, split
from rulelang.english.rules.whole_set import with_bounds_on_worth
from rulelang.errors import RuleError, Senseless
from rulelang.language.blanks import has_blanks, worded
from rulelang.language.ruleset import assemble, rules_of, without_defaults
from rulelang.language.sets import Rank
from rulelang.language.transforms import Worth
from rulelang.language.tree import HIGHEST, Rule

LOOSE = Grammar(
    [*GRAMMAR.names, "loose", "likely", "unfinished"],
    Meanings(GRAMMAR.meanings, loose.means, likely.means, unfinished.means),
)
_DOUBTS = loose.DOUBTS | likely.DOUBTS | unfinished.DOUBTS
# In the lattice's costs: how far behind the best another may be, and past what none is offered.
_SLIGHT, _MARGIN, _TWISTED, _FAR_FETCHED = 5, 12, 20, 150
_DOUBTFUL_SLIP, _SCRAP, _ODD = 12, 40, 9
_AFTER_AN_ACE = {"LINK", "RANK", "END", "JOINT", "JOIN", "_BEAT", "_WIN", "_NEVER", "_OF"}
_ACE_OVER_KING, _HIGH_ACE = Beats(Rank(ACE), Rank(KING)), Worth(Rank(ACE), KING + 1)


class NearRules(NamedTuple):
    """The rules may have blanks. If they have none, they stand together."""

    rules: tuple[Rule, ...]
    near: NearReading


# A refusal, its suggestions and its blanks all ask about the same text.
@lru_cache(maxsize=8)
def near_rules(text: str) -> tuple[NearRules, ...]:
    words = _words(text)
    found: dict[tuple[Rule, ...], NearReading] = {}
    limit = _FAR_FETCHED
    lead_ins = Chatter(words, LOOSE.vocabulary, CONTENT).lead_ins
    seen: set[NearReading] = set()
    doubts: dict[tuple[Change, ...], int] = {}
    for near in near_readings(LOOSE, words, _DOUBTS, CONTENT):
        if near.cost > limit and found:
            break
        # The wider search repeats the readings of the narrower one.
        if near.cost > limit or near in seen:
            continue
        seen.add(near)
        if not (rules := _rules(near, text)):
            continue
        losses = Losses(near, worded(rules), words, LOOSE.vocabulary, lead_ins)
        oddness = loose.unlikeliness(rules)
        doubt = oddness + _DOUBTFUL_SLIP * losses.doubtful_slips() + _SCRAP * losses.scraps()
        # The same words must read the same after some chatter as they do alone.
        doubt = doubts[near.changes] = max(doubt, doubts.get(near.changes, 0))
        near = near._replace(cost=near.cost + (doubt if near.changes else 0))
        if losses.are_grave(is_odd=oddness >= _ODD or rules == (HIGHEST,)):
            # What costs much more than dropping a part of the guess has twisted that part.
            limit = min(limit, near.cost + _TWISTED)
            continue
        found[rules] = min(found.get(rules, near), near, key=lambda other: other.cost)
        # Readings of the text as it stands leave no room for one that changes it.
        limit = min(limit, near.cost + (_MARGIN if near.changes else _SLIGHT))
    ranked = sorted(found, key=lambda r: (found[r].cost, has_blanks(r), loose.oddness(r)))
    return tuple(NearRules(rules, found[rules]) for rules in ranked if found[rules].cost <= limit)


def _words(text: str) -> list[Word]:
    """The words of all its sentences, each at its place in the text, with stops between them."""
    sets = split(text, notes=False)
    if len(sets) != 1 or sum(len(sentence.text.split()) for sentence in sets[0]) > MOST_WORDS:
        return []
    words: list[Word] = []
    starts = line_starts(text)
    for sentence in sets[0]:
        start = starts[sentence.line - 1] + sentence.column - 1
        if words:
            goes_on = sentence.text.lower().startswith(("but ", "however"))
            senses = {"JOINT": "comma", "_COMMA": None} if goes_on else {"_STOP": None}
            words.append(Word(".", words[-1].end, words[-1].end, senses))
        try:
            words += _sentence_words(sentence, start)
        except BadWord:
            return []
    return words


def _sentence_words(sentence: Sentence, start: int) -> list[Word]:
    text = sentence.text
    phrased = without_denial(lex(text, LOOSE.vocabulary, start))
    denials = {word.start: word for word in phrased if word.senses.keys() == {"_NOT"}}
    words = [denials.get(word.start, word) for word in lex(text, LOOSE.vocabulary.apart, start)]
    # The lexer drops "actually", but after a pause it may bring in a correction.
    for before, piece in itertools.pairwise([Word(".", 0, 0, {}), *pieces(text)]):
        marks = LOOSE.vocabulary.phrases.get((before.text, piece.text.lower()), {})
        senses = LOOSE.vocabulary.phrases.get((piece.text.lower(),), {})
        if "_HESITATES" in marks and "_FILLER" in senses:
            words.append(Word(piece.text, start + piece.start, start + piece.end, senses))
    words.sort(key=lambda word: word.start)
    words = [_as_article(word, after) for word, after in itertools.pairwise(words)] + words[-1:]
    if sentence.may_end_in_label and words:
        words[-1] = replace(words[-1], senses={**words[-1].senses, "_TAIL": None})
    return with_bullet(words, sentence)


def _as_article(word: Word, after: Word) -> Word:
    """With the next word skipped, the "a" of "a flat ten" could be an ace."""
    may_be_ace = after.senses.keys() & _AFTER_AN_ACE and "_TRUMP" not in after.senses
    if word.text != "a" or not after.text.isalpha() or may_be_ace:
        return word
    return replace(word, senses={k: v for k, v in word.senses.items() if k != "RANK"})


def _rules(near: NearReading, text: str) -> tuple[Rule, ...]:
    said = tuple(_HIGH_ACE if clause == _ACE_OVER_KING else clause for clause in near.reading)
    if _hides_what_is_forbidden(near, text):
        return ()
    with suppress(RuleError, Senseless):
        rules = rules_in(tuple(dict.fromkeys(said)) if _HIGH_ACE in said else said)
        require_consistent(said, rules)
        if second_thoughts(near.mended(text), rules):
            return ()
        if has_blanks(rules):
            return without_defaults(rules) if _blanks_are_needed(rules) else ()
        if rules := acting(with_bounds_on_worth(rules), is_again="again" in text.lower()):
            return rules_of(assemble(rules))
    return ()


def _blanks_are_needed(rules: Sequence[Rule]) -> bool:
    """In "spades go down to the bottom", the "down" is no second rule with its number left out."""
    whole = [rule for rule in rules if not has_blanks([rule])]
    return not any(
        rule.sets and rule.sets == other.sets
        for rule, other in itertools.product(rules, whole)
        if rule not in whole
    )


def _hides_what_is_forbidden(near: NearReading, text: str) -> bool:
    """Whether it makes a rule of a clause about players or other rounds, by skipping that part."""
    return any(
        forbidden(clause.group())
        and not any(c.start <= clause.start() and clause.end() <= c.end for c in near.changes)
        for clause in re.finditer(r"\w[^,.;:!?()\n]*\w", text)
    )
