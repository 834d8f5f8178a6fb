"""Guessable secrets, drawn at random."""

import itertools
import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TypeVar

from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.catalogue.choices import STYLES as STYLES
from rulelang.catalogue.choices import TOPICS as TOPICS
from rulelang.catalogue.choices import style_named, topics_named
from rulelang.catalogue.rules import EVERYDAY, ODDITIES, RuleKind, kind_of
from rulelang.catalogue.search import HARDEST
from rulelang.catalogue.shorter import has_shorter_equal
from rulelang.catalogue.topics import topics_of
from rulelang.checking.lookalikes import EVERY_CARD_TIES, simplest_wording
from rulelang.checking.repair import fails_at_a_glance
from rulelang.checking.verdict import is_guessable
from rulelang.errors import RuleLangError, listed, require_between, seed_of
from rulelang.language.combine import alike, are_opposite
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.transforms import Transform
from rulelang.language.tree import Aim, Distance, Filter, Rule, Trump
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import Rules, stacked
from rulelang.ranking.rounds import sample

T = TypeVar("T")

# The kinds are kept for several draws, or those that pass most easily would swamp the rest.
_DRAWS_A_KIND = 6
# After this many repeats in a row, it is worth counting how many secrets there are.
_PATIENCE = 500
_SEEDS = 1_000_000_000
_FAMILIES = (Transform, Filter, Trump, Aim)


@cache
def kinds() -> tuple[tuple[Rule, ...], ...]:
    """The everyday rules by kind. A kind is listed as often as it should be drawn."""
    by_kind: dict[RuleKind | None, list[Rule]] = {}
    for rule in EVERYDAY:
        by_kind.setdefault(kind_of(rule), []).append(rule)
    return tuple(
        tuple(kind) for kind in by_kind.values() for _ in range(1 if kind[0] in ODDITIES else 2)
    )


def generate(
    *,
    difficulty: int = 2,
    seed: int | None = None,
    players: int = 4,
    style: str = "classic",
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
) -> RuleSet:
    """A guessable secret of exactly `difficulty` rules. The same seed gives the same secret."""
    return draw(difficulty, seed, players, style, include, exclude)


def draw(
    difficulty: int,
    seed: int | None,
    players: int,
    style: str = "classic",
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    avoid: Collection[RuleSet | str] = (),
) -> RuleSet:
    """As `generate`, but unlike every secret in `avoid` for as long as another is left."""
    difficulty = require_between("difficulty", difficulty, 1, HARDEST)
    players = require_between("number of players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    wanted, banned = topics_named(include), topics_named(exclude)
    if style_named(style) == "kids":
        banned |= {"arithmetic", "primes", "multiples", "distance", "other-cards"}
    seed, used = seed_of(seed), set(map(str, avoid))
    dice = random.Random(None if seed is None else f"secret {seed}")
    repeat = None
    for _ in range(0 if wanted & banned else _PATIENCE):
        chosen = [_pick(kinds(), dice) for _ in range(difficulty)]
        for _ in range(_DRAWS_A_KIND):
            rules = _in_reading_order([_pick(kind, dice) for kind in chosen])
            topics = frozenset().union(*map(topics_of, rules))
            suits = wanted <= topics and not banned & topics
            if suits and _is_sayable(rules) and _is_fair(rules, players):
                repeat = RuleSet(rules)
                if str(repeat) not in used:
                    return repeat
    if repeat is None:
        raise RuleLangError(f"No such secret is about {listed(sorted(wanted))}.")
    return repeat


def generate_many(difficulty: int, seed: int, players: int) -> Iterator[tuple[int, RuleSet]]:
    """Secrets that all rank differently, each with the seed that gives it, until none is left."""
    dice = random.Random(f"seeds {seed_of(seed)}")
    given, total, repeats = _Behaviours(players), None, 0
    while len(given) != total:
        secret = generate(difficulty=difficulty, seed=seed, players=players)
        repeats += 1
        if given.add(rules_of(secret)):
            repeats = 0
            yield seed, secret
        elif repeats == _PATIENCE and total is None:
            total = _count_all(difficulty, players)
        seed = int(dice.random() * _SEEDS)


def _pick(items: Sequence[T], dice: random.Random) -> T:
    # Python promises the same numbers in every version only from random() itself.
    return items[int(dice.random() * len(items))]


def _in_reading_order(rules: Sequence[Rule]) -> Rules:
    return tuple(sorted(rules, key=lambda rule: [not isinstance(rule, f) for f in _FAMILIES]))


def _is_sayable(rules: Rules) -> bool:
    """Whether a person can work it out in their head, and no two rules are about the same cards."""
    transforms = sum(isinstance(rule, Transform) for rule in rules)
    if transforms > 1 or sum(isinstance(rule, Aim) for rule in rules) > 1:
        return False
    if transforms and any(isinstance(r, Distance) and isinstance(r.target, str) for r in rules):
        return False
    if sum(rule in ODDITIES or rule.reads_round for rule in rules) > 1:
        return False
    sets = [cards for rule in rules for cards in rule.sets]
    return not any(alike(a, b) or are_opposite(a, b) for a, b in itertools.combinations(sets, 2))


@lru_cache(maxsize=1 << 17)
def _is_fair(rules: Rules, players: int) -> bool:
    # Sets of three never run out, so no time is spent on those that would only just pass.
    return (
        not fails_at_a_glance(rules, strictly=len(rules) == HARDEST)
        and simplest_wording(rules)[0] == rules
        and is_guessable(rules, players)
        # The check cannot see that two cards are always equally close to their average.
        and not same(rules, EVERY_CARD_TIES.rules, players)
        and not has_shorter_equal(rules)
    )


def _count_all(difficulty: int, players: int) -> int:
    found = _Behaviours(players)
    for drawn in itertools.permutations(EVERYDAY, difficulty):
        if drawn == _in_reading_order(drawn) and _is_sayable(drawn) and _is_fair(drawn, players):
            found.add(drawn)
    return len(found)


class _Behaviours:
    """Rule sets, no two of which rank alike at this table."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._met: set[Rules] = set()
        self._alike: dict[int, list[Rules]] = {}
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def add(self, rules: Rules) -> bool:
        """Whether it was new."""
        if rules in self._met:
            return False
        self._met.add(rules)
        key = hash(stacked(rules, sample(self._players, 512)).tobytes())
        if any(same(rules, other, self._players) for other in self._alike.get(key, ())):
            return False
        self._alike.setdefault(key, []).append(rules)
        self._count += 1
        return True
