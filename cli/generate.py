"""`rules generate`."""

import sys
import time

import click

from rulelang.generator.batch import Batch

from .generator_options import batch_options
from .options import json_option
from .render import rule_lines
from .terminal import complain, print_json, say

_SLOW = 2.0


@click.command("generate")
@batch_options(difficulty=2, count=1)
@json_option
def command(batch: Batch, as_json: bool) -> None:
    """Draw a guessable secret, and print it as a rule file."""
    if click.get_current_context().params["seed"] is None and not as_json:
        say(f"# seed {batch.seed}", "dim")
    progress = _Progress(batch.count, visible_anyway=sys.stdout.isatty() and not as_json)
    drawn: list[dict[str, object]] = []
    for own_seed, rules in batch.secrets():
        if not as_json:
            say(f"---\n{rules}" if drawn else str(rules), wrap=False)
        drawn.append({"rules": rule_lines(rules), "seed": own_seed})
        progress.show(len(drawn))
    progress.clear()
    if as_json:
        print_json(drawn)
    if len(drawn) < batch.count:
        complain(batch.shortfall(len(drawn)))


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
