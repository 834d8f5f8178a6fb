"""What a text may have meant, for a person to confirm."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rulelang.cards import ACE, KING
from rulelang.english.lexer import BadWord, lex
from rulelang.english.parser.grammar import Grammar
from rulelang.english.parser.meanings import Meanings
from rulelang.english.parser.near_readings import MOST_WORDS, NearReading, near_readings
from rulelang.english.parser.vocabulary import Word, pieces
from rulelang.english.rules.clauses import Beats, require_consistent, rules_in
from rulelang.english.rules.comments import doubts, uncommented
from rulelang.english.rules.grammar import GRAMMAR
from rulelang.english.rules.meanings import loose
from rulelang.english.rules.messages import forbidden
from rulelang.english.rules.one_sentence import with_bullet, without_denial
from rulelang.english.rules.parse import LARGEST_TEXT, parse, read, read_past_comments
from rulelang.english.rules.second_thoughts import second_thoughts
from rulelang.english.rules.splitting import Sentence, line_starts, split
from rulelang.english.rules.whole_set import with_bounds_on_worth
from rulelang.errors import RuleError, RuleLangError, Senseless
from rulelang.language.combine import is_empty
from rulelang.language.ruleset import RuleSet, assemble, rules_of
from rulelang.language.sets import ALL, Rank
from rulelang.language.transforms import Worth
from rulelang.language.tree import Filter, Trump
from rulelang.wording import quoted

LOOSE = Grammar([*GRAMMAR.names, "loose"], Meanings(GRAMMAR.meanings, loose.means))
_MOST_SUGGESTIONS = 3
# In the lattice's costs: how far behind the best another may be, and past what none is offered.
_SLIGHT, _MARGIN, _FAR_FETCHED = 5, 12, 150
_ACE_OVER_KING, _HIGH_ACE = Beats(Rank(ACE), Rank(KING)), Worth(Rank(ACE), KING + 1)
_PUNCTUATION = " \t\r\n,.;:!?"


@dataclass(frozen=True)
class Suggestion:
    """A reading, and the typed words that were skipped or respelt to reach it."""

    rules: RuleSet
    changed: tuple[str, ...] = ()
    # What each of `changed` was read as, or "" if it was skipped.
    _read_as: tuple[str, ...] = field(default=(), repr=False, compare=False)


def suggest(text: str) -> tuple[Suggestion, ...]:
    """Up to three readings, the best first. If `parse` reads the text, that is the only one."""
    if not isinstance(text, str):
        raise RuleLangError(f"Expected the text of a rule, not {quoted(text)}.")
    with suppress(RuleError):
        return (Suggestion(read(text)),)
    if len(text) > LARGEST_TEXT:
        return ()
    plain = uncommented(text)
    found = _from_lattice(plain, text)
    if plain != text:
        with suppress(RuleError):
            dropped = tuple(doubt.line[len(doubt.code) :].strip() for doubt in doubts(text))
            as_comment = Suggestion(read_past_comments(text), dropped, ("",) * len(dropped))
            found[1:1] = [as_comment] if all(s.rules != as_comment.rules for s in found) else []
    return tuple(found[:_MOST_SUGGESTIONS])


def _from_lattice(text: str, typed: str) -> list[Suggestion]:
    found: dict[RuleSet, NearReading] = {}
    for near in near_readings(LOOSE, _words(text), loose.DOUBTS):
        best = min((other.cost for other in found.values()), default=None)
        # Readings of the text as it stands leave no room for one that changes it.
        if best is not None and near.cost > best + (_MARGIN if best else _SLIGHT):
            break
        if near.cost <= _FAR_FETCHED and (rules := _rule_set(near, text)):
            found[rules] = min(found.get(rules, near), near, key=lambda other: other.cost)
    ranked = sorted(found, key=lambda rules: (found[rules].cost, loose.oddness(rules_of(rules))))
    return [_suggestion(rules, found[rules], typed) for rules in ranked]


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
            words.append(Word(".", words[-1].end, words[-1].end, {"_STOP": None}))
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
    if sentence.may_end_in_label and words:
        words[-1] = replace(words[-1], senses={**words[-1].senses, "_TAIL": None})
    return with_bullet(words, sentence)


def _rule_set(near: NearReading, text: str) -> RuleSet | None:
    said = tuple(_HIGH_ACE if clause == _ACE_OVER_KING else clause for clause in near.reading)
    if _hides_what_is_forbidden(near, text):
        return None
    with suppress(RuleError, Senseless):
        rules = with_bounds_on_worth(
            rules_in(tuple(dict.fromkeys(said)) if _HIGH_ACE in said else said)
        )
        require_consistent(said, rules)
        if second_thoughts(near.mended(text), rules):
            return None
        # "All cards win" is what is left of a rule whose cards were skipped.
        named = [rule.cards for rule in rules if isinstance(rule, Filter | Trump)]
        if rules and not any(cards == ALL or is_empty(cards) for cards in named):
            return assemble(rules)
    return None


def _hides_what_is_forbidden(near: NearReading, text: str) -> bool:
    """Whether it makes a rule of a clause about players or other rounds, by skipping that part."""
    return any(
        forbidden(clause.group())
        and not any(c.start <= clause.start() and clause.end() <= c.end for c in near.changes)
        for clause in re.finditer(r"\w[^,.;:!?()\n]*\w", text)
    )


def _suggestion(rules: RuleSet, near: NearReading, text: str) -> Suggestion:
    def shown() -> Iterator[tuple[str, str]]:
        for start, end, read_as in near.changes:
            if typed := " ".join(text[start:end].strip(_PUNCTUATION).split()):
                yield typed, read_as

    return Suggestion(rules, tuple(typed for typed, _ in shown()), tuple(to for _, to in shown()))


def changes(suggestion: Suggestion) -> str:
    """Such as `skipped "ok wait"; read "lowst" as "lowest"`, or "" if nothing was changed."""
    pairs = list(zip(suggestion.changed, suggestion._read_as, strict=True))
    skipped = ", ".join(quoted(typed, len(typed)) for typed, read in pairs if not read)
    respelt = ", ".join(f"{quoted(typed)} as {quoted(read)}" for typed, read in pairs if read)
    return "; ".join(
        filter(None, (skipped and f"skipped {skipped}", respelt and f"read {respelt}"))
    )


def table_readings(text: str) -> tuple[RuleSet, ...]:
    """What `parse` reads, and then "rank last" if the text says that some cards lose."""
    first = parse(text)
    try:
        second = read_past_comments(text, loses="_LAST")
    except RuleError:
        return (first,)
    return tuple(dict.fromkeys((first, second)))
