"""What the whole class may be shown: each group's progress, and at the end the debrief."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from rulelang.cards import Card
from rulelang.classroom.groups import Group
from rulelang.classroom.teaching import Teaching, is_playing, is_short
from rulelang.editor.showing import showing_round
from rulelang.impossible.guesses import Difference, closeness, refuting_round, rules_right
from rulelang.impossible.story import Round, Turn, parse_saved
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking.compiler import Ranker

# A guess that picks the secret's winner this often would set other groups on its track.
_TELLING = 0.75
MISSES_A_SLIDE = 3

Standing = Literal["joining", "playing", "short", "has it", "out of guesses", "damaged"]


class Guess(NamedTuple):
    """A wrong one. It has no `words` if they are kept off the board."""

    player: str
    words: str


class Tile(NamedTuple):
    """`guesses` are the wrong ones, latest first."""

    group: Group
    standing: Standing
    round: int = 0
    rounds: int = 0
    awaited: tuple[str, ...] = ()
    guesses: tuple[Guess, ...] = ()
    winner: str | None = None


def tiles(teaching: Teaching) -> list[Tile]:
    return [_tile(teaching, group) for group in teaching.classroom.seated]


def _tile(teaching: Teaching, group: Group) -> Tile:
    view, secret = teaching.views.get(group.number), teaching.classroom.secret
    if view is None or secret is None:
        return Tile(group, "joining" if group.game is None else "damaged")
    guesses = (
        Guess(turn.player, turn.wording if _may_show(secret, turn, view) else "")
        for turn in reversed(_wrong(view))
    )
    return Tile(
        group,
        _standing(view, group),
        len(view.rounds) if view.winner else view.round,
        len(view.rounds) + view.rounds_left,
        tuple(name for name in group.pupils if name in view.waiting_for),
        tuple(guesses),
        view.winner,
    )


def _standing(view: View, group: Group) -> Standing:
    if view.winner:
        return "has it"
    if is_short(view, group):
        return "short"
    return "playing" if is_playing(view) else "out of guesses"


def _wrong(view: View) -> list[Turn]:
    return [turn for turn in view.turns if turn.action == "guess" and turn.answer is False]


def _may_show(secret: str, turn: Turn, view: View) -> bool:
    """A guess that fitted the stacks is kept off too, so that a blank need not mean "close"."""
    if not turn.reading or turn.near_miss:
        return False
    return _is_harmless(secret, turn.reading, turn.table, view.rounds[: turn.after])


@lru_cache(maxsize=1024)
def _is_harmless(secret: str, reading: str, players: int, seen: tuple[Round, ...]) -> bool:
    rules, guess = parse_saved(secret), parse_saved(reading)
    return (
        refuting_round(guess, seen) is not None
        and closeness(rules, guess, players).same_winner < _TELLING
        and not _parts(rules) & _parts(guess)
        and not rules_right(rules, guess, players)
    )


def _parts(rules: RuleSet) -> set[object]:
    """Its rules, and the sets of cards that they are about."""
    return {part for rule in rules_of(rules) for part in (rule, *rule.sets)}


class Miss(NamedTuple):
    """A wrong guess, and the first round against it. With no `round`, none that was played was."""

    turn: Turn
    round: int | None
    stacks: Difference | None


class Slide(NamedTuple):
    group: Group
    view: View
    misses: tuple[Miss, ...]
    is_first: bool


class Debrief(NamedTuple):
    """`cards` are a round that shows the secret well."""

    secret: RuleSet
    cards: tuple[Card, ...]
    slides: tuple[Slide, ...]


def debrief(teaching: Teaching) -> Debrief:
    teaching.classroom.require("revealed")
    secret = teaching.classroom.secret or ""
    return Debrief(parse_saved(secret), _showing(secret), tuple(_slides(teaching, secret)))


def _slides(teaching: Teaching, secret: str) -> Iterator[Slide]:
    for group in teaching.classroom.groups:
        if view := teaching.views.get(group.number):
            misses = tuple(_miss(secret, turn, view.rounds) for turn in _wrong(view))
            for at in range(0, len(misses) or bool(group.pupils), MISSES_A_SLIDE):
                yield Slide(group, view, misses[at : at + MISSES_A_SLIDE], not at)


@lru_cache(maxsize=16)
def _showing(secret: str) -> tuple[Card, ...]:
    return showing_round([parse_saved(secret)])


@lru_cache(maxsize=1024)
def _miss(secret: str, turn: Turn, rounds: tuple[Round, ...]) -> Miss:
    if (guess := turn.guessed) is None:
        return Miss(turn, None, None)
    if played := refuting_round(guess, rounds):
        as_guessed = Ranker(guess)(played.cards).tiers
        return Miss(turn, played.number, Difference(played.stack, as_guessed))
    return Miss(turn, None, closeness(parse_saved(secret), guess, turn.table).difference)
