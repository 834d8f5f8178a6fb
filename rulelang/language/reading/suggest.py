"""What a text may have meant, for a person to confirm."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from rulelang.errors import RuleError, RuleLangError, Senseless, quoted
from rulelang.language.reading.clauses import Said, require_consistent, rules_in
from rulelang.language.reading.constructs import GRAMMAR
from rulelang.language.reading.lexer import BadWord, lex
from rulelang.language.reading.meanings import loose
from rulelang.language.reading.parser import LARGEST_TEXT, parse, read
from rulelang.language.reading.text import line_starts, split
from rulelang.language.ruleset import RuleSet, assemble
from rulelang.language.sets import ALL
from rulelang.language.tree import Filter, Trump
from rulelang.parsing.grammar import Grammar
from rulelang.parsing.guessing import MOST_WORDS, Guess, guesses
from rulelang.parsing.meanings import Meanings
from rulelang.parsing.vocabulary import Word

LOOSE = Grammar([*GRAMMAR.names, "loose"], Meanings(GRAMMAR.meanings, loose.means))
_MOST_SUGGESTIONS = 3
# In the lattice's costs: how far behind the best another may be, and past what none is offered.
_MARGIN, _FAR_FETCHED = 12, 150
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
    found: dict[RuleSet, tuple[int, Guess]] = {}
    for guess in guesses(LOOSE, _words(text), loose.DOUBTS):
        if found and guess.cost > min(cost for cost, _ in found.values()) + _MARGIN:
            break
        if guess.cost <= _FAR_FETCHED and (rules := _rule_set(guess.reading)):
            found.setdefault(rules, (guess.cost, guess))
    best = sorted(found, key=lambda rules: (found[rules][0], len(rules)))[:_MOST_SUGGESTIONS]
    return tuple(_suggestion(rules, found[rules][1], text) for rules in best)


def _words(text: str) -> list[Word]:
    """The words of all its sentences, each at its place in the text, with stops between them."""
    sets = split(text) if len(text) <= LARGEST_TEXT else []
    if len(sets) != 1 or sum(len(sentence.text.split()) for sentence in sets[0]) > MOST_WORDS:
        return []
    words: list[Word] = []
    starts = line_starts(text)
    for sentence in sets[0]:
        start = starts[sentence.line - 1] + sentence.column - 1
        if words:
            words.append(Word(".", words[-1].end, words[-1].end, {"_STOP": None}))
        try:
            words += lex(sentence.text, LOOSE.vocabulary.apart, start)
        except BadWord:
            return []
    return words


def _rule_set(said: Said) -> RuleSet | None:
    with suppress(RuleError, Senseless):
        rules = rules_in(said)
        require_consistent(said, rules)
        # "All cards win" is what is left of a rule whose cards were skipped.
        if rules and not any(isinstance(r, Filter | Trump) and r.cards == ALL for r in rules):
            return assemble(rules)
    return None


def _suggestion(rules: RuleSet, guess: Guess, text: str) -> Suggestion:
    def shown() -> Iterator[tuple[str, str]]:
        for start, end, read_as in guess.changes:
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
        second = parse(re.sub(r"(?i)\bloses?\b", "rank last", text))
    except RuleError:
        return (first,)
    return tuple(dict.fromkeys((first, second)))
