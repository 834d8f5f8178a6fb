"""`rules site`."""

from importlib import import_module
from pathlib import Path

import click

from . import terminal
from .terminal import say


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Build a website that runs in the browser, with no server.

    DIR is new, empty or an earlier build, and can go on any web host. The build needs Node.js with
    npm, pip and a network.
    """
    # By name, because type checkers know that package by its folder, `web`.
    with terminal.waiting("Fetching and compiling Python for the browser"):
        size = import_module("rulelang.web.site.build").build(folder, terminal.complain)
    say(f"Built {folder}, {size / 1e6:.0f} MB. To try it, run this and open http://localhost:8000:")
    say(f"python3 -m http.server --bind 127.0.0.1 --directory {folder}", indent=2, wrap=False)
