"""The tools that need no table: generate, check, explain, compare, solve, print and puzzle.

The server keeps nothing. The tab remembers each form (static/memory.mjs), and sends it again as
`recall` when it comes back. The forms share one field, which is the secret in hand.
"""

import random
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from rulelang import RuleLangError, RuleSet, check, compare, parse_cards, solve
from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.checker.crib import crib
from rulelang.checker.report import worth_reading
from rulelang.english.rules import blank_lines
from rulelang.english.rules.parse import parse_all
from rulelang.generator.batch import Batch
from rulelang.impossible.new_secret import Wish
from rulelang.impossible.wording import offers
from rulelang.puzzles.addresses import PLAYERS, link_to
from rulelang.puzzles.new_puzzle import Unguessable, caveat, own_puzzle
from rulelang.ranking.stacks import read_stacks
from rulelang.search.pool import HARDEST

from . import paper
from .editor import editor, reading_of, readings_of
from .puzzles.sending import send_sheet
from .render import render, sheet
from .visits import Fields, Page, Reply, Site

Result = dict[str, Any]
_MOST_ON_THE_PAGE = 24
_SEEDS = 10**6
_BETWEEN = "\n---\n"


class _Unread(Exception):
    def __init__(self, result: Result) -> None:
        self.result = result


def _rules(fields: Fields, name: str) -> RuleSet:
    found, error = offers(fields[name])
    if error or len(found) > 1:
        raise _Unread({"unread": name, "error": error, "readings": readings_of(fields[name])[0]})
    return found[0].rules


def _players(fields: Fields) -> int:
    return fields.number("players", FEWEST_PLAYERS, MOST_PLAYERS, 4)


def wish_in(fields: Fields) -> Wish:
    include, exclude = (tuple(filter(None, fields.all(name))) for name in ("include", "exclude"))
    return Wish(fields["style"] or "classic", include, exclude)


def _check(fields: Fields) -> Result:
    report = check(_rules(fields, "text"), players=(players := _players(fields)))
    return {
        "report": report,
        "findings": worth_reading(report),
        "crib": crib(report.rules, players),
    }


def _explain(fields: Fields) -> Result:
    rules, cards = _rules(fields, "text"), parse_cards(fields["cards"])
    return {"rules": rules, "cards": cards, "crib": crib(rules, _players(fields))}


def _compare(fields: Fields) -> Result:
    first, second, players = _rules(fields, "text"), _rules(fields, "other"), _players(fields)
    found = compare(first, second, players=players)
    return {"first": first, "second": second, "found": found, "players": players}


def _solve(fields: Fields) -> Result:
    difficulty = fields.number("difficulty", 1, HARDEST, 1)
    found = solve(fields["stacks"], difficulty=difficulty)
    return {"found": found, "stacks": read_stacks(fields["stacks"])}


def _puzzle(fields: Fields) -> Result:
    return _made(_rules(fields, "text"))


@lru_cache(maxsize=8)
def _made(secret: RuleSet) -> Result:
    try:
        puzzle = own_puzzle(secret, PLAYERS, 0)
    except Unguessable as refusal:
        return {"secret": secret, "refusal": refusal}
    return {"puzzle": puzzle, "link": link_to(puzzle), "caveat": caveat(secret, PLAYERS)}


def _print(fields: Fields) -> Result:
    what = fields["what"] if fields["what"] in paper.SHEETS else "cards"
    text = "" if what == "kit" else fields["text"]
    if counts := blank_lines.two_counts(text):
        return {"counts": counts}
    batch = Batch(
        difficulty=fields.number("difficulty", 1, HARDEST, 1),
        seed=fields.number("seed", 0, _SEEDS),
        count=fields.number("count", 1, _MOST_ON_THE_PAGE, 8),
        players=_players(fields),
        **asdict(wish_in(fields)),
    )
    own = parse_all(text) if text.strip() else []
    if len(own) > _MOST_ON_THE_PAGE:
        raise RuleLangError(f"The limit here is {_MOST_ON_THE_PAGE} secrets.")
    return _laid_out(what, batch, tuple(own))


# Coming back to the page asks for the same sheets again, and puzzles are slow to make.
@lru_cache(maxsize=8)
def _laid_out(what: str, batch: Batch, own: tuple[RuleSet, ...]) -> Result:
    sheets, shortfall = paper.sheets(what, batch, own)
    unguessable = paper.unguessable(own, batch.players)
    return {"sheets": sheets, "shortfall": shortfall, "unguessable": unguessable}


# Each tool, and the fields without which it has nothing to show again.
_TOOLS: dict[str, tuple[Callable[[Fields], Result], tuple[str, ...]]] = {
    "generate": (_check, ("text",)),
    "check": (_check, ("text",)),
    "explain": (_explain, ("text",)),
    "compare": (_compare, ("text", "other")),
    "solve": (_solve, ("stacks",)),
    "print": (_print, ("seed",)),
    "puzzle": (_puzzle, ("text",)),
}


def _filled(tool: str, fields: Fields) -> dict[str, str]:
    """The fields that a tap fills in. All chance is here, so the same fields show the same page."""
    if fields["do"] == "recall":
        return {}
    if fields["do"] == "put-down":
        return {"hand" if tool == "print" else "text": ""}
    if tool == "print":
        return {"seed": str(random.randrange(_SEEDS))} | _own_secrets(fields)
    if fields["use"]:
        return {fields["into"] or "text": fields["use"]}
    if tool == "generate":
        difficulty = fields.number("difficulty", 1, HARDEST, 1)
        return {"text": str(wish_in(fields).secret(difficulty, _players(fields)))}
    return {}


def _own_secrets(fields: Fields) -> dict[str, str]:
    text = fields["text"]
    match fields["do"]:
        case "apart":
            return {"text": blank_lines.apart(text)}
        case "together":
            return {"text": blank_lines.together(text)}
        case "mend":
            secrets = (str(rules) for rules in parse_all(text))
            mended = (fields["new"] if each == fields["old"] else each for each in secrets)
            return {"text": _BETWEEN.join(mended)}
        case "add" if hand := _hand(fields):
            listed = (*text.strip().split(_BETWEEN), str(hand))
            what = "puzzles" if fields["what"] == "puzzles" else "cards"
            added = _BETWEEN.join(dict.fromkeys(filter(None, listed)))
            return {"text": added, "what": what, "players": fields["table"] or fields["players"]}
    return {}


def _hand(fields: Fields) -> RuleSet | None:
    """The secret in hand on the page for printing, whose own text is a list of secrets."""
    with suppress(_Unread):
        return _rules(fields, "hand") if fields["hand"].strip() else None
    return None


def _tool(path: str) -> str | None:
    tool = path.removeprefix("/bench").strip("/") or "generate"
    return tool if tool in _TOOLS else None


def _html(site: Site, tool: str, fields: Fields, result: Result, filled: Collection[str]) -> str:
    shown = {"fields": fields, "result": result, "filled": filled, "hand": _hand(fields)}
    shown["reading_of"] = reading_of
    return render(
        f"bench/{tool}", site=site, tool=tool, tools=_TOOLS, most=_MOST_ON_THE_PAGE, **shown
    )


def page(site: Site, path: str) -> Page | None:
    tool = _tool(path)
    return Page(f"Workbench: {tool}", _html(site, tool, Fields([]), {}, ())) if tool else None


def _editing(fields: Fields) -> Reply:
    """The tap that `opens` the editor comes from the page's form, and brings that field's words."""
    into = fields["do"].removeprefix("editing-")
    if fields["opens"]:
        fields = Fields([*fields.pairs, ("text", fields["base"] or fields[into])])
    return sheet("bench/editing", e=editor(fields, fields["do"], f"bench {into}"), into=into)


def run(site: Site, path: str, fields: Fields) -> Reply:
    if not (tool := _tool(path)):
        raise RuleLangError("There is no such tool.")
    if fields["do"] in ("editing-text", "editing-other"):
        return _editing(fields)
    if fields["do"] == "send":
        lines = ["I made a puzzle in Impossible Poker. Can you find my secret?"]
        return send_sheet(site, fields, "Send your puzzle", lines, fields["link"])
    work, needs = _TOOLS[tool]
    filled: dict[str, str] = {}
    try:
        filled = _filled(tool, fields)
        fields = Fields([*fields.pairs, *filled.items()])
        is_asked = fields["do"] not in ("recall", "put-down")
        result = work(fields) if is_asked or all(fields[name].strip() for name in needs) else {}
    except _Unread as unread:
        result = unread.result
    except RuleLangError as error:
        result = {"problem": str(error)}
    return Reply(page=_html(site, tool, fields, result, filled), sheet="")
