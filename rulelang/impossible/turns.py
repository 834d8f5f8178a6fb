"""The computer players' turns, and the review of a finished game."""

from collections.abc import Iterator
from typing import NamedTuple

from rulelang.games.store import Event
from rulelang.impossible.game import Game, Turn, ask_event, guess_event
from rulelang.impossible.player import Bot, view_of
from rulelang.language.reading.parser import parse
from rulelang.questions.ask import ask
from rulelang.ranking.compare import compare
from rulelang.ranking.compiler import Ranker
from rulelang.solving.simulate import catalogue_size, rounds_needed


def bot_turn(game: Game, player: str, bot: Bot) -> Event | None:
    """What the computer player says now, with the RuleMaster's answer."""
    cost = None if game.over else game.may(player, "guess")
    move = bot.turn(view_of(game, player), cost) if cost else None
    if move is None:
        return None
    if move.action == "ask":
        answer = ask(game.secret, move.text, players=len(game.hands))
        return ask_event(player, move.text, answer.reading, bool(answer.answer))
    rules = parse(move.text)
    return guess_event(
        player, move.text, rules, compare(game.secret, rules, players=len(game.hands)).same
    )


class Review(NamedTuple):
    """`known_after` is the round from which the secret was the simplest rule to fit the stacks."""

    in_catalogue: bool
    known_after: int | None
    # Each wrong guess that could be read, and the first round that it would have stacked otherwise.
    contradictions: tuple[tuple[Turn, int | None], ...]


def review(game: Game) -> Review:
    size = catalogue_size(game.secret)
    known = rounds_needed(game.secret, game.stacks, size) if size else None
    return Review(size is not None, known, tuple(_contradictions(game)))


def _contradictions(game: Game) -> Iterator[tuple[Turn, int | None]]:
    for turn in game.turns:
        if not turn.yes and (guessed := turn.guessed):
            rank = Ranker(guessed)
            against = (
                n for n, past in enumerate(game.rounds, 1) if rank(past.cards).tiers != past.stack
            )
            yield turn, next(against, None)
