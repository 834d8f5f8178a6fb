"""The secrets that a view leaves open, for the bots and the hints."""

import random
from functools import cached_property, lru_cache

import numpy as np

from rulelang.cards import DECK, Card, shuffled
from rulelang.catalogue.search import HARDEST, everyday_pool
from rulelang.impossible.story import Turn
from rulelang.impossible.view import View
from rulelang.language.printer import set_text
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.sets import OneCard
from rulelang.questions.ask import ask
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import Rules, stacked
from rulelang.ranking.rounds import Array
from rulelang.ranking.stacks import Stack, cards_of
from rulelang.solving.odds import (
    MOST_CHECKED,
    information,
    is_fair,
    likelihood,
    rounds_of,
)
from rulelang.solving.solve import distinct, fits

_LEADERS = 40
# Only so many of the likeliest fits are sorted into behaviours, with this much work.
_MOST_FITS, _BUDGET = 2_000, 8_000_000
_COMPANIES = 16
_PAIRS_TRIED = 96


@lru_cache(maxsize=4)
def _fits(stacks: tuple[Stack, ...], difficulty: int) -> tuple[list[Rules], Array, int]:
    """The likeliest behaviours that fit, their weights, and about how many fit in all."""
    rows = fits(stacks, difficulty)
    weights = likelihood(rows)
    kept = np.sort(np.argsort(-weights, kind="stable")[:_MOST_FITS])
    found, _ = distinct(rows[kept], len(cards_of(stacks[-1])), difficulty, _BUDGET)
    simplicity = 0.5 ** everyday_pool().complexity[found].sum(axis=1)
    count = round(len(found) * len(rows) / max(1, len(kept)))
    return list(map(everyday_pool().rule_set, found)), likelihood(found) * simplicity, count


@lru_cache(maxsize=1 << 14)
def _agrees(rules: Rules, turn: Turn) -> bool:
    if turn.by_hand or turn.answer is None:
        return True
    # Larger tables are too slow to try for every leader, and seldom give another answer.
    size = min(turn.table, 4)
    if guessed := turn.guessed:
        return not same(rules, rules_of(guessed), size)
    return ask(RuleSet(rules), turn.text, players=size).answer in (turn.answer, None)


class Belief:
    """With a `memory`, only so many of the latest stacks count."""

    def __init__(self, view: View, memory: int | None = None) -> None:
        self.view = view
        self._stacks = view.stacks[-memory:] if memory else view.stacks
        self.leaders: list[Rules] = []
        self.count = 0
        weights: list[float] = []
        if self._stacks and view.settings.difficulty <= HARDEST:
            found, likelihoods, self.count = _fits(self._stacks, view.settings.difficulty)
            for rules, weight in list(zip(found, likelihoods, strict=True))[: 3 * _LEADERS]:
                if not all(_agrees(rules, turn) for turn in view.turns):
                    self.count -= 1
                elif len(self.leaders) < _LEADERS:
                    self.leaders.append(rules)
                    weights.append(weight)
                else:
                    break
        self.weights = np.array(weights)

    @cached_property
    def best(self) -> tuple[Rules, float] | None:
        """The likeliest secret, and a rough chance that it is right."""
        if not self.leaders:
            return None
        weights = self.weights.copy()
        # A secret was announced as fair. That is slow to check, so it is done only near the end.
        if self.count <= 4 * _LEADERS:
            order = np.argsort(-weights, kind="stable")
            fair = next(
                (n for n, at in enumerate(order[:MOST_CHECKED]) if is_fair(self.leaders[at])), 0
            )
            weights[order[:fair]] = 0
        share = (
            weights.max() / weights.sum() * len(self.leaders) / max(self.count, len(self.leaders))
        )
        return self.leaders[int(weights.argmax())], float(share)

    def unseen(self) -> list[Card]:
        seen = {*self.view.hand, *(card for stack in self.view.stacks for card in cards_of(stack))}
        return [card for card in DECK if card not in seen]

    def best_card(self, choices: list[Card], dice: random.Random) -> Card:
        """The card whose round would tell most, on average over what the others might play."""
        others = self.view.cards_a_round - 1
        unseen = self.unseen()
        if len(self.leaders) < 2:
            return shuffled(choices, dice)[0]
        companies = [shuffled(unseen, dice)[: others + 1] for _ in range(_COMPANIES)]
        hands = (
            [card, *[c for c in company if c != card][:others]]
            for card in choices
            for company in companies
        )
        bits = information(self.leaders, self.weights, rounds_of(hands))
        return choices[int(bits.reshape(len(choices), -1).sum(axis=1).round(6).argmax())]

    def best_question(self, dice: random.Random) -> str | None:
        """Whether one card always beats another, for the pair that best splits the leaders."""
        if len(self.leaders) < 2:
            return None
        size, hands = len(self.view.players), []
        for _ in range(_PAIRS_TRIED):
            first, second, *rest = shuffled(DECK, dice)
            hands += [[first, second, *rest[n * 8 : n * 8 + size - 2]] for n in range(6)]
        rounds = rounds_of(hands)
        tiers = np.array([stacked(rules, rounds) for rules in self.leaders])
        always = (tiers[:, 0] < tiers[:, 1]).reshape(len(tiers), _PAIRS_TRIED, -1).all(axis=2)
        lopsided = np.abs(self.weights @ always / self.weights.sum() - 0.5).round(6)
        if lopsided.min() > 0.45:
            return None
        one, other = (set_text(OneCard(card)) for card in hands[int(lopsided.argmin()) * 6][:2])
        return f"Does {one} always beat {other}?"
