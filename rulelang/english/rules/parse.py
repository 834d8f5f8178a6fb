"""From text to rule sets. A text is read in one way, or refused.

Canonical text goes to `language/`. The English grammar is slow to load, so what needs it is
imported at the first sentence that does.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from rulelang.english.rules import comments, messages
from rulelang.english.rules.clauses import Said
from rulelang.english.rules.examples import after_a_stop
from rulelang.english.rules.in_context import in_context
from rulelang.english.rules.limits import MOST_WORK, STOPPED, Budget, require_short, work_of
from rulelang.english.rules.splitting import Sentence, runs, split
from rulelang.english.rules.whole_set import rule_set_of
from rulelang.errors import Problem, RuleError, Senseless
from rulelang.language.canonical import canonical_rules, read_strictly
from rulelang.language.ruleset import RuleSet, one_line
from rulelang.wording import quoted

LARGEST_TEXT = 64 * 1024


class SeveralRuleSets(RuleError):
    """A text with several rule sets, where one is needed."""


def parse(text: str, *, strict: bool = False) -> RuleSet:
    """The rule set that a text states. Raises RuleError, which names every bad sentence.

    With `strict`, only canonical text is read: one rule a line, as `rulelang.GRAMMAR` has it.
    """
    if strict:
        _require_text(text)
        return read_strictly(text)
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
    return _rule_set(first, advise, Budget(), loses)


def parse_all(text: str, progress: Callable[[int, int], None] | None = None) -> list[RuleSet]:
    """The rule sets of a text that may hold several. A long one reports how many are read."""
    found: list[RuleSet] = []
    problems: list[Problem] = []
    _require_text(text)
    _require_plain_comments(text)
    sets, budget, work = _split(text), Budget(), 0
    for done, sentences in enumerate(sets, 1):
        try:
            found.append(_rule_set(sentences, True, budget))
        except RuleError as error:
            problems += error.problems
            budget.start()
        if budget.has_stopped:
            break
        work += work_of(sentences)
        if progress and work > MOST_WORK and done < len(sets) and not problems:
            progress(done, len(sets))
            work = 0
    if problems:
        raise RuleError(problems)
    return found


def _require_text(text: str) -> None:
    if isinstance(text, RuleSet):
        raise RuleError("Expected text, and this is a RuleSet already. str() gives its text.")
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
            message = messages.two_readings(as_rule, as_comment) + f"\n{messages.COMMENT}"
            raise RuleError([Problem(message, doubt.number, len(doubt.code) + 1, 1, doubt.line)])


def _split(text: str) -> list[list[Sentence]]:
    sets = split(text)
    if not sets:
        raise RuleError('There is no rule here: it is empty. Write one, such as "lowest wins".')
    for sentences in sets:
        require_short(sentences)
    return sets


def _rule_set(
    sentences: Sequence[Sentence], advise: bool, budget: Budget, loses: str = "_LOSES"
) -> RuleSet:
    has_note = any(sentence.is_note for sentence in sentences)
    if not has_note and (rules := canonical_rules([sentence.text for sentence in sentences])):
        return rule_set_of([(s, (r,)) for s, r in zip(sentences, rules, strict=True)], sentences)
    spoken: list[tuple[Sentence, Said]] = []
    problems: list[Problem] = []
    for run in runs(sentences):
        if not budget.allows(run):
            raise RuleError([*problems, run[0].problem(STOPPED)])
        try:
            said = _clauses(run, sentences, loses, is_first=not spoken)
            if said is not None:
                before = tuple(clause for _, clauses in spoken for clause in clauses)
                spoken.append((run[0], _what_is_new(before, said, run[0], bool(problems))))
        except RuleError as error:
            from rulelang.english.rules.advice import with_advice
            from rulelang.english.rules.small_talk import is_preamble

            if not (spoken or problems) and is_preamble(run, sentences):
                continue
            if not advise:
                raise
            problems.append(with_advice(error, run, sentences))
            budget.refused(run)
    if problems:
        raise RuleError(problems)
    return rule_set_of(in_context(spoken), sentences)


def _clauses(
    run: Sequence[Sentence], sentences: Sequence[Sentence], loses: str, is_first: bool
) -> Said | None:
    """What one sentence says, with any that go on from it. None if it is only small talk."""
    from rulelang.english.rules.one_sentence import read_past_talk
    from rulelang.english.rules.small_talk import is_only_talk

    if run[0].shares_line(sentences) and is_only_talk(run[0], is_first):
        return None
    return read_past_talk(run, loses, is_first)


def _what_is_new(before: Said, said: Said, sentence: Sentence, is_partial: bool) -> Said:
    """A sentence less its examples. They cannot be checked if an earlier one was not read."""
    try:
        return said if is_partial else after_a_stop(before, said, sentence.is_note)
    except Senseless as objection:
        raise RuleError([sentence.problem(str(objection))]) from None
