"""From a player's words to the question that they ask, or to those that they may have meant."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rulelang.english.lexer import BadWord, lex
from rulelang.english.parser.chatter import chatter_words
from rulelang.english.parser.failures import Stuck, TooAmbiguous
from rulelang.english.parser.grammar import Grammar
from rulelang.english.parser.meanings import Meanings
from rulelang.english.parser.near_readings import near_readings
from rulelang.english.parser.vocabulary import Spans, Vocabulary, Word
from rulelang.english.rules.meanings import round_sets, sets
from rulelang.english.rules.parse import parse
from rulelang.english.rules.suggest import suggest
from rulelang.errors import RuleError, RuleLangError, Senseless
from rulelang.language.ruleset import MOST_WORDS, RuleSet, rules_of
from rulelang.questions import (
    aim_questions,
    card_questions,
    count_questions,
    end_questions,
    form_questions,
    group_questions,
    order_questions,
    parts,
    round_questions,
    suit_order_questions,
    suit_questions,
    value_questions,
)
from rulelang.questions.question import Question

_SORTS = ("form", "idea", "value", "play", "suit_order", "round")
GRAMMAR = Grammar(
    ["cards", "sets", "round_sets", "questions", *(f"{sort}_questions" for sort in _SORTS)],
    Meanings(
        sets.means,
        round_sets.means,
        parts.means,
        form_questions.means,
        count_questions.means,
        group_questions.means,
        aim_questions.means,
        value_questions.means,
        order_questions.means,
        card_questions.means,
        suit_questions.means,
        suit_order_questions.means,
        end_questions.means,
        round_questions.means,
    ),
)
# What it costs in the lattice to be doubtful, and to be a bare topic. Only a reading that costs
# nothing is answered.
_DOUBT, _BARE = 5, {"only_its_topic": 30}
_MOST_SUGGESTIONS = 3
# How far behind the best another suggestion may be, and past what none is offered.
_MARGIN, _FAR_FETCHED = 25, 150
# A suggestion that keeps a smaller share of the letters, and costs more, is made of stray words.
_LEAST_KEPT, _STRAY = 0.5, 40


class Reading(NamedTuple):
    """The question, if every word is understood and in one way only. Otherwise those like it."""

    question: Question | None
    near: tuple[Question, ...] = ()


@lru_cache(maxsize=1024)
def read_question(text: str) -> Reading:
    text = text.strip().rstrip("?!.？ ")
    if not text:
        raise RuleLangError("There is no question here. Ask one, such as: does the suit matter?")
    if len(text.split()) > MOST_WORDS or len(re.findall(r"\w+|\S", text[:4096])) > 3 * MOST_WORDS:
        raise RuleLangError(f"The question is over the limit of {MOST_WORDS} words.")
    try:
        words = _words(text, GRAMMAR.vocabulary.apart)
    except BadWord:
        return Reading(None)
    costs = _readings(words)
    ranked = sorted(costs, key=lambda question: (costs[question], -question.weight))
    # The lattice takes "if only" for a wish, and then gives nothing.
    sure = [question for question in ranked if not costs[question]] if costs else _as_phrased(text)
    if meant := _settled(sure, text):
        return Reading(None, meant.senses) if meant.or_else else Reading(meant)
    stated, is_sure = _stated_rule(text, words)
    if stated and is_sure:
        return Reading(stated)
    if stated and min(costs.values(), default=_FAR_FETCHED) > _MARGIN:
        ranked.insert(0, stated)
    return Reading(None, tuple(sense for question in ranked for sense in question.senses))


def _settled(readings: Sequence[Question], text: str) -> Question | None:
    """Of several readings, the read-back itself, the weightiest, or that of the longest phrases."""
    senses = (sense for question in readings for sense in question.senses)
    same = [q for q in senses if q.reading.lower() == f"{text.lower()}?"]
    best = _weightiest(same or readings)
    if len(best) > 1:
        best = _weightiest([question for question in _as_phrased(text) if question in best])
    return best[0] if len(best) == 1 else None


def _as_phrased(text: str) -> list[Question]:
    """The readings that keep the longest phrases whole."""
    with suppress(BadWord, Senseless, Stuck, TooAmbiguous):
        readings = GRAMMAR.read(lambda avoid: _words(text, GRAMMAR.vocabulary, avoid))
        return [question for question in readings if not question.is_doubtful]
    return []


def _weightiest(readings: Sequence[Question]) -> list[Question]:
    most = max((question.weight for question in readings), default=0)
    # Where one way to a reading leaves a choice, the choice stands.
    best = sorted((q for q in readings if q.weight == most), key=lambda q: len(q.or_else))
    return list({q.reading: q for q in best}.values())


def suggestions(text: str) -> tuple[str, ...]:
    """Read-backs of the questions nearest to a declined one, the best first."""
    found: dict[str, None] = {}
    for question in _candidates(text):
        again = read_question(question.reading).question if _fits(question.reading) else None
        found |= {again.reading: None} if again else {}
        if len(found) == _MOST_SUGGESTIONS:
            break
    return tuple(found)


def _fits(text: str) -> bool:
    return len(text.split()) <= MOST_WORDS


def _candidates(text: str) -> Iterator[Question]:
    near = read_question(text).near
    yield from near
    for suggestion in () if near else suggest(text):
        if sum(map(len, suggestion.changed)) < len(text) / 3:
            yield from _about_rule(suggestion.rules)


def _words(text: str, vocabulary: Vocabulary, avoid: Spans = frozenset()) -> list[Word]:
    words = [
        replace(word, senses={k: v for k, v in word.senses.items() if _is_meant(word, k, v)})
        for word in lex(text, vocabulary, 0, avoid)
        if word.senses or not _is_picture(word.text)
    ]
    return [_with_name(word, after) for word, after in pairwise(words)] + words[-1:]


def _with_name(word: Word, after: Word) -> Word:
    """Who holds a card is of no account, so "Leo has" and "Nana's" need not be known."""
    if word.senses or not word.text.removesuffix("'s").istitle():
        return word
    if word.text.endswith("'s") and after.senses.keys() & {"RANK", "CARD", "COLOUR"}:
        return replace(word, senses={"_DET": None, "_AN": None})
    return replace(word, senses={"_PLAYER": None}) if "_PLAYS" in after.senses else word


def _is_meant(word: Word, terminal: str, value: object) -> bool:
    """In "are hearts or spades trump?" the "or" offers a choice, so here it never makes a list.

    Nor are "the red ones" aces, or a small "a" an ace.
    """
    if terminal == "RANKS" or (terminal == "RANK" and word.text.islower()):
        return not word.senses.keys() & {"_CARDS", "_DET"}
    return (terminal, value) != ("JOIN", "or")


def _is_picture(text: str) -> bool:
    """One that stands for no word only says how the asker feels."""
    return unicodedata.category(text[0]) == "So" and text not in chatter_words().parts


def _readings(words: Sequence[Word]) -> dict[Question, int]:
    """Each reading with its cost, which is 0 only if it is sure of every word."""
    costs: dict[Question, int] = {}
    for near in near_readings(GRAMMAR, words, _BARE):
        least = min(costs.values(), default=_FAR_FETCHED)
        if near.cost > least + _MARGIN or (near.changes and not least and near.cost > _DOUBT):
            break
        is_sure = not (near.changes or near.reading.is_doubtful)
        cost = 0 if is_sure else near.cost + _DOUBT
        kept = [w for w in words if not any(c.start <= w.start < c.end for c in near.changes)]
        is_thin = sum(len(w.text) for w in kept) < _LEAST_KEPT * sum(len(w.text) for w in words)
        if cost <= _FAR_FETCHED and not (is_thin and near.cost > _STRAY):
            costs[near.reading] = min(cost, costs.get(near.reading, cost))
    return costs


def _stated_rule(text: str, words: Sequence[Word]) -> tuple[Question | None, bool]:
    """Any one rule of the language after words such as "is it that", and whether that is sure."""
    said = [word.text.lower() for word in words]
    start = next((at for at, w in enumerate(words) if not w.senses.keys() & {"_LEAD", "_PAUSE"}), 0)
    for end in range(len(words) - 1, start, -1):
        if how := GRAMMAR.vocabulary.phrases.get(tuple(said[start:end]), {}).get("_IS_THE_RULE"):
            with suppress(RuleError):
                rule = text[words[end - 1].end :].strip(' ":,')
                return next(_about_rule(parse(rule)), None), how == "surely"
    return None, False


def _about_rule(rule_set: RuleSet) -> Iterator[Question]:
    """Several rules at once are a guess, and no question."""
    if len(rules := rules_of(rule_set)) == 1:
        yield form_questions.has_rule(rules[0])
