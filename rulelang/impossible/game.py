"""The public face of the engine: `rulelang.Game` and `rulelang.bot`."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from types import MappingProxyType
from typing import Any, Self, cast

from rulelang.arguments import seed_of
from rulelang.cards import Card, parse_cards
from rulelang.errors import GameError, RuleLangError
from rulelang.games import kinds
from rulelang.games.driver import Role, Who
from rulelang.games.names import find_player, seated
from rulelang.games.seats import Join, Leave
from rulelang.games.store import Store
from rulelang.impossible import actions, engine, story, telling
from rulelang.impossible import view as views
from rulelang.impossible.actions import Ask, End, GetHint, Guess, Pass, Play, Ruled, StackRound
from rulelang.impossible.bots import Strategy, require_level
from rulelang.impossible.new_secret import Wish
from rulelang.language.ruleset import RuleSet
from rulelang.ranking.compiler import Ranking, as_rule_set, stack_text
from rulelang.wording import quoted

# What a bot chooses, for `Game.act`. What is inside one is private.
Move = Play | Ask | Guess | Pass


@dataclass(frozen=True)
class Turn:
    """A question ("ask") or a guess ("guess"), made after that round, and how it was read.

    `answer` is None if it is not yours to know. Under the helpful house rule a wrong guess has
    `rules_right`, and `fits`, which is whether it agreed with every stack so far. Until a last call
    is over, the `text` and `reading` of another player's winning or last guess are empty.
    """

    player: str
    action: str
    text: str
    answer: bool | None
    rules_right: int | None
    fits: bool | None
    reading: str
    round: int


@dataclass(frozen=True)
class View:
    """All that one player, or the whole table, knows. The secret is None until the game is over."""

    hand: tuple[Card, ...]
    stacks: tuple[Ranking, ...]
    tokens: Mapping[str, int]
    turns: tuple[Turn, ...]
    difficulty: int
    waiting_for: tuple[str, ...]
    over: bool
    winner: str | None
    secret: RuleSet | None
    also_right: tuple[str, ...]
    _whole: views.View = field(repr=False, compare=False)

    def __reduce__(self) -> tuple[object, tuple[views.View]]:
        return _view, (self._whole,)

    def to_dict(self) -> dict[str, Any]:
        """The view as plain JSON data."""
        return {
            "hand": list(map(str, self.hand)),
            "stacks": list(map(str, self.stacks)),
            "tokens": dict(self.tokens),
            "turns": list(map(asdict, self.turns)),
            "difficulty": self.difficulty,
            "waiting_for": list(self.waiting_for),
            "over": self.over,
            "winner": self.winner,
            "secret": self.secret and str(self.secret),
            "also_right": list(self.also_right),
        }


def _turn(turn: story.Turn) -> Turn:
    told = turn.answer, turn.rules_right, turn.fits
    return Turn(turn.player, turn.action, turn.text, *told, turn.wording, turn.after)


def _view(whole: views.View) -> View:
    return View(
        hand=whole.hand,
        # The table sees the stack, and not whether its top cards were out.
        stacks=tuple(Ranking(stack, stack[0]) for stack in whole.stacks),
        tokens=MappingProxyType(whole.tokens),
        turns=tuple(map(_turn, whole.turns)),
        difficulty=whole.settings.difficulty,
        waiting_for=tuple(who.value if isinstance(who, Role) else who for who in whole.waiting_for),
        over=whole.over,
        winner=whole.winner,
        secret=whole.secret,
        also_right=whole.also_right,
        _whole=whole,
    )


class Game:
    """A game of Impossible Poker with the computer as RuleMaster. Any thread may call it.

    With no `secret`, one of `difficulty` rules is drawn. What the rules do not allow now raises
    GameError, and changes nothing. With `last_call`, a correct guess wins, but the game is over
    only once each other player has made one free, private guess or has declined.
    """

    def __init__(
        self,
        players: Iterable[str],
        *,
        secret: RuleSet | str | None = None,
        difficulty: int = 2,
        seed: int | None = None,
        cooperative: bool = False,
        real_deck: bool = False,
        helpful: bool | None = None,
        last_call: bool = False,
        save: bool = False,
    ) -> None:
        names, seed = seated(players), seed_of(seed)
        store = Store() if save else None
        if secret is None:
            secret = Wish().secret(difficulty, len(names), seed, store)
        setup = engine.Setup(
            players=names,
            secret=as_rule_set(secret),
            blind=True,
            real_deck=bool(real_deck),
            cooperative=bool(cooperative),
            helpful=None if helpful is None else bool(helpful),
            last_call=bool(last_call),
            seed=seed,
        )
        kind = kinds.REFEREE if real_deck else kinds.PROGRAM
        self._table = engine.start(setup, store, kind)

    @classmethod
    def resume(cls, id: int) -> Self:
        """The saved game with that id, which goes on being saved."""
        saved = Store().game(id)
        if saved.head.kind not in kinds.IMPOSSIBLE:
            raise GameError(f"Game {saved.head.id} is not a game of Impossible Poker.")
        game = cls.__new__(cls)
        game._table = engine.resume(saved)
        return game

    @property
    def id(self) -> int | None:
        """None unless the game is saved."""
        return self._table.id

    def view(self, player: str | None = None) -> View:
        return _view(self._table.view(Role.TABLE if player is None else self._named(player)))

    def play(self, player: str, card: Card | str) -> None:
        """Plays one card. The round is stacked when its last card is in."""
        cards = parse_cards([card])
        if len(cards) != 1:
            raise GameError(f"A player plays one card in a round, not {len(cards)}.")
        self.act(player, Play(cards[0]))

    def stack(self, cards: str | Iterable[Card | str]) -> Ranking:
        """Stacks a real deck's round, all at once."""
        seen = self._act(Role.TABLE, StackRound(parse_cards(cards)))
        assert seen is not None
        return _view(seen).stacks[-1]

    def ask(self, player: str, question: str, *, answer: bool | None = None) -> Turn | None:
        """None if the question needs a person, which costs nothing.

        `answer` is that person's ruling, on any text, and then the turn has its usual cost.
        """
        if answer is not None:
            return self._ruled(player, "ask", question, answer)
        seen = self._act(self._named(player), Ask(question))
        return _turn(seen.turns[-1]) if seen else None

    def guess(self, player: str, rules: RuleSet | str, *, correct: bool | None = None) -> Turn:
        """Raises RuleError if the guess cannot be read, which costs nothing.

        `correct` is a person's ruling, on any text, in place of the computer's.
        """
        text = str(rules) if isinstance(rules, RuleSet) else rules
        if correct is not None:
            return self._ruled(player, "guess", text, correct)
        seen = self._act(self._named(player), Guess(text))
        assert seen is not None
        return _turn(seen.turns[-1])

    def act(self, player: str, action: object) -> None:
        """Makes a move that a bot chose."""
        if not isinstance(action, Move):
            raise RuleLangError(f"Expected a move from a bot, not {type(action).__name__}.")
        self._act(self._named(player), action)

    def decline(self, player: str) -> None:
        """Passes a last guess or a last call."""
        self._act(self._named(player), Pass())

    def hint(self, player: str) -> str:
        """The next hint for that player. Raises GameError where the game has no hints."""
        seen = self._act(self._named(player), GetHint())
        assert seen is not None
        return telling.hint(seen.hints[-1], stack_text)

    def join(self, player: str) -> None:
        """Deals a latecomer in. A name that has left comes back to its own answers and tokens."""
        self._act(Role.TABLE, Join(player))

    def leave(self, player: str) -> None:
        self._act(Role.TABLE, Leave(self._named(player)))

    def end(self) -> None:
        """Gives up, or closes the last guesses or a last call, and so reveals the secret."""
        if not self._table.view().over:
            self._act(Role.TABLE, End())

    def _ruled(self, player: str, action: story.TurnKind, text: str, yes: object) -> Turn:
        if yes not in (True, False):
            raise GameError(f"A ruling is True or False, not {quoted(yes)}.")
        name = self._named(player)
        seen = self._act(Role.RULEMASTER, Ruled(name, action, text, bool(yes)))
        assert seen is not None
        return _turn(self._table.view(name).turns[len(seen.turns) - 1])

    def _named(self, player: str) -> str:
        return find_player(player, self._table.view().players)

    def _act(self, actor: Who, action: actions.Action) -> views.View | None:
        if isinstance(action, Ask | Guess) and not self._table.view().settings.blind:
            raise GameError(
                "A person is this game's RuleMaster, so a program cannot take its turns."
            )
        seen = self._table.act(actor, action)
        self._table.let_bots_move()
        return seen


class Bot:
    """A computer player, made by `bot`."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy

    def move(self, view: View) -> Move | None:
        """Its next move, for `Game.act`, or None if it has nothing to do."""
        if not isinstance(view, View):
            raise RuleLangError(f"This bot moves from a rulelang.View, not from {quoted(view)}.")
        return cast(Move | None, self._strategy.move(view._whole))


def bot(level: str, *, seed: int | None = None) -> Bot:
    """An "easy", "medium" or "strong" player. The same seed and view give the same move."""
    require_level(level)
    seed = seed_of(seed)
    return Bot(Strategy(level, str(random.SystemRandom().random() if seed is None else seed)))
