"""`rules solve`."""

import click

from rulelang import RuleLangError, Solution, solve
from rulelang.language.ruleset import one_line
from rulelang.ranking.stacks import BadStacks
from rulelang.wording import listed

from . import terminal
from .files import display_name, read_text
from .options import json_option
from .render import cards_json
from .terminal import print_json, say, show_cards


@click.command("solve")
@click.argument("file")
@click.option("--difficulty", type=click.IntRange(1, 3), help="How many rules, if that is known.")
@click.option(
    "--show", type=click.IntRange(min=1), default=10, show_default=True, help="How many to list."
)
@json_option
@click.pass_context
def command(
    context: click.Context, file: str, difficulty: int | None, show: int, as_json: bool
) -> None:
    """Find the secrets that fit some stacks, simplest first.

    FILE, or - for standard input, has one stack a line, like QD > KH > 7S = 7C. The exit status
    is 0 if something fits, and 1 if not.
    """
    text = read_text(file)
    try:
        with terminal.waiting("Solving"):
            solution = solve(text, difficulty=difficulty)
    except BadStacks as error:
        lines = (f"{display_name(file)}, {line}" for line in error.lines)
        raise RuleLangError("\n".join(lines)) from None
    except RuleLangError as error:
        raise RuleLangError(f"{display_name(file)}: {error}") from None
    if as_json:
        print_json(
            {
                "best": solution.best and str(solution.best),
                "candidates": list(map(str, solution.candidates)),
                "exact": solution.exact,
                "next_round": cards_json(solution.next_round),
                "suspects": solution.suspects,
            }
        )
    elif solution.best:
        _show(solution, show)
    else:
        _show_suspects(solution, text.splitlines())
    context.exit(0 if solution.best else 1)


def _show(solution: Solution, most: int) -> None:
    count = len(solution.candidates)
    many = f"{count:,}" if solution.exact else f"At least {count:,}"
    say(
        "One secret fits:"
        if count == 1 and solution.exact
        else f"{many} different secrets fit. The simplest first:"
    )
    for number, rules in enumerate(solution.candidates[:most], 1):
        say(f"{number}. {one_line(rules)}", "bold" if number == 1 else "", indent=2)
    if count > most:
        say(f"and {count - most:,} more", indent=2)
    if solution.next_round:
        say(f"The round that would best separate the leaders: {show_cards(solution.next_round)}")


def _show_suspects(solution: Solution, lines: list[str]) -> None:
    say("No everyday secret fits all of these stacks.", "bold")
    if not solution.suspects:
        say("No single line is to blame: more than one is wrong, or the secret is an unusual one.")
        return
    first, *others = solution.suspects
    say(f"Line {first} was probably stacked wrongly, because without it something fits:")
    say(lines[first - 1].strip(), indent=2)
    if others:
        say(f"Leaving out line {listed(list(map(str, others)), 'or')} would also do.")
