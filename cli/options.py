"""Options that several commands share."""

import random

import click

from rulelang import RuleLangError
from rulelang.catalogue.choices import STYLES, TOPICS, topics_named

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help="The same seed gives the same result."
)
resume_option = click.option(
    "--resume",
    is_flag=False,
    flag_value="last",
    metavar="[ID]",
    help="Carry on with a saved game: the last unfinished one, or this one.",
)
players_option = click.option(
    "--players",
    type=click.IntRange(2, 10),
    default=4,
    show_default=True,
    help="How many cards a round has.",
)


def _topics(context: click.Context, option: click.Parameter, names: object) -> tuple[str, ...]:
    try:
        return tuple(sorted(topics_named(names)))
    except RuleLangError as error:
        raise click.BadParameter(str(error)) from None


style_option = click.option(
    "--style",
    type=click.Choice(list(STYLES), case_sensitive=False),
    default="classic",
    show_default=True,
    help="Who the secret is for.",
)
with_option = click.option(
    "--with",
    "include",
    multiple=True,
    metavar="TOPIC",
    callback=_topics,
    help=f"The secret must be about this: {', '.join(TOPICS)}. May be repeated.",
)
without_option = click.option(
    "--without",
    "exclude",
    multiple=True,
    metavar="TOPIC",
    callback=_topics,
    help="The secret must not be about this. May be repeated.",
)


def new_seed() -> int:
    return random.SystemRandom().randrange(1_000_000)


def refuse_beside_resume() -> None:
    """A resumed game has its settings already, and ignoring new ones would mislead."""
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name != "resume" and source is click.core.ParameterSource.COMMANDLINE:
            context.fail(f"{option.opts[0]} sets up a new game, so it cannot go with --resume.")
