"""Blank lines between rules. They separate nothing, but whoever typed them may think so."""

from itertools import pairwise

from rulelang.english.rules.splitting import code_of, lines, runs, split


def apart(text: str) -> str:
    """The text with --- in each gap between rules. Every line keeps its number."""
    starts = {gap[0] for gap in _gaps(text)}
    return "\n".join("---" if at in starts else line for at, line in enumerate(lines(text)))


def together(text: str) -> str:
    """The text with its gaps closed up."""
    blank = {at for gap in _gaps(text) for at in gap}
    return "\n".join(line for at, line in enumerate(lines(text)) if at not in blank)


def two_counts(text: str) -> tuple[int, int] | None:
    """How many secrets the text has, and how many if its gaps separate them, where it has gaps."""
    count, gaps = len(split(text)), len(_gaps(text))
    return (count, count + gaps) if gaps else None


def _gaps(text: str) -> list[list[int]]:
    """The blank lines, counted from 0, at each place where another secret could start."""
    typed, found = lines(text), []
    for sentences in split(text):
        for (*_, last), (first, *_) in pairwise(runs(sentences)):
            blank = [at for at in range(last.line, first.line) if not typed[at].strip()]
            is_heading = code_of(last.whole_line).rstrip().endswith(":")
            if blank and not (is_heading or first.is_note):
                found.append(blank)
    return found
