"""The sheet from which a puzzle's link is sent to a friend."""

from collections.abc import Sequence

from ..render import sheet
from ..visits import Fields, Reply, Site


def send_sheet(site: Site, fields: Fields, title: str, lines: Sequence[str], path: str) -> Reply:
    """The host's own address for a server may be one that no other device can reach."""
    start = next(iter(site.origins()), "") if not site.prefix else fields["from"]
    return sheet("puzzles/sending", title=title, lines=[*lines, f"{start}{site.prefix}{path}"])
