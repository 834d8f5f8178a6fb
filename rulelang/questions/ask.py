"""Answers to players' questions, from how the rules rank and never from their wording."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.errors import RuleLangError, Senseless, printable, quoted, require_between
from rulelang.language.reading.lexer import BadWord, lex
from rulelang.language.reading.meanings import sets
from rulelang.language.ruleset import MOST_WORDS, RuleSet, rules_of
from rulelang.parsing.grammar import Grammar
from rulelang.parsing.meanings import Meanings
from rulelang.parsing.refusals import Stuck, Tangled
from rulelang.parsing.vocabulary import Spans, Word
from rulelang.questions import card_questions, questions, suit_questions
from rulelang.questions.probe import Probe
from rulelang.questions.questions import Question
from rulelang.ranking.compiler import as_rule_set

GRAMMAR = Grammar(
    ["cards", "sets", "questions"],
    Meanings(sets.means, questions.means, card_questions.means, suit_questions.means),
)


@dataclass(frozen=True)
class Answer:
    """`answer` is None if it needs a person. `reading` is then the question as it was asked.

    Only then are there `suggestions`: up to three questions like it that can be answered.
    """

    answer: bool | None
    reading: str
    suggestions: tuple[str, ...] = ()


def ask(rules: RuleSet | str, question: str, *, players: int = 4) -> Answer:
    players = require_between("number of players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    probe = Probe(rules_of(as_rule_set(rules)), players)
    if not isinstance(question, str):
        raise RuleLangError(f"Expected a question, not {quoted(question)}.")
    if understood := read_question(question):
        return Answer(bool(understood.test(probe)), understood.reading)
    return Answer(None, printable(" ".join(question.split())))


def _words(text: str, avoid: Spans) -> list[Word]:
    """In "are hearts or spades trump?" the "or" offers a choice, so here it never makes a list."""
    return [
        replace(word, senses={k: v for k, v in word.senses.items() if (k, v) != ("JOIN", "or")})
        for word in lex(text, GRAMMAR.vocabulary, 0, avoid)
    ]


@lru_cache(maxsize=256)
def read_question(text: str) -> Question | None:
    """The question, if every word of it is understood, and in one way only."""
    text = text.strip().rstrip("?!.？ ")
    if not text:
        raise RuleLangError("There is no question here. Ask one, such as: does the suit matter?")
    if len(text.split()) > MOST_WORDS or len(re.findall(r"\w+|\S", text[:4096])) > 3 * MOST_WORDS:
        raise RuleLangError(f"The question is over the limit of {MOST_WORDS} words.")
    try:
        readings = GRAMMAR.read(lambda avoid: _words(text, avoid))
    except (BadWord, Senseless, Stuck, Tangled):
        return None
    return readings[0] if len(readings) == 1 else None
