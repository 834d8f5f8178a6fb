"""The solver's difficulty: how many rounds it needs to find a secret."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from rulelang.cards import DECK, shuffled
from rulelang.catalogue.search import HARDEST, everyday_pool, fitting
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import Ranker, Rules, stacked
from rulelang.ranking.rounds import sample
from rulelang.ranking.stacks import Stack, Stacks, cards_of
from rulelang.solving.odds import MOST_CHECKED, favourite
from rulelang.solving.solve import distinct, fits

_QUICK = 3_000_000
# Only so many of the simplest fits are sorted into behaviours.
_MOST_FITS = 3_000


class Simulation(NamedTuple):
    """The rounds that each game took, or None where the deck ran out first."""

    rounds: tuple[int | None, ...]
    rounds_in_a_game: int


def catalogue_size(secret: RuleSet, players: int = 4) -> int | None:
    """The fewest everyday rules that rank like the secret, or None if no three do."""
    rules, pool = rules_of(secret), everyday_pool()
    rounds = sample(players, 512)
    rows = fitting(pool, range(1, HARDEST + 1), [Stacks(rounds, stacked(rules, rounds))])
    found = sorted(map(pool.rule_set, rows), key=len)
    return next((len(other) for other in found[:50] if same(rules, other, players)), None)


def random_game(secret: RuleSet, players: int, dice: random.Random) -> list[Stack]:
    deck, rank = shuffled(DECK, dice), Ranker(secret)
    return [
        rank(deck[at : at + players]).tiers for at in range(0, len(DECK) - players + 1, players)
    ]


def rounds_needed(secret: RuleSet, seen: Sequence[Stack], difficulty: int) -> int | None:
    """The first round after which the secret is the solver's best candidate, and stays so."""
    needed = None
    for count in range(len(seen), 0, -1):
        if not _leads(rules_of(secret), seen[:count], difficulty):
            break
        needed = count
    return needed


def _leads(secret: Rules, seen: Sequence[Stack], difficulty: int) -> bool:
    size = len(cards_of(seen[-1]))
    rows = fits(seen, difficulty)
    rows, _ = distinct(rows[:_MOST_FITS], size, difficulty, _QUICK)
    found = list(map(everyday_pool().rule_set, rows[:MOST_CHECKED]))
    return bool(found) and same(secret, favourite(found), size)


def simulate(secret: RuleSet, players: int, games: int) -> Simulation | None:
    """Games of random cards and no questions. None if the solver does not know such a rule."""
    difficulty = catalogue_size(secret, players)
    if difficulty is None:
        return None
    dice = random.Random(0)
    needed = (
        rounds_needed(secret, random_game(secret, players, dice), difficulty) for _ in range(games)
    )
    return Simulation(tuple(needed), len(DECK) // players)
