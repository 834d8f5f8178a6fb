"""`rules generate`."""

import itertools
import sys
import time
from collections.abc import Iterator

import click

from rulelang.checking.generate import generate_many
from rulelang.language.ruleset import RuleSet

from .options import (
    json_option,
    new_seed,
    players_option,
    seed_option,
    style_option,
    with_option,
    without_option,
)
from .render import rule_lines
from .terminal import complain, print_json, say

_SLOW = 2.0


@click.command("generate")
@click.option(
    "--difficulty",
    type=click.IntRange(1, 3),
    default=2,
    show_default=True,
    help="How many rules the secret has.",
)
@seed_option
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Draw this many secrets, all different.",
)
@style_option
@with_option
@without_option
@click.option("--fresh", is_flag=True, help="Skip secrets that rank like one in your saved games.")
@players_option
@json_option
def command(
    difficulty: int,
    seed: int | None,
    count: int,
    style: str,
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    fresh: bool,
    players: int,
    as_json: bool,
) -> None:
    """Draw a guessable secret, and print it as a rule file."""
    avoid = _played() if fresh else []

    def batch(start: int) -> Iterator[tuple[int, RuleSet]]:
        return generate_many(difficulty, start, players, style, include, exclude, avoid)

    start = new_seed() if seed is None else seed
    # A refusal comes before anything is printed, and the seed shown is one that gives the secret.
    if (first := next(batch(start), None)) is None:
        complain("You have played every such secret, so --fresh is left out.")
        avoid = []
    elif seed is None:
        start = first[0]
    if seed is None and not as_json:
        say(f"# seed {start}", "dim")
    progress = _Progress(count, visible_anyway=sys.stdout.isatty() and not as_json)
    drawn: list[dict[str, object]] = []
    for own_seed, rules in itertools.islice(batch(start), min(count, sys.maxsize)):
        if not as_json:
            say(f"---\n{rules}" if drawn else str(rules), wrap=False)
        drawn.append({"rules": rule_lines(rules), "seed": own_seed})
        progress.show(len(drawn))
    progress.clear()
    if as_json:
        print_json(drawn)
    if len(drawn) < count:
        end = "no more exist" if difficulty == 1 else "no more turned up"
        which = f"{'fresh ' * bool(avoid)}{style} secrets of difficulty {difficulty}"
        topics = " with those topics" if include or exclude else ""
        complain(f"Those are all {len(drawn):,} {which}{topics}: {end}.")


def _played() -> list[str]:
    # Only --fresh waits for SQLite to load.
    from rulelang.games.store import Store
    from rulelang.saved import secrets

    return secrets(Store())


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
