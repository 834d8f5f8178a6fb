"""The charts as a PNG or SVG file."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from rulelang import RuleLangError
from rulelang.liars.comparisons import Point
from rulelang.wording import quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Without a date, the same charts make the same file.
_METADATA: dict[str, dict[str, str | None]] = {"png": {}, "svg": {"Date": None}}


@dataclass(frozen=True)
class Panel:
    """One comparison. Its picture stops at `last` cards."""

    title: str
    finding: str
    points: list[Point]
    last: int


def save(panels: Sequence[Panel], file: Path) -> None:
    form = file.suffix.lower().removeprefix(".")
    if form not in _METADATA:
        raise RuleLangError(
            f"The file's name must end in .png or .svg, unlike {quoted(file.name)}."
        )
    try:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
    except ImportError:
        raise RuleLangError(
            "Saving a chart needs matplotlib, which is the plot extra. "
            'In the clone of rulelang, run: pip install ".[plot]"'
        ) from None
    figure = Figure(figsize=(6 * len(panels), 4.8), layout="constrained")
    figure.suptitle("Why a flush ranks below a straight in Liar's Poker", fontweight="bold")
    for number, panel in enumerate(panels, 1):
        _plot(figure.add_subplot(1, len(panels), number), panel)
    picture = BytesIO()
    with rc_context({"svg.hashsalt": "rulelang"}):
        figure.savefig(picture, format=form, dpi=150, metadata=_METADATA[form])
    try:
        file.write_bytes(picture.getvalue())
    except OSError as error:
        raise RuleLangError(f"{file} cannot be written: {str(error.strerror).lower()}.") from None


def _plot(axes: "Axes", panel: Panel) -> None:
    points = [point for point in panel.points if point.total <= panel.last]
    totals = [point.total for point in points]
    for label, chances, look, colour in (
        ("flush", [point.flush for point in points], "o-", "#0072b2"),
        ("straight", [point.straight for point in points], "s--", "#d55e00"),
    ):
        percents = [float(100 * chance) for chance in chances]
        axes.plot(totals, percents, look, color=colour, label=label, markersize=3)
    axes.set_title(f"{panel.title}\n{panel.finding}", fontsize=10)
    axes.set(xlabel="Cards in play", ylabel="Chance (%)", ylim=(-2, 102))
    axes.locator_params(axis="x", integer=True, nbins=12, steps=[1, 2, 5])
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
