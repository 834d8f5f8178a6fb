"""A puzzle as a one-minute game. Its link names it, and the page carries the guesses so far."""

import random
import re
from datetime import date
from functools import lru_cache

from rulelang import RuleLangError, generate, parse
from rulelang.generator.puzzles import Puzzle, make_puzzle
from rulelang.impossible import telling
from rulelang.ranking.stacks import cards_of

from .editor import editor
from .render import render, sheet, why_sheet
from .visits import Fields, Page, Reply, Site

_PATH = re.compile(r"/puzzle(?:/([1-3])/([0-9]{1,9}))?/?")
_PLAYERS = 4
_MOST_GUESSES = 12
# What a page carries in place of its guesses, once it shows the secret.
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


def page(site: Site, path: str) -> Page | None:
    named = _named(path)
    return Page("A puzzle", _html(site, named, [], "")) if named else None


def _html(site: Site, named: tuple[int, int], guesses: list[str], ending: str) -> str:
    puzzle = _puzzle(*named)
    tried = [(guess, puzzle.refuting(guess)) for guess in map(parse, guesses[-_MOST_GUESSES:])]
    misses = [(guess, stack, cards_of(stack)) for guess, stack in tried if stack]
    return render(
        "puzzle",
        site=site,
        link="/puzzle/{}/{}".format(*named),
        is_todays=named == _today(),
        difficulty=named[0],
        intro=telling.puzzle(named[0]),
        stacks=puzzle.stacks,
        misses=misses,
        at="|".join([str(named[1]), *([_OVER] if ending else (str(miss[0]) for miss in misses))]),
        ending=ending,
        secret=puzzle.secret if ending else None,
    )


def run(site: Site, path: str, fields: Fields) -> Reply:
    if fields["do"] == "another":
        difficulty, seed = fields.number("difficulty", 1, 3), random.randrange(10**6)
        return Reply(go=f"{site.prefix}/puzzle/{difficulty}/{seed}")
    seed_text, *guesses = fields["at"].split("|")
    if not (named := _named(path)):
        raise RuleLangError("There is no such puzzle.")
    if path.rstrip("/") == "/puzzle" and seed_text != str(named[1]):
        return Reply(
            "It is a new day, with a new puzzle.", sheet="", page=_html(site, named, [], "")
        )
    is_over = guesses == [_OVER]
    if fields["do"] == "why":
        return why_sheet(_puzzle(*named).secret if is_over else None, fields)
    if is_over:
        raise RuleLangError("This puzzle is over. Try another.")
    draft = "puzzle {} {}".format(*named)
    if fields["do"] == "give-up":
        return Reply(page=_html(site, named, guesses, "gave up"))
    if fields["do"] == "guess":
        is_right = _puzzle(*named).refuting(parse(fields["say"])) is None
        html = _html(site, named, [*guesses, fields["say"]], "solved" * is_right)
        return Reply(sheet="", page=html, done=draft)
    earlier = ("Start from my last guess", guesses[-1]) if guesses else None
    e = editor(fields, "guessing", draft, style=_style(named[0]), earlier=earlier)
    shown = {"difficulty": named[0], "has_rulemaster": False, "cost": "", "note": ""}
    return sheet("impossible/guessing", e=e, **shown, at=fields["at"], warnings={})
