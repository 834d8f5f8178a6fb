"""Cuts a text into rule sets and sentences, leaving out comments, bullets and labels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulelang.english.parser.vocabulary import tidy
from rulelang.errors import Problem

_ORDINAL = r"(?:[1-9]|one|two|three|four|five|six|seven|eight)"
_BULLET = re.compile(r"\s*(?:[•◦▪▫‣⁃·●○■□►▶➤✓✔]|[*>+-](?=\s+[^\s0-9]|[^\W0-9])|\*(?=\s))")
_LINE_LABEL = re.compile(
    r"\s*(?:\(?([1-9][0-9]?)(?:\)|[.:](?![0-9])|\s+-\s)|\(?(?:[a-h]|i{1,3}|iv)\)|[a-h]\.\s)"
)
_LABEL = re.compile(
    rf"(?i)\brule\s*(?:no\.?\s*|number\s+)?{_ORDINAL}(?:\s*[:.)]|\s*-\s|\s+is\b|,|(?=\s+[a-z]))"
    r"|(?<![\w(+*×-])[1-8]\)|(?<!\w)\([1-8]\)|[•◦▪‣●]"
)
_STOP = re.compile(r"[;!?…。|]+|\.(?![0-9])\.*|(?<![0-9])\.")
_ABBREVIATION = re.compile(r"(?i)\b(?:e\.g\.|i\.e\.|etc\.(?=\s*\)))")
_RANK = r"(?:10|[2-9ajqkt]|ace|king|queen|jack)\b"
# Dots inside a list of ranks that runs to the end of its sentence stand for the ranks left out.
_ELLIPSIS = re.compile(
    rf"(?i)\b(?:{_RANK}[ ,<>-]+){{2}}{_RANK}[ ,<>-]*(\.{{2,4}}|…)"
    rf"(?=(?:[ ,<>-]*{_RANK}){{1,11}} *"
    r"(?:$|[.;)]|,? *\(?(?:from )?(?:high|low|best|worst)\w*(?:\)| to | first)))"
)
_NEW_LINE = re.compile(r"\r\n|[\n\r\u2028\u2029\x85]")
_SERIES = (list("12345678"), list("abcdefgh"), ["i", "ii", "iii", "iv"])
_RARE_LABELS = (("1-", "2-", "3-", "4-"), ("A.", "B.", "C.", "D."))
_NOTE, _LONGEST_NOTE = re.compile(r"\([^()]*\)"), 4
_CONTINUES = re.compile(r"(?i)(otherwise|else|or else|if not|but|except|however|in which case)\b")
# Markdown's bold and italics hug their words, unlike the sign in "hearts *2 and clubs *3".
_EMPHASIS = r"(?<![\w*])(\*{1,3}|_{1,3})(?![\s*_])(.{1,400}?)(?<![\s*_])\1(?![\w*])"
# Two signs can hug words too, as in "*2 for hearts, 3* for clubs".
_TWO_SIGNS = r"\*-?[0-9]+[ ,].*[0-9]\*"
_FENCE = r"\s*(?:'{3,}|~{3,})(?:text|txt|plain|plaintext|md|markdown|rules?)?\s*"
# In "> 7 cannot win" the sign is no quotation mark.
_QUOTED = r"\s*(?:>\s*)+(?=$|[^\s0-9=>]|[1-9][.)]\s)"
_DIVIDER = re.compile(r"\s*-{3,}\s*")


@dataclass(frozen=True)
class Sentence:
    """`text` is as typed, and starts at `column` of `line`, both counted from 1."""

    text: str
    line: int
    column: int
    whole_line: str
    # A last number that may be the next rule's label, as in "1. Black beats red 2. Aces …".
    may_end_in_label: bool = False
    # It stands in brackets, on lines of their own after a rule.
    is_note: bool = False

    def problem(self, message: str, start: int = 0, end: int | None = None) -> Problem:
        length = (len(self.text) if end is None else end) - start
        return Problem(message, self.line, self.column + start, length, self.whole_line)

    def shares_line(self, sentences: Sequence["Sentence"]) -> bool:
        return sum(other.line == self.line for other in sentences) > 1


def split(text: str, notes: bool = True) -> list[list[Sentence]]:
    """The sentences of each rule set, if it has any. Without `notes`, their brackets are kept."""
    sets: list[list[Sentence]] = [[]]
    typed = lines(text)
    codes = [_without_markdown(code_of(line)) for line in typed]
    note_end = -1
    for at, line in enumerate(typed):
        if notes and sets[-1] and at > note_end and (size := _note_size(codes, at)):
            note_end = at + size - 1
            codes[at] = codes[at].replace("(", " ", 1)
            codes[note_end] = codes[note_end].rstrip(" .")[:-1]
        if _DIVIDER.fullmatch(codes[at]):
            sets.append([])
        elif codes[at].strip():
            found = _sentences(codes[at], at + 1, line)
            sets[-1] += (replace(sentence, is_note=at <= note_end) for sentence in found)
    return [sentences for sentences in sets if sentences]


def runs(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    """The sentences, with one that starts "otherwise" or "but" kept beside the one before."""
    found: list[list[Sentence]] = []
    for sentence in sentences:
        if found and _CONTINUES.match(sentence.text):
            found[-1].append(sentence)
        else:
            found.append([sentence])
    return found


def lines(text: str) -> list[str]:
    return [line.removeprefix("\ufeff") for line in _NEW_LINE.split(text)]


def code_of(line: str) -> str:
    """The line up to its comment. "Rule #1" starts none."""
    return re.sub(r"(?i)(?<=\brule )#(?=[1-9])", " ", tidy(line)).partition("#")[0]


def _without_markdown(code: str) -> str:
    """Spaces stand in for the marks, so that columns still point at what was typed."""
    if set(code).isdisjoint("*_>~'"):
        return code
    if re.fullmatch(_FENCE, code):
        return ""
    if quoted := re.match(_QUOTED, code):
        code = " " * quoted.end() + code[quoted.end() :]
    for _ in ("bold", "italics inside it"):
        code = re.sub(_EMPHASIS, _unmarked, code)
    return code


def _unmarked(found: re.Match[str]) -> str:
    return found[0] if re.fullmatch(_TWO_SIGNS, found[0]) else found[2].center(len(found[0]))


def _note_size(codes: list[str], at: int) -> int:
    """How many lines from this one are wholly inside one pair of brackets."""
    if codes[at].lstrip().startswith("(") and not _LINE_LABEL.match(codes[at]):
        for size in range(1, _LONGEST_NOTE + 1):
            if _NOTE.fullmatch(" ".join(codes[at : at + size]).strip().rstrip(" .")):
                return size
    return 0


def line_starts(text: str) -> list[int]:
    """Where each line's first column is in the text."""
    starts = [0, *(found.end() for found in _NEW_LINE.finditer(text))]
    return [start + text.startswith("\ufeff", start) for start in starts]


def _sentences(code: str, number: int, line: str) -> Iterator[Sentence]:
    def blank(found: re.Match[str]) -> str:
        return " " * len(found.group())

    code = _ABBREVIATION.sub(lambda m: m.group().replace(".", "").ljust(len(m.group())), code)
    code = _ELLIPSIS.sub(lambda m: m.group().removesuffix(m[1]) + "~".ljust(len(m[1])), code)
    if bullet := _BULLET.match(code):
        code = blank(bullet) + code[bullet.end() :]
    code, first_label = _without_rare_labels(code), 0
    # "2 - 10 are reversed" and "7: +3" start with a rank, not with a label.
    if (label := _LINE_LABEL.match(code)) and not _starts_with_rank(code, label):
        first_label = int(label.group(1) or 0)
        code = blank(label) + code[label.end() :]
        code = _without_later_labels(code, label.group().strip())
    elif counted := re.search(r"(?<=:)\s*1\.\s", code):
        first_label, code = 1, code[: counted.start()] + blank(counted) + code[counted.end() :]

    def stop(found: re.Match[str]) -> str:
        before = code[: found.start()]
        closes_bracket = found.group()[0].isdigit() and before.count("(") > before.count(")")
        return found.group() if closes_bracket else ";" + blank(found)[1:]

    code, start = _LABEL.sub(stop, code), 0
    for end, after in [*(found.span() for found in _STOP.finditer(code)), (len(code), 0)]:
        words = code[start:end].rstrip(" ,")
        column = start + len(words) - len(words.lstrip(" ,"))
        words, start = words.lstrip(" ,"), after
        more_follows = code[end : end + 1] == "." and bool(code[after:].strip())
        last = re.search(r"(?<![^\s,])[2-8]$", words) if more_follows else None
        if not words or (more_follows and re.fullmatch("[1-8]", words)):
            continue
        is_label = bool(first_label and last and int(last.group()) > first_label)
        yield Sentence(words, number, column + 1, line, is_label)


def _without_rare_labels(code: str) -> str:
    """Both "1-" and "A." might be ranks, so they are labels only if "2-" or "B." follows."""
    for labels in _RARE_LABELS:
        first, second = (re.escape(label) for label in labels[:2])
        if re.match(rf"\s*{first} +[^\W0-9].* {second} +[^\W0-9]", code):
            for label in labels:
                pattern = rf"(?<!\S){re.escape(label)}(?= +[^\W0-9])"
                code = re.sub(pattern, "; ", code, count=1)
    return code


def _without_later_labels(code: str, first: str) -> str:
    """After "1:" or "a)", the next labels in that style count in the middle of the line too."""
    name = first.strip("():.")
    for series in _SERIES if first[-1] == (":" if name.isdigit() else ")") else ():
        for later in series[series.index(name) + 1 :] if name in series else ():
            label = re.escape(first.replace(name, later))
            found = re.search(rf"(?<=\s){label}(?!\s*(?:[+-]|x ?[0-9]|[0-9]+\b))", code)
            if not found:
                break
            code = code[: found.start()] + ";".ljust(len(found.group())) + code[found.end() :]
    return code


def _starts_with_rank(code: str, label: re.Match[str]) -> bool:
    rest = code[label.end() :].lstrip()
    return label.group().strip()[-1] in "-:" and bool(re.match(r"[0-9+-]|x ?[0-9]", rest))
