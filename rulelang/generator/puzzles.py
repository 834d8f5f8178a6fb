"""Puzzles: a few stacks from which a secret can be worked out."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from rulelang.cards import DECK, Card, shuffled
from rulelang.catalogue.pools import solver_pool
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import HIGHEST
from rulelang.ranking.compare import differs, witness
from rulelang.ranking.compiler import Ranker, Rules, stacked
from rulelang.ranking.stacks import Stack, Stacks, as_arrays, cards_of
from rulelang.search.edits import drops
from rulelang.search.pool import HARDEST
from rulelang.search.search import Found
from rulelang.solver.likelihood import rounds_of
from rulelang.solver.rivals import Rivals

_ROUNDS_TRIED = 300
# A round is chosen against so many of the simplest rivals, from among so many wordings.
_LEADERS, _WORDINGS = 150, 1_000
# One stack can rule out every rival, but nobody could read it. So a round rules out few: it is
# this far up the rounds tried, and a puzzle that comes out short or unfair is made again.
_PACE = 0.1
_ENOUGH_STACKS = 3
_ATTEMPTS = {1: 8, 2: 4}
# A person would think of a secret that takes so few more bits about as soon.
_AS_LIKELY = 1
# Work is counted in steps, of which choosing a round is one. After half of them no new attempt is
# begun, and after all of them each round rules out as many rivals as it can.
_MOST_STEPS, _STEPS_A_SEARCH = 60, 2
# After so many searches for the stacks that can be spared, all are kept.
_MOST_TRIMS = 12


@dataclass(frozen=True)
class Puzzle:
    """The stacks rule out every rival of no more effort, and as a rule none can be spared."""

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
    maker = _Maker(secret, players, random.Random(f"puzzle {seed}"))
    made = {}
    for _ in range(_ATTEMPTS.get(len(secret), 3)):
        stacks = maker.without_spare_stacks(maker.stacks_against_every_rival())
        made[maker.merit(stacks)] = stacks
        if (True, True, _ENOUGH_STACKS) in made or maker.steps > _MOST_STEPS // 2:
            break
    return Puzzle(secret, tuple(sorted(made[max(made)], key=maker.steepness)))


class _Maker:
    """A search is the slow step, so the rivals that one finds are used until few are left."""

    def __init__(self, secret: RuleSet, players: int, dice: random.Random) -> None:
        self._rules, self._rank = rules_of(secret), Ranker(secret)
        self._players, self._dice = players, dice
        self._rivals = Rivals(self._rules, players)
        # Those that leave a part out are rivals too, even where the solver does not know them.
        simpler = [(HIGHEST,), *(edit.rules for edit in drops(self._rules))]
        self._simpler = [other for other in simpler if witness(self._rules, other, players)]
        self._met = np.zeros((0, HARDEST), np.int16)
        self._chosen = 0

    @property
    def steps(self) -> int:
        return self._chosen + _STEPS_A_SEARCH * self._rivals.searches

    def _search(self, stacks: Sequence[Stack]) -> Found:
        found = self._rivals.fitting(stacks)
        self._met = np.concatenate([self._met, found.rows])
        return found

    def stacks_against_every_rival(self) -> list[Stack]:
        stacks: list[Stack] = []
        simpler, rows, complete = self._simpler, self._met[:0], False
        while True:
            if stacks and not (simpler or complete) and len(rows) < _LEADERS:
                rows, complete = self._search(stacks)
            others = simpler or list(islice(self._rivals.behaviours(rows[:_WORDINGS]), _LEADERS))
            pace = _PACE if self.steps < _MOST_STEPS else 1.0
            cards = _telling(self._rules, others, stacks, self._players, self._dice, pace)
            if not cards:
                return stacks or [self._rank(shuffled(DECK, self._dice)[: self._players]).tiers]
            stacks.append(stack := self._rank(cards).tiers)
            self._chosen += 1
            simpler = [other for other in simpler if _fits(other, stack)]
            rows = solver_pool().narrow(rows, *as_arrays([stack]))

    def without_spare_stacks(self, stacks: list[Stack]) -> list[Stack]:
        """Drops all that the rivals met so far allow. If a new one then fits, it starts again."""
        for _ in range(_MOST_TRIMS):
            kept = self._needed(stacks)
            if kept == stacks or not len(self._search(kept).rows):
                return kept
        return stacks

    def _needed(self, stacks: list[Stack]) -> list[Stack]:
        """The stacks, less each in turn that no rival met so far needs to rule it out."""
        rounds = rounds_of(map(cards_of, stacks))
        own = stacked(self._rules, rounds)
        of_simpler = [differs(own, stacked(other, rounds)) for other in self._simpler]
        refutes = np.vstack([solver_pool().misses(self._met, Stacks(rounds, own)), *of_simpler])
        left, kept = refutes.sum(axis=1), list(stacks)
        for stack, refuted in zip(stacks, refutes.T, strict=True):
            if len(kept) > 1 and (left[refuted] > 1).all():
                kept.remove(stack)
                left -= refuted
        return kept

    def merit(self, stacks: list[Stack]) -> tuple[bool, bool, int]:
        is_fair = not len(self._rivals.fitting(stacks, _AS_LIKELY).rows)
        return len(stacks) > 1, is_fair, min(len(stacks), _ENOUGH_STACKS)

    def steepness(self, stack: Stack) -> tuple[bool, int, int]:
        """A surprise comes first, and one idea at work before several at once."""
        at_work = sum(not _fits(other, stack) for other in self._simpler)
        return _fits((HIGHEST,), stack), at_work, -len(stack)


def _fits(rules: Rules, stack: Stack) -> bool:
    return Ranker(RuleSet(rules))(cards_of(stack)).tiers == stack


def _unseen(seen: Sequence[Stack]) -> list[Card]:
    shown = {card for stack in seen for card in cards_of(stack)}
    return [card for card in DECK if card not in shown]


def _telling(
    rules: Rules,
    others: Sequence[Rules],
    seen: Sequence[Stack],
    players: int,
    dice: random.Random,
    pace: float = _PACE,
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
                at = min(int(len(useful) * pace), len(useful) - 1)
                return rounds.round(int(gentlest_first[at]))
    return witness(rules, others[0], players)
