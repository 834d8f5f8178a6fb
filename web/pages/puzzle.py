"""A puzzle as a one-minute game. Its link names it, and the page carries how far it has got."""

import random
import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from rulelang import RuleLangError, RuleSet, generate
from rulelang.generator.puzzles import Puzzle, make_puzzle
from rulelang.impossible import telling
from rulelang.impossible.near_misses import near_miss
from rulelang.impossible.story import NearMiss, parse_saved
from rulelang.impossible.theories import trial
from rulelang.ranking.stacks import Stack

from .editor import editor
from .render import render, sheet, why_sheet
from .theories import theory_sheet
from .visits import Fields, Page, Reply, Site

_PATH = re.compile(r"/puzzle(?:/([1-3])/([0-9]{1,9}))?/?")
_PLAYERS = 4
_MOST_GUESSES = 12
# What a page carries in place of its progress, once it shows the secret.
_OVER = "over"


def _style(difficulty: int) -> str:
    """The easiest are a newcomer's first sight of the game, so they have no sums."""
    return "kids" if difficulty == 1 else "classic"


@lru_cache(maxsize=64)
def _puzzle(difficulty: int, seed: int) -> Puzzle:
    secret = generate(difficulty=difficulty, seed=seed, style=_style(difficulty))
    return make_puzzle(secret, _PLAYERS, seed)


def _today() -> tuple[int, int]:
    """Two rules at the weekend."""
    today = date.today()
    return 1 + (today.weekday() > 4), int(f"{today:%Y%m%d}")


def _named(path: str) -> tuple[int, int] | None:
    found = _PATH.fullmatch(path)
    return None if not found else (int(found[1]), int(found[2])) if found[1] else _today()


class _Progress(NamedTuple):
    """What the page carries. The theory and the guesses are canonical text."""

    pin: str = ""
    guesses: tuple[str, ...] = ()


class _Miss(NamedTuple):
    """A wrong guess, and the stack that it earned."""

    guess: RuleSet
    stack: Stack
    near: NearMiss | None


def _progress(at: str) -> _Progress:
    pin, *guesses = at.split("|")[1:] or [""]
    return _Progress(pin and _canonical(pin), tuple(map(_canonical, guesses[-_MOST_GUESSES:])))


def _canonical(text: str) -> str:
    return str(parse_saved(text))


@lru_cache(maxsize=256)
def _miss(named: tuple[int, int], guess: str) -> _Miss | None:
    puzzle, rules = _puzzle(*named), parse_saved(guess)
    if (stack := puzzle.refuting(rules)) is None:
        return None
    return _Miss(rules, stack, near_miss(puzzle.secret, rules, _PLAYERS))


def _misses(named: tuple[int, int], progress: _Progress) -> list[_Miss]:
    return list(filter(None, (_miss(named, guess) for guess in progress.guesses[-_MOST_GUESSES:])))


def _stacks(named: tuple[int, int], progress: _Progress) -> list[Stack]:
    return [*_puzzle(*named).stacks, *(miss.stack for miss in _misses(named, progress))]


def page(site: Site, path: str) -> Page | None:
    named = _named(path)
    return Page("A puzzle", _html(site, named, None)) if named else None


def _html(site: Site, named: tuple[int, int], so_far: _Progress | None, ending: str = "") -> str:
    """With nothing `so_far`, the page asks the tab what it remembers of this puzzle."""
    progress = so_far or _Progress()
    misses, stacks = _misses(named, progress), _stacks(named, progress)
    carried = [_OVER] if ending else [progress.pin, *(str(miss.guess) for miss in misses)]
    at = "|".join([str(named[1]), *carried])
    return render(
        "puzzle",
        site=site,
        link="/puzzle/{}/{}".format(*named),
        is_todays=named == _today(),
        difficulty=named[0],
        intro=telling.puzzle(named[0]),
        stacks=stacks,
        misses=misses,
        near_misses=telling.NEAR_MISSES,
        trial=trial(progress.pin, stacks) if progress.pin and not ending else None,
        at=at,
        is_blank=so_far is None,
        kept=at if any(carried) and not ending else "",
        ending=ending,
        secret=_puzzle(*named).secret if ending else None,
    )


def run(site: Site, path: str, fields: Fields) -> Reply:
    do = fields["do"]
    if do == "another":
        difficulty, seed = fields.number("difficulty", 1, 3), random.randrange(10**6)
        return Reply(go=f"{site.prefix}/puzzle/{difficulty}/{seed}")
    seed_text, _, carried = fields["at"].partition("|")
    if not (named := _named(path)):
        raise RuleLangError("There is no such puzzle.")
    if path.rstrip("/") == "/puzzle" and seed_text != str(named[1]):
        return Reply("It is a new day, with a new puzzle.", sheet="", page=_html(site, named, None))
    if do == "why":
        return why_sheet(_puzzle(*named).secret if carried == _OVER else None, fields)
    if carried == _OVER:
        raise RuleLangError("This puzzle is over. Try another.")
    progress = _progress(fields["kept" if do == "recall" else "at"])
    what = "theorising" if do in ("theorising", "pin") else "guessing"
    draft = "puzzle {} {} {}".format(*named, what)
    if do in ("recall", "give-up"):
        return Reply(page=_html(site, named, progress, "gave up" * (do == "give-up")))
    if do == "pin":
        progress = progress._replace(pin=fields["say"] and _canonical(fields["say"]))
        return Reply(sheet="", page=_html(site, named, progress), done=draft)
    if do == "guess":
        guess = _canonical(fields["say"])
        progress = progress._replace(guesses=(*progress.guesses, guess))
        html = _html(site, named, progress, "" if _miss(named, guess) else "solved")
        return Reply(sheet="", page=html, done=draft)
    earlier = ("Start from my last guess", progress.guesses[-1]) if progress.guesses else None
    e = editor(fields, what, draft, style=_style(named[0]), earlier=earlier)
    if what == "theorising":
        return theory_sheet(e, _stacks(named, progress), fields["at"])
    shown = {"difficulty": named[0], "has_rulemaster": False, "cost": "", "note": ""}
    shown["winner"] = None
    shown["stacks"] = _stacks(named, progress)
    return sheet("impossible/guessing", e=e, **shown, may_pin=True, at=fields["at"], warnings={})
