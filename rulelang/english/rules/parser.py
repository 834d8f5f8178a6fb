"""From text to rule sets. A text is read in one way, or refused."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from rulelang.english.parser.refusals import Stuck, Tangled
from rulelang.english.parser.vocabulary import Spans, Word
from rulelang.english.rules import comments, diagnosis
from rulelang.english.rules.clauses import (
    FALSE_EXAMPLE,
    INSTANCE,
    Said,
    require_consistent,
    rules_in,
)
from rulelang.english.rules.constructs import GRAMMAR
from rulelang.english.rules.examples import after_a_stop
from rulelang.english.rules.lexer import BadWord, lex
from rulelang.english.rules.patience import PATIENCE, STOPPED, Patience, work_of
from rulelang.english.rules.reach import within_reach
from rulelang.english.rules.talk import is_preamble, second_thoughts, without_small_talk
from rulelang.english.rules.text import Sentence, split
from rulelang.errors import Problem, RuleError, Senseless
from rulelang.language.printer import is_canonical, rule_text
from rulelang.language.ruleset import MOST_RULES, MOST_WORDS, Clash, RuleSet, assemble, one_line
from rulelang.language.sets import WHOLE_DECK, CardSet, printed
from rulelang.language.tree import Filter, If, Rule, TieBreak
from rulelang.wording import quoted

LARGEST_TEXT = 64 * 1024
# Some sentences add no rule, so a few more than the limit on rules are still read.
_MOST_SENTENCES = 2 * MOST_RULES
_MOST_SIGNS = 3 * MOST_WORDS
_CONTINUES = re.compile(r"(?i)(otherwise|else|or else|if not|but|except|however|in which case)\b")
_MARKS = {INSTANCE, FALSE_EXAMPLE}
_IDLE = {"_LEAD", "_TAIL", "_TALK", "_SO", "_COMMA", "_COLON"}
# Each sentence of a run is lexed at its own multiple of this, so a word's place names its sentence.
_STRIDE = LARGEST_TEXT + 1


class SeveralRuleSets(RuleError):
    """A text with several rule sets, where one is needed."""


class _Unread(RuleError):
    """A sentence with a word that the grammar could not take."""


class _TwoReadings(RuleError):
    """A sentence whose words were all understood, so that no respelling could help."""


def parse(text: str) -> RuleSet:
    """The rule set that a text states. Raises RuleError, which names every bad sentence."""
    return read(text, advise=True)


def read(text: str, advise: bool = False) -> RuleSet:
    """As `parse`. Without `advise`, no time is spent on a better message."""
    _require_text(text)
    _require_plain_comments(text)
    return read_past_comments(text, advise)


def read_past_comments(text: str, advise: bool = False, loses: str = "_LOSES") -> RuleSet:
    """As `read`, with every `#` a comment. "Lose" is taken as the terminal that `loses` names."""
    first, *others = _split(text)
    if others:
        message = f"This holds {len(others) + 1} rule sets, separated by ---, where one is needed."
        raise SeveralRuleSets([others[0][0].problem(message)])
    return _rule_set(first, advise, Patience(), loses)


def parse_all(text: str, progress: Callable[[int, int], None] | None = None) -> list[RuleSet]:
    """The rule sets of a text that may hold several. A long one reports how many are read."""
    found: list[RuleSet] = []
    problems: list[Problem] = []
    _require_text(text)
    _require_plain_comments(text)
    sets, patience, work = _split(text), Patience(), 0
    for done, sentences in enumerate(sets, 1):
        try:
            found.append(_rule_set(sentences, True, patience))
        except RuleError as error:
            problems += error.problems
            patience.start()
        if patience.has_stopped:
            break
        work += work_of(sentences)
        if progress and work > PATIENCE and done < len(sets) and not problems:
            progress(done, len(sets))
            work = 0
    if problems:
        raise RuleError(problems)
    return found


def _require_text(text: str) -> None:
    if not isinstance(text, str):
        raise RuleError(f"Expected a rule set or its text, not {quoted(text)}.")
    if len(text) > LARGEST_TEXT or len(text.encode(errors="replace")) > 3 * LARGEST_TEXT:
        raise RuleError("The text is over the limit of 64 KiB.")


def _require_plain_comments(text: str) -> None:
    def shown(line: str) -> str:
        with suppress(RuleError):
            return one_line(read_past_comments(line))
        return " ".join(line.replace("№", "number").strip("; ").split()) or "(no rule)"

    for doubt in comments.doubts(text):
        as_comment, as_rule = shown(doubt.code), shown(doubt.uncommented)
        if as_comment != as_rule:
            message = diagnosis.two_readings(as_rule, as_comment) + f"\n{diagnosis.COMMENT}"
            raise RuleError([Problem(message, doubt.number, len(doubt.code) + 1, 1, doubt.line)])


def _split(text: str) -> list[list[Sentence]]:
    sets = split(text)
    if not sets:
        raise RuleError('There is no rule here: it is empty. Write one, such as "lowest wins".')
    for sentences in sets:
        if len(sentences) > _MOST_SENTENCES:
            message = f"That is {len(sentences):,} sentences, and the limit is {MOST_RULES} rules."
            raise RuleError([sentences[MOST_RULES].problem(message)])
        for run in _runs(sentences):
            typed = " ".join(sentence.text for sentence in run)
            words = [word for word in re.split(r"[\s,]+", typed) if word]
            if len(words) > MOST_WORDS or len(re.findall(r"\w+|\S", typed)) > _MOST_SIGNS:
                message = f"This sentence is over the limit of {MOST_WORDS} words."
                raise RuleError([run[0].problem(message)])
    return sets


def _runs(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    """The sentences, with one that starts "otherwise" or "but" kept beside the one before."""
    runs: list[list[Sentence]] = []
    for sentence in sentences:
        if runs and _CONTINUES.match(sentence.text):
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
    return runs


def _rule_set(
    sentences: Sequence[Sentence], advise: bool, patience: Patience, loses: str = "_LOSES"
) -> RuleSet:
    spoken: list[tuple[Sentence, Said]] = []
    problems: list[Problem] = []
    for run in _runs(sentences):
        if not patience.allows(run):
            raise RuleError([*problems, run[0].problem(STOPPED)])
        beside_others = sum(other.line == run[0].line for other in sentences) > 1
        if beside_others and _is_chatter(run[0], is_first=not spoken):
            continue
        try:
            said = _read_past_talk(run, loses, is_first=not spoken)
            before = tuple(clause for _, clauses in spoken for clause in clauses)
            spoken.append((run[0], _what_is_new(before, said, run[0], bool(problems))))
        except RuleError as error:
            if not (spoken or problems) and _is_preamble(run, sentences):
                continue
            if not advise:
                raise
            is_first_line = run[0] == sentences[0] and not beside_others and len(sentences) > 1
            problems.append(_advised(error, run, is_first_line))
            patience.refused(run)
    if problems:
        raise RuleError(problems)
    said = tuple(clause for _, clauses in spoken for clause in clauses)
    try:
        rules = rules_in(said)
        require_consistent(said, rules)
        text = ". ".join(sentence.text for sentence in sentences)
        if doubt := diagnosis.borrowed_value(text, rules) or second_thoughts(text, rules):
            raise Senseless(doubt)
        if not rules:
            raise Senseless('That states no rule. Write one, such as "lowest wins".')
        is_exact = all(_is_canonical(clauses, [sentence]) for sentence, clauses in spoken)
        return assemble(rules if is_exact else within_reach(rules))
    except Clash as clash:
        place = next((at for at, clauses in spoken if clash.rule in clauses), sentences[-1])
        raise RuleError([place.problem(str(clash))]) from None
    except Senseless as objection:
        unsettled = (at for at, clauses in spoken if not all(isinstance(c, Rule) for c in clauses))
        raise RuleError([next(unsettled, sentences[-1]).problem(str(objection))]) from None


def _what_is_new(before: Said, said: Said, sentence: Sentence, is_partial: bool) -> Said:
    """A sentence less its examples. They cannot be checked if an earlier one was not read."""
    try:
        return said if is_partial else after_a_stop(before, said, sentence.is_note)
    except Senseless as objection:
        raise RuleError([sentence.problem(str(objection))]) from None


def _is_chatter(sentence: Sentence, is_first: bool) -> bool:
    """Whether it is only something like "Got it!" or "That's all"."""
    with suppress(BadWord):
        words = lex(sentence.text, GRAMMAR.vocabulary)
        if all(word.senses.keys() & _IDLE for word in words):
            return True
        return not without_small_talk(sentence.text, is_first).strip()
    return False


def _is_preamble(run: Sequence[Sentence], sentences: Sequence[Sentence]) -> bool:
    """On a line of its own it might be a title, or a rule that is not understood."""
    first = run[0]
    later = [s.text for s in sentences if s.line == first.line and s.column > first.column]
    is_exclaimed = first.whole_line[first.column - 1 + len(first.text) :].startswith("!")
    return len(run) == 1 and bool(later) and is_preamble(first.text, ", ".join(later), is_exclaimed)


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
    at = next((at for at, word in enumerate(words) if not word.senses.keys() & _IDLE), 0)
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


def _is_denial(sentence: Sentence) -> bool:
    return any("_NOT" in word.senses for word in lex(sentence.text, GRAMMAR.vocabulary)[:1])


def _read_past_talk(run: Sequence[Sentence], loses: str, is_first: bool) -> Said:
    """Small talk is looked for only in a sentence that cannot be read with it."""
    try:
        return _read(run, loses)
    except _Unread:
        plainer = [
            replace(sentence, text=without_small_talk(sentence.text, is_first and not place))
            for place, sentence in enumerate(run)
        ]
        kept = [sentence for sentence in plainer if sentence.text.strip()]
        if not kept or plainer == list(run) or _is_denial(kept[0]):
            raise
    return _read(kept, loses)


def _read(run: Sequence[Sentence], loses: str = "_LOSES") -> Said:
    def problem(message: str, word: Word | None = None) -> RuleError:
        if word is None:
            return RuleError([run[0].problem(message)])
        place, start = divmod(word.start, _STRIDE)
        return RuleError([run[place].problem(message, start, start + word.end - word.start)])

    try:
        _require_known(_words(run, frozenset()))
        readings = _distinct(GRAMMAR.read(lambda avoid: _words(run, avoid, loses)), run)
    except BadWord as bad:
        raise problem(str(bad), bad.word) from None
    except Stuck as stuck:
        end = (len(run) - 1) * _STRIDE + len(run[-1].text)
        error = problem(diagnosis.stuck(stuck), stuck.word or Word("", end, end + 1, {}))
        raise _Unread(error.problems) from None
    except Senseless as objection:
        raise problem(str(objection) or diagnosis.NO_SENSE) from None
    except Tangled as tangled:
        readings = _distinct(tangled.readings, run)
        if len(readings) < 2 and not any(_is_canonical(said, run) for said in readings):
            raise problem("This can be read in too many ways. Put one rule on each line.") from None
    if len(readings) > 1:
        message = diagnosis.two_readings(*(_shown(reading) for reading in readings[:2]))
        raise _TwoReadings([run[0].problem(message)])
    return readings[0]


def _require_known(words: Sequence[Word]) -> None:
    """A long sentence with a slip is not parsed, which leaves time to try its respelling."""
    unknown = next((word for word in words if not word.senses), None)
    if unknown and len(words) > diagnosis.LONG_SENTENCE:
        raise Stuck(unknown, [])


def _is_canonical(said: Said, run: Sequence[Sentence]) -> bool:
    """Whether the text is exactly how that reading is printed, which settles what it means."""
    if len(run) != 1 or len(said) != 1 or not isinstance(said[0], Rule):
        return False
    return is_canonical(run[0].text, said[0])


def _distinct(readings: Sequence[Said], run: Sequence[Sentence]) -> list[Said]:
    """One reading for each way of ranking. An order with gaps counts only if nothing else does."""
    if canonical := [said for said in readings if _is_canonical(said, run)]:
        return canonical[:1]
    whole: dict[object, Said] = {}
    readings = sorted(
        readings, key=lambda said: (_MARKS.isdisjoint(said), len(repr(said)), repr(said))
    )
    for said in readings:
        with suppress(Senseless):
            whole.setdefault(_effect(rules_in(said)), said)
    return list(whole.values()) or readings[:1]


def _effect(rules: Sequence[Rule]) -> object:
    """Equal for rules that differ only in how they name or divide the same cards."""
    live = WHOLE_DECK
    rest: list[object] = []
    for rule in rules:
        if isinstance(rule, Filter) and (held := printed(rule.cards)) is not None:
            live = live & held if rule.keeps else live - held
        elif isinstance(rule, If):
            rest.append((_parts(rule.condition), _effect(rule.then), _effect(rule.otherwise)))
        else:
            rest.append((type(rule), *_parts(rule.by if isinstance(rule, TieBreak) else rule)))
    return live, tuple(rest)


def _parts(node: Any) -> tuple[object, ...]:
    values = (getattr(node, field.name) for field in fields(node))
    return type(node), *((printed(v) or v) if isinstance(v, CardSet) else v for v in values)


def _shown(said: Said) -> str:
    return "; ".join(map(rule_text, rules_in(said)))


def _advised(error: RuleError, run: Sequence[Sentence], is_first_line: bool) -> Problem:
    """The problem with the best help there is: a reason, a respelling, or a word on titles."""
    (problem,) = error.problems
    text = ", ".join(sentence.text for sentence in run)
    if reason := diagnosis.forbidden(without_small_talk(text)):
        return run[0].problem(reason)
    if len(run) == 1 and not isinstance(error, _TwoReadings):
        for attempt in diagnosis.respellings(text, GRAMMAR.vocabulary):
            with suppress(RuleError, Senseless):
                assemble(rules_in(_read([replace(run[0], text=attempt)])))
                return replace(problem, suggestion=attempt)
    if isinstance(error, _Unread) and (hint := diagnosis.hint(text)):
        return replace(problem, message=f"{problem.message} {hint}")
    if is_first_line or diagnosis.looks_like_title(text, GRAMMAR.vocabulary):
        return replace(problem, message=f"{problem.message} {diagnosis.TITLE}")
    if isinstance(error, _Unread) and "such as" not in problem.message:
        return replace(problem, message=f"{problem.message} {diagnosis.EXAMPLES}")
    return problem
