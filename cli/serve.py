"""`rules serve`."""

import threading
import webbrowser
from importlib import import_module

import click

from . import terminal
from .terminal import say


@click.command("serve")
@click.option("--host", default="0.0.0.0", metavar="H", help="Listen on this address only.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8052,
    show_default=True,
    metavar="N",
    help="0 picks a free one.",
)
@click.option("--no-open", is_flag=True, help="Do not open the host's page in a browser.")
@click.option("--public-url", metavar="URL", help="The address of a tunnel or a proxy to this one.")
def command(host: str, port: int, no_open: bool, public_url: str | None) -> None:
    """Play Impossible Poker or Liar's Poker on your phones.

    Phones on the same network join by a QR code, with no account and no internet.
    """
    # By name, because type checkers know that package by its folder, `web`.
    server = import_module("rulelang.web.server.serving")
    serving = server.Serving(host, port, public_url, terminal.complain)

    def announce() -> None:
        say("The host's page. Keep this link to yourself:")
        say(serving.host_link, "bold", indent=2, wrap=False)
        say(f"\nTo join table {serving.code}, scan this or open:")
        say("\n".join(serving.join_links), "bold", indent=2, wrap=False)
        say(serving.drawn_code(blocks=terminal.is_fancy()), "white on black", wrap=False)
        if not serving.is_reachable:
            say(
                "Only this computer can open that. For phones, join a network and leave out --host."
            )
        say("Ctrl-C stops it. Everything is saved, and `rules serve` carries on.")
        # With no display, the browser that opens may be one that takes over this terminal.
        if not no_open and terminal.has_display():
            threading.Thread(target=webbrowser.open, args=[serving.host_link], daemon=True).start()

    serving.run(announce)
