"""One English sentence to its clauses, or to the reason why it has no single reading.

A `run` is that sentence with any that go on from it, such as "Otherwise, …".
"""

from collections.abc import Sequence
from dataclasses import replace

from rulelang.english.lexer import BadWord, lex
from rulelang.english.parser.failures import Stuck, TooAmbiguous
from rulelang.english.parser.vocabulary import Spans, Word
from rulelang.english.rules import messages
from rulelang.english.rules.ambiguity import distinct, is_as_printed
from rulelang.english.rules.clauses import Said, rules_in
from rulelang.english.rules.grammar import GRAMMAR
from rulelang.english.rules.limits import LONG_SENTENCE
from rulelang.english.rules.small_talk import is_talk, without_small_talk
from rulelang.english.rules.splitting import Sentence
from rulelang.errors import RuleError, Senseless
from rulelang.language.printer import rule_text

# Each sentence of a run is lexed at its own multiple of this, so a word's place names its sentence.
_STRIDE = 10**9


class UnreadWord(RuleError):
    """A sentence with a word that the grammar could not take."""


class TwoReadings(RuleError):
    """A sentence whose words were all understood, so that no respelling could help."""


def read_past_talk(run: Sequence[Sentence], loses: str, is_first: bool) -> Said:
    """Small talk is looked for only in a sentence that cannot be read with it."""
    try:
        return read_as_typed(run, loses)
    except UnreadWord:
        plainer = [
            replace(sentence, text=without_small_talk(sentence.text, is_first and not place))
            for place, sentence in enumerate(run)
        ]
        kept = [sentence for sentence in plainer if sentence.text.strip()]
        if not kept or plainer == list(run) or _is_denial(kept[0]):
            raise
    return read_as_typed(kept, loses)


def read_as_typed(run: Sequence[Sentence], loses: str = "_LOSES") -> Said:
    def problem(message: str, word: Word | None = None) -> RuleError:
        if word is None:
            return RuleError([run[0].problem(message)])
        place, start = divmod(word.start, _STRIDE)
        return RuleError([run[place].problem(message, start, start + word.end - word.start)])

    try:
        _require_known(_words(run, frozenset()))
        readings = distinct(GRAMMAR.read(lambda avoid: _words(run, avoid, loses)), run)
    except BadWord as bad:
        raise problem(str(bad), bad.word) from None
    except Stuck as stuck:
        end = (len(run) - 1) * _STRIDE + len(run[-1].text)
        error = problem(messages.stuck(stuck), stuck.word or Word("", end, end + 1, {}))
        raise UnreadWord(error.problems) from None
    except Senseless as objection:
        raise problem(str(objection) or messages.NO_SENSE) from None
    except TooAmbiguous as tangled:
        readings = distinct(tangled.readings, run)
        if len(readings) < 2 and not any(is_as_printed(said, run) for said in readings):
            raise problem("This can be read in too many ways. Put one rule on each line.") from None
    if len(readings) > 1:
        message = messages.two_readings(*(_shown(reading) for reading in readings[:2]))
        raise TwoReadings([run[0].problem(message)])
    return readings[0]


def _require_known(words: Sequence[Word]) -> None:
    """A long sentence with a slip is not parsed, which leaves time to try its respelling."""
    unknown = next((word for word in words if not word.senses), None)
    if unknown and len(words) > LONG_SENTENCE:
        raise Stuck(unknown, [])


def _is_denial(sentence: Sentence) -> bool:
    return any("_NOT" in word.senses for word in lex(sentence.text, GRAMMAR.vocabulary)[:1])


def _shown(said: Said) -> str:
    return "; ".join(map(rule_text, rules_in(said)))


def _words(run: Sequence[Sentence], avoid: Spans, loses: str = "_LOSES") -> list[Word]:
    words: list[Word] = []
    for place, sentence in enumerate(run):
        if place:
            words += lex(",", GRAMMAR.vocabulary, place * _STRIDE)
        words += lex(sentence.text, GRAMMAR.vocabulary, place * _STRIDE, avoid)
    words = without_denial(_without_spare_commas(words))
    for at, word in enumerate(words):
        if "_LOSES" in word.senses:
            senses = {loses if name == "_LOSES" else name: v for name, v in word.senses.items()}
            words[at] = replace(word, senses=senses)
    if run[-1].may_end_in_label and words:
        words[-1] = replace(words[-1], senses={**words[-1].senses, "_LABEL": None})
    return with_bullet(words, run[0])


def with_bullet(words: list[Word], sentence: Sentence) -> list[Word]:
    """Before a digit, a dash or a plus may be a bullet or a sign, and the grammar is given both."""
    if not sentence.text.startswith(("- ", "+ ")) or not words[1:]:
        return words
    sign = "plus" if sentence.text[0] == "+" else "dash"
    return [replace(words[0], senses={"SIGN": sign, "_LEAD": None}), *words[1:]]


def without_denial(words: list[Word]) -> list[Word]:
    """In "I think not, …" and "it's not hearts win", the "not" describes no cards."""
    at = next((at for at, word in enumerate(words) if not is_talk(word)), 0)
    if at and "_NOT" in words[at].senses:
        return [*words[:at], replace(words[at], senses={"_NOT": None}), *words[at + 1 :]]
    return words


def _without_spare_commas(words: Sequence[Word]) -> list[Word]:
    """A filler that was set off by commas, as in "um, …" or "…, always", leaves them behind."""
    kept: list[Word] = []
    for word in words:
        if word.text != "," or (kept and kept[-1].text != ","):
            kept.append(word)
    return kept[:-1] if kept and kept[-1].text == "," else kept
