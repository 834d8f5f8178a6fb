"""A tap on one of the lobby's choices."""

from dataclasses import replace
from typing import Any

from rulelang import GameError
from rulelang.catalogue.choices import STYLES, TOPICS
from rulelang.games.night import Night
from rulelang.games.ready_made import READY_MADE
from rulelang.games.table import Choices
from rulelang.impossible.bots import LEVELS as IMPOSSIBLE_LEVELS
from rulelang.liars.bots import LEVELS as LIARS_LEVELS

from ..rooms.room import GAMES

_YES_OR_NO = (False, True)
_OPTIONS: dict[str, tuple[object, ...]] = {
    "ready": tuple(READY_MADE),
    "game": tuple(GAMES),
    "real_deck": _YES_OR_NO,
    "difficulty": (1, 2, 3),
    "style": tuple(STYLES),
    "include": tuple(TOPICS),
    "exclude": tuple(TOPICS),
    "cooperative": _YES_OR_NO,
    "helpful": _YES_OR_NO,
    "last_call": _YES_OR_NO,
    "level": IMPOSSIBLE_LEVELS,
    "liars_level": tuple(LIARS_LEVELS),
    "anyone_calls": _YES_OR_NO,
    "rank_suits": _YES_OR_NO,
    "odds": _YES_OR_NO,
    "quick": _YES_OR_NO,
}


def chosen(night: Night, key: str, text: str) -> Choices:
    if key == "rulemaster":
        return replace(night.lobby.choices, rulemaster=night.person(text) if text else None)
    return with_choice(night.lobby.choices, key, text)


def with_choice(choices: Choices, key: str, text: str) -> Choices:
    """With one choice made. A topic is switched on or off, and is never in both lists."""
    value: Any = next((option for option in _OPTIONS.get(key, ()) if str(option) == text), None)
    if value is None:
        raise GameError("That is not one of the choices.")
    if key == "ready":
        return READY_MADE[value].at_table(choices)
    if key not in ("include", "exclude"):
        return replace(choices, **{key: value})
    lists = {"include": set(choices.include), "exclude": set(choices.exclude)}
    is_on = value in lists[key]
    lists = {name: topics - {value} for name, topics in lists.items()}
    lists[key] |= set() if is_on else {value}
    return replace(
        choices, include=tuple(sorted(lists["include"])), exclude=tuple(sorted(lists["exclude"]))
    )
