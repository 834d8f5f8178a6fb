"""`rules check`."""

import sys
from dataclasses import asdict

import click

from rulelang import Report, RuleLangError, RuleSet, check
from rulelang.checker.effort_rating import effort_in_words
from rulelang.checker.report import worth_reading
from rulelang.checker.telling import headline, how_often, is_hard
from rulelang.language.ruleset import one_line

from .options import json_option, players_option
from .render import both_ways, cards_json, numbered, rule_lines
from .sources import expanded, is_file, read_rule_sets
from .terminal import complain, print_json, say

_SETS_A_LINE = 10


@click.command("check")
@click.argument("arguments", metavar="RULE...", nargs=-1, required=True)
@players_option
@click.option("--simulate", is_flag=True, help="Also measure how soon the solver finds it.")
@json_option
@click.pass_context
def command(
    context: click.Context, arguments: tuple[str, ...], players: int, simulate: bool, as_json: bool
) -> None:
    """Say whether a secret is guessable, and if not, why and how to mend it.

    RULE is a file, - for standard input, or the rule itself in quotes. The exit status is 0 if
    every secret is guessable, and 1 if not.
    """
    found: list[tuple[str, RuleSet]] = []
    errors = []
    for argument in expanded(arguments):
        try:
            sets = read_rule_sets(argument)
        except RuleLangError as error:
            errors.append(str(error))
            continue
        for number, rules in enumerate(sets, 1):
            place = [argument] if is_file(argument) and argument != "-" else []
            found.append((", ".join(place + [f"set {number}"] * (len(sets) > 1)), rules))
    results: list[dict[str, object]] = []
    for name, rules in found if not (errors and as_json) else ():
        _show_progress(len(results), len(found), as_json=as_json)
        report = check(rules, players=players)
        results.append(_as_json(report))
        if not as_json:
            _show(report, name if len(found) + len(errors) > 1 else "", first=len(results) == 1)
        if simulate:
            from .simulation import run

            results[-1]["simulation"] = run(rules, players, quiet=as_json)
    if errors:
        if len(errors) > 1 and not any(map(is_file, arguments)) and " " not in "".join(arguments):
            errors = [f'Put the rule in quotes: rules check "{" ".join(arguments)}"']
        complain("\n\n".join(errors))
        context.exit(2)
    if as_json:
        print_json(results)
    context.exit(0 if all(result["guessable"] for result in results) else 1)


def _show_progress(done: int, total: int, *, as_json: bool) -> None:
    """On a terminal the reports themselves show it."""
    is_visible = sys.stdout.isatty() and not as_json
    if total > _SETS_A_LINE and not is_visible and done % _SETS_A_LINE == 0:
        complain(f"Checking set {done + 1:,} of {total:,}")


def reasons(report: Report) -> list[str]:
    return [f"{finding.message} ({finding.code})" for finding in worth_reading(report)]


def _show(report: Report, name: str, *, first: bool) -> None:
    if not first:
        say()
    if name:
        say(f"== {name}", "bold")
    say("The secret:")
    say(numbered(report.rules), "bold", indent=2)
    say()
    colour = "yellow" if is_hard(report) else "green" if report.guessable else "red"
    say(f"{headline(report)}.", f"bold {colour}")
    for reason in reasons(report):
        say(reason, indent=2)
    if report.guessable:
        say(
            f'It is most easily mistaken for "{one_line(report.lookalike)}". The difference shows '
            f"in {how_often(report.telling_rounds)}, which is enough.",
            indent=2,
        )
    is_rare = any(finding.code == "rarely-revealed" for finding in worth_reading(report))
    if report.guessable or is_rare:
        table = report.table
        if table.players != 4:
            say(
                f"With {table.players} players it shows in {how_often(table.telling_rounds)}.",
                indent=2,
            )
        if report.example:
            say("\nA round that shows the difference:")
            say(
                both_ways(report.example, ("secret", report.rules), ("mistake", report.lookalike)),
                indent=2,
            )
    # How soon tables get it means nothing for a secret that they cannot get.
    if report.guessable:
        say(f"\nEffort {report.effort} of 5. {effort_in_words(report.rules)}")
    if report.findings and (repair := report.findings[0].repair):
        say("\nTry this instead, which is guessable:")
        say(numbered(repair), "bold", indent=2)
    if report.notes:
        say()
    for note in report.notes:
        say(f"Note: {note}")


def _as_json(report: Report) -> dict[str, object]:
    return {
        "rules": rule_lines(report.rules),
        "guessable": report.guessable,
        "headline": headline(report),
        "findings": [
            {"code": f.code, "message": f.message, "repair": f.repair and str(f.repair)}
            for f in report.findings
        ],
        "notes": report.notes,
        "lookalike": str(report.lookalike),
        "telling_rounds": report.telling_rounds,
        "example": cards_json(report.example),
        "table": asdict(report.table),
        "effort": report.effort,
        "effort_in_words": effort_in_words(report.rules),
    }
