"""Players' names, for both games."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.errors import GameError
from rulelang.escaping import printable
from rulelang.wording import listed, quoted

LONGEST_NAME = 30
BOT_NAMES = ("Ada", "Bea", "Cal", "Dot", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jon")
# Whoever plays alone is called this.
YOU = "You"
_COMMA = r"[,;，、]"
_AND = r"(?<!\S)(?:and|&|\+)(?!\S)"
# Letters that Unicode does not take apart into a plain one and a mark.
_PLAIN = str.maketrans({"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'"))
# Besides the format characters, these draw nothing: fillers, a blank in Braille, and selectors.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)


def is_you(name: str) -> bool:
    return name.casefold() == YOU.casefold()


def does(name: str, verb: str) -> str:
    """ "Ann bids" or "You bid", from a name and the verb as it goes with Ann."""
    return f"{name} {verb_for(name, verb)}"


def verb_for(name: str, verb: str) -> str:
    """The first word is the one that agrees, as in "sits out" or "is next"."""
    if not is_you(name):
        return verb
    first, space, rest = verb.partition(" ")
    irregular = {"is": "are", "was": "were", "has": "have"}
    plain = re.sub(r"(?:(?<=ss|sh|ch)|(?<=[ox]))es$|s$", "", re.sub(r"(?<=..)ies$", "y", first))
    return irregular.get(first, plain) + space + rest


def whose(name: str, *, starts: bool = False) -> str:
    """ "Ann's" or "your", which is "Your" where it `starts` a sentence."""
    return f"{name}'s" if not is_you(name) else "Your" if starts else "your"


class PlayerError(GameError):
    """A refusal about one player, which can also be said to their face."""

    def __init__(self, player: str, has: str) -> None:
        super().__init__(f"{does(player, 'has')} {has}")
        self.player, self._has = player, has

    def __reduce__(self) -> tuple[type["PlayerError"], tuple[str, str]]:
        return PlayerError, (self.player, self._has)

    def said_to(self, listener: object) -> str:
        return f"You have {self._has}" if listener == self.player else str(self)


def parse_players(text: str) -> tuple[str, ...]:
    """Names from "Ann, Bob and Cy" or "Ann Bob Cy", or P1, P2 and so on from a number."""
    if re.fullmatch(r"\s*-?[0-9]{1,9}\s*", text):
        require_table(int(text))
        return tuple(f"P{seat + 1}" for seat in range(int(text)))
    return seated(split_names(text))


def split_names(text: str) -> list[str]:
    *others, last = re.split(_COMMA, text.strip().rstrip(",;，、"))
    # Earlier in a list, "Mum and Dad" may be one team.
    ending = re.split(_AND, last, flags=re.IGNORECASE)
    names = [*others, *ending] if re.search(_COMMA, text) else " ".join(ending).split()
    return list(filter(str.strip, names))


def seated(names: Iterable[str]) -> tuple[str, ...]:
    """The names as a table's players. Raises GameError if they cannot be."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise GameError('The players are a list of names, such as ["Ann", "Bob"].')
    names = list(names)
    require_table(len(names))
    players: tuple[str, ...] = ()
    for name in names:
        players += (new_name(name, players),)
    return players


def require_table(count: int) -> None:
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        raise GameError(f"A game has {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {count}.")


def new_name(text: str, taken: Iterable[str]) -> str:
    if not isinstance(text, str):
        raise GameError(f"A player's name is text, not {type(text).__name__}.")
    name = _as_typed(text)
    if printable(name) != name:
        raise GameError(f"The name {quoted(name)} has a control character in it.")
    if not any(unicodedata.category(char)[0] in "LNPS" for char in _any_case(name)):
        raise GameError("The player needs a name.")
    if len(name) > LONGEST_NAME:
        raise GameError(f"The name {quoted(name)} is over {LONGEST_NAME} characters.")
    if namesake(name, taken):
        raise GameError(f"There is already a player called {name}.")
    return name


def namesake(name: str, others: Iterable[str]) -> str | None:
    """The one of the others that looks like the name but for its capitals, if any."""
    return next((other for other in others if _any_case(other) == _any_case(name)), None)


def _as_typed(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _any_case(text: str) -> str:
    visible = "".join(char for char in _UNSEEN.sub("", text) if unicodedata.category(char) != "Cf")
    visible = visible.translate(_APOSTROPHES)
    return unicodedata.normalize("NFKC", _as_typed(visible).casefold())


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", _any_case(text)).translate(_PLAIN)
    return "".join(char for char in letters if not unicodedata.combining(char))


def _called(text: str, players: Sequence[str]) -> list[str]:
    """The players whom the text fits most closely."""
    # In capitals, Sıla and Sila are one name.
    case = (lambda name: _any_case(name).upper()) if text.isupper() else _any_case
    forms: tuple[Callable[[str], str], ...] = (str, _as_typed, case, _unaccented)
    fits = ([name for name in players if form(name) == form(text)] for form in forms)
    return next(filter(None, fits), [])


def find_player(text: str, players: Sequence[str]) -> str:
    """The player of that name, with capitals and accents forgiven where no other could be meant."""
    if not isinstance(text, str) or not text.strip():
        raise GameError(f"Say which player. The players are {listed(players)}.")
    match _called(text, players):
        case [name]:
            return name
        case []:
            raise GameError(
                f"Nobody here is called {quoted(text)}. The players are {listed(players)}."
            )
        case several:
            raise GameError(f"{quoted(text)} could be {listed(several, 'or')}. Say which.")


def starts_with_name(text: str, players: Sequence[str]) -> tuple[str, str] | None:
    """The longest start of the text that names a player, and the rest. Names may hold spaces."""
    text = text.strip()
    for end in reversed(list(re.finditer(r"[:,]\s*|\s+|$", text[: 4 * LONGEST_NAME]))):
        if _called(text[: end.start()], players):
            return text[: end.start()], text[end.end() :].strip()
    return None


def split_name(text: str, players: Sequence[str]) -> tuple[str, str]:
    """The player whose name starts the text, and the rest of it."""
    name, rest = starts_with_name(text, players) or ("".join(text.split()[:1]), "")
    return find_player(name, players), rest
