"""Sheets to print: a deck of secrets, a kit for playing with no computer, and puzzles."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from rulelang import Finding, Report, RuleLangError, RuleSet, check
from rulelang.checker.report import worth_reading
from rulelang.generator.batch import Batch
from rulelang.impossible import telling
from rulelang.impossible.state import HAND, INQUIRY_EVERY, TOKENS
from rulelang.liars.bids import Kind, of_kind
from rulelang.puzzles.making import make_puzzle, rough_puzzle

from .render import STATIC, render
from .secret_cards import secret_card

SHEETS = {"cards": "A deck of secrets", "kit": "A kit for the table", "puzzles": "Puzzles"}
MOST_PRINTED = 200
# The worksheets and their warnings both need each secret's verdict.
_checked = lru_cache(maxsize=MOST_PRINTED)(check)


def sheets(what: str, batch: Batch, own: Sequence[RuleSet] | None) -> tuple[str, str]:
    """The pages as HTML, and a sentence if there are fewer secrets than were asked for."""
    if (len(own) if own else batch.count) > MOST_PRINTED:
        raise RuleLangError(f"The limit is {MOST_PRINTED} secrets in one printing.")
    context: dict[str, Any] = {"batch": batch, "own": own, "telling": telling}
    if what == "kit":
        ladder = [(kind.value, of_kind(kind)[0], of_kind(kind)[-1]) for kind in reversed(Kind)]
        figures = {"hand": HAND, "tokens": TOKENS, "every": INQUIRY_EVERY}
        return render("paper/kit", **context, **figures, ladder=ladder), ""
    drawn = list(enumerate(own, batch.seed) if own else batch.secrets())
    if what == "cards":
        context["cards"] = [
            secret_card(n, rules, batch.players) for n, (_, rules) in enumerate(drawn, 1)
        ]
    else:
        unfair = {report.rules for _, report, _ in unguessable(own or (), batch.players)}
        context["puzzles"] = [
            (rough_puzzle if rules in unfair else make_puzzle)(rules, batch.players, seed)
            for seed, rules in drawn
        ]
    is_short = not own and len(drawn) < batch.count
    return render(f"paper/{what}", **context), batch.shortfall(len(drawn)) * is_short


def unguessable(own: Sequence[RuleSet], players: int) -> list[tuple[int, Report, Finding]]:
    """Each such secret's number on the sheets, its report, and the first thing wrong with it."""
    reports = enumerate((_checked(rules, players=players) for rules in own), 1)
    return [(number, r, worth_reading(r)[0]) for number, r in reports if not r.guessable]


def document(what: str, batch: Batch, own: Sequence[RuleSet] | None) -> tuple[str, str]:
    """The same, as one file that needs no other."""
    html, shortfall = sheets(what, batch, own)
    style = Markup((STATIC / "paper.css").read_text(encoding="utf-8"))
    return render("paper/document", title=SHEETS[what], style=style, html=Markup(html)), shortfall
