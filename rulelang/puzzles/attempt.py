"""One person's go at a puzzle. Each move gives a new attempt, and a refused one changes nothing."""

import json
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rulelang.cards import Cards, parse_cards, spell
from rulelang.errors import GameError, RuleLangError
from rulelang.impossible.guesses import rules_right
from rulelang.impossible.near_misses import near_miss
from rulelang.impossible.story import parse_saved
from rulelang.impossible.telling import NEAR_MISSES
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.puzzles.hints import hints_for
from rulelang.puzzles.making import another_round
from rulelang.puzzles.puzzle import Puzzle, players_of
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import Ranker
from rulelang.ranking.stacks import Stack, as_row, cards_of
from rulelang.wording import counted, listed

Kind = Literal["experiment", "hint", "guess"]
Ending = Literal["", "solved", "gave up"]

_VERSION = 1
_MARKS: dict[Kind, str] = {"experiment": "🧪", "hint": "💡", "guess": "❌"}
_MOST_MARKS = 20


class Step(NamedTuple):
    """An experiment, a hint or a wrong guess: the stack that it earned, and what was said of it."""

    kind: Kind
    stack: Stack | None
    said: str = ""
    # Canonical text.
    guess: str = ""


class RuledOut(GameError):
    """A guess that cannot be right, which costs nothing.

    Stack `number`, from 1, refutes it, and `instead` is how the guess would have stacked that.
    """

    def __init__(self, number: int, instead: Stack, is_repeat: bool) -> None:
        self.number, self.instead, self.is_repeat = number, instead, is_repeat
        start = "You have tried that already, and stack" if is_repeat else "Stack"
        super().__init__(f"{start} {number} rules it out. This guess was free.")


@dataclass(frozen=True)
class Attempt:
    puzzle: Puzzle
    steps: tuple[Step, ...] = ()
    ending: Ending = ""

    @property
    def players(self) -> int:
        return players_of(self.puzzle)

    @property
    def stacks(self) -> list[Stack]:
        """The puzzle's own, and then those that were earned."""
        earned = (step.stack for step in self.steps if step.stack)
        return [*(stack.tiers for stack in self.puzzle.stacks), *earned]

    def count(self, kind: Kind) -> int:
        """Of guesses, only the wrong ones."""
        return sum(step.kind == kind for step in self.steps)

    @property
    def score(self) -> int:
        """The fewer the better, and 0 is perfect."""
        return len(self.steps)

    def experiment(self, cards: Cards) -> "Attempt":
        self._require_open()
        played = parse_cards(cards)
        if len(played) != self.players:
            raise GameError(f"An experiment takes {self.players} cards, not {len(played)}.")
        for number, stack in enumerate(self.stacks, 1):
            if set(cards_of(stack)) == set(played):
                raise GameError(f"Stack {number} has those very cards. Try some others.")
        return self._after(Step("experiment", self._stacked(played)))

    def hint(self) -> "Attempt":
        """When there is no more to say, a hint is one more stack."""
        self._require_open()
        if unsaid := hints_for(self.puzzle)[self.count("hint") :]:
            return self._after(Step("hint", None, unsaid[0]))
        cards = another_round(self.puzzle.rules, self.stacks)
        return self._after(Step("hint", self._stacked(cards), "Here is one more stack."))

    def guess(self, rules: RuleSet, *, anyway: bool = False) -> "Attempt":
        """Raises RuledOut for a repeat, or for a guess that a stack already refutes.

        A fair puzzle's stacks refute nearly every wrong guess. With `anyway` such a guess is
        counted, so that the player learns how many rules it has right, and earns a stack.
        """
        self._require_open()
        if self._is_like(self.puzzle.rules, rules):
            return replace(self, ending="solved")
        rank = Ranker(rules)
        for number, stack in enumerate(self.stacks, 1):
            if as_row(instead := rank(cards_of(stack)).tiers) != as_row(stack):
                earlier = (parse_saved(step.guess) for step in self.steps if step.guess)
                is_repeat = any(self._is_like(other, rules) for other in earlier)
                if is_repeat or not anyway:
                    raise RuledOut(number, instead, is_repeat)
                break
        stack = self._stacked(another_round(self.puzzle.rules, self.stacks, against=rules))
        return self._after(Step("guess", stack, self._how_wrong(rules), str(rules)))

    def give_up(self) -> "Attempt":
        self._require_open()
        return replace(self, ending="gave up")

    def help_taken(self) -> str:
        """Such as "2 experiments and 1 wrong guess", or nothing."""
        parts = [counted(n, kind) for kind in ("experiment", "hint") if (n := self.count(kind))]
        if wrong := self.count("guess"):
            parts.append(f"{wrong:,} wrong guess{'es' * (wrong > 1)}")
        return listed(parts)

    def result(self) -> str:
        """How it ended, in a sentence that spoils nothing."""
        taken = self.help_taken()
        if self.ending == "solved":
            return f"Solved with {taken}." if taken else "Perfect! Solved from the stacks alone."
        start = "Gave up" if self.ending else "Not solved yet"
        return f"{start} after {taken}." if taken else f"{start}."

    def share_lines(self) -> list[str]:
        """To go between the puzzle's name and its link."""
        marks = "".join(_MARKS[step.kind] for step in self.steps[:_MOST_MARKS])
        marks += "…" * (len(self.steps) > _MOST_MARKS)
        marks += {"solved": "✅", "gave up": "🏳️", "": ""}[self.ending]
        return [f"{'🃏' * len(self.puzzle.stacks)} {marks}".strip(), self.result()]

    def saved(self) -> str:
        """One line of JSON, which every later release must read. It has nothing unseen in it."""
        steps = [[s.kind, spell(cards_of(s.stack or ())), s.said, s.guess] for s in self.steps]
        return json.dumps([_VERSION, self.ending, *steps], separators=(",", ":"))

    @classmethod
    def resume(cls, puzzle: Puzzle, text: str) -> "Attempt":
        """The attempt that was `saved`, or a new one if the text is empty."""
        fresh = cls(puzzle)
        try:
            match json.loads(text) if text else [_VERSION, ""]:
                case [1, ("" | "solved" | "gave up") as ending, *steps]:
                    return cls(puzzle, tuple(map(fresh._step_in, steps)), ending)
        except (ValueError, RecursionError):
            pass
        raise RuleLangError("What was saved of this puzzle is damaged, or from a newer version.")

    def _step_in(self, saved: object) -> Step:
        match saved:
            case [("experiment" | "hint" | "guess") as kind, str(cards), str(said), str(guess)]:
                stack = self._stacked(cards) if cards or kind != "hint" else None
                if not stack or len(cards_of(stack)) == self.players:
                    return Step(
                        kind, stack, said, str(parse_saved(guess)) if kind == "guess" else ""
                    )
        raise ValueError(saved)

    def _require_open(self) -> None:
        if self.ending:
            raise GameError("This puzzle is over. Try another.")

    def _after(self, step: Step) -> "Attempt":
        return replace(self, steps=(*self.steps, step))

    def _stacked(self, cards: Cards) -> Stack:
        return Ranker(self.puzzle.rules)(cards).tiers

    def _is_like(self, one: RuleSet, other: RuleSet) -> bool:
        return same(rules_of(one), rules_of(other), self.players)

    def _how_wrong(self, guess: RuleSet) -> str:
        secret = self.puzzle.rules
        near = near_miss(secret, guess, self.players)
        if near == "order":
            return NEAR_MISSES[near]
        right = rules_right(secret, guess, self.players)
        if len(secret) == 1:
            told = "It has the rule right, but says too much." if right else "That is not the rule."
        elif right == len(secret):
            told = "It has every rule right, but says too much or has them in the wrong order."
        else:
            told = f"It has {right} of the {len(secret)} rules right."
        return f"{told} {NEAR_MISSES[near]}" if near else told
