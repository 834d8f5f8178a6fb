"""`rules liars chart`."""

from dataclasses import dataclass
from pathlib import Path

import click

from rulelang.liars import comparisons
from rulelang.liars.comparisons import Point
from rulelang.liars.telling import percent

from ..options import json_option
from ..terminal import is_fancy, print_json, say, width
from .picture import Panel, save

_LONGEST_BAR = 50


@dataclass(frozen=True)
class _Chart:
    key: str
    panel: Panel
    rows: tuple[int, ...]


@click.command("chart")
@click.option(
    "--save",
    "file",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the charts to a .png or .svg file. Needs the plot extra.",
)
@json_option
def command(file: Path | None, as_json: bool) -> None:
    """Show why a flush ranks below a straight."""
    charts = _charts()
    if file:
        save([chart.panel for chart in charts], file)
    if as_json:
        print_json({chart.key: list(map(_as_json, chart.panel.points)) for chart in charts})
        return
    for chart in charts:
        _draw(chart)
    if file:
        say(f"Saved both charts to {file}.")


def _charts() -> list[_Chart]:
    anywhere, in_hand = comparisons.of_any(), comparisons.with_three_in_hand()
    behind, ahead = comparisons.overtaking(anywhere)
    first = Panel(
        "Some flush or some straight, among all the cards",
        f"The flush trails at {behind.total} cards, {percent(behind.flush)} to "
        f"{percent(behind.straight)}, and leads from {ahead.total}.",
        anywhere,
        last=25,
    )
    leads = [point.total for point in in_hand if point.flush > point.straight]
    second = Panel(
        "One flush or one straight, with three of its cards in hand",
        f"The flush leads from {leads[0]} cards to {leads[-1]}. Elsewhere they are level.",
        in_hand,
        last=52,
    )
    return [
        _Chart("any", first, (5, 7, 9, 10, 11, 12, 13, 15, 17, 20)),
        _Chart("three_in_hand", second, (5, 7, 9, 12, 15, 20, 25, 30, 40, 49)),
    ]


def _draw(chart: _Chart) -> None:
    say(chart.panel.title, "bold")
    say("Cards")
    room = min(_LONGEST_BAR, width() - 23)
    for point in chart.panel.points:
        if point.total not in chart.rows:
            continue
        for label, chance, block, colour in (
            (f"{point.total:>5} flush   ", point.flush, "█" if is_fancy() else "#", "cyan"),
            ("      straight", point.straight, "░" if is_fancy() else "=", "yellow"),
        ):
            say(f"{label} {percent(chance):>6} {block * round(chance * room)}".rstrip(), colour)
    say(chart.panel.finding)
    say()


def _as_json(point: Point) -> dict[str, object]:
    return {"total": point.total, "flush": str(point.flush), "straight": str(point.straight)}
