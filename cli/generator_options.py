"""The generator's options, for the commands that draw secrets."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce, wraps
from typing import Any

import click

from rulelang.generator.batch import Batch

from .options import (
    new_seed,
    players_option,
    seed_option,
    style_option,
    with_option,
    without_option,
)
from .terminal import complain

Command = Callable[..., None]
_NAMES = ("difficulty", "count", "players", "style", "include", "exclude")


def batch_options(*, difficulty: int, count: int | None) -> Callable[[Command], Command]:
    """Adds the options with these defaults, and passes them on as one `batch`."""
    options = (
        click.option(
            "--difficulty",
            type=click.IntRange(1, 3),
            default=difficulty,
            show_default=True,
            help="How many rules a secret has.",
        ),
        seed_option,
        click.option(
            "--count",
            type=click.IntRange(min=1),
            default=count,
            show_default=True,
            metavar="N",
            help="Draw this many secrets, all different.",
        ),
        players_option,
        style_option,
        with_option,
        without_option,
        click.option("--fresh", is_flag=True, help="Skip secrets like those of your saved games."),
    )

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_batch(seed: int | None, fresh: bool, **rest: Any) -> None:
            batch = Batch(
                seed=new_seed() if seed is None else seed,
                avoid=_played() if fresh else (),
                **{name: rest.pop(name) for name in _NAMES},
            )
            # A refusal comes before anything is printed, and a new seed is one that gives a secret.
            if (first := next(replace(batch, count=1).secrets(), None)) is None:
                complain("You have played every such secret, so --fresh is left out.")
                batch = replace(batch, avoid=())
            while seed is None and first and first[0] != batch.seed:
                batch = replace(batch, seed=first[0])
                first = next(batch.secrets(), None)
            command(batch=batch, **rest)

        return reduce(lambda inner, option: option(inner), reversed(options), with_batch)

    return decorate


def _played() -> list[str]:
    # Only --fresh waits for SQLite to load.
    from rulelang.games.store import Store
    from rulelang.impossible.new_secret import saved_secrets

    return saved_secrets(Store())
