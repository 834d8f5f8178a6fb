"""Puzzles: a few stacks from which a secret can be worked out."""

import itertools
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rulelang.cards import DECK, Card, shuffled
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import HIGHEST
from rulelang.ranking.compare import differs, witness
from rulelang.ranking.compiler import Ranker, Rules, stacked
from rulelang.ranking.stacks import Stack, cards_of
from rulelang.search.edits import drops
from rulelang.solver.likelihood import rounds_of
from rulelang.solver.rivals import rivals

_ROUNDS_TRIED = 300
# A round is chosen against so many of the simplest rivals.
_LEADERS = 150
# One stack can rule out every rival, but nobody could read it. So a round rules out few: it is
# this far up the rounds tried, and a puzzle that comes out short or unfair is made again.
_PACE = 0.1
_ENOUGH_STACKS = 3
_ATTEMPTS = {1: 8, 2: 4}
# A person would think of a secret that takes so few more bits about as soon.
_AS_LIKELY = 1


@dataclass(frozen=True)
class Puzzle:
    """The stacks rule out every rival of no more effort, and none of them can be spared."""

    secret: RuleSet
    stacks: tuple[Stack, ...]

    @property
    def players(self) -> int:
        return len(cards_of(self.stacks[0]))

    def another(self, seen: Sequence[Stack]) -> Stack:
        """One more stack, from cards not yet shown while there are enough."""
        cards = _unseen(seen) if len(_unseen(seen)) >= self.players else DECK
        dealt = shuffled(cards, random.Random(f"{self.secret} {len(seen)}"))[: self.players]
        return Ranker(self.secret)(dealt).tiers

    def refuting(self, guess: RuleSet) -> Stack | None:
        """A new stack that the guess gets wrong, or None if the guess is correct."""
        own, other = rules_of(self.secret), rules_of(guess)
        cards = _telling(own, [other], self.stacks, self.players, random.Random(str(guess)))
        return Ranker(self.secret)(cards).tiers if cards else None


def make_puzzle(secret: RuleSet, players: int, seed: int) -> Puzzle:
    rules, rank, dice = rules_of(secret), Ranker(secret), random.Random(f"puzzle {seed}")
    # Those that leave a part out are rivals too, even where the solver does not know them.
    simpler = [(HIGHEST,), *(edit.rules for edit in drops(rules))]
    simpler = [other for other in simpler if witness(rules, other, players)]

    def left(stacks: Sequence[Stack]) -> list[Rules]:
        fitting = [other for other in simpler if all(_fits(other, stack) for stack in stacks)]
        if fitting or not stacks:
            return fitting
        return list(itertools.islice(rivals(rules, stacks, players), _LEADERS))

    def attempt() -> list[Stack]:
        stacks: list[Stack] = []
        while cards := _telling(rules, left(stacks), stacks, players, dice):
            stacks.append(rank(cards).tiers)
        for stack in list(stacks):
            if (others := [other for other in stacks if other != stack]) and not left(others):
                stacks = others
        return stacks or [rank(shuffled(DECK, dice)[:players]).tiers]

    def merit(stacks: list[Stack]) -> tuple[bool, bool, int]:
        is_fair = next(rivals(rules, stacks, players, _AS_LIKELY), None) is None
        return len(stacks) > 1, is_fair, min(len(stacks), _ENOUGH_STACKS)

    made = {}
    for _ in range(_ATTEMPTS.get(len(rules), 3)):
        stacks = attempt()
        made[merit(stacks)] = stacks
        if (True, True, _ENOUGH_STACKS) in made:
            break
    stacks = made[max(made)]
    return Puzzle(secret, tuple(sorted(stacks, key=lambda stack: _steepness(simpler, stack))))


def _fits(rules: Rules, stack: Stack) -> bool:
    return Ranker(RuleSet(rules))(cards_of(stack)).tiers == stack


def _unseen(seen: Sequence[Stack]) -> list[Card]:
    shown = {card for stack in seen for card in cards_of(stack)}
    return [card for card in DECK if card not in shown]


def _telling(
    rules: Rules, others: Sequence[Rules], seen: Sequence[Stack], players: int, dice: random.Random
) -> tuple[Card, ...] | None:
    """A round that rules out the first of the others, from cards not yet shown if they can."""
    if not others:
        return None
    for cards in (_unseen(seen), DECK):
        if len(cards) >= players:
            rounds = rounds_of(shuffled(cards, dice)[:players] for _ in range(_ROUNDS_TRIED))
            own = stacked(rules, rounds)
            refutes = np.array([differs(own, stacked(other, rounds)) for other in others])
            if len(useful := np.flatnonzero(refutes[0])):
                # Of equals, the one with most tiers has most to read.
                ruled_out = refutes[:, useful].sum(axis=0) * len(DECK) - own[:, useful].max(axis=0)
                gentlest_first = useful[ruled_out.argsort(kind="stable")]
                return rounds.round(int(gentlest_first[int(len(useful) * _PACE)]))
    return witness(rules, others[0], players)


def _steepness(simpler: Sequence[Rules], stack: Stack) -> tuple[bool, int, int]:
    """A surprise comes first, and one idea at work before several at once."""
    at_work = sum(not _fits(other, stack) for other in simpler)
    return _fits((HIGHEST,), stack), at_work, -len(stack)
