"""`rules puzzle`."""

from collections.abc import Mapping

import click

from rulelang import Ranker
from rulelang.generator.batch import Batch
from rulelang.generator.puzzles import Puzzle, make_puzzle
from rulelang.impossible import telling
from rulelang.impossible.near_misses import near_miss
from rulelang.impossible.wording import offers
from rulelang.ranking.compiler import stack_text
from rulelang.ranking.stacks import cards_of
from rulelang.wording import counted

from . import terminal
from .generator_options import batch_options
from .impossible.record import offer
from .options import json_option
from .prompt import Command, Prompt, Table
from .render import numbered, rule_lines
from .sources import explained
from .terminal import print_json, say, show_stack


@click.command("puzzle")
@batch_options(difficulty=1, count=1)
@json_option
def command(batch: Batch, as_json: bool) -> None:
    """Work a secret out from a few stacks."""
    drawn = batch.secrets()
    if as_json:
        print_json(
            [
                {
                    "stacks": list(map(stack_text, make_puzzle(rules, batch.players, seed).stacks)),
                    "rules": rule_lines(rules),
                    "seed": seed,
                }
                for seed, rules in drawn
            ]
        )
        return
    prompt = Prompt()
    for number, (seed, rules) in enumerate(drawn, 1):
        with terminal.waiting("Choosing the stacks"):
            solving = _Solving(make_puzzle(rules, batch.players, seed), prompt)
        say("\n" * (number > 1) + f"Puzzle {number}, seed {seed}", "bold")
        solving.introduce()
        prompt.run(solving)
        if prompt.interactive and not solving.is_over():
            return


class _Solving(Table):
    farewell = "Stop, without seeing the answer."

    def __init__(self, puzzle: Puzzle, prompt: Prompt) -> None:
        self._puzzle, self._prompt = puzzle, prompt
        self._stacks, self._is_over = list(puzzle.stacks), False

    def introduce(self) -> None:
        say(telling.puzzle(len(self._puzzle.secret)))
        self._list("")
        say("Type your guess, `hint` or `give up`.")

    def commands(self) -> Mapping[str, Command]:
        return {
            "": Command("hearts are trump", "A guess, in your own words.", self._guess),
            "guess": Command("guess RULE", "The same.", self._guess),
            "stacks": Command("stacks", "Show the stacks again.", self._list),
            "hint": Command("hint", "Show one more stack.", self._hint),
            "give": Command("give up", "See the answer.", self._give),
        }

    def status_line(self) -> str:
        return (
            f"{counted(len(self._puzzle.secret), 'rule')} | {counted(len(self._stacks), 'stack')}"
        )

    def is_over(self) -> bool:
        return self._is_over

    def _list(self, _: str) -> None:
        say("\n".join(map(show_stack, self._stacks)), "bold", indent=2)

    def _hint(self, _: str) -> None:
        self._stacks.append(self._puzzle.another(self._stacks))
        self._list("")

    def _give(self, rest: str) -> None:
        if rest.lower().strip(".!") == "up":
            self._reveal()
        else:
            self._guess(f"give {rest}")

    def _reveal(self) -> None:
        say("The secret was:")
        say(numbered(self._puzzle.secret), "bold", indent=2)
        self._is_over = True

    def _guess(self, text: str) -> None:
        readings, error = offers(text)
        at: int | None = None if error else 0
        if self._prompt.interactive and len(readings) > (not error):
            at = self._prompt.pick("Did you mean:", list(map(offer, readings)))
        if at is None:
            terminal.complain(explained(error) if error else "The guess is withdrawn.")
            return
        guess = readings[at].rules
        if (stack := self._puzzle.refuting(guess)) is None:
            say("Correct!", "bold green")
            self._reveal()
            return
        self._stacks.append(stack)
        near = near_miss(self._puzzle.secret, guess, self._puzzle.players)
        how = f" {telling.NEAR_MISSES[near]}" if near else ""
        say(f"Incorrect.{how} Here is one more stack:", "bold")
        say(f"secret:     {show_stack(stack)}", "bold", indent=2)
        say(f"your guess: {show_stack(Ranker(guess)(cards_of(stack)).tiers)}", indent=2)
