"""Chooses a puzzle's stacks: first some that teach each rule, then enough to leave one answer."""

import random
from collections.abc import Iterable, Sequence

import numpy as np

from rulelang.cards import ACE, DECK, INDEX, Card
from rulelang.catalogue.pools import solver_pool
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import HIGHEST, Among, Filter, If, Rule, Trump
from rulelang.puzzles.puzzle import Puzzle, puzzle_from
from rulelang.ranking.compare import differs, witness
from rulelang.ranking.compiler import Ranker, Rules, stacked
from rulelang.ranking.rounds import Array, Rounds, deal
from rulelang.ranking.stacks import Stack, Stacks, cards_of
from rulelang.search.edits import can_stand, drops, nudges, slots
from rulelang.search.pool import HARDEST
from rulelang.solver.likelihood import rounds_of
from rulelang.solver.rivals import Rivals

Round = tuple[Card, ...]

_FEWEST_STACKS, _SHOWINGS = 3, 2
# A round is the best of so many, or of fewer if there are many rivals to try each on.
_MOST_DEALT, _MOST_TRIALS = 4_000, 150_000
# Of very many rivals, only so many have a say in the choice.
_LEADERS = 300
# After so many searches for the stacks that can be spared, all are kept.
_MOST_TRIMS = 4


def make_puzzle(secret: RuleSet, players: int, seed: int) -> Puzzle:
    """No other secret that the solver knows, of so many rules or fewer, fits all the stacks."""
    maker = _Maker(rules_of(secret), players, random.Random(f"puzzle {seed}"))
    lessons = maker.lessons()
    rounds = maker.trimmed(maker.with_one_answer(lessons), keep=len(lessons))
    return puzzle_from(secret, maker.in_teaching_order(rounds, len(lessons)))


def rough_puzzle(secret: RuleSet, players: int, seed: int) -> Puzzle:
    """Some stacks of an unguessable secret, for which one answer could take dozens."""
    rounds = _Maker(rules_of(secret), players, random.Random(f"puzzle {seed}")).lessons()
    rank = Ranker(secret)
    for _ in range(_FEWEST_STACKS):
        rounds.append(another_round(secret, [rank(cards).tiers for cards in rounds]))
    return puzzle_from(secret, rounds)


def another_round(secret: RuleSet, seen: Sequence[Stack], against: RuleSet | None = None) -> Round:
    """A new round that is easy to read, and that a wrong guess gets wrong."""
    rules, shown = rules_of(secret), list(map(cards_of, seen))
    players, other = len(shown[0]), rules_of(against) if against else (HIGHEST,)
    deals = _Deals(rules, deal(players, _MOST_DEALT, random.Random(f"{secret} {len(seen)}")))
    tells = deals.refute(other) & deals.are_new(shown)
    if against and not tells.any() and (rare := witness(rules, other, players)):
        return rare
    return deals.best(shown, tells)


def _look_alikes(rules: Rules) -> dict[Rules, int]:
    """What a person would try, even if the solver would not, and how many stacks must refute it."""
    near = [(HIGHEST,), *(edit.rules for edit in (*drops(rules), *nudges(rules)))]
    near += [at.put(rules, new) for at in slots(rules) for new in _other_fates(at.rule(rules))]
    twice = [without(rules, at) for at in range(len(rules))]
    for at, rule in enumerate(rules):
        # A condition has to be seen to hold, and to fail.
        branches = (rule.then, rule.otherwise) if isinstance(rule, If) else ()
        always = ((*rules[:at], *branch, *rules[at + 1 :]) for branch in branches if branch)
        twice += filter(can_stand, always)
    once = (other for other in near if other and can_stand(other))
    return dict.fromkeys(once, 1) | dict.fromkeys(twice, _SHOWINGS)


def _other_fates(rule: Rule) -> list[Rule]:
    """Only a tie tells "cannot win" from "rank last", or "only ... can win" from "always win"."""
    if isinstance(rule, Filter):
        return [Trump(rule.cards, rule.keeps)]
    return [Filter(rule.cards, rule.first)] if isinstance(rule, Trump) else []


def without(rules: Rules, at: int) -> Rules:
    """An order "among" some cards goes too, if it needs that rule to set them apart."""
    rest = rules[:at] + rules[at + 1 :]
    if not can_stand(rest):
        rest = tuple(rule for rule in rest if not isinstance(rule, Among))
    return rest or (HIGHEST,)


def _marked(cards: Iterable[Card]) -> Array:
    marks = np.zeros(len(DECK), bool)
    marks[[INDEX[card] for card in cards]] = True
    return marks


class _Deals:
    """Rounds to choose from, as the secret stacks them."""

    def __init__(self, rules: Rules, rounds: Rounds) -> None:
        self.stacks = Stacks(rounds, stacked(rules, rounds))
        self.rounds, self.tiers = self.stacks
        # `[rule, round]`: whether leaving that rule out changes the stack.
        self.shows = np.array([self.refute(without(rules, at)) for at in range(len(rules))])
        self.surprises = self.refute((HIGHEST,))

    def refute(self, other: Rules) -> Array:
        return differs(self.tiers, stacked(other, self.rounds))

    def are_new(self, shown: Sequence[Round]) -> Array:
        found = np.ones(self.rounds.count, bool)
        for cards in shown:
            found &= ~_marked(cards)[self.rounds.cards].all(axis=0)
        return found

    def best(self, shown: Sequence[Round], *wishes: Array) -> Round:
        """The new one that is best by the first wish, then by the next, then easiest to read."""
        again = _marked(card for cards in shown for card in cards)[self.rounds.cards].sum(axis=0)
        # More tiers have more to read, and new cards keep a chance likeness from misleading.
        plainness = self.tiers.max(axis=0).astype(int) - again
        order = np.lexsort((plainness, self.surprises, *reversed(wishes), self.are_new(shown)))
        return self.rounds.round(int(order[-1]))


class _Maker:
    def __init__(self, rules: Rules, players: int, dice: random.Random) -> None:
        self._rules, self._players, self._dice = rules, players, dice
        self._rivals = Rivals(rules, players, any_effort=True)
        self._owed = _look_alikes(rules)
        self._met = np.zeros((0, HARDEST), np.int16)

    def _deal(self, count: int = _MOST_DEALT) -> _Deals:
        return _Deals(self._rules, deal(self._players, count, self._dice))

    def _these(self, rounds: Sequence[Round]) -> _Deals:
        return _Deals(self._rules, rounds_of(rounds))

    def _search(self, rounds: Sequence[Round]) -> tuple[Array, bool]:
        rank = Ranker(RuleSet(self._rules))
        found = self._rivals.fitting([rank(cards).tiers for cards in rounds])
        self._met = np.concatenate([self._met, found.rows])
        return found

    def lessons(self) -> list[Round]:
        """For each rule, a round in which it shows with as few of the others as can be."""
        deals, rounds = self._deal(), list[Round]()
        alone = -deals.shows.sum(axis=0)
        # To a newcomer, a low ace looks like a clue.
        no_ace = ~_marked(card for card in DECK if card.rank == ACE)[deals.rounds.cards].max(axis=0)
        for at, shows in enumerate(deals.shows):
            otherwise = stacked(without(self._rules, at), deals.rounds)
            picks_winner = differs(deals.tiers == 0, otherwise == 0)
            rounds.append(deals.best(rounds, shows, deals.surprises, alone, picks_winner, no_ace))
        return rounds

    def with_one_answer(self, rounds: list[Round]) -> list[Round]:
        """A search is the slow step, so the rivals that one finds are used until few are left."""
        rounds, rows, complete, few = list(rounds), self._met[:0], False, 0
        while True:
            if len(rows) <= few and not complete:
                rows, complete = self._search(rounds)
                few = _LEADERS if len(rows) > _LEADERS else 0
            if not (cards := self._next_round(rounds, rows)):
                return rounds
            rounds.append(cards)
            rows = solver_pool().narrow(rows, self._these([cards]).stacks)

    def _next_round(self, rounds: list[Round], rows: Array) -> Round | None:
        pool, so_far = solver_pool(), self._these(rounds)
        against = {other: int(so_far.refute(other).sum()) for other in self._owed}
        owed = [other for other, times in self._owed.items() if against[other] < times]
        leaders = rows[:: len(rows) // _LEADERS + 1]
        deals = self._deal(min(_MOST_DEALT, _MOST_TRIALS // (len(leaders) + 1)))
        ruled_out = pool.misses(leaders, deals.stacks).sum(axis=0) + sum(map(deals.refute, owed))
        if (ruled_out * deals.are_new(rounds)).any():
            return deals.best(rounds, ruled_out, deals.shows.max(axis=0))
        for row in rows:
            if rare := witness(self._rules, pool.rule_set(row), self._players):
                return rare
        for other in owed:
            if not against[other] and (rare := witness(self._rules, other, self._players)):
                return rare
            # It is the secret in other words, or so nearly that one stack must do.
            self._owed[other] = against[other]
        return deals.best(rounds, deals.shows.max(axis=0)) if len(rounds) < _FEWEST_STACKS else None

    def trimmed(self, rounds: list[Round], keep: int) -> list[Round]:
        """Drops all that the rivals met so far allow. If a new one then fits, it starts again."""
        for _ in range(_MOST_TRIMS):
            kept = self._needed(rounds, keep)
            if kept == rounds or not len(self._search(kept)[0]):
                return kept
        return rounds

    def _needed(self, rounds: list[Round], keep: int) -> list[Round]:
        these = self._these(rounds)
        met = solver_pool().misses(self._met, these.stacks)
        does = np.vstack([met, *map(these.refute, self._owed), np.ones(len(rounds), bool)])
        spare = does.sum(axis=1) - [*[1] * len(met), *self._owed.values(), _FEWEST_STACKS]
        kept = rounds[:keep]
        for cards, jobs in zip(rounds[keep:], does.T[keep:], strict=True):
            if (spare[jobs] > 0).all():
                spare -= jobs
            else:
                kept.append(cards)
        return kept

    def in_teaching_order(self, rounds: list[Round], lessons: int) -> list[Round]:
        """A surprise comes first, and one rule at work before several at once."""
        these = self._these(rounds)
        is_later = np.arange(len(rounds)) >= lessons
        order = np.lexsort((is_later, these.shows.sum(axis=0), ~these.surprises))
        return [rounds[at] for at in order]
