"""A RULE argument: a file, `-` for standard input, or the rule itself."""

import glob
import os
import re
from collections.abc import Callable
from typing import TypeVar

from rulelang import RuleError, RuleLangError, RuleSet, parse
from rulelang.english.rules.parse import SeveralRuleSets, parse_all
from rulelang.language.ruleset import one_line

from . import terminal
from .files import display_name, read_text

T = TypeVar("T")
_LONGEST_PATH = 4096
_FILE_NAME = re.compile(
    r"(?i)[^\n]*\.(txt|rules?|md|text)|\S*\w\.[a-z]{1,4}|[.~]*[/\\]\S*|\S+[/\\]\S*"
)


def read_rules(argument: str) -> RuleSet:
    return _read(argument, parse)


def read_rule_sets(argument: str, settle: Callable[[str], str] = str) -> list[RuleSet]:
    """`settle` may change the text before it is read."""

    def progress(done: int, total: int) -> None:
        terminal.complain(f"Read {done:,} of {total:,} sets")

    return _read(argument, lambda text: parse_all(settle(text), progress))


def is_file(argument: str) -> bool:
    return argument == "-" or os.path.lexists(argument)


def expanded(arguments: tuple[str, ...]) -> list[str]:
    """With patterns such as *.txt filled in, which a Windows shell leaves to the program."""
    patterns = {a: sorted(glob.glob(a)) for a in arguments if "*" in a and _is_name(a)}
    return [name for argument in arguments for name in patterns.get(argument) or [argument]]


def _is_name(argument: str) -> bool:
    return len(argument) <= _LONGEST_PATH and bool(_FILE_NAME.fullmatch(argument))


def explained(error: RuleError, source: str | None = None) -> str:
    return "\n\n".join(problem.describe(source, terminal.width()) for problem in error.problems)


def _suggestions(text: str, error: RuleError) -> str:
    """Those that the error does not already show, as a respelling or as one of two readings."""
    from rulelang import suggest
    from rulelang.english.rules.suggest import changes

    if all(problem.suggestion for problem in error.problems):
        return ""
    lines = [
        f"  {one_line(found.rules)}" + (f"   ({changes(found)})" if found.changed else "")
        for found in suggest(text)
        if f". {one_line(found.rules)}\n" not in f"{error}\n"
    ]
    return "\n".join(["Did you mean:", *lines]) if lines else ""


def _read(argument: str, parser: Callable[[str], T]) -> T:
    # main.py put this space before a leading dash, to hide it from click.
    argument = argument.removeprefix(" ") if argument.startswith(" -") else argument
    source = display_name(argument) if is_file(argument) else None
    text = read_text(argument) if source else argument
    try:
        return parser(text)
    except RuleError as error:
        if not source and _is_name(argument):
            raise RuleLangError(f"{argument}: no such file.") from None
        message = explained(error, source)
        if offered := _suggestions(text, error):
            message += f"\n{offered}"
        if isinstance(error, SeveralRuleSets):
            message += "\nOnly `rules check`, `explain` and `print` take several."
        if not source and re.fullmatch(r"[\w-]+", argument):
            message += f"\nIf you meant a file: no such file as {argument} is here."
        raise RuleLangError(message) from None
