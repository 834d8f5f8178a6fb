"""The ways to play, as options."""

import click

cooperative_option = click.option(
    "--cooperative", is_flag=True, help="Everyone hears each answer, and wins together."
)
helpful_option = click.option(
    "--helpful/--no-helpful",
    default=None,
    help="Tell a wrong guess how much it has right. On by default alone and cooperatively.",
)
