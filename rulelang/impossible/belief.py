"""The secrets that a view leaves open, for the bots and the hints."""

import random
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from rulelang.cards import DECK, Card, shuffled
from rulelang.catalogue.pools import solver_pool
from rulelang.impossible.story import Turn
from rulelang.impossible.view import View
from rulelang.language.ruleset import rules_of
from rulelang.questions.probe import Probe
from rulelang.questions.question import Question
from rulelang.questions.reading import read_question
from rulelang.questions.stock import SORTS, some_questions
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import Rules
from rulelang.ranking.rounds import CARDS_A_ROUND, PIECE, Array
from rulelang.ranking.stacks import Stack, cards_of
from rulelang.search.behaviours import groups
from rulelang.search.pool import HARDEST
from rulelang.solver.likelihood import (
    MOST_CHECKED,
    information,
    is_fair,
    likelihood,
    rounds_of,
)
from rulelang.solver.solve import fits, tables_of

_LEADERS = 40
# Only so many of the likeliest fits are sorted into behaviours, with this much work.
_MOST_FITS, _BUDGET = 2_000, 8_000_000
_COMPANIES = 16
# The answers are tried on so many behaviours, and on every round once there are only a few.
_FEWEST_TRIED, _MOST_TRIED, _FEW = 120, 360, 12
_GLANCE = 512
# A question is chosen on so many leaders, by how far its chance of a yes is from a half.
_MOST_SPLIT, _TOO_LOPSIDED, _START = 24, 0.45, 0.25


@lru_cache(maxsize=4)
def everyday_fits(stacks: tuple[Stack, ...], difficulty: int) -> tuple[list[Array], int]:
    """The wordings of each of the likeliest behaviours that fit, and about how many fit in all."""
    every = fits(stacks, difficulty)
    rows = every[np.sort(np.argsort(-likelihood(every), kind="stable")[:_MOST_FITS])]
    labels, _ = groups(solver_pool(), rows, tables_of(stacks), _BUDGET)
    is_full = np.count_nonzero(rows, axis=1) >= difficulty
    places: dict[int, list[int]] = {}
    for at in np.flatnonzero(is_full).tolist():
        places.setdefault(int(labels[at]), []).append(at)
    # Those that only pad a shorter rule set go last.
    padded = set(labels[~is_full].tolist())
    found = [rows[places[label]] for label in sorted(places, key=padded.__contains__)]
    return found, round(len(found) * len(every) / max(1, len(rows)))


def _heard(turn: Turn) -> Question | None:
    """A question that an earlier release read in another way was answered in that way."""
    if turn.action != "ask" or turn.by_hand or turn.answer is None:
        return None
    question = read_question(turn.text).question
    return question if question and question.reading == turn.reading else None


@lru_cache(maxsize=1 << 15)
def _answer(rules: Rules, question: Question, table: int, rounds: int | None) -> bool:
    return bool(question.test(Probe(rules, table, at_most=rounds)))


@lru_cache(maxsize=1 << 14)
def _was_guessed(rules: Rules, turn: Turn) -> bool:
    if turn.by_hand or turn.answer is None or not (guessed := turn.guessed):
        return False
    # Larger tables are too slow to try for every leader, and seldom give another answer.
    return same(rules, rules_of(guessed), min(turn.table, CARDS_A_ROUND))


class Belief:
    """With a `memory`, only so many of the latest stacks count."""

    def __init__(self, view: View, memory: int | None = None) -> None:
        self.view = view
        self._stacks = view.stacks[-memory:] if memory else view.stacks
        self.leaders: list[Rules] = []
        self.weights = np.zeros(0)
        self.count = 0
        if self._stacks and view.settings.difficulty <= HARDEST:
            heard = [(question, turn) for turn in view.turns if (question := _heard(turn))]
            self._weigh(heard)
            of_play = [(question, turn) for question, turn in heard if not question.by_wording]
            if not self.leaders and of_play != heard:
                # The secret may be an everyday behaviour in words that the catalogue lacks.
                self._weigh(of_play)

    def _weigh(self, heard: Sequence[tuple[Question, Turn]]) -> None:
        behaviours, total = everyday_fits(self._stacks, self.view.settings.difficulty)
        rows: list[Array] = []
        tried = refuted = guessed = 0
        for wordings in behaviours[:_MOST_TRIED]:
            if len(rows) >= _LEADERS and tried >= _FEWEST_TRIED:
                break
            tried += 1
            row = _first_to_agree(wordings, heard, is_close=len(behaviours) <= _FEW)
            if row is None:
                refuted += 1
            elif any(_was_guessed(solver_pool().rule_set(row), t) for t in self.view.turns):
                guessed += 1
            else:
                rows.append(row)
        # The answers are taken to refute as large a share of those that were not tried.
        self.count = round(total * (1 - refuted / max(1, tried))) - guessed
        self.leaders = list(map(solver_pool().rule_set, rows[:_LEADERS]))
        if rows:
            self.weights = likelihood(np.array(rows[:_LEADERS]))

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
        """Of some questions of each sort, the one that splits the leaders most evenly."""
        if len(self.leaders) < 2:
            return None
        asked = [turn for turn in self.view.turns if turn.action == "ask"]
        known = {turn.reading for turn in asked if turn.answer is not None}
        own = [turn.reading for turn in asked if turn.player == self.view.you]
        likeliest = np.argsort(-self.weights, kind="stable")[:_MOST_SPLIT]
        weights = self.weights[likeliest] / self.weights[likeliest].sum()
        probes = [
            Probe(self.leaders[at], len(self.view.players), at_most=_GLANCE) for at in likeliest
        ]
        best: tuple[float, str | None] = (_TOO_LOPSIDED, None)
        for sort, questions in enumerate(some_questions([probe.rules for probe in probes], dice)):
            # Each sort in turn gets a start, so that a bot does not harp on one.
            start = _START if sort == (len(own) + self._seat) % len(SORTS) else 0
            for question in (q for q in questions if q.reading not in known):
                share = weights @ [bool(question.test(probe)) for probe in probes]
                if (lopsided := round(abs(float(share) - 0.5), 6)) < _TOO_LOPSIDED:
                    best = min(best, (lopsided - start, question.reading), key=lambda b: b[0])
        # A question that was declined would cost no turn, and so be asked for ever.
        return best[1] if best[1] and read_question(best[1]).question else None

    @property
    def _seat(self) -> int:
        you = self.view.you
        return self.view.players.index(you) if you in self.view.players else 0


def _first_to_agree(
    wordings: Array, heard: Sequence[tuple[Question, Turn]], is_close: bool
) -> Array | None:
    """A question of form can tell apart two wordings of one behaviour, so each has its chance."""

    def agrees(rules: Rules, question: Question, turn: Turn) -> bool:
        if _answer(rules, question, turn.table, _GLANCE) == turn.answer:
            return True
        # A glance can miss a rare round, so it refutes nothing by itself.
        rounds = None if is_close and turn.table <= CARDS_A_ROUND else PIECE
        return _answer(rules, question, turn.table, rounds) == turn.answer

    for row in wordings:
        rules = solver_pool().rule_set(row)
        refuting = next((q for q, turn in heard if not agrees(rules, q, turn)), None)
        if refuting is None:
            return np.asarray(row)
        if not refuting.by_wording:
            break
    return None
