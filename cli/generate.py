"""`rules generate`."""

import sys
import textwrap
import time

import click

from rulelang import RuleSet
from rulelang.generator.batch import Batch

from . import terminal
from .generator_options import batch_options
from .options import json_option
from .render import rule_lines
from .terminal import complain, print_json, say, show_card, show_stack

_SLOW = 2.0
_MOST_EXPLAINED = 6


@click.command("generate")
@batch_options(difficulty=2, count=1)
@json_option
def command(batch: Batch, as_json: bool) -> None:
    """Draw a guessable secret, and print it as a rule file.

    On a terminal, comments add its effort and a round that shows it at work.
    """
    if click.get_current_context().params["seed"] is None and not as_json:
        say(f"# seed {batch.seed}", "dim")
    is_watched = sys.stdout.isatty() and not as_json
    progress = _Progress(batch.count, visible_anyway=is_watched)
    drawn: list[dict[str, object]] = []
    for own_seed, rules in batch.secrets():
        if not as_json:
            say(f"---\n{rules}" if drawn else str(rules), "bold", wrap=False)
        if is_watched:
            _introduce(rules, batch)
        drawn.append({"rules": rule_lines(rules), "seed": own_seed})
        progress.show(len(drawn))
    progress.clear()
    if as_json:
        print_json(drawn)
    if len(drawn) < batch.count:
        complain(batch.shortfall(len(drawn)))


def _introduce(rules: RuleSet, batch: Batch) -> None:
    # A pipe does not wait for these to load.
    from rulelang.checker.crib import crib
    from rulelang.checker.effort_rating import effort_in_words, effort_rating
    from rulelang.language.ruleset import rules_of
    from rulelang.ranking.stacks import cards_of
    from rulelang.ranking.why import why

    _comment(f"Effort {effort_rating(rules_of(rules))} of 5. {effort_in_words(rules)}")
    ranking = crib(rules, batch.players).rounds[0]
    _comment(f"A round, best first: {show_stack(ranking.tiers)}")
    if batch.count > 1 or batch.players > _MOST_EXPLAINED:
        return
    found = why(rules, cards_of(ranking.tiers))
    for remark in found.remarks:
        _comment(remark, "#   ")
    for row in found.cards:
        if words := "; ".join(filter(None, [*row.steps, row.against_next])):
            _comment(words, f"#   {show_card(row.card):>3}  ")


def _comment(text: str, margin: str = "# ") -> None:
    """Every line starts with #, so that what is copied from the screen is still a rule file."""
    below = "#".ljust(len(margin))
    lines = textwrap.wrap(text, terminal.width(), initial_indent=margin, subsequent_indent=below)
    say("\n".join(lines), wrap=False)


class _Progress:
    """A count on standard error once the work is slow. A terminal redraws it in place."""

    def __init__(self, total: int, *, visible_anyway: bool) -> None:
        self._total, self._quiet, self._shown = total, visible_anyway, ""
        self._due = time.monotonic() + _SLOW

    def show(self, done: int) -> None:
        if self._quiet or time.monotonic() < self._due:
            return
        redraws = sys.stderr.isatty()
        self._shown = f"Drawn {done:,} of {self._total:,}"
        print(self._shown, end="\r" if redraws else "\n", file=sys.stderr, flush=True)
        self._due = time.monotonic() + (0.1 if redraws else 2 * _SLOW)

    def clear(self) -> None:
        if self._shown and sys.stderr.isatty():
            print(" " * len(self._shown), end="\r", file=sys.stderr, flush=True)
