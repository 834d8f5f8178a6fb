"""Getting a refereed game's secret, without showing it to the table."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rulelang import GameError, RuleError, RuleLangError, RuleSet, check
from rulelang.checker.effort_rating import effort_in_words
from rulelang.checker.telling import headline, is_hard
from rulelang.games.store import Store
from rulelang.impossible.engine import OwnWords
from rulelang.impossible.new_secret import Wish
from rulelang.impossible.wording import Offer, offers

from .. import terminal
from ..check import reasons
from ..files import read_text
from ..private import ANY_OTHER
from ..prompt import Prompt
from ..render import numbered
from ..sources import explained
from . import record


@dataclass(frozen=True)
class Options:
    players: str | None = None
    rule: str | None = None
    difficulty: int | None = None
    seed: int | None = None
    wish: Wish = field(default_factory=Wish)
    cooperative: bool = False
    helpful: bool | None = None
    blind: bool = False
    by_hand: bool = False
    allow_unguessable: bool = False


def choose(prompt: Prompt, options: Options, players: int) -> RuleSet | OwnWords:
    if options.by_hand:
        words = None if options.rule is None else _from_file(options.rule)
        return _by_hand(prompt, words, options.difficulty)
    if options.rule is not None:
        return _vetted(prompt, _from_file(options.rule), options, players)
    if options.difficulty or options.seed is not None or not prompt.interactive:
        return options.wish.secret(options.difficulty or 2, players, options.seed, Store())
    if options.blind:
        return _drawn(prompt, options, players)
    while True:
        ways = ("generate", "type", "file", "by hand")
        way = prompt.choose("Where does the secret come from?", ways, default="generate")
        if way == "generate":
            return _drawn(prompt, options, players)
        if way == "by hand":
            return _by_hand(prompt, None, None)
        texts = _typed(prompt) if way == "type" else [prompt.ask("Which file?", _from_file)]
        for text in texts:
            if secret := _confirmed(prompt, text, options, players):
                return secret


def _how_many_rules(prompt: Prompt) -> int:
    return int(prompt.choose("How many rules?", ("1", "2", "3"), default="1"))


def _by_hand(prompt: Prompt, words: str | None, difficulty: int | None) -> OwnWords:
    if words is None and prompt.interactive:
        words = prompt.hidden("Type the secret in your own words, to show at the end, or Enter.")
    return OwnWords((words or "").strip(), difficulty or _how_many_rules(prompt))


def _typed(prompt: Prompt) -> Iterator[str]:
    """Try after try at the hidden prompt, where retyping the secret after a slip cannot show it."""
    question = "Type the secret, which will not show. Enter alone goes back."
    while (text := prompt.hidden(question)).strip():
        yield text


def _confirmed(
    prompt: Prompt, text: str, options: Options, players: int
) -> RuleSet | OwnWords | None:
    try:
        secret = _vetted(prompt, text, options, players)
    except RuleLangError as error:
        terminal.complain(error)
        return None
    if isinstance(secret, OwnWords):
        return secret
    keys = {"n": "start again", ANY_OTHER: "that is my secret"}
    answer = prompt.private(f"The secret was read as:\n{numbered(secret)}", keys)
    return None if answer == "n" else secret


def _drawn(prompt: Prompt, options: Options, players: int) -> RuleSet:
    difficulty = _how_many_rules(prompt)
    while True:
        secret = options.wish.secret(difficulty, players, store=Store())
        keys = {"n": "draw again", ANY_OTHER: "accept it"}
        if options.blind or prompt.private(f"The secret:\n{numbered(secret)}", keys) != "n":
            return secret


def _from_file(path: str) -> str:
    if path == "-":
        raise GameError("Standard input is for the game's commands, so the secret needs a file.")
    # A file may be named after its secret, or be the secret itself typed by mistake.
    return read_text(os.path.expanduser(path), "The secret's file")


def _vetted(prompt: Prompt, text: str, options: Options, players: int) -> RuleSet | OwnWords:
    """Whatever quotes the secret is shown privately, or in a blind game not at all."""
    readings, error = offers(text)
    key = "" if options.blind else _shown_readings(prompt, readings, error)
    if key == "h":
        return _by_hand(prompt, text, None)
    picked = {str(number): offer for number, offer in enumerate(readings, 1)}.get(key)
    if error and not picked:
        line = error.problems[0].line
        cause = f"line {line} is at fault" if line else "it is empty, or too long"
        raise GameError(f"The secret could not be read: {cause}.")
    secret = (picked or readings[0]).rules
    report = check(secret, players=players)
    if is_hard(report) and prompt.interactive and not options.blind:
        prompt.private(f"{headline(report)}. {effort_in_words(secret)}")
    if report.guessable:
        return secret
    repair = report.findings[0].repair
    why = [f"{headline(report)}.", *reasons(report)]
    why += [f"Try instead:\n{numbered(repair)}"] if repair else []
    if not options.blind and not (options.allow_unguessable and prompt.interactive):
        prompt.private("\n".join(why))
    if options.allow_unguessable or prompt.confirm("That secret is not guessable. Play it anyway?"):
        return secret
    raise GameError("The secret is not guessable. Choose another, or pass --allow-unguessable.")


def _shown_readings(prompt: Prompt, readings: Sequence[Offer], error: RuleError | None) -> str:
    """The key that the RuleMaster pressed, if there was anything to choose."""
    if not prompt.interactive:
        return prompt.private(explained(error)) if error else ""
    choices = [f"Press {n} for: {record.offer(offer)}" for n, offer in enumerate(readings, 1)]
    if error:
        by_hand = "Press h to keep your words, and referee by hand."
        return prompt.private("\n".join([error.problems[0].describe(), "", *choices, by_hand]))
    return prompt.private("\n".join(choices), {ANY_OTHER: "the first"}) if choices[1:] else ""
