"""The ways to play, as options."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from rulelang.impossible.new_secret import Wish

from ..options import style_option, with_option, without_option

cooperative_option = click.option(
    "--cooperative", is_flag=True, help="Everyone hears each answer, and wins together."
)
helpful_option = click.option(
    "--helpful/--no-helpful",
    default=None,
    help="Tell a wrong guess how much it has right. On by default alone and cooperatively.",
)


def wish_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --style, --with and --without, and passes them on as one `wish`."""

    @wraps(command)
    def with_wish(
        style: str, include: tuple[str, ...], exclude: tuple[str, ...], **rest: Any
    ) -> None:
        command(wish=Wish(style, include, exclude), **rest)

    return style_option(with_option(without_option(with_wish)))
