"""Impossible Poker at a table that plays game after game."""

from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.games import kinds
from rulelang.games.store import Store
from rulelang.games.table import Game, Lineup
from rulelang.impossible import engine
from rulelang.impossible.new_secret import Wish
from rulelang.language.ruleset import RuleSet


def table_size(lineup: Lineup) -> int:
    """What a secret is drawn and checked for, even while people come and go."""
    return max(FEWEST_PLAYERS, min(MOST_PLAYERS, len(lineup.players)))


def drawn_secret(lineup: Lineup, store: Store) -> RuleSet:
    choices = lineup.choices
    wish = Wish(choices.style, choices.include, choices.exclude)
    return wish.secret(choices.difficulty, table_size(lineup), store=store)


def is_helpful(lineup: Lineup) -> bool:
    choices, people = lineup.choices, len(lineup.players) - len(lineup.bots)
    return engine.is_helpful(choices.helpful, cooperative=choices.cooperative, people=people)


def has_last_call(lineup: Lineup) -> bool:
    """Unless it was chosen, it is on wherever two people or more compete."""
    choices, people = lineup.choices, len(lineup.players) - len(lineup.bots)
    is_wanted = people > 1 if choices.last_call is None else choices.last_call
    return is_wanted and not choices.cooperative


def start(
    lineup: Lineup,
    store: Store,
    secret: RuleSet | engine.OwnWords | None = None,
    *,
    held_back: bool = False,
) -> engine.Table:
    """A game that is `held_back` shows its secret only when its table is stopped."""
    setup = engine.Setup(
        players=lineup.players,
        secret=secret or drawn_secret(lineup, store),
        blind=lineup.rulemaster is None,
        real_deck=lineup.choices.real_deck,
        cooperative=lineup.choices.cooperative,
        helpful=lineup.choices.helpful,
        last_call=has_last_call(lineup),
        held_back=held_back,
        bots=lineup.bots,
        rulemaster=lineup.rulemaster,
    )
    return engine.start(setup, store, kinds.PHONES)


GAME = Game("Impossible Poker", True, lambda choices: choices.level, start, engine.resume)
