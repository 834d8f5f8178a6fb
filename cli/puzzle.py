"""`rules puzzle`."""

from collections.abc import Iterator, Mapping
from datetime import date

import click

from rulelang import CardError, GameError, Puzzle, Ranker, RuleSet, parse_cards
from rulelang.cards import starts_with_card
from rulelang.generator.batch import Batch
from rulelang.impossible import telling
from rulelang.impossible.wording import offers
from rulelang.puzzles import links
from rulelang.puzzles.addresses import link_to, path_in, place_at
from rulelang.puzzles.attempt import Attempt, RuledOut
from rulelang.puzzles.making import make_puzzle
from rulelang.puzzles.new_puzzle import caveat, own_puzzle
from rulelang.puzzles.puzzle import players_of
from rulelang.ranking.stacks import Stack, cards_of
from rulelang.wording import counted

from . import terminal
from .generator_options import batch_options
from .impossible.record import offer
from .options import json_option
from .prompt import Command, Prompt, Table
from .render import numbered, rule_lines
from .sources import explained, read_rules
from .terminal import print_json, say, show_stack

_HOW_TO_OPEN = (
    "A friend opens it with `rules puzzle LINK`. For a phone, put it after the address that "
    "`rules serve` shows, or after your own site's address and a #."
)


@click.command("puzzle")
@click.argument("link", required=False)
@click.option(
    "--rule", metavar="RULE", help="Make a puzzle of your own secret, and print its link."
)
@batch_options(difficulty=1, count=1)
@json_option
def command(link: str | None, rule: str | None, batch: Batch, as_json: bool) -> None:
    """Work a secret out from a few stacks.

    LINK opens a puzzle that someone sent you. Without one, a secret is drawn.
    """
    puzzles: Iterator[tuple[int | None, Puzzle]]
    if link is not None:
        _refuse_all_but("link", beside="A link has its own puzzle")
        if len(link.split()) > 1 and links.PATH not in link:
            raise click.UsageError("That is not a link. For a secret of your own, use --rule.")
        puzzles = iter([(None, place_at(path_in(link), date.today()).puzzle)])
    elif rule is not None:
        _refuse_all_but("rule", "players", "seed", beside="--rule gives the secret")
        puzzles = iter([(batch.seed, _own(read_rules(rule), batch))])
    else:
        puzzles = _drawn(batch)
    if as_json:
        print_json([_as_json(seed, puzzle) for seed, puzzle in puzzles])
    elif rule is not None:
        _send(next(puzzles)[1])
    else:
        _play(puzzles)


def _refuse_all_but(*names: str, beside: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if (
            option.name not in (*names, "as_json")
            and source is click.core.ParameterSource.COMMANDLINE
        ):
            context.fail(f"{beside}, so it cannot go with {option.opts[0]}.")


def _drawn(batch: Batch) -> Iterator[tuple[int, Puzzle]]:
    for seed, rules in batch.secrets():
        with terminal.waiting("Choosing the stacks"):
            puzzle = make_puzzle(rules, batch.players, seed)
        yield seed, puzzle


def _own(secret: RuleSet, batch: Batch) -> Puzzle:
    with terminal.waiting("Choosing the stacks"):
        puzzle, doubt = own_puzzle(secret, batch.players, batch.seed), caveat(secret, batch.players)
    if doubt:
        terminal.complain(doubt)
    return puzzle


def _as_json(seed: int | None, puzzle: Puzzle) -> dict[str, object]:
    stacks, rules = list(map(str, puzzle.stacks)), rule_lines(puzzle.rules)
    return {"stacks": stacks, "rules": rules, "seed": seed, "link": link_to(puzzle)}


def _show(stacks: list[Stack], start: int = 0) -> None:
    width = len(str(len(stacks)))
    for number, stack in enumerate(stacks[start:], start + 1):
        say(f"{number:{width}}. {show_stack(stack)}", "bold", indent=2)


def _send(puzzle: Puzzle) -> None:
    say("Your secret:")
    say(numbered(puzzle.rules), indent=2)
    say("The stacks that a friend will see:")
    _show(Attempt(puzzle).stacks)
    say(f"Here is the link. {_HOW_TO_OPEN}")
    say(link_to(puzzle), wrap=False)


def _play(puzzles: Iterator[tuple[int | None, Puzzle]]) -> None:
    prompt = Prompt()
    for number, (seed, puzzle) in enumerate(puzzles, 1):
        if seed is not None:
            say("\n" * (number > 1) + f"Puzzle {number}, seed {seed}", "bold")
        solving = _Solving(puzzle, prompt)
        say(telling.puzzle(len(puzzle.rules)))
        solving.list_stacks()
        cards = f"any {players_of(puzzle)} cards to see them stacked"
        say(f"Type your guess, {cards}, `hint` or `give up`.")
        prompt.run(solving)
        if prompt.interactive and not solving.is_over():
            return


class _Solving(Table):
    farewell = "Stop, without seeing the answer."

    def __init__(self, puzzle: Puzzle, prompt: Prompt) -> None:
        self._attempt, self._prompt = Attempt(puzzle), prompt
        self._ruled_out: RuleSet | None = None

    def commands(self) -> Mapping[str, Command]:
        return {
            "": Command("hearts are trump", "A guess, in your own words.", self._cards_or_guess),
            "guess": Command("guess RULE", "The same.", self._guess),
            "try": Command("try CARDS", "An experiment: see these cards stacked.", self._try),
            "hint": Command("hint", "Be told a little more each time.", self._hint),
            "anyway": Command("anyway", "Count a ruled-out guess, to learn more.", self._anyway),
            "stacks": Command("stacks", "Show the stacks and the hints again.", self.list_stacks),
            "give": Command("give up", "See the answer.", self._give),
        }

    def status_line(self) -> str:
        attempt = self._attempt
        parts = counted(len(attempt.puzzle.rules), "rule"), counted(len(attempt.stacks), "stack")
        return " | ".join(filter(None, [*parts, attempt.help_taken()]))

    def is_over(self) -> bool:
        return bool(self._attempt.ending)

    def list_stacks(self, _: str = "") -> None:
        _show(self._attempt.stacks)
        for step in self._attempt.steps:
            if step.kind == "hint" and not step.stack:
                say(f"Hint: {step.said}")

    def _show_last(self) -> None:
        _show(self._attempt.stacks, len(self._attempt.stacks) - 1)

    def _cards_or_guess(self, text: str) -> None:
        try:
            is_cards = bool(parse_cards(text))
        except CardError:
            # Mistyped cards are better told what is wrong with them than read as a rule.
            words = text.split()
            is_cards = len(words) == self._attempt.players and all(map(_is_like_a_card, words))
        (self._try if is_cards else self._guess)(text)

    def _try(self, text: str) -> None:
        if text and not starts_with_card(text):
            self._guess(text)
            return
        self._attempt = self._attempt.experiment(text)
        self._show_last()

    def _hint(self, _: str) -> None:
        self._attempt = self._attempt.hint()
        say(f"Hint: {self._attempt.steps[-1].said}")
        if self._attempt.steps[-1].stack:
            self._show_last()

    def _give(self, rest: str) -> None:
        if rest.lower().strip(".!") == "up":
            self._attempt = self._attempt.give_up()
            self._reveal()
        else:
            self._guess(f"give {rest}")

    def _reveal(self) -> None:
        say("The secret was:")
        say(numbered(self._attempt.puzzle.rules), "bold", indent=2)
        say(self._attempt.result())
        say("A friend can try it with:")
        say(f"rules puzzle {link_to(self._attempt.puzzle)}", indent=2, wrap=False)

    def _guess(self, text: str) -> None:
        readings, error = offers(text)
        at: int | None = None if error else 0
        if self._prompt.interactive and len(readings) > (not error):
            at = self._prompt.pick("Did you mean:", list(map(offer, readings)))
        if at is None:
            terminal.complain(explained(error) if error else "The guess is withdrawn.")
        else:
            self._judge(readings[at].rules)

    def _anyway(self, _: str) -> None:
        if self._ruled_out is None:
            raise GameError("`anyway` counts a new guess, just after a stack has ruled it out.")
        self._judge(self._ruled_out, anyway=True)

    def _judge(self, guess: RuleSet, anyway: bool = False) -> None:
        self._ruled_out = None
        try:
            self._attempt = self._attempt.guess(guess, anyway=anyway)
        except RuledOut as doubt:
            say(f"Incorrect. {doubt}", "bold")
            _both_ways(self._attempt.stacks[doubt.number - 1], guess)
            if not doubt.is_repeat:
                self._ruled_out = guess
                say("To hear how close it is and earn a stack, type `anyway`. That counts.")
            return
        if self.is_over():
            say("Correct!", "bold green")
            self._reveal()
            return
        said, stacks = self._attempt.steps[-1].said, self._attempt.stacks
        say(f"Incorrect. {said} Here is one more stack, number {len(stacks)}:", "bold")
        _both_ways(stacks[-1], guess)


def _is_like_a_card(word: str) -> bool:
    return len(word.rstrip(",")) in (2, 3) and starts_with_card(word)


def _both_ways(stack: Stack, guess: RuleSet) -> None:
    say(f"secret:     {show_stack(stack)}", "bold", indent=2)
    say(f"your guess: {show_stack(Ranker(guess)(cards_of(stack)).tiers)}", indent=2)
