"""The tools that need no table: generate, check, explain, compare, solve and print."""

import random
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from rulelang import RuleLangError, RuleSet, check, compare, parse_cards, solve
from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.checker.crib import crib
from rulelang.checker.report import worth_reading
from rulelang.english.rules.parse import parse_all
from rulelang.generator.batch import Batch
from rulelang.impossible.new_secret import Wish
from rulelang.impossible.wording import offers
from rulelang.ranking.stacks import read_stacks
from rulelang.search.pool import HARDEST

from . import paper
from .render import render
from .visits import Fields, Page, Reply, Site

Result = dict[str, Any]
_MOST_ON_THE_PAGE = 24


class _Unread(Exception):
    def __init__(self, result: Result) -> None:
        self.result = result


def _rules(fields: Fields, name: str) -> RuleSet:
    readings, error = offers(fields[name])
    if error:
        raise _Unread({"unread": name, "error": error, "offers": readings})
    return readings[0].rules


def _players(fields: Fields) -> int:
    return fields.number("players", FEWEST_PLAYERS, MOST_PLAYERS, 4)


def wish_in(fields: Fields) -> Wish:
    include, exclude = (tuple(filter(None, fields.all(name))) for name in ("include", "exclude"))
    return Wish(fields["style"] or "classic", include, exclude)


def _checked(rules: RuleSet, players: int) -> Result:
    report = check(rules, players=players)
    return {"report": report, "findings": worth_reading(report), "crib": crib(rules, players)}


def _generate(fields: Fields) -> Result:
    difficulty, players = fields.number("difficulty", 1, HARDEST, 1), _players(fields)
    return _checked(wish_in(fields).secret(difficulty, players), players)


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


def _print(fields: Fields) -> Result:
    wish = wish_in(fields)
    batch = Batch(
        difficulty=fields.number("difficulty", 1, HARDEST, 1),
        seed=random.randrange(10**6),
        count=fields.number("count", 1, _MOST_ON_THE_PAGE, 8),
        players=_players(fields),
        **asdict(wish),
    )
    own = parse_all(fields["text"]) if fields["text"].strip() else None
    if own and len(own) > _MOST_ON_THE_PAGE:
        raise RuleLangError(f"The limit here is {_MOST_ON_THE_PAGE} secrets.")
    what = fields["what"] if fields["what"] in paper.SHEETS else "cards"
    return dict(zip(("sheets", "shortfall"), paper.sheets(what, batch, own), strict=True))


_TOOLS: dict[str, Callable[[Fields], Result]] = {
    "generate": _generate,
    "check": lambda fields: _checked(_rules(fields, "text"), _players(fields)),
    "explain": _explain,
    "compare": _compare,
    "solve": _solve,
    "print": _print,
}


def _tool(path: str) -> str | None:
    tool = path.removeprefix("/bench").strip("/") or "generate"
    return tool if tool in _TOOLS else None


def _html(site: Site, tool: str, fields: Fields, result: Result) -> str:
    return render(f"bench/{tool}", site=site, tool=tool, tools=_TOOLS, fields=fields, result=result)


def page(site: Site, path: str) -> Page | None:
    tool = _tool(path)
    return Page(f"Workbench: {tool}", _html(site, tool, Fields([]), {})) if tool else None


def run(site: Site, path: str, fields: Fields) -> Reply:
    if not (tool := _tool(path)):
        raise RuleLangError("There is no such tool.")
    if fields["use"]:
        fields = Fields([*fields.pairs, (fields["into"] or "text", fields["use"])])
    try:
        result = _TOOLS[tool](fields)
    except _Unread as unread:
        result = unread.result
    except RuleLangError as error:
        result = {"problem": str(error)}
    return Reply(page=_html(site, tool, fields, result))
