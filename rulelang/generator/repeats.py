"""Secrets that a table would feel it had met before."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from rulelang.catalogue.player_ideas import ideas_in
from rulelang.catalogue.pools import solver_pool
from rulelang.errors import RuleError
from rulelang.language.printer import rule_text
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import Rule
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND, Array, finished, sample
from rulelang.search.comparer import GLANCE, own_stacks

_NEAR = 0.75
# No rule comes twice in so many secrets.
_IN_A_ROW = 5
# Reading a rule takes a millisecond or two, so only so many that the solver lacks are read.
_MOST_READ = 400
_NUMBER = re.compile(r"\b(\d+|[AKQJ])\b")
_ONE_OF_SEVERAL = {
    "SUIT": r"hearts?|spades?|diamonds?|clubs?",
    "COLOUR": r"red|black",
    "PARITY": r"odd|even",
    "RANK": r"(an? )?(ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king)(e?s)?",
    "WAY": r"up$|down$",
}
_VARIES = re.compile("|".join(rf"\b(?P<{n}>{words})\b" for n, words in _ONE_OF_SEVERAL.items()))


@lru_cache(maxsize=4096)
def _without_numbers(rule: Rule) -> str:
    return _NUMBER.sub("N", rule_text(rule))


@lru_cache(maxsize=4096)
def shape_of(rule: Rule) -> str:
    """The same for rules that differ only in a number, a rank, a suit or a colour."""
    return _VARIES.sub(lambda word: word.lastgroup or "", _without_numbers(rule))


def _coded(tiers: Array) -> Array:
    """A number for how each round is stacked."""
    size = tiers.shape[-2]
    codes = np.zeros(tiers[..., 0, :].shape, np.min_scalar_type(size**size))
    for seat in range(size):
        codes = codes * size + tiers[..., seat, :]
    return codes


@lru_cache(maxsize=16)
def _stacks(rules: Rules, players: int) -> Array:
    return finished(_coded(own_stacks(rules, sample(players, GLANCE))))


class Likeness(IntEnum):
    """Each takes in those after it."""

    SHAPE = 0
    NEAR = 1
    SAME = 2


class Given:
    """The secrets given so far."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._keys: set[object] = set()
        self._table = np.zeros((0, GLANCE), np.uint8)

    def _keys_of(self, rules: Rules) -> Iterator[object]:
        """One for each likeness."""
        yield "shape", frozenset(map(shape_of, rules))
        yield frozenset(map(_without_numbers, rules))
        yield _stacks(rules, self._players).tobytes()

    def add(self, rules: Rules) -> None:
        self._keys.update(self._keys_of(rules))
        self._table = np.vstack([self._table, _stacks(rules, self._players)])

    def has(self, rules: Rules, likeness: Likeness) -> bool:
        if not self._keys.isdisjoint(islice(self._keys_of(rules), likeness, None)):
            return True
        if likeness == Likeness.SAME:
            return False
        # Counting bits is several times quicker than counting booleans.
        alike = np.packbits(self._table == _stacks(rules, self._players)).view(np.uint64)
        counts = np.bitwise_count(alike).reshape(-1, GLANCE // 64).T.copy().sum(axis=0)
        return bool((counts >= _NEAR * GLANCE).any())


class Echoes(NamedTuple):
    """How much of a secret was met lately. A rule is worse than any number of ideas."""

    rules: int
    ideas: int


class Lately:
    """The rules of the last few secrets, and the ideas of the very last."""

    def __init__(self, secrets: Iterable[Rules] = ()) -> None:
        self._secrets = tuple(secrets)[1 - _IN_A_ROW :]
        self._rules = {_behaviour(rule) for rules in self._secrets for rule in rules}
        self._ideas = ideas_in(self._secrets[-1] if self._secrets else ())

    def after(self, rules: Rules) -> "Lately":
        return Lately((*self._secrets, rules))

    def echoes(self, rules: Rules) -> Echoes:
        again = sum(_behaviour(rule) in self._rules for rule in rules) if self._rules else 0
        return Echoes(again, len(self._ideas & ideas_in(rules)))


@lru_cache(maxsize=4096)
def _behaviour(rule: Rule) -> bytes:
    """The same for "only red cards can win" and "black cards cannot win"."""
    return _stacks((rule,), CARDS_A_ROUND).tobytes()


class Played:
    """Earlier secrets, oldest first. There may be thousands, known by how they stack a sample."""

    def __init__(self, secrets: Sequence[RuleSet | str], players: int) -> None:
        self._players, self._stacks = players, set[bytes]()
        pool, rows, read = solver_pool(), [], _read(secrets)
        self.lately = Lately(reversed(read[:_IN_A_ROW]))
        for rules in read:
            if row := pool.row(rules):
                rows.append(row)
            else:
                self._stacks.add(_stacks(rules, players).tobytes())
        if rows:
            rounds = sample(players, GLANCE)
            for _, tiers in pool.tiers(np.array(rows, np.int16), rounds):
                self._stacks.update(codes.tobytes() for codes in _coded(tiers))

    def has(self, rules: Rules) -> bool:
        return bool(self._stacks) and _stacks(rules, self._players).tobytes() in self._stacks


def _read(secrets: Sequence[RuleSet | str]) -> list[Rules]:
    """The latest first, and each once, since a class shares one. The unreadable are left out."""
    found, unread = [], _MOST_READ
    for secret in dict.fromkeys(s if isinstance(s, str) else rules_of(s) for s in secrets[::-1]):
        if not isinstance(secret, str):
            found.append(secret)
            continue
        lines = secret.split("\n")
        if all(line in _by_text() for line in lines):
            found.append(tuple(map(_by_text().__getitem__, lines)))
        elif unread > 0:
            from rulelang.english.rules.parse import parse

            unread -= len(lines)
            with suppress(RuleError):
                found.append(rules_of(parse(secret)))
    return found


@cache
def _by_text() -> dict[str, Rule]:
    return {rule_text(rule): rule for rule in solver_pool().rules}
