"""Reads canonical text: exactly what the printer gives, in this release or an earlier one."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import NoReturn, cast, get_args

from rulelang.errors import Problem, RuleError, Senseless
from rulelang.language.forms import AGREEMENT, SLOT
from rulelang.language.grammar import GRAMMAR
from rulelang.language.printer import MOST_WORDS, is_canonical, rule_text
from rulelang.language.ruleset import MOST_RULES, Clash, RuleSet, assemble
from rulelang.language.tree import Rule
from rulelang.wording import listed

# Earlier releases ended a list after "most cards are" with "and" if an "except" followed.
_OLD_LIST = re.compile(r"(most cards are (?:[^,]+, )+?[^,]+?) and (?!-?[0-9]+\b)(?=[^,]+ except )")
# No word of the language is as long, so a text within the limit on words is within this too.
_LONGEST_RULE = 16 * MOST_WORDS
_MOST_EXPECTED = 10
_STRICT = "Strict reading takes one canonical rule a line, as in rulelang.GRAMMAR."


def canonical_rules(texts: Sequence[str]) -> list[Rule] | None:
    """The rules that are printed as these very texts, unless one of the texts is not canonical."""
    # Lark takes over a tenth of a second to load, which English should not wait for.
    if not all(map(_may_be_canonical, texts)):
        return None
    rules = list(itertools.takewhile(bool, map(_canonical_rule, texts)))
    return cast(list[Rule], rules) if len(rules) == len(texts) else None


@lru_cache(maxsize=1024)
def _canonical_rule(text: str) -> Rule | None:
    from rulelang.language.reader import Ungrammatical, read_rule

    for wording in _wordings(text):
        with suppress(Ungrammatical, Senseless):
            if is_canonical(wording, rule := read_rule(wording)):
                return rule
    return None


def _wordings(text: str) -> Iterator[str]:
    yield text
    if (newer := _OLD_LIST.sub(r"\1 or ", text, count=1)) != text:
        yield newer


def _is_short(text: str) -> bool:
    return len(text) <= _LONGEST_RULE and len(text.split()) <= MOST_WORDS


def _may_be_canonical(text: str) -> bool:
    """Whether it has only the grammar's words, in the outline of some rule's form."""
    has_its_words = _is_short(text) and _words().issuperset(re.findall(r"[^\W0-9]{2,}", text))
    return has_its_words and any(re.fullmatch(outline, text) for outline in _outlines(text))


@cache
def _words() -> frozenset[str]:
    spelt = re.findall(r'"[^"]*"|/[^/\n]+/', re.sub(r"(?m)^//.*", "", GRAMMAR))
    return frozenset(re.findall("[a-z]+", " ".join(spelt)))


def _outlines(text: str) -> Iterator[str]:
    """A pattern for each form whose own words are in the text. The rest need not be compiled."""
    for own_words, words in _forms():
        if all(word in text for word in own_words):
            verbs = AGREEMENT.sub(r"(?:\1|\2)", words.replace("{suits:circle}", "hearts beat .+"))
            yield SLOT.sub(lambda slot: f"(?:{slot[2]})" if "|" in slot[0] else ".+", verbs)


@cache
def _forms() -> list[tuple[list[str], str]]:
    forms = (form.words for node in get_args(Rule) for form in node.forms)
    return [(AGREEMENT.sub(" ", SLOT.sub(" ", words)).split(), words) for words in forms]


def read_strictly(text: str) -> RuleSet:
    """The rule set of a canonical text. Blank lines and comments are passed over."""
    said: list[tuple[Rule, Problem]] = []
    for number, line in enumerate(text.removeprefix("\ufeff").replace("\r\n", "\n").split("\n"), 1):
        code = line.partition("#")[0]
        if not (words := code.strip(" \t")):
            continue
        place = Problem("", number, code.index(words) + 1, len(words), line)
        if len(said) == MOST_RULES:
            raise _refusal(place, f"This is past the limit of {MOST_RULES} rules.")
        if not _is_short(words):
            raise _refusal(
                place, f"This rule is too long. The limit is {MOST_WORDS} ordinary words."
            )
        said.append((_canonical_rule(words) or _refuse(words, place), place))
    if not said:
        raise RuleError('There is no rule here: it is empty. Write one, such as "lowest wins".')
    try:
        return assemble(rule for rule, _ in said)
    except Clash as clash:
        raise _refusal(dict(said).get(clash.rule or said[-1][0], said[-1][1]), str(clash)) from None


def _refuse(text: str, place: Problem) -> NoReturn:
    from rulelang.language.reader import Ungrammatical, read_rule

    try:
        rule = read_rule(text)
    except Ungrammatical as stuck:
        start = text.rfind(" ", 0, stuck.at) + 1 if text[stuck.at :] else stuck.at
        word = text[start:].partition(" ")[0]
        place = replace(place, column=place.column + start, length=len(word))
        fault = f"The rule does not fit at {word[:40]!r}." if word else "The rule ends too soon."
        if len(stuck.expected) <= _MOST_EXPECTED:
            fault += f" Expected {listed(stuck.expected, 'or')}."
        raise _refusal(place, f"{fault} {_STRICT}") from None
    except Senseless as part:
        message = f"This fits the grammar, but makes no sense: {part}"
        raise _refusal(place, message) from None
    place = replace(place, suggestion=rule_text(rule))
    raise _refusal(place, f"That is not quite how this rule is worded. {_STRICT}")


def _refusal(place: Problem, message: str) -> RuleError:
    return RuleError([replace(place, message=message)])
