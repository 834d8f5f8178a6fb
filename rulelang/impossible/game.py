"""A game of Impossible Poker, as a fold over its events. It reads and prints nothing.

Events are saved as they are, so their keys are part of the saved format:

    start   players, rules, cooperative, blind, and optionally rulemaster, score, deal, level, seed
    round   cards, ranking
    fix     round, cards, ranking
    ask     player, question, reading, answer, by_hand
    guess   player, text, rules (null if unread), correct, by_hand
    join    player
    leave   player
    end
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import Literal

from rulelang.cards import DECK, Card, parse_cards, spell
from rulelang.errors import GameError, counted
from rulelang.games.names import new_name, require_table
from rulelang.games.store import Event, standing
from rulelang.language.reading.parser import parse
from rulelang.language.ruleset import RuleSet
from rulelang.ranking.compiler import Ranker
from rulelang.ranking.stacks import Stack, parse_stack

HAND, TOKENS, INQUIRY_EVERY = 5, 3, 3

Action = Literal["ask", "guess"]
Cost = Literal["inquiry", "token", "last guess"]

_parse = lru_cache(maxsize=256)(parse)


@dataclass(frozen=True)
class Round:
    """The cards as typed, and the stack that was announced."""

    cards: tuple[Card, ...]
    stack: Stack


@dataclass(frozen=True)
class Turn:
    """A question or a guess, made after round `after` at a table of `table` players."""

    action: Action
    player: str
    after: int
    table: int
    cost: Cost
    text: str
    reading: str | None
    yes: bool
    by_hand: bool

    @property
    def guessed(self) -> RuleSet | None:
        return _parse(self.reading) if self.action == "guess" and self.reading else None


@dataclass(frozen=True, repr=False)
class Game:
    secret: RuleSet
    cooperative: bool
    blind: bool
    # How many cards each player at the table holds, in the order of their seats.
    hands: Mapping[str, int]
    # Of everyone who has played, because tokens are given once a game.
    tokens: Mapping[str, int]
    deck: int
    rounds: tuple[Round, ...] = ()
    turns: tuple[Turn, ...] = ()
    over: bool = False
    winner: str | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.hands)

    @property
    def rounds_left(self) -> int:
        return min(self.hands.values()) + self.deck // len(self.hands)

    @property
    def is_inquiry(self) -> bool:
        return bool(self.rounds) and len(self.rounds) % INQUIRY_EVERY == 0

    @property
    def stacks(self) -> tuple[Stack, ...]:
        return tuple(played.stack for played in self.rounds)

    def cost(self, player: str, action: Action) -> Cost:
        """What the question or guess would use up. Raises GameError if it is not allowed now."""
        if player not in self.hands:
            raise GameError(f"{player} is not at the table.")
        if not self.rounds:
            raise GameError("Play a round first: questions and guesses come after one.")
        has = "You have" if player == "You" else f"{player} has"
        used = [t.cost for t in self.turns if t.player == player and t.after == len(self.rounds)]
        if self.is_inquiry and "inquiry" not in used:
            return "inquiry"
        # The free last guess is used before a token is, which leaves the same two guesses.
        if action == "guess" and not self.rounds_left and "last guess" not in used:
            return "last guess"
        if "last guess" in used and (
            action == "ask" or self.is_inquiry or "token" in used or not self.tokens[player]
        ):
            raise GameError(f"{has} already made a last guess.")
        if self.is_inquiry:
            raise GameError(
                f"{has} already had a turn in this inquiry, and a token cannot buy another."
            )
        if "token" in used:
            raise GameError(f"{has} already spent a token this round.")
        if not self.tokens[player]:
            then = "must wait for the next inquiry" if self.rounds_left else "only a last guess"
            raise GameError(f"{has} no tokens left, and {then}.")
        return "token"

    def may(self, player: str, action: Action) -> Cost | None:
        try:
            return self.cost(player, action)
        except GameError:
            return None


def start_event(
    players: Sequence[str], secret: RuleSet, *, cooperative: bool, blind: bool
) -> Event:
    return {
        "type": "start",
        "players": list(players),
        "rules": str(secret),
        "cooperative": cooperative,
        "blind": blind,
    }


def round_event(game: Game, cards: Sequence[Card], *, fixes: int | None = None) -> Event:
    """Stacks the cards, as the next round or as the correction of an earlier one."""
    if not cards:
        raise GameError("Type the cards too, such as KH QD 7S 7C.")
    stacked = {"cards": spell(cards), "ranking": str(Ranker(game.secret)(cards))}
    return (
        {"type": "round", **stacked}
        if fixes is None
        else {"type": "fix", "round": fixes, **stacked}
    )


def ask_event(
    player: str, question: str, reading: str, answer: bool, *, by_hand: bool = False
) -> Event:
    return {
        "type": "ask",
        "player": player,
        "question": question,
        "reading": reading,
        "answer": answer,
        "by_hand": by_hand,
    }


def guess_event(
    player: str, text: str, rules: RuleSet | None, correct: bool, *, by_hand: bool = False
) -> Event:
    return {
        "type": "guess",
        "player": player,
        "text": text,
        "rules": rules and str(rules),
        "correct": correct,
        "by_hand": by_hand,
    }


def replay(events: Sequence[Event]) -> Game:
    start, *rest = standing(events)
    players = start["players"]
    require_table(len(players))
    game = Game(
        secret=_parse(start["rules"]),
        cooperative=start["cooperative"],
        blind=start["blind"],
        hands=dict.fromkeys(players, HAND),
        tokens=dict.fromkeys(players, TOKENS),
        deck=len(DECK) - HAND * len(players),
    )
    return reduce(apply, rest, game)


def apply(game: Game, event: Event) -> Game:
    """The game after the event. Raises GameError if the rules do not allow it."""
    if game.over:
        raise GameError("The game is over.")
    match event["type"]:
        case "round":
            return _play(game, _round(event))
        case "fix":
            return _fix(game, event["round"], _round(event))
        case "ask":
            return _take_turn(game, event, event["question"], event["reading"], event["answer"])
        case "guess":
            game = _take_turn(game, event, event["text"], event["rules"], event["correct"])
            return replace(game, over=True, winner=event["player"]) if event["correct"] else game
        case "join":
            return _join(game, event["player"])
        case "leave":
            return _leave(game, event["player"])
        case "end":
            return replace(game, over=True)
    raise GameError("That is not something that happens in this game.")


def _round(event: Event) -> Round:
    cards = parse_cards(event["cards"])
    # One card is no stack, and is refused next as the wrong number of cards.
    return Round(cards, parse_stack(event["ranking"]) if len(cards) > 1 else ())


def _require_fresh(game: Game, new: Round, size: int, *, instead_of: int = 0) -> None:
    if len(new.cards) != size:
        which = f"Round {instead_of} had" if instead_of else "A round has"
        raise GameError(
            f"{which} {size} cards, one from each player, and that is {len(new.cards)}."
        )
    for number, played in enumerate(game.rounds, 1):
        for card in new.cards:
            if card in played.cards and number != instead_of:
                raise GameError(f"{card} was already played, in round {number}.")


def _play(game: Game, new: Round) -> Game:
    if not game.rounds_left:
        raise GameError("There are no rounds left. Take the last guesses, then type `end`.")
    seats = len(game.hands)
    _require_fresh(game, new, seats)
    game = replace(game, rounds=(*game.rounds, new))
    # Too few cards to go round are never dealt.
    if game.deck >= seats:
        return replace(game, deck=game.deck - seats)
    return replace(game, hands={player: held - 1 for player, held in game.hands.items()})


def _fix(game: Game, number: int, new: Round) -> Game:
    if not 1 <= number <= len(game.rounds):
        so_far = counted(len(game.rounds), "round")
        raise GameError(f"There is no round {number} to fix: the game has had {so_far}.")
    _require_fresh(game, new, len(game.rounds[number - 1].cards), instead_of=number)
    return replace(game, rounds=(*game.rounds[: number - 1], new, *game.rounds[number:]))


def _take_turn(game: Game, event: Event, text: str, reading: str | None, yes: bool) -> Game:
    action, player = event["type"], event["player"]
    cost = game.cost(player, action)
    turn = Turn(
        action,
        player,
        len(game.rounds),
        len(game.hands),
        cost,
        text,
        reading,
        yes,
        event["by_hand"],
    )
    tokens = {**game.tokens, player: game.tokens[player] - (cost == "token")}
    return replace(game, turns=(*game.turns, turn), tokens=tokens)


def _join(game: Game, player: str) -> Game:
    new_name(player, game.players)
    require_table(len(game.hands) + 1)
    if game.deck < HAND:
        raise GameError(f"A newcomer needs {HAND} cards, and the deck has {game.deck}.")
    tokens = {**game.tokens, player: game.tokens.get(player, TOKENS)}
    return replace(game, hands={**game.hands, player: HAND}, tokens=tokens, deck=game.deck - HAND)


def _leave(game: Game, player: str) -> Game:
    if player not in game.hands:
        raise GameError(f"{player} is not at the table.")
    require_table(len(game.hands) - 1)
    return replace(game, hands={name: held for name, held in game.hands.items() if name != player})


def dealt_hands(game: Game, deal: Sequence[Card]) -> dict[str, list[Card]]:
    """Everyone's cards, dealt from a deck in this order, if nobody has joined or left."""
    seats = len(game.hands)
    played = {card for past in game.rounds for card in past.cards}
    drawn = deal[: len(DECK) - game.deck]
    return {
        player: [c for c in drawn[seat::seats] if c not in played]
        for seat, player in enumerate(game.players)
    }
