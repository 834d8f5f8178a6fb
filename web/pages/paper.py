"""Sheets to print: a deck of secrets, a kit for playing with no computer, and puzzles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from rulelang import Card, Finding, Report, RuleLangError, RuleSet, check
from rulelang.checker.crib import crib
from rulelang.checker.effort_rating import effort_rating
from rulelang.checker.report import worth_reading
from rulelang.generator.batch import Batch
from rulelang.generator.puzzles import make_puzzle
from rulelang.impossible import telling
from rulelang.impossible.state import HAND, INQUIRY_EVERY, TOKENS
from rulelang.language.ruleset import rules_of
from rulelang.liars.bids import Kind, of_kind
from rulelang.ranking.stacks import Stack, cards_of
from rulelang.ranking.why import why

from .render import STATIC, render

SHEETS = {"cards": "A deck of secrets", "kit": "A kit for the table", "puzzles": "Puzzles"}
MOST_PRINTED = 200
# Past so many lines of about 50 letters, a secret gets a larger card.
_LINES_ON_A_CARD, _LINE = 4, 50

Worked = list[list[tuple[Card, str]]]


@dataclass(frozen=True)
class SecretCard:
    number: int
    rules: RuleSet
    effort: float
    places: dict[Card, int | None]
    worked: list[Worked]
    is_large: bool


def _card(number: int, rules: RuleSet, players: int) -> SecretCard:
    found = crib(rules, players)
    lines = sum(1 + len(line) // _LINE for line in str(rules).split("\n"))
    rounds = [] if found.places else found.rounds[: 4 if players < 6 else 2]
    worked = [_worked(rules, ranking.tiers) for ranking in rounds]
    is_large = lines > _LINES_ON_A_CARD
    return SecretCard(number, rules, effort_rating(rules_of(rules)), found.places, worked, is_large)


def _worked(rules: RuleSet, stack: Stack) -> Worked:
    """Each card, with what the rules made of it if that cannot be seen."""
    rows = why(rules, cards_of(stack)).cards
    notes = {
        r.card: "out" if r.out else "" if r.value == r.card.rank else str(r.value) for r in rows
    }
    return [[(card, notes[card]) for card in tier] for tier in stack]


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
        context["cards"] = [_card(n, rules, batch.players) for n, (_, rules) in enumerate(drawn, 1)]
    else:
        context["puzzles"] = [make_puzzle(rules, batch.players, seed) for seed, rules in drawn]
    is_short = not own and len(drawn) < batch.count
    return render(f"paper/{what}", **context), batch.shortfall(len(drawn)) * is_short


def unguessable(own: Sequence[RuleSet], players: int) -> list[tuple[int, Report, Finding]]:
    """Each such secret's number on the sheets, its report, and the first thing wrong with it."""
    reports = enumerate((check(rules, players=players) for rules in own), 1)
    return [(number, r, worth_reading(r)[0]) for number, r in reports if not r.guessable]


def document(what: str, batch: Batch, own: Sequence[RuleSet] | None) -> tuple[str, str]:
    """The same, as one file that needs no other."""
    html, shortfall = sheets(what, batch, own)
    style = Markup((STATIC / "paper.css").read_text(encoding="utf-8"))
    return render("paper/document", title=SHEETS[what], style=style, html=Markup(html)), shortfall
