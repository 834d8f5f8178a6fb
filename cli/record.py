"""A game of Impossible Poker as it is told: its rounds and turns, and the review at its end."""

from rulelang.cards import spell
from rulelang.games.store import SavedGame
from rulelang.impossible.game import Game, Round, Turn, replay
from rulelang.impossible.turns import review
from rulelang.ranking.compiler import stack_text

from . import terminal
from .render import numbered, rule_lines
from .saved import Record
from .terminal import say, show_stack


def load(saved: SavedGame) -> Game:
    with saved.replaying():
        return replay(saved.events)


def record(saved: SavedGame) -> Record:
    game = load(saved)
    details: dict[str, object] = {
        "cooperative": game.cooperative,
        "rounds": [
            {"cards": spell(played.cards).split(), "ranking": stack_text(played.stack)}
            for played in game.rounds
        ],
        "turns": [
            {
                "round": turn.after,
                "player": turn.player,
                "action": turn.action,
                "text": turn.text,
                "answer": turn.yes if _is_public(game, turn) else None,
            }
            for turn in game.turns
        ],
        "tokens": {player: game.tokens[player] for player in game.players},
        "rules": rule_lines(game.secret) if game.over else None,
    }
    ending = ["", "The secret:", numbered(game.secret)] if game.over else []
    return Record(
        game.players,
        game.over,
        game.winner,
        details,
        [*story(game), f"Tokens: {tokens(game)}", *ending],
    )


def is_over(saved: SavedGame) -> bool:
    return load(saved).over


def tokens(game: Game) -> str:
    return ", ".join(f"{player} {game.tokens[player]}" for player in game.players)


def round_line(number: int, played: Round) -> str:
    return f"Round {number}: {show_stack(played.stack)}"


def _is_public(game: Game, turn: Turn) -> bool:
    return turn.action == "guess" or game.cooperative or game.over


def _wording(turn: Turn) -> str:
    return (turn.reading or turn.text).replace("\n", "; ")


def turn_line(game: Game, turn: Turn, reader: str | None = None) -> str:
    if turn.action == "guess":
        return f"{turn.player} guessed: {_wording(turn)}. {'Correct' if turn.yes else 'Incorrect'}."
    heard = _is_public(game, turn) or turn.player == reader
    answer = ("Yes." if turn.yes else "No.") if heard else "(answered privately)"
    return f"{turn.player} asked: {_wording(turn)} {answer}"


def story(game: Game, reader: str | None = None) -> list[str]:
    lines = []
    for number, played in enumerate(game.rounds, 1):
        lines.append(round_line(number, played))
        lines += [
            f"  {turn_line(game, turn, reader)}" for turn in game.turns if turn.after == number
        ]
    return lines


def reveal(game: Game) -> None:
    say()
    if game.winner and game.cooperative:
        say(f"Everyone wins! {game.winner} made the guess.", "bold green")
    else:
        say(f"{game.winner} won!" if game.winner else "Nobody guessed it.", "bold")
    say("The secret was:")
    say(numbered(game.secret), "bold", indent=2)
    if not game.rounds:
        return
    with terminal.waiting("Looking back"):
        found = review(game)
    if found.known_after:
        say(
            f"It could have been known after round {found.known_after}: "
            "from then on it was the simplest secret to fit the stacks."
        )
    elif found.in_catalogue:
        say("The stacks alone had not yet singled it out.")
    else:
        say("It is outside the solver's catalogue, so when it could be known is not measured.")
    for turn, number in found.contradictions:
        guess = f'{turn.player} guessed "{_wording(turn)}"'
        if number is None:
            say(f"{guess}, which fitted every round that was played.")
        else:
            when = "had already" if number <= turn.after else "later"
            say(f"{guess}, which round {number} {when} ruled out.")
