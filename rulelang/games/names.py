"""Players' names, for both games."""

import re
from collections.abc import Sequence

from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.errors import GameError, listed, printable, quoted

_LONGEST_NAME = 30


def parse_players(text: str) -> tuple[str, ...]:
    """Names from "Ann,Bob,Cy" or "Ann Bob Cy", or P1, P2 and so on from a number."""
    if re.fullmatch(r"\s*-?[0-9]{1,9}\s*", text):
        require_table(int(text))
        return tuple(f"P{seat + 1}" for seat in range(int(text)))
    names: tuple[str, ...] = ()
    for name in filter(str.strip, text.split("," if "," in text else None)):
        names += (new_name(name, names),)
    require_table(len(names))
    return names


def require_table(count: int) -> None:
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        raise GameError(f"A game has {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {count}.")


def new_name(text: str, taken: Sequence[str]) -> str:
    name = " ".join(text.split())
    if not name:
        raise GameError("The player needs a name.")
    if printable(name) != name:
        raise GameError(f"The name {quoted(name)} has a control character in it.")
    if len(name) > _LONGEST_NAME:
        raise GameError(f"The name {quoted(name)} is over {_LONGEST_NAME} characters.")
    if name.casefold() in (other.casefold() for other in taken):
        raise GameError(f"There is already a player called {name}.")
    return name


def split_name(text: str, players: Sequence[str]) -> tuple[str, str]:
    """The player whose name starts the text, and the rest of it. Names may hold spaces."""
    for name in sorted(players, key=len, reverse=True):
        pattern = r"\s+".join(map(re.escape, name.split()))
        if found := re.match(rf"\s*{pattern}(?:[:,]\s*|\s+|$)", text, re.IGNORECASE):
            return name, text[found.end() :].strip()
    first = text.split()[:1]
    wrong = f"Nobody here is called {quoted(first[0])}." if first else "Say which player."
    raise GameError(f"{wrong} The players are {listed(players)}.")
