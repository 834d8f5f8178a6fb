"""A `#` that may start no comment, but label the next rule or stand for the word "number"."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulelang.english.lexer import BadWord, lex
from rulelang.english.parser.vocabulary import vocabulary_of
from rulelang.english.rules.splitting import code_of, line_starts, lines
from rulelang.english.rules.topics import FILES
from rulelang.language.ruleset import MOST_RULES

_LABEL = re.compile(r"#[0-9]+(?:[.:)]|\s+-\s)?")
_BEFORE_A_NOUN = {"END", "SORT", "COLOUR", "NEAR", "CROWD"}
_AFTER_A_NOUN = {"_WIN", "_CAN", "_NEVER", "_BEAT", "_TO", "_CARDS", "LINK", "BOUND"}
# In the lattice's costs: a rule with a slip or two, or some chatter.
_NEARLY_A_RULE = 20


class Doubt(NamedTuple):
    """A line, its text before the `#`, and the same line if that starts no comment."""

    number: int
    line: str
    code: str
    uncommented: str
    is_label: bool


def doubts(text: str) -> Iterator[Doubt]:
    commented = ((at, line) for at, line in enumerate(lines(text), 1) if "#" in line)
    parted = ((at, line, code_of(line)) for at, line in commented)
    suspects = (p for p in parted if p[2].strip() or _LABEL.match(p[1], len(p[2])))
    for number, line, code in itertools.islice(suspects, 2 * MOST_RULES):
        comment = line[len(code) :]
        with suppress(BadWord):
            if (label := _LABEL.match(comment)) and _is_rule(comment[label.end() :]):
                rest = _LABEL.sub(lambda found: ";".ljust(len(found.group())), comment)
                yield Doubt(number, line, code, code + rest, True)
            elif comment and _is_word(code, comment[1:]):
                yield Doubt(number, line, code, code + comment.replace("#", "№"), False)


def uncommented(text: str) -> str:
    """The text, of the same length, with each doubtful `#` taken the other way."""
    starts = line_starts(text)
    for doubt in list(doubts(text)):
        start = starts[doubt.number - 1]
        text = text[:start] + doubt.uncommented + text[start + len(doubt.line) :]
    return text


def _is_rule(text: str) -> bool:
    from rulelang.english.parser.near_readings import near_readings
    from rulelang.english.rules.grammar import GRAMMAR

    words = lex(re.split(r"[#.;]", text)[0][:400], GRAMMAR.vocabulary.apart)
    best = next(near_readings(GRAMMAR, words), None)
    return best is not None and best.cost <= _NEARLY_A_RULE


def _is_word(code: str, comment: str) -> bool:
    """Whether it stands where a noun would, as in "lowest # wins" and "odd #s"."""
    if re.match(r"'?s\b", comment):
        return True
    vocabulary = vocabulary_of(*FILES).apart
    before = lex(code[-40:], vocabulary)[-1:]
    after = lex(" ".join(comment.split()[:1]), vocabulary)[:1]
    return any(
        left.senses.keys() & _BEFORE_A_NOUN and right.senses.keys() & _AFTER_A_NOUN
        for left, right in zip(before, after, strict=False)
    )
